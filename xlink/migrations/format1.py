"""Rows of format 1, in the shapes of format 2."""

from xlink.annotating.chaining.chains import PERSON
from xlink.annotating.seeking.query import name_key, surname_block
from xlink.ledger.anchors import Anchor, Texts, anchor_of
from xlink.ledger.entities import weight
from xlink.ledger.members import Member
from xlink.linking.naming import name_agreement
from xlink.model.records import Document
from xlink.names.people import parse_person
from xlink.stores.protocol import Row


def block_key(old: str) -> str:
    """Format 1 had a group for each spelling of a surname."""
    return surname_block(old.removeprefix("person:")) if old.startswith("person:") else old


def block(row: Row) -> Row:
    asked = {name: {"firm": True} for name in row["asked"]}
    return row | {"key": block_key(row["key"]), "asked": asked}


def member(row: Row, document: Document | None) -> Row:
    is_unchanged = document and document.digest == row["digest"]
    starts = [start for start, _ in row["chain"]["mentions"]]
    pages = [document.page_at(s) if document and is_unchanged else row.get("page") for s in starts]
    links, ask = [_edge(link) for link in row["links"]], row.get("ask")
    return row | {
        "group": block_key(row["group"]),
        "origin": "upgrade",
        "listed": bool(row.get("entity")),
        "pages": pages,
        "ocr": [False] * len(pages),
        "links": links,
        "machine": {
            "links": [link for link in links if not link[-1]],
            "rivals": [_edge(ask)] if ask and not ask["joined"] else [],
            "confidence": row.get("confidence"),
        },
        "ask": ask and row.get("question") and [_edge(ask), ask["joined"]],
        # It made no entity of a "Mr. Smith" whom it read on the way.
        "chain": row["chain"] | {"sound": bool(row.get("entity") or row["rejected"])},
    }


def entity(row: Row, is_renamed: bool) -> Row:
    return {field: value for field, value in row.items() if field != "names"} | {
        "listed": True,
        "described": None if is_renamed else row["label"],
        "weight": weight(row["documents"], row["mentions"]),
        "group": block_key(row["group"]),
    }


def judgement(row: Row, undone: set[int], members: dict[str, list[Member]], texts: Texts) -> Row:
    """It remembered a mention only by its name and offset. `members` are by document."""

    def anchor(document: str, start: int, name: str, type: str) -> Anchor:
        bare = Anchor(document, "", start, name, name, type)
        meant = _meant(bare, members.get(document, []))
        return anchor_of(meant, texts.document(document)) if meant else bare

    return row | {
        "action": _action(row),
        "value": row["label"],
        "undone": row["number"] in undone,
        "sides": [[anchor(*old)[:9] for old in side] for side in row["sides"]],
    }


def _edge(link: Row) -> list[object]:
    return [link["to"], link["score"], link["evidence"], link["sizes"], link.get("judgement")]


def _action(row: Row) -> str:
    """It logged a merge as `same` and a split as `different`, but worded them otherwise."""
    kind: str = row["kind"]
    if kind not in ("same", "different"):
        return kind
    (document, _, name, _), *_ = row["sides"][0]
    is_pair = row["description"].startswith(f"{name} in {document} is ")
    return kind if is_pair else "merge" if kind == "same" else "split"


def _meant(anchor: Anchor, members: list[Member]) -> Member | None:
    name = parse_person(anchor.name) if anchor.type == PERSON else anchor.name

    def distance(member: Member) -> tuple[bool, bool, int]:
        alike = name_key(member.chain.name) == name_key(anchor.name)
        return not alike, member.chain.type != anchor.type, abs(member.start - anchor.start)

    fitting = (
        member
        for member in members
        if not distance(member)[0] or (member.chain.person and name_agreement(member.name, name))
    )
    return min(fitting, key=distance, default=None)
