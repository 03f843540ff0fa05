"""Bringing a project of format 1 to format 2. Ids, labels and the log stay as they were.

Rows that are converted already are left alone, so an interrupted upgrade can simply be repeated.
"""

from collections import defaultdict
from collections.abc import Iterator

from xlink.batching import batched
from xlink.extract.chains import PERSON, Chain
from xlink.extract.query import name_key, surname_block
from xlink.ledger.anchors import Anchor, anchor_of
from xlink.ledger.entities import weight
from xlink.ledger.log import Entry
from xlink.ledger.members import Action, Edge, Mark, Member
from xlink.linking.naming import name_agreement
from xlink.names.people import parse_person
from xlink.names.things import thing_key
from xlink.progress import Reporter
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store

_BATCH = 500


def upgrade(store: Store, reporter: Reporter) -> None:
    with store.upgrading():
        blocks = defaultdict(list)
        for row in store.scan("groups", {"origin": ["link", "asked"]}):
            blocks[_block_key(row["key"])].append(row)
        rows = [row for row in store.scan("judgements") if "action" not in row]
        marks: defaultdict[str, list[Mark]] = defaultdict(list)
        undone = {row["undoes"] for row in rows}
        store.put("judgements", [_entry(store, row, undone, marks).row() for row in rows])
        renamed: set[str | None] = set()
        for keys in batched(reporter.track(sorted(blocks), "Upgrading the project"), _BATCH):
            old = [row["key"] for key in keys for row in blocks[key]]
            members = list(_members(store, list(store.scan("mentions", {"group": old}))))
            held = defaultdict(list)
            for member in members:
                member.marks, member.block = sorted(marks[member.key]), _block_key(member.block)
                held[member.block].append(member)
                renamed.update(member.entity for mark in member.marks if mark.action == "rename")
            store.put("mentions", (member.row() for member in members))
            store.delete("groups", set(old).difference(keys))
            store.put("groups", (_block(key, blocks[key], held[key]) for key in keys))
        entities = (row for row in store.scan("entities") if "listed" not in row)
        store.put("entities", (_entity(row, row["key"] in renamed) for row in entities))


def _members(store: Store, rows: list[Row]) -> Iterator[Member]:
    for batch in batched(sorted(rows, key=lambda row: row["document"]), _BATCH):
        documents = read_documents(store, {row["document"] for row in batch})
        for row in batch:
            chain, document = Chain.from_json(row["chain"]), documents.get(row["document"])
            unchanged = document if document and document.digest == row["digest"] else None
            pages = [
                unchanged.page_at(s) if unchanged else row.get("page") for s, _ in chain.mentions
            ]
            links = [_edge(link) for link in row["links"]]
            ask = row.get("ask")
            machine = {
                "links": [link for link in links if not link.judgement],
                "rivals": [_edge(ask)] if ask and not ask["joined"] else [],
                "confidence": row.get("confidence"),
            }
            yield Member.from_row(
                row
                | {"origin": "upgrade", "listed": bool(row.get("entity")), "marks": []}
                | {"pages": pages, "ocr": [False] * len(pages), "links": links, "machine": machine}
                | {"ask": ask and row.get("question") and [_edge(ask), ask["joined"]]}
                # Format 1 made no entity of a "Mr. Smith" whom it read on the way.
                | {"chain": row["chain"] | {"sound": bool(row.get("entity") or row["rejected"])}}
            )


def _edge(link: Row) -> Edge:
    return Edge(link["to"], link["score"], link["evidence"], link["sizes"], link.get("judgement"))


def _block_key(old: str) -> str:
    """Format 1 had a group for each spelling of a surname."""
    return surname_block(old.removeprefix("person:")) if old.startswith("person:") else old


def _block(key: str, rows: list[Row], members: list[Member]) -> Row:
    row = min(rows, key=lambda row: row["key"])
    return {
        "key": key,
        "origin": "block",
        "type": row["type"],
        "settings": row["settings"],
        "signature": "",
        "asked": {name: {"firm": True} for one in rows for name in one["asked"]},
        "names": sorted({name_key(member.name) for member in members}),
        "judged": sorted({str(mark.number) for member in members for mark in member.marks}),
    }


def _entity(row: Row, is_renamed: bool) -> Row:
    kept = {field: value for field, value in row.items() if field != "names"}
    described = None if is_renamed else row["label"]
    size = weight(row["documents"], row["mentions"])
    return kept | {
        "listed": True,
        "described": described,
        "weight": size,
        "group": _block_key(row["group"]),
    }


def _entry(store: Store, row: Row, undone: set[int], marks: defaultdict[str, list[Mark]]) -> Entry:
    """The judgement with full anchors. If it stands, its marks are filed by member."""
    entry = Entry(row["number"], _action(row), row["time"], row["description"])
    entry.value, entry.undoes, entry.undone = row["label"], row["undoes"], row["number"] in undone
    named = {document for side in row["sides"] for document, *_ in side}
    documents, members = read_documents(store, named), defaultdict(list)
    for member in _members(store, list(store.scan("mentions", {"document": named}))):
        members[member.document].append(member)
    for number, side in enumerate(row["sides"]):
        entry.sides.append([])
        for document, start, name, type in side:
            anchor = Anchor(document, "", start, name, name, type)
            if meant := _meant(anchor, members[document]):
                anchor = anchor_of(meant, documents.get(document))
                mark = Mark(entry.number, entry.action, number, entry.value)
                marks[meant.key] += [mark] if entry.stands and mark not in marks[meant.key] else []
            entry.sides[-1].append(anchor)
    return entry


def _action(row: Row) -> Action:
    """Format 1 logged a merge as `same` and a split as `different`, but worded them otherwise."""
    kind: Action = row["kind"]
    if kind not in ("same", "different"):
        return kind
    (document, _, name, _), *_ = row["sides"][0]
    is_pair = row["description"].startswith(f"{name} in {document} is ")
    return kind if is_pair else "merge" if kind == "same" else "split"


def _meant(anchor: Anchor, members: list[Member]) -> Member | None:
    name = parse_person(anchor.name) if anchor.type == PERSON else anchor.name

    def distance(member: Member) -> tuple[bool, bool, int]:
        alike = thing_key(member.chain.name) == thing_key(anchor.name)
        return not alike, member.chain.type != anchor.type, abs(member.start - anchor.start)

    fitting = (
        member
        for member in members
        if not distance(member)[0] or (member.chain.person and name_agreement(member.name, name))
    )
    return min(fitting, key=distance, default=None)
