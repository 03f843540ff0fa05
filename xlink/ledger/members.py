"""A member is one document's chain of mentions, with what has been concluded about it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from xlink.extract.chains import Chain, Summary
from xlink.languages import language_of
from xlink.linking.settings import DOUBTFUL
from xlink.model.records import Document, Mention, Span
from xlink.model.results import Membership
from xlink.names.people import PersonName
from xlink.stores.protocol import Row, Store, Where

# Who found it. What a look found is provisional: it changes no entity, and is in no list.
Origin = Literal["link", "resolve", "look", "upgrade"]
Action = Literal[
    "same",
    "different",
    "merge",
    "split",
    "rename",
    "retype",
    "reject",
    "dismiss",
    "untie",
    "mark",
    "undo",
]
# The sides of a split. The bystanders are outside the entity, and must not be drawn into it.
LEAVING, STAYING, BYSTANDER = 0, 1, 2


class Mark(NamedTuple):
    """A judgement, as it bears on one member."""

    number: int
    action: Action
    side: int = 0
    value: str = ""  # the label or type given, or the tie rejected

    @property
    def vouches(self) -> bool:
        """Whether the user has treated the member as a real name."""
        bystander = self.action == "split" and self.side == BYSTANDER
        return self.action not in ("reject", "dismiss") and not bystander


class Edge(NamedTuple):
    to: str  # the other member's key
    score: float
    evidence: dict[str, float]
    sizes: list[int]
    judgement: int | None = None


@dataclass(slots=True, eq=False)
class Member:
    key: str
    block: str
    origin: Origin
    document: str
    digest: str
    chain: Chain
    texts: list[str]  # of each mention
    pages: list[int | None]
    ocr: list[bool]
    summary: str
    source: str
    title: str | None
    date: str | None
    url: str | None
    language: str | None = None
    marks: list[Mark] = field(default_factory=list)
    # What the linker made of it, knowing nothing of the judgements.
    proposed: list[Edge] = field(default_factory=list)
    rivals: list[Edge] = field(default_factory=list)
    machine_confidence: float | None = None
    # What stands, once the judgements are applied.
    links: list[Edge] = field(default_factory=list)
    confidence: float | None = None
    question: tuple[float, Edge, bool] | None = None  # its value, and whether the two are joined
    entity: str | None = None
    label: str | None = None
    type: str = ""
    listed: bool = False

    @classmethod
    def of(cls, found: Summary, block: str, origin: Origin, marks: Iterable[Mark]) -> "Member":
        document, chain = found.document, found.chain
        starts = [start for start, _ in chain.mentions]
        return cls(
            f"{block} {document.id}@{starts[0]} {document.digest[:8]}",
            *(block, origin, document.id, document.digest, chain),
            [document.text[start:end] for start, end in chain.mentions],
            [document.page_at(start) for start in starts],
            [document.is_ocr_at(start) for start in starts],
            *(found.quoted, document.source, document.title, document.date, document.url),
            language_of(document).code,
            sorted(marks),
            type=chain.type,
        )

    @classmethod
    def from_row(cls, row: Row) -> "Member":
        machine, links, ask = row["machine"], row["links"], row.get("ask")
        return cls(
            **{name: row.get(name) for name in _STORED},  # type: ignore[arg-type]
            block=row["group"],
            chain=Chain.from_json(row["chain"]),
            marks=[Mark(*mark) for mark in row["marks"]],
            proposed=[Edge(*edge) for edge in machine.get("links", links)],
            rivals=[Edge(*edge) for edge in machine["rivals"]],
            machine_confidence=machine["confidence"],
            links=[Edge(*edge) for edge in links],
            question=(row["question"], Edge(*ask[0]), ask[1]) if ask else None,
        )

    def row(self) -> Row:
        machine: Row = {"rivals": _lists(self.rivals), "confidence": self.machine_confidence}
        if self.proposed != self.links:
            machine["links"] = _lists(self.proposed)
        row = {name: value for name in _STORED if (value := getattr(self, name)) is not None}
        if self.question:
            value, edge, joined = self.question
            row |= {"question": value, "ask": [list(edge), joined]}
        return row | {
            "group": self.block,
            "name": self.chain.name,
            "chain": self.chain.to_json(),
            "marks": _lists(self.marks),
            "links": _lists(self.links),
            "machine": machine,
            "doubtful": self.doubtful,
            "rejected": self.rejected,
        }

    def membership(self) -> Membership:
        mentions = zip(self.chain.mentions, self.texts, self.pages, self.ocr, strict=True)
        return Membership(
            id=self.document,
            reference=self.reference,
            entity=self.entity,
            name=self.chain.name,
            summary=self.summary,
            mentions=tuple(
                Mention(self.document, *span, text, self.type, self.entity, page, ocr)
                for span, text, page, ocr in mentions
            ),
            references=self.chain.references,
            confidence=self.confidence,
            doubtful=self.doubtful,
            title=self.title,
            date=self.date,
            source=self.source,
            url=self.url,
            page=self.pages[0],
            ocr=any(self.ocr),
            language=self.language,
        )

    @property
    def start(self) -> int:
        return self.chain.mentions[0][0]

    @property
    def reference(self) -> str:
        return f"{self.document}@{self.start}"

    @property
    def order(self) -> tuple[str, int, str]:
        """One fixed order makes results independent of how the documents arrived."""
        return self.document, self.start, self.key

    @property
    def name(self) -> PersonName | str:
        return self.chain.person or self.chain.name

    @property
    def firm(self) -> bool:
        return self.origin != "look"

    @property
    def rejected(self) -> bool:
        return any(mark.action in ("reject", "dismiss") for mark in self.marks)

    @property
    def doubtful(self) -> bool:
        return self.confidence is not None and self.confidence < DOUBTFUL

    def overlaps(self, spans: Iterable[Span]) -> bool:
        return any(self.chain.holds(span) for span in spans)


_STORED = (
    *("key", "origin", "document", "digest", "texts", "pages", "ocr", "summary", "source", "title"),
    *("date", "url", "confidence", "entity", "label", "type", "listed", "language"),
)


def _lists(values: Iterable[Iterable[object]]) -> list[list[object]]:
    return [list(value) for value in values]


def read_members(store: Store, where: Where) -> list[Member]:
    return sorted(map(Member.from_row, store.scan("mentions", where)), key=lambda m: m.order)


def current(store: Store, members: list[Member]) -> list[Member]:
    """The members whose documents are still as they were when they were read."""
    documents = store.get("documents", {member.document for member in members}, ["digest"])
    return [m for m in members if documents.get(m.document, {}).get("digest") == m.digest]


def summaries(
    members: Iterable[Member], documents: Mapping[str, Document]
) -> dict[Member, Summary]:
    """Each member whose document is among these, and unchanged, with its summary."""
    return {
        member: Summary(document, member.chain)
        for member in members
        if (document := documents.get(member.document)) and document.digest == member.digest
    }
