"""All of one document's chains. No stretch of its text belongs to two of them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from xlink.annotating.chaining.chains import ORG, PERSON, PLACE, Chain, bearers_chains, thing_chain
from xlink.annotating.chaining.correspondents import Correspondence
from xlink.annotating.chaining.local_names import local_names
from xlink.annotating.tagging.definitions import Definitions, as_defined, definitions
from xlink.annotating.tagging.judge import Name
from xlink.annotating.tagging.mending import mended, replaced
from xlink.annotating.tagging.persons import Person, find_persons
from xlink.annotating.tagging.recognition import Recognised
from xlink.annotating.text.legible import prose
from xlink.annotating.text.overlaps import without_overlaps
from xlink.annotating.text.sentences import Sentences, squeeze
from xlink.annotating.text.spans import Spans
from xlink.model.records import Document, Mention, Span
from xlink.names.people import parse_person
from xlink.names.things import thing_words

_LONGEST_MENTION = 300
_INVERTED = re.compile(r"[^\s,]+ ?,")
TYPE_ALIASES = {
    **dict.fromkeys(("LOCATION", "LOC", "GPE"), PLACE),
    **dict.fromkeys(("ORGANISATION", "ORGANIZATION"), ORG),
}


def read_chains(
    document: Document, recognised: Recognised, spotted: Sequence[Mention] = ()
) -> list[Chain]:
    """`spotted` holds the document's mentions of learned concepts."""
    taught = list(without_overlaps(document.text, _taught(spotted), _span))
    text = prose(document, hidden=[name.span for name in taught if name.type != PERSON])
    visible = [name for name in recognised.names if text[name.start : name.end].strip()]
    defined = definitions(text, names := mended(text, visible))
    names = replaced(names, list(as_defined(text, names, defined)))
    names = sorted(without_overlaps(text, [*taught, *names], _span))
    mail = Correspondence(document)
    people = find_persons(text, names, mail)
    theirs = Spans(span for person in people for span in person.bearer.mentions)
    things = [name for name in names if name.type != PERSON and not theirs.over(name.span)]
    sentences = Sentences(document.text, recognised.sentences)
    chains = [
        *_people(document, people, mail, sentences),
        *_things(things, names, sentences, defined),
    ]
    return sorted(chains, key=lambda chain: chain.mentions[0])


def _span(name: Name) -> list[Span]:
    return [name.span]


def _taught(spotted: Sequence[Mention]) -> Iterator[Name]:
    for mention in sorted(spotted, key=lambda m: (m.start, -m.end, m.type)):
        if thing_words(mention.text) and len(mention.text) <= _LONGEST_MENTION:
            yield Name(
                mention.start, mention.end, TYPE_ALIASES.get(mention.type, mention.type), 1.0
            )


def _people(
    document: Document, people: list[Person], mail: Correspondence, sentences: Sentences
) -> Iterator[Chain]:
    chains = bearers_chains(document, [person.bearer for person in people], sentences, mail)
    for person, chain in zip(people, chains, strict=True):
        yield replace(chain, name=_in_order(document.text, chain), sound=person.sound)


def _in_order(text: str, chain: Chain) -> str:
    """ "Ada Berg" sooner than "Berg, Adalind", where the text has both."""
    if not _INVERTED.match(chain.name):
        return chain.name
    forms = (squeeze(text[start:end]) for start, end in chain.mentions)
    plain = (form for form in forms if "@" not in form and not _INVERTED.match(form))
    full = [form for form in plain if parse_person(form).given]
    return max(full, key=len, default=chain.name)


def _things(
    things: list[Name], names: list[Name], sentences: Sentences, defined: Definitions
) -> Iterator[Chain]:
    """A learned concept's names are grouped apart: the ship Victoria is not the state."""
    kinds = defaultdict(list)
    for name in things:
        mention = squeeze(sentences.text[name.start : name.end]), name.type, name.span
        kinds["" if name.type in (ORG, PLACE) else name.type].append(mention)
    sound = {name.span for name in things if name.sound}
    rivals = [name.span for name in names if name.sound and name.type != PLACE]
    meant = {short: long.span for short, long in defined.items() if long}
    for mentions in kinds.values():
        for local in local_names(mentions, sound, meant):
            chain = thing_chain(sentences, local.type, local.name, local.spans, rivals)
            is_sound = not sound.isdisjoint(local.spans)
            yield replace(chain, sound=is_sound, short_forms=tuple(local.short_forms))
