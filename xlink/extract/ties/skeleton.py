"""Sentences with one sign for each name or pronoun, so that patterns can read their grammar."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from xlink.extract.chains import ORG, PERSON, Chain
from xlink.extract.passages import Passages, touching
from xlink.model.records import Span

# A sign is a private-use character. Its range gives the type, and its place there the mention.
_FIRST, _RANGE = 0xE000, 0x100
_RANGES = {PERSON: 0, ORG: 1}
SOMEBODY, BODY, ANY_NAME = "[\ue000-\ue0ff]", "[\ue100-\ue1ff]", "[\ue000-\ue2ff]"
ELSE = "[\ue200-\ue2ff]"  # a place, mostly
_SIGN = re.compile(ANY_NAME)
_PRONOUN = re.compile(r"\b(?:[Hh](?:e|is|im|er)|[Ss]he)\b")
_POSSESSIVE = re.compile(r"(?i)his|its|her(?! (?:in|to|as|at|on|and|for|with|an?|the)\b|\W*$)")
_FEMININE = ("she", "her", "hers", "herself")
_TIDIED = {
    re.compile(rf"(?<={ANY_NAME})(?: ?['’]s\b|['’](?= [a-z]))"): "'s",
    re.compile(rf"(?<={ANY_NAME})(?:\.(?=,| [a-z])|,? (?:Jr|Sr|Inc|Ltd|Corp|Co)\b\.?)"): "",
    re.compile(rf"<[A-Z. ]{{1,10}}>|[\"“”<>]|(?<={BODY} )\({BODY}\)"): "",
    re.compile(r"\s+(?=[\s,;:)])|(?<=\()\s+|^\s+"): "",
    re.compile(r"\s"): " ",
    # Where a body is, as in "Acme in Leeds, England, and Bolt".
    re.compile(rf"(?<={BODY}) in {ELSE}(?:, {ELSE})?(?=,| and )"): "",
}
_OPENING = re.compile(rf"(?:[A-Z]\w+(?: [^,]{{1,60}})?, |(?:[A-Z][\w.]* ){{0,3}})?({SOMEBODY})")
_JUST_AFTER = re.compile(r"\s+(?:and|with)\s+")
_AFTER_STRANGER = re.compile(r"\b[A-Z]\w+\s+and\s+$")
_REACH = 600  # characters, over which a sentence's subject stays in focus


@dataclass(frozen=True, slots=True)
class Skeleton:
    span: Span
    text: str
    names: list[tuple[Span, int]]  # each mention, with its chain's place in the document's list

    def named(self, stretch: str) -> list[tuple[Span, int]]:
        return [self.names[(ord(sign) - _FIRST) % _RANGE] for sign in _SIGN.findall(stretch)]


def skeletons(passages: Passages, chains: Sequence[Chain]) -> Iterator[Skeleton]:
    """Those of the sentences that speak of two chains."""
    text, pronouns = passages.document.text, _Pronouns(passages.document.text, chains)
    owners = {span: n for n, chain in enumerate(chains) for span in chain.mentions}
    owners |= {s: n for n, c in enumerate(chains) if c.type == ORG for s in c.references}
    spans = sorted(owners)
    for sentence in sorted({sentence for chain in chains for sentence in chain.sentences}):
        if passages.is_prose(sentence):
            names = [(span, owners[span]) for span in touching(spans, sentence)]
            names = sorted(names + pronouns.resolved(sentence, names))[:_RANGE]
            if len({number for _, number in names}) > 1:
                yield Skeleton(sentence, _signed(text, sentence, names, chains), names)


class _Pronouns:
    """Chains may share a pronoun. A tie needs it to be one person's: the one who is in focus."""

    def __init__(self, text: str, chains: Sequence[Chain]) -> None:
        self._text, self._chains = text, chains
        self._claims = defaultdict(list)
        self._is_feminine = {}
        for number, chain in enumerate(chains):
            for span in chain.references if chain.type == PERSON else ():
                self._claims[span].append(number)
                if _PRONOUN.fullmatch(text, *span):
                    self._is_feminine[number] = text[slice(*span)].lower() in _FEMININE
        self._focus: list[tuple[int, int]] = []  # earlier subjects, with their sentences' ends

    def resolved(self, sentence: Span, names: list[tuple[Span, int]]) -> list[tuple[Span, int]]:
        text, found = self._text, list[tuple[Span, int]]()
        people = [(span, n) for span, n in names if self._chains[n].type == PERSON]
        subject = self._subject(sentence, people)
        recent = [n for n, end in self._focus[-3:] if sentence[0] - end < _REACH][::-1]
        for match in _PRONOUN.finditer(text, *sentence):
            before = [number for span, number in people if span[1] <= match.start()]
            own = [number for _, number in found]
            candidates = [*([subject] if subject in before else own), *before[::-1], *recent]
            if (
                not found
                and _AFTER_STRANGER.search(text, sentence[0], match.start())
                and not any(0 < match.start() - end < 8 for (_, end), _ in names)
            ):
                continue  # "The Queen and her son": it is somebody's who has no chain
            if before and _JUST_AFTER.fullmatch(text, people[len(before) - 1][0][1], match.start()):
                candidates.insert(0, before[-1])  # "Ann and her son"
            elif subject is not None and subject not in before:
                candidates.insert(0, subject)  # "After his death, Smith..."
            is_feminine = match[0].lower() in _FEMININE
            claims = self._claims.get(match.span(), [])
            fitting = [
                n for n in candidates if self._is_feminine.get(n, is_feminine) == is_feminine
            ]
            if chosen := [n for n in fitting if n in claims] or claims or fitting:
                found.append((match.span(), chosen[0]))
        if subject is None and found:
            subject = found[0][1]
        if subject is not None:
            self._focus.append((subject, sentence[1]))
        return found

    def _subject(self, sentence: Span, people: list[tuple[Span, int]]) -> int | None:
        if not people:
            return None
        (start, _), number = people[0]
        opening = " ".join(self._text[sentence[0] : start].split())
        signed = f"{opening} {chr(_FIRST)}".lstrip()
        is_first = not _PRONOUN.match(opening) and _OPENING.fullmatch(signed)
        return number if is_first else None


def _signed(
    text: str, sentence: Span, names: list[tuple[Span, int]], chains: Sequence[Chain]
) -> str:
    pieces, (done, last) = [], sentence
    for place, ((start, end), number) in enumerate(names):
        if start >= done:
            sign = chr(_FIRST + _RANGE * _RANGES.get(chains[number].type, 2) + place)
            owns = (match := _POSSESSIVE.match(text, start, last)) and match.end() == end
            between = _SIGN.sub(" ", text[done:start])
            if text[start:end] in ("he", "she") and between.rstrip()[-1:].isalnum():
                between += ", "  # it opens a clause: "After the war he joined..."
            pieces += [between, sign, "'s" if owns else ""]
            done = end
    signed = "".join([*pieces, _SIGN.sub(" ", text[done:last])])
    for pattern, replacement in _TIDIED.items():
        signed = pattern.sub(replacement, signed)
    return signed
