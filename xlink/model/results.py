"""What `Corpus` answers with. The field names are also those of the JSON output."""

from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from xlink.model.records import Known, Mention, Span

T = TypeVar("T")

Method = Literal["auto", "paper"]
JudgementKind = Literal[
    "same",
    "different",
    "merge",
    "split",
    "rename",
    "retype",
    "reject",
    "dismiss",
    "assign",
    "mark",
    "strike",
    "tie",
    "untie",
    "event",
    "unevent",
    "relate",
    "undo",
]
EntityOrder = Literal["size", "label", "documents", "mentions", "doubtful", "earliest", "latest"]


@dataclass(frozen=True, slots=True)
class Quote:
    document: str
    text: str
    page: int | None = None
    ocr: bool = False


@dataclass(frozen=True, slots=True)
class Membership:
    """One document's part in an entity."""

    id: str  # the document's
    reference: str  # DOCUMENT@START, which tells two namesakes in one document apart
    entity: str | None
    name: str
    summary: str
    mentions: tuple[Mention, ...]
    references: tuple[Span, ...]  # pronouns and descriptions
    confidence: float | None  # the paper's method gives none
    doubtful: bool
    title: str | None
    date: str | None
    source: str
    url: str | None
    page: int | None  # of the first mention
    ocr: bool = False
    language: str | None = None  # the document's, as an ISO 639-1 code
    version: str = ""  # changes with its document's text, its mentions or its entity


@dataclass(frozen=True, slots=True)
class Entity:
    id: str
    label: str
    name: str
    type: str
    aliases: tuple[str, ...]
    terms: tuple[str, ...]
    profile: tuple[Quote, ...]
    document_count: int
    doubtful_count: int
    first_date: str | None
    last_date: str | None
    documents: tuple[Membership, ...] = ()  # in date order; left empty in lists of entities
    mention_count: int = 0
    version: str = ""  # changes with its id, label, type or extent


@dataclass(frozen=True, slots=True)
class Resolution:
    name: str
    method: Method
    threshold: float
    entities: tuple[Entity, ...]  # largest first
    near: tuple[str, ...] = ()  # with no entities, the names most like it


@dataclass(frozen=True, slots=True)
class Companion:
    entity: Entity
    shared_documents: int
    shared_passages: int = 0
    strength: float = 0.0  # how far that is above chance, as a log-likelihood ratio


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    total: int
    items: tuple[T, ...]


@dataclass(frozen=True, slots=True)
class Evidence:
    kind: str
    weight: float  # added to the log-odds; with the paper's method, to the cosine
    shared: tuple[str, ...] = ()  # what the two documents have in common of this kind


@dataclass(frozen=True, slots=True)
class Link:
    """Two groups of documents weighed against each other, shown by their closest two."""

    one: Membership
    other: Membership
    score: float  # a probability; with the paper's method, a cosine
    evidence: tuple[Evidence, ...]
    sizes: tuple[int, int]  # the numbers of documents on each side
    judgement: int | None = None  # set where the user, not the evidence, made the link


@dataclass(frozen=True, slots=True)
class Explanation:
    name: str
    one: Membership
    other: Membership
    same: bool
    reason: str
    method: Method
    threshold: float
    links: tuple[Link, ...]  # the path from one to the other, or the weighing that fell short
    names: str = ""  # how the two names compare


@dataclass(frozen=True, slots=True)
class Question:
    """Are these two the same? `value` is the expected number of documents put right."""

    one: Membership
    other: Membership
    joined: bool
    probability: float
    value: float


@dataclass(frozen=True, slots=True)
class Duplicate:
    """Two entities that are probably one. `merge` says that they are."""

    one: Entity
    other: Entity  # the smaller
    reason: str
    references: tuple[str, str]  # a mention of each, for `different` to say that they are not


@dataclass(frozen=True, slots=True)
class Judgement:
    number: int
    kind: JudgementKind
    time: str
    description: str
    undone: bool = False
    lost_in: tuple[str, ...] = ()  # the documents in which its mentions can no longer be found
    implied_by: tuple[int, ...] = ()  # after an undo, the judgements that keep up its effect
    # The ids and labels of the entities that it left, and the first few mentions that it is on.
    entities: dict[str, str] = field(default_factory=dict, hash=False)
    references: tuple[str, ...] = ()
    together: tuple[int, ...] = ()  # the numbers of all those that one command made
    by: str = ""  # who made it


@dataclass(frozen=True, slots=True)
class LinkReport:
    documents: int
    names: int
    recomputed_names: int
    entities: int


@dataclass(frozen=True, slots=True)
class Status:
    store: str
    project: str
    format_version: int
    documents: int
    entities: int
    concepts: int
    judgements: int
    unlinked_documents: int | None  # new, changed or removed since `link`; None before it has run
    lost_judgements: int = 0
    unread_files: int = 0  # not read in full; `Corpus.unread` says what was left out
    unapplied_concepts: tuple[str, ...] = ()  # learned, answered or deleted since `link`


@dataclass(frozen=True, slots=True)
class Candidate:
    entity: Entity
    score: float  # the chance that it is this entity, and not another or none
    closest: Membership  # its document that is most like the description
    evidence: tuple[Evidence, ...]


Decision = Literal["confirmed", "cleared"]


@dataclass(frozen=True, slots=True)
class Finding:
    """A passage that has a listed name."""

    document: str
    text: str
    page: int | None
    ocr: bool
    start: int  # of the name
    digest: str  # of the document
    new: bool = True  # no decision has covered it


@dataclass(frozen=True, slots=True)
class Match:
    known: Known
    verdict: Literal["match", "unsure", "none"]
    entity: str | None  # set only for a match
    candidates: tuple[Candidate, ...]  # the likeliest first; empty if nobody has the name
    reason: str = ""
    spellings: tuple[str, ...] = ()  # as the documents have them
    quote: Quote | None = None
    source: str = ""  # the name of the file that is quoted
    rank: int | None = None  # 1 for the likeliest entry of the list; None for `none`
    passages: tuple[Finding, ...] = ()  # all that a decision is about, the strongest first
    entry: str = ""  # a key for this entry
    decision: Decision | None = None
    note: str = ""
    decided_as: str = ""  # the `entry` that the decision was made on, perhaps in another edition
    again: str = ""  # why an earlier decision must be made again
    decided_by: str = ""
    identifiers: tuple[str, ...] = ()  # those of the entry's that the documents have


Role = Literal["reader", "editor"]


@dataclass(frozen=True, slots=True)
class User:
    name: str
    role: Role
    version: str = ""  # changes with the password or the role


@dataclass(frozen=True, slots=True)
class Component:
    """A model, program or library that xlink can use."""

    name: str
    use: str
    present: bool  # and it loads
    command: str  # that installs it
    fault: str = ""  # why it does not load, though it should
