"""The short forms that a document defines: Acme Bank ("Acme"), or the loan-to-value (LTV) ratio."""

import re
from collections import defaultdict
from collections.abc import Iterator

from xlink.annotating.chaining.chains import ORG, PERSON
from xlink.annotating.tagging.judge import DOUBTED, SOUND, Name
from xlink.annotating.text.english import BODIES
from xlink.annotating.text.sentences import squeeze
from xlink.annotating.text.spans import Spans
from xlink.folding import words
from xlink.names.vocabulary import GENERIC_NOUNS, ORGANISATION_WORDS

_SHORT = r"[A-Z][\w&.-]{1,20}(?:\s[A-Z][\w&.-]{0,20}){0,3}"
_ACRONYM = r"[A-Z][a-z]?[A-Z][A-Za-z&]{0,6}"
_DEFINITION = re.compile(
    rf"\((?:[a-z ,]{{0,30}}[\"“]({_SHORT})[,.]?[\"”](?:,?\sor\s(?:the\s)?[\"“]({_SHORT})[\"”])?"
    rf"|({_ACRONYM})(?:\sor\s({_ACRONYM}))?)\)"
)
_CLAUSE_END = re.compile(r"[.,;:()]")
_PLURAL = re.compile(r"(?<=[A-Z]{2})s$")
_PLAUSIBLE = 0.15  # a name that is given a short form needs no higher chance
_MOST = 500  # definitions

Definitions = dict[str, Name | None]  # what each short form stands for; None is no name


def definitions(text: str, names: list[Name]) -> Definitions:
    """A short form that is defined in two ways is left out."""
    ends = {name.end: name for name in names if name.chance >= _PLAUSIBLE}
    found: defaultdict[str, dict[str, Name | None]] = defaultdict(dict)
    for match in _DEFINITION.finditer(text):
        lead = text[max(0, match.start() - 100) : match.start()]
        name = ends.get(match.start() - len(lead) + len(lead.rstrip().rstrip(".,")))
        name = name or ends.get(match.start() - len(lead) + len(lead.rstrip()))
        long = squeeze(text[name.start : name.end]) if name else ""
        for short in (squeeze(group) for group in match.groups() if group):
            if short.lower() in GENERIC_NOUNS | BODIES or len(found) >= _MOST:
                continue
            if name and " " in long and not long.islower() and long.lower() in text:
                name = None  # jargon, which is also written in lower case
            if name and name.type != PERSON and _is_drawn_from(short, long):
                found[short].setdefault(long, name)
            elif not name and _spells_jargon(singular := _PLURAL.sub("", short), lead):
                found[singular][""] = None
    return {short: next(iter(longs.values())) for short, longs in found.items() if len(longs) == 1}


def as_defined(text: str, names: list[Name], defined: Definitions) -> Iterator[Name]:
    """Each use of a defined short form, unless it lies in a longer name."""
    if not defined:
        return
    sound = {squeeze(text[name.start : name.end]) for name in names if name.sound}
    longer = Spans(n.span for n in names if n.sound and _short(text, n) not in defined)
    shorts = (r"\s".join(map(re.escape, s.split())) for s in sorted(defined, key=len, reverse=True))
    for use in re.finditer(rf"(?<![\w-])({'|'.join(shorts)})(?:(?<=[A-Z]{{2}})s)?(?!\w)", text):
        long = defined[short := squeeze(use[1])]
        if not longer.over(use.span()):
            is_sound = long and (long.sound or short in sound)
            yield Name(*use.span(), long.type if long else ORG, SOUND if is_sound else DOUBTED)


def _short(text: str, name: Name) -> str:
    return _PLURAL.sub("", squeeze(text[name.start : name.end]))


def _is_drawn_from(short: str, long: str) -> bool:
    """Its letters come in order, from the start of a word: WaMu, WMB or Mutual."""
    letters = "".join(words(short))
    parts = words(long)
    starts = (n for n, part in enumerate(parts) if part[0] == letters[0])
    return letters != "".join(parts) and any(_in_order(letters, "".join(parts[n:])) for n in starts)


def _spells_jargon(short: str, lead: str) -> bool:
    """Whether it has the initials of the words before it, and they name no body."""
    before = words(_CLAUSE_END.split(lead)[-1])[-len(short) - 3 :]
    letters = "".join(words(short))
    starts = (n for n in reversed(range(len(before))) if before[n][0] == letters[0])
    spelled = next((before[n:] for n in starts if _in_order(letters, "".join(before[n:]))), [])
    is_spelled = short.isupper() and sum(word[0] in letters for word in spelled) >= 2
    return is_spelled and (ORGANISATION_WORDS | GENERIC_NOUNS | BODIES).isdisjoint(spelled[-1:])


def _in_order(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)
