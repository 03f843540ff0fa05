"""Where a text has any of many names, however it spells them. No tagger is asked."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from xlink.annotating.chaining.things import with_legal_form
from xlink.annotating.text.sentences import PARAGRAPH_BREAK, squeeze
from xlink.model.records import Span
from xlink.names.frequency import zipf
from xlink.names.lexicon import Lexicon
from xlink.names.likeness import CONFLICT, REDIVIDED, SAME, Agreement, Likeness
from xlink.names.people import (
    LINE_END_HYPHEN,
    MAIDEN_NAME,
    PersonName,
    given_likeness,
    key_of,
    likeness,
    parse_person,
)
from xlink.names.scripts import HAN, HIRAGANA, JOINED, KATAKANA, MARKS, script_of
from xlink.names.spelling import sounds
from xlink.names.things import (
    ROOT,
    clippings,
    has_legal_form,
    is_acronym,
    telling_words,
    thing_likeness,
    thing_words,
)
from xlink.names.vocabulary import (
    CALENDAR,
    LEGAL_FORMS,
    LINKING_WORDS,
    PARTICLES,
    RANKS,
    STOP_WORDS,
    TITLES,
    related_names,
)

_LETTER = rf"(?:[^\W_{HAN}{HIRAGANA}{KATAKANA}]|[{MARKS}])"
_TOKEN = re.compile(
    rf"(?:[A-Z]\.){{2,}}|{_LETTER}+(?:(?:['’\u00ad](?![sS]\b)|{LINE_END_HYPHEN}){_LETTER}+)*"
    rf"|[{HAN}]+|[{KATAKANA}]+"
)
_WITHIN_NAME = re.compile(r"(?:['’][sS]?)?[\s.,&/\"“”«»()‘'・·‐‑-]{0,6}\s*")
_SPACE = re.compile(r"\s+['‘]?|[-‐‑]")
_MARRIED_NAME = re.compile(r"(?<=\))\s[A-ZÀ-ÞА-Я][\w-]+")
_NO_PART = STOP_WORDS | CALENDAR | TITLES | RANKS | LEGAL_FORMS
_FILLERS = PARTICLES | LINKING_WORDS | {"née", "nee", "geb", "geborene", "урожд", "урождённая"}
_FILLERS |= {"oglu", "ogly", "kyzy", "qizi", "binti"}  # son or daughter of
_MOST_BETWEEN = 3  # words between two words of a name
_MOST_WORDS = 14
_FEW_LETTERS = 7
_OTHER_VOWELS = Likeness(Agreement.NEAR, "the name with other vowels")
_KNOWN = 3.0  # zipf
_ORDINARY = 4.0  # zipf; in lower case, words commoner than this are not a name


@dataclass(frozen=True)
class Sought:
    written: str
    is_person: bool

    @cached_property
    def words(self) -> tuple[str, ...]:
        if self.is_person:
            return parse_person(self.written).words
        return telling_words(self.written) or thing_words(self.written)

    @cached_property
    def glued(self) -> str:
        return key_of(self.written)

    def is_redivided(self, written: str) -> bool:
        """Whether only the spaces differ. A few letters would do so by chance."""
        return len(self.glued) > _FEW_LETTERS and key_of(written) == self.glued

    def likeness(self, written: str) -> Likeness:
        if self.is_person:
            found = likeness(parse_person(self.written), parse_person(written))
        else:
            found = thing_likeness(self.written, written) if thing_words(written) else CONFLICT
            if not found and len(self.words) == 1 == len(others := telling_words(written)):
                found = _OTHER_VOWELS if _has_other_vowels(self.words[0], others[0]) else found
        return found or (REDIVIDED if self.is_redivided(written) else CONFLICT)


class Sighting(NamedTuple):
    sought: Sought
    span: Span
    likeness: Likeness


class _Word(NamedTuple):
    """What one word of a text may be a word of."""

    names: frozenset[int]
    whole: frozenset[int]  # those for which it may be the whole name


class Lookout:
    """Each distinct word is looked up once, and a name compared only where its words meet."""

    def __init__(self, names: Iterable[Sought]) -> None:
        self._names = list(dict.fromkeys(names))
        self._having: defaultdict[str, set[int]] = defaultdict(set)
        self._being: defaultdict[str, set[int]] = defaultdict(set)
        self._joined: defaultdict[str, list[Sought]] = defaultdict(list)
        self._lexicon = Lexicon()
        for number, name in enumerate(self._names):
            self._file(number, name)
        self._word = lru_cache(500_000)(self._look_up)

    def sightings(self, text: str) -> list[Sighting]:
        """In order of their starts. Those of one name do not overlap."""
        found = sorted([*self._within_words(text), *self._among_words(text)], key=_end_and_grade)
        last: dict[Sought, int] = {}
        kept = []
        for seen in found:
            if seen.span[0] >= last.get(seen.sought, 0):
                last[seen.sought] = seen.span[1]
                kept.append(seen)
        return sorted(kept, key=lambda seen: seen.span)

    def _file(self, number: int, name: Sought) -> None:
        words, script = name.words, script_of(name.written)
        glued = [one + other for one, other in pairwise(words)]
        wholes = {"".join(words), name.glued}
        if name.is_person:
            others = set(related_names(words[0]))
        else:
            others = set(thing_words(name.written)) - LINKING_WORDS
            others |= {word[:ROOT] for word in words if len(word) > ROOT}
            others |= {short for word in words[1:] for short in clippings(word)}
            wholes.add("".join(thing_words(name.written)))
        for form in (*words, *glued, *wholes, *others):
            self._having[form].add(number)
        for form in wholes:
            self._being[form].add(number)
        # Short words are often written as one, and then spelled in many ways: Abdelaziz.
        short = [a + b for a, b in pairwise(words) if name.is_person and min(len(a), len(b)) < 6]
        for form in (*words, *short):
            self._lexicon.add(form, script)
        if JOINED.match(name.written) and len(name.written) > 1:
            self._joined[name.written[:2]].append(name)

    def _look_up(self, written: str) -> _Word | None:
        key, script = key_of(written), script_of(written)
        forms = {key, *thing_words(written), *telling_words(written)}
        if not written.islower():  # or else every ordinary word would be near some name
            forms |= self._lexicon.like(key, script) | {key[:ROOT]}
        names = frozenset().union(*(self._having.get(form, ()) for form in forms))
        whole = frozenset().union(*(self._being.get(form, ()) for form in forms))
        return _Word(names | whole, whole) if names or whole else None

    def _among_words(self, text: str) -> Iterator[Sighting]:
        tokens = list(_TOKEN.finditer(text))
        words = [self._word(token[0]) for token in tokens]
        places: defaultdict[int, set[int]] = defaultdict(set)
        for place in (place for place, token in enumerate(tokens) if not token[0].islower()):
            # Two or three words may be one of the name's, and each then stands for it.
            glued = tokens[place][0]
            for last in range(place + 1, min(place + 3, len(tokens))):
                if not _are_neighbours(tokens[last - 1], tokens[last]):
                    break
                glued += tokens[last][0]
                names: Collection[int] = self._having.get(key_of(glued), ())
                if last - place == 2 and tokens[place + 1][0].lower() in ("al", "el", "ul"):
                    names = found.names if (found := self._word(glued)) else ()
                for part in range(place, last + 1) if names else ():
                    own = words[part] or _Word(frozenset(), frozenset())
                    words[part] = own._replace(names=own.names.union(names))
        for place, word in enumerate(words):
            opens_a_name = text.startswith("-", tokens[place].end())  # al-Qaeda
            if not word or (tokens[place][0] in _FILLERS and not opens_a_name):
                continue
            for name in word.whole:
                places[name].add(place)
            for later in range(place + 1, min(place + _MOST_BETWEEN + 2, len(tokens))):
                if not _are_neighbours(tokens[later - 1], tokens[later]):
                    break
                other = None if tokens[later][0] in _FILLERS else words[later]
                for name in word.names & other.names if other else ():
                    places[name].update((place, later))
                if _is_prose(tokens[later]) and not other:
                    break
        for number, some in places.items():
            if len(self._names[number].words) > 2 and not self._names[number].is_person:
                # Its last word may differ.
                some |= {
                    p + 1 for p in some if p + 1 < len(tokens) and not tokens[p + 1][0].islower()
                }
            yield from _best_readings(self._names[number], tokens, some)

    def _within_words(self, text: str) -> Iterator[Sighting]:
        for letter in JOINED.finditer(text) if self._joined else ():
            start = letter.start()
            for name in self._joined.get(text[start : start + 2], ()):
                pattern = r"[\s・·]*".join(map(re.escape, re.sub(r"[\s・·]", "", name.written)))
                if match := re.compile(pattern).match(text, start):
                    yield Sighting(name, match.span(), SAME)


def _end_and_grade(seen: Sighting) -> tuple[int, int]:
    return seen.span[1], -seen.likeness.grade


def _are_neighbours(one: re.Match[str], other: re.Match[str]) -> bool:
    gap = one.string[one.end() : other.start()]
    if gap == " ":
        return True
    ends_sentence = gap[:1] == "." and len(one[0]) > 4
    broken = PARAGRAPH_BREAK.search(gap.replace("\n  ", "\n"))
    return bool(_WITHIN_NAME.fullmatch(gap)) and not ends_sentence and not broken


def _is_prose(token: re.Match[str]) -> bool:
    return token[0].islower() and token[0] not in _FILLERS


def _best_readings(
    name: Sought, tokens: list[re.Match[str]], places: set[int]
) -> Iterator[Sighting]:
    """From each of the places, the stretch that is most like the name, and then the longest."""
    size = len(name.words)
    # A person may go without middle names; a thing keeps its words, though two may be one.
    fewest, most = (1 if name.is_person else size - 1), min(2 * size + _MOST_BETWEEN, _MOST_WORDS)
    done, repeats = -1, not name.is_person or len(set(name.words)) < size
    for first in sorted(places):
        readings, met = [], list[str]()
        for last in range(first, min(first + most, len(tokens))) if first > done else ():
            if last > first and not _are_neighbours(tokens[last - 1], tokens[last]):
                break
            if last in places:
                if tokens[last][0] in met and not repeats and len(tokens[last][0]) > 1:
                    break  # the next mention: "Ada Berg. Ada said"
                met.append(tokens[last][0])
                is_enough = len(met) >= fewest or size < 4 or name.is_redivided("".join(met))
                if is_enough and (seen := _reading(name, tokens, first, last)):
                    readings.append((seen.likeness.grade, last, seen))
            elif _is_prose(tokens[last]):
                break
        if readings:
            _, done, seen = max(readings, key=lambda reading: reading[:2])
            yield seen


def _reading(name: Sought, tokens: list[re.Match[str]], first: int, last: int) -> Sighting | None:
    text = tokens[first].string
    if name.is_person:
        first, last = _whole_name(parse_person(name.written), tokens, first, last)
    start, end = tokens[first].start(), tokens[last].end()
    if name.is_person:
        around = MAIDEN_NAME.finditer(text, start, end + 40)
        for maiden in (one for one in around if one.start() <= end <= one.end()):
            married = _MARRIED_NAME.match(text, maiden.end())
            end = married.end() if married else maiden.end()
    ends = [end]
    if not name.is_person:
        ends = [with_legal_form(text, end), *[end + 2] * (text[end : end + 2] in ("'s", "’s"))]
    found, end = max((name.likeness(squeeze(text[start:end])), end) for end in ends)
    if not found or not _may_be_name(name, tokens[first : last + 1], found, text[start:end]):
        return None
    return Sighting(name, (start, end), found)


def _whole_name(name: PersonName, tokens: list[re.Match[str]], first: int, last: int) -> Span:
    """On a side where the name's own end is missing, another name's end may stand in its place."""
    keys = [key_of(token[0]) for token in tokens[first : last + 1]]
    scripts = name.script, script_of(tokens[first][0])

    def lacks(word: str) -> bool:
        return not any(word in key or given_likeness(word, key, scripts) for key in keys if key[1:])

    def goes_on(place: int, beside: int) -> bool:
        if not 0 <= place < len(tokens) or last - first >= _MOST_WORDS:
            return False
        left, right = tokens[min(place, beside)], tokens[max(place, beside)]
        word = tokens[place][0]
        is_part = word[0].isupper() and key_of(word) not in _NO_PART
        if word in PARTICLES and place > beside:
            is_part = goes_on(place + 1, place)
        return is_part and bool(_SPACE.fullmatch(left.string, left.end(), right.start()))

    while lacks(name.words[0]) and goes_on(first - 1, first):
        first -= 1
    while lacks(name.surname) and goes_on(last + 1, last):
        last += 1
    return first, last


def _may_be_the_word(word: str, written: list[str]) -> bool:
    """With no other word to bear it out, Several is not Severstal, nor "A.G. or" Agor."""
    key = key_of("".join(written))
    if len(written) > 1:
        return len(written) == 2 and len(word) > 6 and not written[0].islower()
    is_known_word = zipf(key) >= _KNOWN
    if written[0].islower():
        return not is_known_word
    return (
        key.removesuffix("s") == word.removesuffix("s")
        or not is_known_word
        or sounds(key) == sounds(word)
        or _has_other_vowels(word, key)
    )


def _has_other_vowels(one: str, other: str) -> bool:
    """As where a name comes from a script that leaves them out: Hizballah and Hezbollah."""
    frames = [re.sub(r"(?<=.)[aeiou](?=.)", "a", word) for word in (one, other)]
    swaps = sum(a != b for a, b in zip(one, other, strict=False))
    is_rare = min(zipf(one), zipf(other)) < _KNOWN and max(zipf(one), zipf(other)) < _ORDINARY
    return frames[0] == frames[1] and 0 < swaps <= (len(one) - 1) // 4 and is_rare


def _may_be_name(name: Sought, tokens: list[re.Match[str]], found: Likeness, full: str) -> bool:
    written = [token[0] for token in tokens]
    whole = tokens[0].string[tokens[0].start() : tokens[-1].end()]
    # A legal form on both sides bears a word out, as a second word would.
    are_firms = len(written) == 1 and has_legal_form(name.written) and has_legal_form(full)
    if len(name.words) == 1 and not are_firms and not _may_be_the_word(name.words[0], written):
        return False
    if name.is_person:
        # "Berg, Anna" may be a name, but "Anna, Berg" is two.
        listed = "," in whole and (found.grade == Agreement.NEAR or whole.count(",") > 1)
        if listed or (found.grade == Agreement.SURNAME and len(name.words) > 1):
            return False
    elif found.grade == Agreement.INITIAL or (
        found.grade == Agreement.NICKNAME and len(telling_words(whole)) < len(name.words)
    ):
        return False  # an acronym, or only the start of the name
    elif is_acronym(name.written) and len(name.words[0]) < 5:
        return written[0].isupper() or len(written[0]) > 3
    if any(word[0].islower() and word not in _FILLERS for word in (written[0], written[-1])):
        return found.grade >= Agreement.SPELLING and min(map(zipf, name.words)) < _ORDINARY
    return True
