"""Which of a text's sentences the reader, and then a tagger, are spent on."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from xlink.annotating.chaining.territories import territory
from xlink.annotating.tagging.taggers import Tag
from xlink.annotating.text.spans import Spans
from xlink.folding import fold
from xlink.languages import Language
from xlink.model.records import Span
from xlink.names.vocabulary import CALENDAR, is_given_name

_OPENING = 1000  # characters, in which chat is read though it has no capitals
_SURE = 0.9
_EVERYDAY = 5  # zipf
_USES = {1, 4, 8, 16, 32, 64, 128, 256}  # of a name, at which it is read
_CAPITAL = r"[^\W\d_a-zß-ÿа-я]\w*"  # or a word of a script that has no capitals
_RUN = re.compile(rf"(?<!\w){_CAPITAL}(?:[\s-]{_CAPITAL})*")


def worth_reading(text: str, sentences: Sequence[Span], language: Language) -> Iterator[Span]:
    """A text repeats its names, so a sentence is read only for the sake of a few uses of each."""
    seen: Counter[str] = Counter()
    for start, end in sentences:
        found = _RUN.finditer(text, start, end)
        runs = {run[0] for run in found if _may_be_a_name(run[0], run.start() == start, language)}
        seen.update(runs)
        is_chat = start < _OPENING and text[start].islower()
        if is_chat or any(seen[run] in _USES for run in runs):
            yield start, end


def _may_be_a_name(run: str, opens: bool, language: Language) -> bool:
    """A small word is none, nor an everyday word that has its capital as it `opens` a sentence."""
    word = fold(run)
    if word in language.small_words or (word in CALENDAR and not is_given_name(word)):
        return False
    is_everyday = opens and language.frequencies.get(word, 0) > _EVERYDAY
    return not is_everyday or is_given_name(word) or bool(territory(run))


def in_doubt(sentences: Sequence[Span], tags: Sequence[Tag]) -> list[Span]:
    """Those in which the reader is unsure of a name, so that a second opinion is worth its time."""
    unsure = Spans((tag.start, tag.end) for tag in tags if max(tag.chances) < _SURE)
    return [sentence for sentence in sentences if unsure.over(sentence)]
