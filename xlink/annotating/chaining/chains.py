"""Within-document chains: all that one document says of one bearer of a name."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from xlink.annotating.chaining.bearers import Bearer, add_leading_surname, find_bearers
from xlink.annotating.chaining.correspondents import Correspondence
from xlink.annotating.chaining.descriptions import description, life_dates
from xlink.annotating.chaining.namings import Naming, find_namings
from xlink.annotating.chaining.references import person_references, thing_references
from xlink.annotating.chaining.whereabouts import whereabouts
from xlink.annotating.text.sentences import Sentences, squeeze
from xlink.annotating.text.spans import Spans
from xlink.languages import language_of
from xlink.model.records import Document, Span
from xlink.names.people import PersonName, agreement, parse_person

PERSON, ORG, PLACE = "PERSON", "ORG", "PLACE"
MOST_DESCRIBED = 10  # mentions that are read for a description


@dataclass(frozen=True, slots=True)
class Chain:
    type: str
    name: str  # the fullest form, as written
    mentions: tuple[Span, ...]  # those that use the name
    references: tuple[Span, ...]  # pronouns and descriptions
    sentences: tuple[Span, ...]  # every sentence that holds either: the summary
    descriptions: tuple[str, ...] = ()
    person: PersonName | None = None
    born: int | None = None
    died: int | None = None
    has_namesake: bool = False  # in the same document
    sound: bool = True  # or else a doubtful candidate, which alone does not enter the cast list
    short_forms: tuple[str, ...] = ()
    addresses: tuple[str, ...] = ()  # of e-mail
    within: str = ""  # the territory of a place or public body, where the text shows it
    typed: str = ""  # if no tagger found it, the name that the user typed
    aside: bool = False  # and whether that was only looked up
    judged: tuple[Span, ...] = ()  # those that the user has given to it, or taken from it

    def holds(self, span: Span) -> bool:
        """Whether one of its mentions overlaps the span."""
        place = bisect_right(self.mentions, span[0], key=lambda mention: mention[1])
        return place < len(self.mentions) and self.mentions[place][0] < span[1]

    def antecedent(self, reference: Span) -> Span:
        """The last mention before it, or else the first."""
        return self.mentions[max(0, bisect_right(self.mentions, reference) - 1)]

    def to_json(self) -> dict[str, Any]:
        """Without the fields that are as usual."""
        fields = {n: v for n, usual in _USUAL.items() if (v := getattr(self, n)) != usual}
        for name in fields.keys() & _SPAN_FIELDS:
            fields[name] = [list(span) for span in fields[name]]
        for name in fields.keys() & _TEXT_FIELDS:
            fields[name] = list(fields[name])
        return fields | {"person": self.person.to_json()} if self.person else fields

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Chain":
        read = dict(fields)
        for name in fields.keys() & _SPAN_FIELDS:
            read[name] = tuple(map(tuple, fields[name]))
        for name in fields.keys() & _TEXT_FIELDS:
            read[name] = tuple(fields[name])
        if person := fields.get("person"):
            read["person"] = PersonName(tuple(person[0]), *person[1:])
        return cls(**read)


_USUAL = {name: field.default for name, field in Chain.__dataclass_fields__.items()}
_SPAN_FIELDS = {"mentions", "references", "sentences", "judged"}
_TEXT_FIELDS = {"descriptions", "short_forms", "addresses"}


@dataclass(frozen=True, slots=True)
class Summary:
    """A chain with its document: the unit that is clustered."""

    document: Document
    chain: Chain

    @property
    def key(self) -> tuple[str, int]:
        return self.document.id, self.chain.mentions[0][0]

    @property
    def sentences(self) -> list[str]:
        return [squeeze(self.document.text[start:end]) for start, end in self.chain.sentences]

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    @property
    def quoted(self) -> str:
        """The text, with an ellipsis wherever something between two sentences is left out."""
        spans, parts = self.chain.sentences, self.sentences[:1]
        for ((_, end), (start, _)), sentence in zip(
            pairwise(spans), self.sentences[1:], strict=True
        ):
            parts += ["…", sentence] if self.document.text[end:start].strip() else [sentence]
        return " ".join(parts)


def person_chains(document: Document, names: Collection[PersonName]) -> list[Chain]:
    """A chain for each person in the document who could bear one of `names`, all of one surname.

    It needs no tagger. A running header or a table of contents counts only if nothing else does.
    """
    surname, mail = next(iter(names)).surname, Correspondence(document)
    parties = [Naming(p.span, p.person) for p in mail.parties if p.person.surname == surname]
    listed = Spans((p.start, p.end) for p in document.parts if p.kind == "party")
    read = find_namings(document.text, surname, names, ())
    namings = parties + [n for n in read if not (parties and listed.over(n.span))]
    furniture = Spans((p.start, p.end) for p in document.parts if p.kind == "furniture")
    found = find_bearers(
        document.text, [n for n in namings if not furniture.over(n.span)] or namings
    )
    is_named = any(bearer.name.given for bearer in found)
    bearers = [
        bearer
        for bearer in found
        if (bearer.name.given or bearer.name.suffix or not is_named)  # not Mrs Smith beside John
        and (bearer.name in names or any(agreement(bearer.name, name) for name in names))
    ]
    for bearer in bearers:
        add_leading_surname(document.text, bearer)
    return bearers_chains(document, bearers, Sentences.of(document), mail)


def bearers_chains(
    document: Document, bearers: list[Bearer], sentences: Sentences, mail: Correspondence
) -> list[Chain]:
    called = Counter((b.name.given[:1], b.name.surname) for b in bearers)
    return [
        _identified(
            mail,
            _person_chain(document, b, sentences, called[b.name.given[:1], b.name.surname] > 1),
            b.written,
        )
        for b in bearers
    ]


def _identified(mail: Correspondence, chain: Chain, written: Span) -> Chain:
    """The chain with its bearer's addresses, and the name that the envelope gives."""
    own = mail.parties_at(chain.mentions)
    addresses = tuple(sorted({party.address for party in own} - {""}))
    name = next((party.name for party in mail.parties_at([written])), chain.name)
    return replace(chain, name=name, addresses=addresses) if own else chain


def _person_chain(
    document: Document, bearer: Bearer, sentences: Sentences, has_namesake: bool
) -> Chain:
    text, mentions = document.text, bearer.mentions
    described = _descriptions(sentences, mentions, person=True)
    references = person_references(
        sentences, mentions, bearer.gender, described, language_of(document)
    )
    subjects = [span for span in references if text[span[0] : span[1]] in ("He", "She")]
    born, died = life_dates(text, mentions + subjects, document.date)
    return Chain(
        PERSON,
        squeeze(text[bearer.written[0] : bearer.written[1]]),
        tuple(mentions),
        tuple(references),
        _covering(sentences, mentions + references),
        tuple(described),
        bearer.name,
        born,
        died,
        has_namesake,
    )


def thing_chain(
    sentences: Sentences, type: str, name: str, mentions: list[Span], others: list[Span]
) -> Chain:
    """The chain of an organisation, place or other thing; `others` are all names, in order."""
    references = [] if type == PLACE else thing_references(sentences, mentions, others)
    described = [] if type == PLACE else _descriptions(sentences, mentions, person=False)
    summary = _covering(sentences, mentions + references)
    within = whereabouts(sentences.text, name, mentions, place=type == PLACE)
    return Chain(
        type, name, tuple(mentions), tuple(references), summary, tuple(described), within=within
    )


def remade(document: Document, chain: Chain, type: str, mentions: Sequence[Span]) -> Chain:
    """The chain as it reads with another type, or with only some of its mentions."""
    text, spans = document.text, list(mentions)
    if type == chain.type and tuple(spans) == chain.mentions:
        return chain
    sentences = Sentences.of(document)
    forms = {squeeze(text[start:end]): (start, end) for start, end in spans}
    name = chain.name if chain.name in forms else max(forms, key=len)
    if type == PERSON:
        person = chain.person if chain.person and name == chain.name else parse_person(name)
        bearer = Bearer(person, forms[name], mentions=spans)
        read = _person_chain(document, bearer, sentences, chain.has_namesake)
    else:
        read = thing_chain(sentences, type, name, spans, [])
    kept = ("sound", "short_forms", "addresses", "typed", "aside")
    return replace(read, **{name: getattr(chain, name) for name in kept})


def respanned(
    document: Document,
    chain: Chain,
    mentions: Iterable[Span],
    references: Iterable[Span],
    judged: Iterable[Span],
) -> Chain:
    """The chain with just these spans, as the user wants it, and what follows from them."""
    text, sentences = document.text, Sentences.of(document)
    names = sorted(set(mentions))
    pronouns = sorted(set(references).difference(names))
    then, now = ({squeeze(text[a:b]) for a, b in spans} for spans in (chain.mentions, names))
    fullest = max(sorted(now), key=len)
    is_fuller = chain.name in then and fullest.startswith(chain.name)
    name = fullest if chain.name in then - now or is_fuller else chain.name
    person = chain.person and (chain.person if name == chain.name else parse_person(name))
    subjects = [span for span in pronouns if text[span[0] : span[1]] in ("He", "She")]
    born, died = life_dates(text, names + subjects, document.date) if person else (None, None)
    described = [] if chain.type == PLACE else _descriptions(sentences, names, person=bool(person))
    return replace(
        chain,
        name=name,
        person=person,
        mentions=tuple(names),
        references=tuple(pronouns),
        sentences=_covering(sentences, names + pronouns),
        descriptions=tuple(described),
        born=born,
        died=died,
        judged=tuple(sorted({*chain.judged, *judged})),
    )


def _descriptions(sentences: Sentences, mentions: list[Span], *, person: bool) -> list[str]:
    found = (
        description(sentences.text, mention, sentences.at(mention[0]), person=person)
        for mention in mentions[:MOST_DESCRIBED]
    )
    return list(dict.fromkeys(filter(None, found)))


def _covering(sentences: Sentences, spans: list[Span]) -> tuple[Span, ...]:
    """Each wording once: what a thread quotes ten times is no more evidence for that."""
    covering = {sentence for span in spans for sentence in sentences.covering(span)}
    text = sentences.text
    first = {
        squeeze(text[a:b].replace(">", " ")): (a, b) for a, b in sorted(covering, reverse=True)
    }
    return tuple(sorted(first.values()))
