"""What speaks for or against a spelling being a name in its document, in any language."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

from xlink.annotating.chaining.territories import territory
from xlink.annotating.tagging.candidates import Opinion
from xlink.annotating.tagging.taggers import TYPES
from xlink.annotating.text.sentences import squeeze
from xlink.annotating.text.spans import Spans
from xlink.folding import words
from xlink.languages import Language
from xlink.model.records import Span
from xlink.names.things import has_legal_form, is_acronym
from xlink.names.vocabulary import ORGANISATION_WORDS, ROLES, TITLES, is_given_name

_BEFORE = re.compile(r"([\w-]+)(\.?)\s\Z")
_CAPITAL_AFTER = re.compile(r" [^\W\d_a-zß-ÿа-я]")
_WORD = re.compile(r"(?<![\w./@-])\w{2,}")
_UNLISTED = 2.5  # zipf of a word that the language's list lacks


class Candidate(NamedTuple):
    """A spelling in one document."""

    spans: list[Span]
    clues: dict[str, float]


def clues(
    text: str, spans: Sequence[Span], opinions: Sequence[Opinion], language: Language
) -> list[Candidate]:
    by_spelling = defaultdict(list)
    for start, end in spans:
        by_spelling[tuple(words(text[start:end])), text[start:end].islower()].append((start, end))
    lower = {word for word in _WORD.findall(text) if word.islower()}
    parts = _parts(text, opinions[0])
    marks = [Spans(opinion.tags) for opinion in opinions]
    found = []
    for same in by_spelling.values():
        written = squeeze(text[slice(*same[0])])
        contexts = Counter(clue for span in same for clue in _context(text, span, language))
        own = {clue: count / len(same) for clue, count in contexts.items()}
        own |= _form(written, language) | {
            "uses": min(log(len(same)), 2.5) / 2,
            "also in lower case": lower.issuperset(written.lower().split()),
        }
        own |= parts.get(written, {})
        for number, (opinion, marked) in enumerate(zip(opinions, marks, strict=True)):
            own |= {f"model {number} {c}": v for c, v in _votes(same, opinion, marked).items()}
        found.append(Candidate(same, own))
    return found


def _parts(text: str, opinion: Opinion) -> dict[str, dict[str, float]]:
    """The clues of a word that starts or ends a longer name: Brindle, beside Brindle Marine."""
    found: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for (start, end), tag in opinion.tags.items():
        first, *others = text[start:end].split()
        if others:
            found[first][f"starts a {tag.type}"] = found[others[-1]][f"ends a {tag.type}"] = 1
    return found


def _votes(spans: Sequence[Span], opinion: Opinion, marked: Spans) -> dict[str, float]:
    """Averaged over the uses that the model read."""
    read = [span for span in spans if opinion.read.over(span)]
    votes: defaultdict[str, float] = defaultdict(float)
    for span in read:
        if not (over := marked.over(span)):
            votes["nothing"] += 1 / len(read)
            continue
        tag = opinion.tags[over]
        fit = "" if over == span else "longer " if over[1] - over[0] > span[1] - span[0] else "cut "
        chances = zip(TYPES, tag.chances, strict=True) if tag.chances else [(tag.type, 1.0)]
        for type, chance in chances:
            votes[fit + type] += chance / len(read)
    # Near 0 and 1, small differences in a chance tell much. No chance at all gives 0.
    odds = {type: log((votes[type] + 0.005) / (1.005 - votes[type])) / 2 + 2.65 for type in TYPES}
    return votes | {f"odds of {type}": value for type, value in odds.items()}


def _context(text: str, span: Span, language: Language) -> Iterator[str]:
    if before := _BEFORE.search(text, max(0, span[0] - 20), span[0]):
        word = "".join(words(before[1]))
        if word in TITLES or word in ROLES or word in language.roles:
            yield "after a title"
        elif word in ("the", "in") and not before[2]:
            yield f"after {word}"
        elif before[1][0].isupper() and not before[2]:
            yield "after a capital"
    if _CAPITAL_AFTER.match(text, span[1]):
        yield "before a capital"


@lru_cache(50_000)
def _form(written: str, language: Language) -> dict[str, float]:
    found = words(written)
    rarest = min(language.frequencies.get(word, _UNLISTED) for word in found)
    is_a_body = not ORGANISATION_WORDS.isdisjoint(found) or language.names_a_body(written)
    return {
        "one word": " " not in written,
        "acronym": is_acronym(written),
        "lower case": written.islower(),
        "given name first": is_given_name(found[0]),
        "body's word": is_a_body or has_legal_form(written),
        "territory": bool(territory(written)),
        "frequency": (rarest - 4) / 2,
    }
