"""The pronouns and descriptions that carry a chain on from its named mentions."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice

from xlink.annotating.text.sentences import Sentences
from xlink.annotating.text.spans import Spans
from xlink.languages import Language
from xlink.model.records import Span
from xlink.names.people import key_of
from xlink.names.things import looks_like_organisation
from xlink.names.vocabulary import GENERIC_NOUNS, ROLES, STOP_WORDS, TITLES, is_given_name

ANY_PRONOUN = re.compile(r"\b(?:[Ss]he|[Hh](?:e|is|im|ers?)(?:self)?|[Ii]ts?|[Tt]he(?:y|m|ir))\b")
_IT = re.compile(
    rf"^Its?\b(?! (?:is|was|would be)\b)|\b[Tt]he\s+(?:{'|'.join(GENERIC_NOUNS)})\b(?!\s+of)"
)
_CAPITALISED = re.compile(
    r"(?<!\w)(\w+)\.?\s+(?=(?:[A-Z]\.\s+)*([A-Z][\w-]+)(\s+(?:said|says|told))?)"
)
_RUN = re.compile(r"[A-Z][\w-]*(?:\s[A-Z][\w-]*){0,4}")
_SUBJECT = re.compile(r"\b(?:[Hh]e|[Ss]he|His|Her)\b")
_PREPOSITION = re.compile(r"\b(?:of|with|by|from|for|against)\s+$")
_HEADING = 40  # characters
_PATIENCE = 3  # sentences that may pass without a reference before the focus is lost
_OPENING = 6  # words within which a name is taken for the sentence's subject


def person_references(
    sentences: Sentences,
    mentions: list[Span],
    gender: str,
    described: list[str],
    language: Language,
) -> list[Span]:
    """A pronoun is the bearer's until someone else becomes the subject."""
    text, own = sentences.text, Spans(mentions)
    runs = list(_runs(sentences, mentions))
    pronouns = _pronouns(language)
    gender = gender or _gender(text, mentions, pronouns)
    roles = sorted({role for d in described for role in d.lower().split() if role in ROLES})
    patterns = [pronouns[gender].pattern] if gender in pronouns else []
    if roles:
        patterns.append(rf"\b[Tt]he\s+(?:{'|'.join(roles)})\b(?!\s+(?:of|[A-Z]))")
    if not patterns:
        return []
    reference = re.compile("|".join(patterns))
    # A text that opens with somebody and keeps naming them comes back to them after an aside.
    is_main = mentions[0][0] < _HEADING and len(mentions) >= 3
    found: list[Span] = []
    for (start, end), limit in runs:
        home = sentences.at(start)
        found += [match.span() for match in reference.finditer(text, end, min(home[1], limit))]
        follows_subject = _SUBJECT.search(text, home[0], start) or _is_object(text, start, end)
        if not is_main and (
            follows_subject or _other_person(text, home[0], start, own) is not None
        ):
            continue
        idle = 0
        for left, right in islice(sentences.onward(start), 1, None):
            if right > limit or idle >= _PATIENCE * (1 + is_main):
                break
            other = _other_person(text, left, right, own)
            spans = [match.span() for match in reference.finditer(text, left, right)]
            if other is not None and not (spans and spans[0][0] < other):
                if spans or len(text[left:other].split()) < _OPENING:
                    if not is_main:
                        break
                    spans = []
                idle += 1
            found += spans
            idle = 0 if spans else idle + 1
    return found


def _is_object(text: str, start: int, end: int) -> bool:
    """As in "after the death of John Smith.", where the sentence is about somebody else."""
    return bool(_PREPOSITION.search(text, max(0, start - 8), start)) and text[end : end + 1] != ","


def thing_references(sentences: Sentences, mentions: list[Span], others: list[Span]) -> list[Span]:
    """ "It" or "the company" in the sentences right after one that opens with the name."""
    text, own = sentences.text, set(mentions)
    found: list[Span] = []
    for (start, _), limit in _runs(sentences, mentions):
        home = sentences.at(start)
        if len(text[home[0] : start].split()) >= _OPENING or _any_other(
            others, own, home[0], start
        ):
            continue
        for left, right in islice(sentences.onward(start), 1, None):
            match = _IT.search(text[left:right])
            if right > limit or not match or _any_other(others, own, left, left + match.start()):
                break
            found.append((left + match.start(), left + match.end()))
    return found


def _any_other(names: list[Span], own: set[Span], left: int, right: int) -> bool:
    first, last = (bisect_left(names, (edge, edge)) for edge in (left, right))
    return not own.issuperset(names[first:last])


def _runs(sentences: Sentences, mentions: list[Span]) -> Iterator[tuple[Span, int]]:
    """Each mention, with the offset at which the next one takes over."""
    limits = [start for start, _ in mentions[1:]] + [len(sentences.text)]
    return zip(mentions, limits, strict=True)


@cache
def _pronouns(language: Language) -> dict[str, re.Pattern[str]]:
    return {
        gender: re.compile(rf"\b(?:{'|'.join([*said, *map(str.capitalize, said)])})\b")
        for gender, said in language.pronouns.items()
    }


def _gender(text: str, mentions: list[Span], pronouns: dict[str, re.Pattern[str]]) -> str:
    votes: Counter[str] = Counter()
    for _, end in mentions[:30]:
        after = text[end : end + 400]
        nearest = [(m.start(), g) for g, p in pronouns.items() if (m := p.search(after))]
        if nearest:
            votes[min(nearest)[1]] += 1
    return votes.most_common(1)[0][0] if votes else ""


def _is_another(text: str, start: int, own: Spans) -> bool:
    """Not so "General Motors Corp.", nor "General Motors Chairman" before the bearer's name."""
    run = _RUN.match(text, start)
    end = run.end() if run else start + 1
    return not own.over((start, end)) and not looks_like_organisation(text[start:end])


def _other_person(text: str, left: int, right: int, own: Spans) -> int | None:
    """Where the stretch first names somebody else: after a given name or title, or by "said"."""
    for match in _CAPITALISED.finditer(text, left, right):
        before, name = match[1], match[2]
        key = key_of(before)
        introduced = key in TITLES or key in ROLES or key == "said"
        named = introduced or match[3] or (before[0].isupper() and is_given_name(key))
        if named and key_of(name) not in STOP_WORDS and _is_another(text, match.start(2), own):
            return match.start()
    opening = re.compile(r"\W*([A-Z][a-z]+)\s+(?:said|says|told|added)").match(text, left, right)
    return opening.start(1) if opening and key_of(opening[1]) not in STOP_WORDS else None
