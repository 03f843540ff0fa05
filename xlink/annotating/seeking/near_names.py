"""The names in a text that resemble one which it does not have."""

import re
from collections import Counter
from collections.abc import Iterable

from rapidfuzz import fuzz

from xlink.annotating.text.sentences import squeeze
from xlink.folding import fold, words
from xlink.names.frequency import zipf
from xlink.names.people import WORD, key_of
from xlink.names.respelling import respellings, slips
from xlink.names.vocabulary import CALENDAR, RANKS, STOP_WORDS, TITLES

_NO_PART = STOP_WORDS | CALENDAR | TITLES | RANKS
_JOINT = re.compile(r"\.? ?\n? ?")
_LEAST_SIMILAR = 55  # of 100
_SHOWN = 5


def clues(name: str) -> set[str]:
    """Words that a near name may have: its last or its rarest, in any spelling."""
    own = [word for word in words(name) if len(word) > 2 and word not in _NO_PART]
    telling = {*own[-1:], *sorted(own, key=zipf)[:1]}
    forms = {form for word in telling for form in (*respellings(word), *slips(word))}
    return telling | {form for form in forms if form not in _NO_PART and zipf(form) < 5}


def near_names(name: str, texts: Iterable[str]) -> tuple[str, ...]:
    """The nearest first."""
    wanted = clues(name)
    found = Counter(
        run for text in texts for run in _runs(text) if not wanted.isdisjoint(words(run))
    )
    scores = {run: fuzz.token_sort_ratio(fold(name), fold(run)) for run in found}
    near = [run for run in found if scores[run] >= _LEAST_SIMILAR]
    return tuple(sorted(near, key=lambda run: (-scores[run], -found[run], run))[:_SHOWN])


def _runs(text: str) -> Iterable[str]:
    spans: list[list[int]] = []
    for word in WORD.finditer(text):
        if word[0][0].isupper() and (len(word[0]) == 1 or key_of(word[0]) not in _NO_PART):
            joint = spans and _JOINT.fullmatch(text, spans[-1][1], word.start())
            after_initial = spans and text[spans[-1][1] - 1].isupper()
            if joint and ("." not in joint[0] or after_initial):
                spans[-1][1] = word.end()
            else:
                spans.append([*word.span()])
    return (squeeze(text[start:end]) for start, end in spans)
