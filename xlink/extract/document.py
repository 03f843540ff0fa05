"""All of one document's chains. No stretch of its text belongs to two of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from xlink.extract.chains import ORG, PERSON, PLACE, Chain, person_chains, remade, thing_chain
from xlink.extract.local_names import LocalName, local_names
from xlink.extract.recognition import Recognised
from xlink.extract.sentences import Sentences, squeeze
from xlink.model.records import Document, Mention
from xlink.names.people import PersonName, parse_person
from xlink.names.things import thing_words
from xlink.names.vocabulary import is_given_name

# Raise this when a change should have documents read for chains again.
VERSION = 1
_LONGEST_MENTION = 300
TYPE_ALIASES = {
    **dict.fromkeys(("LOCATION", "LOC", "GPE"), PLACE),
    **dict.fromkeys(("ORGANISATION", "ORGANIZATION"), ORG),
}


def read_chains(
    document: Document, recognised: Recognised, spotted: Sequence[Mention] = ()
) -> list[Chain]:
    """`spotted` holds the document's mentions of learned concepts."""
    names = _with_concepts(recognised.names, spotted)
    sentences = Sentences(document.text, recognised.sentences)
    people = _people(document, names, recognised.pairs, sentences)
    return _disjoint(document, [*_things(names, sentences), *people])


def _with_concepts(names: list[LocalName], spotted: Sequence[Mention]) -> list[LocalName]:
    """What the user taught outranks the tagger, where the two overlap."""
    by_type: defaultdict[str, list[Mention]] = defaultdict(list)
    for mention in spotted:
        if thing_words(mention.text):
            by_type[TYPE_ALIASES.get(mention.type, mention.type)].append(mention)
    kept = []
    for type, mentions in by_type.items():
        kept += local_names((squeeze(m.text), type, (m.start, m.end)) for m in mentions)
    taught = [span for local in kept for span in local.spans]
    for local in names:
        if spans := [(a, b) for a, b in local.spans if not any(a < d and c < b for c, d in taught)]:
            kept.append(local._replace(spans=spans))
    return kept


def _things(names: list[LocalName], sentences: Sentences) -> Iterator[Chain]:
    rivals = {span for local in names if local.type != PLACE for span in local.spans}
    for local in names:
        if local.type != PERSON:
            others = sorted(rivals.difference(local.spans)) if local.type != PLACE else []
            chain = thing_chain(sentences, local.type, local.name, local.spans, others)
            yield replace(chain, short_forms=tuple(local.short_forms))


def _people(
    document: Document, names: list[LocalName], pairs: list[str], sentences: Sentences
) -> Iterator[Chain]:
    """Those whom the tagger found, and as candidates any other given name with a surname."""
    by_surname: defaultdict[str, set[PersonName]] = defaultdict(set)
    tagged: defaultdict[str, set[int]] = defaultdict(set)
    for local in names:
        if local.type == PERSON and len((name := parse_person(local.name)).surname) > 1:
            by_surname[name.surname].add(name)
            tagged[name.surname].update(end for _, end in local.spans)
    for given, _, surname in (pair.partition(" ") for pair in pairs):
        if is_given_name(given) and len(surname) > 1:
            by_surname[surname].add(PersonName((given,), surname))
    for surname, bearers in sorted(by_surname.items()):
        for chain in person_chains(document, bearers, sentences, tagged[surname]):
            yield replace(chain, sound=bool(tagged[surname]))


def _disjoint(document: Document, chains: list[Chain]) -> list[Chain]:
    """A stretch of text goes to a sound chain first, and then to the longest mention."""
    claims = sorted(
        (not chain.sound, start - end, place, start, end)
        for place, chain in enumerate(chains)
        for start, end in chain.mentions
        if end - start <= _LONGEST_MENTION
    )
    taken = bytearray(len(document.text))
    won = defaultdict(list)
    for *_, place, start, end in claims:
        if not any(taken[start:end]):
            taken[start:end] = b"\1" * (end - start)
            won[place].append((start, end))
    kept = (
        remade(document, chain, chain.type, sorted(won[place]))
        for place, chain in enumerate(chains)
        if len(won[place]) >= (1 if chain.sound else len(chain.mentions))
    )
    return sorted(kept, key=lambda chain: chain.mentions[0])
