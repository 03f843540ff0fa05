"""What the documents say of entities. Every claim carries the passages that make it."""

from dataclasses import dataclass
from typing import Literal

from xlink.model.records import Span
from xlink.model.results import Companion, Entity, Page

ROLE_KINDS = ("family", "affiliation", "ownership", "staff")  # the others are verbs
KINDS = (*ROLE_KINDS, "met", "reported to", "paid", "wrote to")  # the user may teach more
OF_ONE = EVENT, DESCRIPTION = "event", "description"  # the kinds of claim that have only one end
UNSTATED = ("asked", "denied", "supposed", "planned", "alleged")  # why a tie is given as no fact
NAMED_WITH = "named with"  # no tie, but what `path` offers for want of one
SHARES = "shares"  # a step of a path: the documents give both ends the same identifier
# What dates a moment: its sentence, outright or as "yesterday"; the header of a mail that the
# entity sent, or of a quoted one that names it; the document; the user.
Basis = Literal["sentence", "relative", "sent", "message", "document", "user"]
# The user vouches for it: "checked" if it was found in the text as well.
ByUser = Literal["added", "checked"]


@dataclass(frozen=True, slots=True)
class Passage:
    document: str
    start: int
    end: int
    page: int | None  # on which it starts
    text: str  # exactly the stored text from `start` to `end`
    highlights: tuple[Span, ...]  # in order, and counted like `start`
    title: str | None
    date: str | None  # the document's
    source: str
    url: str | None
    ocr: bool
    repeats: int = 0  # the passages, nearly the same, that it stands for besides
    alike: tuple[tuple[str, int, int], ...] = ()  # the document, start and end of each of those


@dataclass(frozen=True, slots=True)
class Hits:
    query: str
    documents: int  # all that match; with NOT, nearness or a number, those that were read
    total: int  # the passages in those that were read
    complete: bool  # whether all were read; a greater offset reads more
    items: tuple[Passage, ...]  # the best first
    repeats: int = 0  # further passages, for which those in `total` stand


@dataclass(frozen=True, slots=True)
class Amount:
    value: float
    currency: str  # an ISO code, or as written where that could be several countries'
    text: str


@dataclass(frozen=True, slots=True)
class Tie:
    """`one` is the `role` of `other`, or did to them what `kind` says."""

    kind: str
    role: str
    one: str
    other: str
    one_label: str
    other_label: str
    former: bool
    since: str | None  # these two as the text gives them; of mail, the first and last message
    until: str | None
    count: int  # the sentences that state it, or the messages
    doubtful: bool  # in each of them, it is doubtful who one of the two is
    quotes: tuple[Passage, ...]
    by_user: ByUser | None = None
    judgement: int | None = None  # that says so
    confidence: float | None = None  # the model's, in the best of its sentences
    unstated: str = ""  # one of UNSTATED, if its sentences do not give it as a fact
    amounts: tuple[Amount, ...] = ()  # of a payment: each different sum that its sentences give


@dataclass(frozen=True, slots=True)
class Moment:
    date: str  # ISO 8601: 1996, 1996-01 or 1996-01-14
    basis: Basis
    quote: Passage
    year_inferred: bool = False  # the text gives only the day or month
    by_user: ByUser | None = None
    judgement: int | None = None
    subject: str = ""  # of a mail that was sent


@dataclass(frozen=True, slots=True)
class Description:
    text: str
    count: int  # the sentences that give it
    quote: Passage  # the one that bears it out best
    confidence: float | None  # the model's


@dataclass(frozen=True, slots=True)
class Route:
    entities: tuple[Entity, ...]  # from the first to the last
    steps: tuple[Tie, ...]  # each between two neighbours, in its own direction
    stated: bool = True  # or else its one step holds passages that only name both


@dataclass(frozen=True, slots=True)
class Held:
    """An identifier that the documents give to an entity."""

    kind: str  # e-mail address, phone number, bank account, company or tax number, web domain
    value: str  # in its standard spelling
    count: int  # the passages that give it to the entity
    quotes: tuple[Passage, ...]
    others: tuple[Entity, ...]  # that it is given to as well


@dataclass(frozen=True, slots=True)
class Note:
    """On an entity, a document, or a passage of one."""

    id: str
    text: str
    tags: tuple[str, ...]
    by: str
    time: str
    about: str  # the entity's label, the document's title or the passage's words
    entity: str | None = None
    document: str | None = None
    passage: Passage | None = None
    lost: bool = False  # what it was on is gone


@dataclass(frozen=True, slots=True)
class Dossier:
    entity: Entity
    addresses: tuple[str, ...]  # of e-mail
    roles: tuple[str, ...]  # how the documents describe it, the commonest first
    ties: Page[Tie]
    timeline: Page[Moment]  # spread over the whole of it
    quotes: Page[Passage]  # spread over the documents, and over each long one
    companions: tuple[Companion, ...]
    doubts: tuple[str, ...]
    said: Page[Passage]  # how its turns in transcripts begin
    identifiers: tuple[Held, ...] = ()
    notes: tuple[Note, ...] = ()  # on it, and on passages that name it
    descriptions: tuple[Description, ...] = ()  # the `roles`, each with its sentence
