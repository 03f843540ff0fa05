"""A member is a row of the table of mentions: one chain, and what has been concluded about it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from zlib import crc32

from xlink.annotating.chaining.chains import Chain, Summary
from xlink.annotating.identifiers.holding import holdings
from xlink.languages import language_of
from xlink.linking.settings import DOUBTFUL
from xlink.model.records import Document, Mention, Span
from xlink.model.results import Membership
from xlink.names.people import PersonName
from xlink.stores.protocol import Row, Store, Where
from xlink.stores.schema import fingerprint

MADE = "judgement "  # followed by its number, the block of the members that a judgement has made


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
    document: str
    digest: str
    source: str
    title: str | None
    date: str | None
    url: str | None
    language: str | None
    chain: Chain
    texts: list[str]  # of each mention
    pages: list[int | None]
    ocr: list[bool]
    summary: str
    identifiers: Sequence[str] = ()  # the values of those that the text gives to it
    # The linker's result, which no judgement affects.
    proposed: list[Edge] = field(default_factory=list)
    rivals: list[Edge] = field(default_factory=list)
    machine_confidence: float | None = None
    lonely: bool = False  # no other summary of its block was much like it
    # The result, with the judgements applied.
    unedited: Row | None = None  # the fields as they were read, if a judgement changed them
    rejected: bool = False
    links: list[Edge] = field(default_factory=list)
    confidence: float | None = None
    question: tuple[float, Edge, bool] | None = None  # its worth, the pair, and if they are joined
    entity: str | None = None
    label: str | None = None
    type: str = ""
    listed: bool = False

    @classmethod
    def of(cls, document: Document, chain: Chain, block: str) -> "Member":
        return cls(
            member_key(block, document.id, document.digest, chain),
            *(block, document.id, document.digest, document.source, document.title),
            *(document.date, document.url, language_of(document).code),
            **_reading(document, chain),
            type=chain.type,
        )

    @classmethod
    def from_row(cls, row: Row) -> "Member":
        machine, links, ask = row["machine"], row["links"], row.get("ask")
        return cls(
            **{name: row.get(name) for name in _STORED},  # type: ignore[arg-type]
            chain=Chain.from_json(row["chain"]),
            identifiers=row.get("identifiers", ()),
            proposed=[Edge(*edge) for edge in machine.get("links", links)],
            rivals=[Edge(*edge) for edge in machine["rivals"]],
            machine_confidence=machine["confidence"],
            lonely="lonely" in machine,
            links=[Edge(*edge) for edge in links],
            question=(row["question"], Edge(*ask[0]), ask[1]) if ask else None,
        )

    def row(self) -> Row:
        machine: Row = {"rivals": _lists(self.rivals), "confidence": self.machine_confidence}
        machine |= {"lonely": True} if self.lonely else {}
        if self.proposed != self.links:
            machine["links"] = _lists(self.proposed)
        row = {name: value for name in _STORED if (value := getattr(self, name)) is not None}
        row |= {"identifiers": list(self.identifiers)} if self.identifiers else {}
        if self.question:
            value, edge, joined = self.question
            row |= {"question": value, "ask": [list(edge), joined]}
        return row | {
            "name": self.chain.name,
            "chain": self.chain.to_json(),
            "links": _lists(self.links),
            "machine": machine,
            "doubtful": self.doubtful,
        }

    def edit(self, chain: Chain, document: Document | None = None) -> None:
        """Replace the chain, keeping the original for an undo. Give `document` if spans change."""
        reading = _reading(document, chain) if document else {"chain": chain}
        read = {name: getattr(self, name) for name in ("texts", "pages", "ocr", "summary")}
        read |= {"chain": self.chain.to_json(), "identifiers": list(self.identifiers)}
        self.unedited = self.unedited or read
        for name, value in reading.items():
            setattr(self, name, value)

    def keep_identifiers(self, values: Iterable[str]) -> None:
        if len(kept := list(values)) < len(self.identifiers):
            self.edit(self.chain)
            self.identifiers = kept

    def unjudged(self) -> "Member":
        """A copy, with the chain as it was read."""
        read: Row = self.unedited or {}
        read = read and read | {"chain": Chain.from_json(read["chain"])}
        return replace(self, **read, unedited=None, rejected=False)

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
            version=self.version,
        )

    @property
    def start(self) -> int:
        return self.chain.mentions[0][0]

    @property
    def reference(self) -> str:
        return f"{self.document}@{self.start}"

    @property
    def version(self) -> str:
        return fingerprint([self.digest, self.chain.mentions, self.chain.references, self.entity])

    @property
    def order(self) -> tuple[str, int, str]:
        """One fixed order makes results independent of how the documents arrived."""
        return self.document, self.start, self.key

    @property
    def lot(self) -> int:
        """Its place in a fixed shuffle of the documents, whose first few are a fair sample."""
        return crc32(ascii(self.document).encode())

    @property
    def name(self) -> PersonName | str:
        return self.chain.person or self.chain.name

    @property
    def made_by(self) -> int:
        """The number of the judgement that created this member, or 0 if none did."""
        return made_by(self.block)

    @property
    def doubtful(self) -> bool:
        return self.confidence is not None and self.confidence < DOUBTFUL

    def overlaps(self, spans: Iterable[Span]) -> bool:
        return any(self.chain.holds(span) for span in spans)


_STORED = (
    *("key", "block", "document", "digest", "texts", "pages", "ocr", "summary", "source", "title"),
    *("date", "url", "language", "unedited", "rejected", "confidence", "entity", "label", "type"),
    "listed",
)


def _reading(document: Document, chain: Chain) -> dict[str, Any]:
    return {
        "chain": chain,
        "texts": [document.text[start:end] for start, end in chain.mentions],
        "pages": [document.page_at(start) for start, _ in chain.mentions],
        "ocr": [document.is_ocr_at(start) for start, _ in chain.mentions],
        "summary": Summary(document, chain).quoted,
        "identifiers": sorted({held.identifier.value for held in holdings(document, chain)}),
    }


def _lists(values: Iterable[Iterable[object]]) -> list[list[object]]:
    return [list(value) for value in values]


def member_key(block: str, document: str, digest: str, chain: Chain) -> str:
    return f"{block} {document}@{chain.mentions[0][0]} {digest[:8]}"


def made_by(block: str) -> int:
    return int(block.removeprefix(MADE)) if block.startswith(MADE) else 0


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
