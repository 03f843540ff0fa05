"""Which of one document's names are forms of each other: General Motors Corp and GM."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from xlink import folding
from xlink.annotating.chaining.chains import ORG, PERSON, PLACE, Chain
from xlink.annotating.chaining.whereabouts import is_public_body
from xlink.annotating.text.english import BODIES
from xlink.model.records import Span
from xlink.names.things import (
    has_legal_form,
    is_acronym,
    looks_like_organisation,
    thing_agreement,
    thing_key,
    thing_words,
)
from xlink.names.vocabulary import DROPPED_WORDS, GENERIC_NOUNS, LEGAL_FORMS, ORGANISATION_WORDS

_FEW = 8  # mentions
_PARTS = {"committee", "subcommittee", "commission", "office"}
_LEGAL_KINDS = {
    **dict.fromkeys(("incorporated", "corp", "corporation"), "inc"),
    **dict.fromkeys(("co", "company", "cos", "cie"), ""),
    "limited": "ltd",
}

_Mention = tuple[str, str, Span]


class LocalName(NamedTuple):
    name: str  # the fullest form
    type: str
    spans: list[Span]
    short_forms: list[str]


def local_names(
    mentions: Iterable[_Mention],
    sound: Set[Span] | None = None,
    meant: Mapping[str, Span] | None = None,
) -> list[LocalName]:
    """Group (text, type, span) triples. A short form goes to the one long form that it fits.

    Given the `sound` spans, a name that has none of them takes no short form. `meant` has a
    mention of the name that each short form was defined for.
    """
    spellings = _spellings(list(mentions), meant or {})
    found: list[LocalName] = []
    by_first_letter: dict[str, list[LocalName]] = {}
    for short in sorted(spellings, key=lambda local: -len(thing_words(local.name))):
        words = thing_words(short.name)
        fitting = [long for long in by_first_letter.get(words[0][0], []) if _shortens(short, long)]
        fitting.sort(key=lambda long: -len(long.spans))
        clear = len(fitting) == 1 or (fitting and len(fitting[0].spans) > 2 * len(fitting[1].spans))
        if clear or (fitting and fitting[0].type == PERSON):
            fitting[0].spans.extend(short.spans)
            fitting[0].short_forms.append(short.name)
            continue
        found.append(short)
        if sound is not None and sound.isdisjoint(short.spans):
            continue
        for letter in {word[0] for word in words}:
            by_first_letter.setdefault(letter, []).append(short)
    for local in found:
        local.spans.sort()
    return sorted(found, key=lambda local: local.spans[0])


def _spellings(mentions: list[_Mention], meant: Mapping[str, Span]) -> list[LocalName]:
    """Each with the short forms that were defined for it."""
    written = {span: text for text, _, span in mentions}
    long = {short: written[span] for short, span in meant.items() if span in written}
    long = {short: name for short, name in long.items() if name not in long}
    by_key: defaultdict[str, list[_Mention]] = defaultdict(list)
    for mention in (mention for mention in mentions if mention[0] not in long):
        by_key[thing_key(mention[0])].append(mention)
    found: dict[str, LocalName] = {}
    for same in by_key.values():
        for own in _by_firm(same):
            found |= dict.fromkeys((text for text, _, _ in own), _one_spelling(own))
    for text, _, span in (mention for mention in mentions if mention[0] in long):
        local = found[long[text]]
        local.spans.append(span)
        if text not in local.short_forms and thing_key(text) != thing_key(local.name):
            local.short_forms.append(text)
    return list({local.name: local for local in found.values()}.values())


def _by_firm(same: list[_Mention]) -> list[list[_Mention]]:
    """Beside Acme Inc, Acme Ltd is another firm. A bare Acme is the one that is named most."""
    kinds = [legal_kind(text) for text, _, _ in same]
    stated = [kind for kind, _ in Counter(filter(None, kinds)).most_common()] or [""]
    return [
        [mention for mention, own in zip(same, kinds, strict=True) if (own or stated[0]) == kind]
        for kind in stated
    ]


def legal_kind(name: str) -> str:
    """Its legal form, as far as writers keep to one."""
    last = folding.words(name.replace(".", ""))[-1] if has_legal_form(name) else ""
    return _LEGAL_KINDS.get(last, last if last in LEGAL_FORMS else "")


def _one_spelling(same: list[_Mention]) -> LocalName:
    name = max(
        (text for text, _, _ in same),
        key=lambda text: (not text.islower(), has_legal_form(text), not text.isupper()),
    )
    type = Counter(type for _, type, _ in same).most_common(1)[0][0]
    if type in (PERSON, PLACE) and has_legal_form(name):
        type = ORG
    if is_acronym(name) and any(text == name[:-1] for text, _, _ in same):
        name = name.removesuffix("s")
    return LocalName(name, type, [span for _, _, span in same], [])


def _shortens(short: LocalName, long: LocalName) -> bool:
    words, whole = thing_words(short.name), thing_words(long.name)
    are_firms = legal_kind(short.name) and legal_kind(long.name)
    if len(words) >= len(whole) or (are_firms and not is_acronym(short.name.split()[0])):
        return False
    if long.type == PERSON and not looks_like_organisation(long.name):
        return words == whole[-len(words) :]
    if is_acronym(short.name) and (short.type == PLACE) == (long.type == PLACE):
        if words[0] not in whole:
            return bool(thing_agreement(short.name, long.name))
        if words[0] != whole[0]:
            return False
    if long.type == PLACE:
        return False
    if short.type == PLACE:  # Japan is not Japan Airlines, but Allegheny may be Allegheny Group
        return is_same_firm(short.name, long.name)
    if _is_named_first(short.name, short.spans, long.name, long.spans):
        return False
    if is_whole(short.name, long.name, (len(short.spans), len(long.spans)), _FEW):
        return False
    if words == whole[-1:] and words[0] in ORGANISATION_WORDS - GENERIC_NOUNS - BODIES:
        return "of" not in whole  # the Times, after the Sunday Times
    return bool(thing_agreement(short.name, long.name))


def is_parent(one: Chain, other: Chain) -> bool:
    """Of two bodies in one document: Acme, and later its unit Acme Capital Corp."""
    return _is_named_first(one.name, one.mentions, other.name, other.mentions)


def _is_named_first(short: str, uses: Iterable[Span], long: str, own: Iterable[Span]) -> bool:
    """A long name comes before its short form, but for a headline. So this is no short form."""
    words, first = thing_words(short), min(own)
    is_start = words == thing_words(long)[: len(words)] and not is_same_firm(short, long)
    return is_start and sum(span < first for span in uses) > 1


def is_same_firm(short: str, long: str) -> bool:
    words, whole = thing_words(short), thing_words(long)
    return words == whole[: len(words)] and DROPPED_WORDS.issuperset(whole[len(words) :])


def is_whole(short: str, long: str, uses: tuple[int, int], few: int) -> bool:
    """Whether a name stands in its own right, beside a longer one that starts with it.

    An acronym does ("NATO", "NATO Council"), and so does one that is used far more than the other.
    """
    if thing_words(short)[0] != thing_words(long)[0] or is_same_firm(short, long):
        return False
    if is_public_body(short) and _PARTS.intersection(thing_words(long)) - {*thing_words(short)}:
        return True  # the Senate is not the Senate Finance Committee
    is_a_firm = has_legal_form(long) and long.split()[0] == short.split()[0]
    return not is_a_firm and (is_acronym(short) or uses[0] > max(few, 3 * uses[1]))
