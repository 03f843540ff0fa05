"""Ties in each format: a line, a FollowTheMoney interval, or an edge."""

from collections.abc import Iterator
from dataclasses import asdict

from xlink.annotating.identifiers.amounts import paid_in
from xlink.exchange import followthemoney, graphml
from xlink.exchange.current import Current
from xlink.exchange.tables import Record
from xlink.model.dossier import Tie
from xlink.model.wording import cited, file_name, vouched

_FACTS = ("kind", "role", "one", "other", "one_label", "other_label", "former", "since", "until")
COLUMNS = (
    *_FACTS,
    "count",
    "doubtful",
    "document",
    "page",
    "start",
    "end",
    "text",
    "by_user",
    "unstated",
    "amount",
    "currency",
)

_DIRECTORS = (
    "chair",
    "director",
    "ceo",
    "chief executive",
    "president",
    "trustee",
    "founder",
    "board",
)
_LESSER = ("vice president", "assistant", "regional", " of ")
_MEMBERS = ("member", "student", "graduate", "alumn", "fellow", "leader", "candidate", "activist")


def records(ties: list[Tie]) -> Iterator[Record]:
    for record in map(asdict, ties):
        quotes = [quote | {"source": file_name(quote["source"])} for quote in record["quotes"]]
        yield record | {"quotes": quotes}


def rows(ties: list[Tie]) -> Iterator[Record]:
    """One for each quotation."""
    for tie, record in zip(ties, records(ties), strict=True):
        for passage, quote in zip(tie.quotes, record["quotes"], strict=True):
            paid = paid_in(passage) if tie.amounts else None
            yield (
                record | quote | {"amount": paid and paid.value, "currency": paid and paid.currency}
            )


def graph(current: Current, ties: list[Tie]) -> Iterator[str]:
    ends, present = {end for tie in ties for end in (tie.one, tie.other)}, set()
    for entity in current.entities():
        if entity.id in ends:
            present.add(entity.id)
            yield graphml.entity_node(entity)
    for tie in ties:
        if {tie.one, tie.other} <= present:
            facts = {name: getattr(tie, name) for name in ("kind", "role", "since", "until")}
            facts["by_user"] = tie.by_user
            source = {"quote": tie.quotes[0].text, "citation": ", ".join(cited(tie.quotes[0]))}
            former = "true" if tie.former else None
            yield graphml.edge(
                tie.one, tie.other, weight=tie.count, former=former, **facts, **source
            )


def proxies(ties: list[Tie]) -> Iterator[Record]:
    for tie in ties:
        schema, one, other = _schema(tie)
        role = f"former {tie.role}".strip() if tie.former else tie.role
        values: dict[str, list[str | None]] = {
            one: [tie.one],
            other: [tie.other],
            {"Family": "relationship", "Payment": "purpose"}.get(schema, "role"): [
                role or tie.kind
            ],
            "startDate": [tie.since],
            "endDate": [tie.until],
            "summary": [f"{' '.join(q.text.split())} ({', '.join(cited(q))})" for q in tie.quotes],
            "description": [vouched(tie)],
            "proof": [followthemoney.proxy_id("document", q.document) for q in tie.quotes],
        }
        if schema == "Payment" and len(tie.amounts) == 1:
            values |= {
                "amount": [f"{tie.amounts[0].value:.2f}"],
                "currency": [tie.amounts[0].currency],
            }
        key = followthemoney.proxy_id("tie", f"{tie.kind} {role} {tie.one} {tie.other}")
        yield followthemoney.proxy(key, schema, **values)
    # In FollowTheMoney only a Company can be owned. Fragments of one id merge on loading.
    owned = sorted({tie.other for tie in ties if tie.kind == "ownership"})
    yield from (followthemoney.proxy(key, "Company") for key in owned)


def _schema(tie: Tie) -> tuple[str, str, str]:
    """Its name, and its properties for the two ends."""
    if tie.kind == "family":
        return "Family", "relative", "person"
    if tie.kind == "ownership":
        return "Ownership", "owner", "asset"
    if tie.kind == "paid":
        return "Payment", "payer", "beneficiary"
    if tie.kind == "staff":
        return "Representation", "agent", "client"
    if tie.kind != "affiliation" or tie.role.endswith(" to"):
        return "UnknownLink", "subject", "object"
    role = tie.role.lower()
    if any(word in role for word in _DIRECTORS) and not any(word in role for word in _LESSER):
        return "Directorship", "director", "organization"
    if not role or any(word in role for word in _MEMBERS):
        return "Membership", "member", "organization"
    return "Employment", "employee", "employer"
