"""Text as stemmed terms without stop words, and their general-English weights."""

from functools import lru_cache

import Stemmer

from xlink.folding import words
from xlink.names.frequency import zipf
from xlink.names.vocabulary import STOP_WORDS

_LONGEST_TERM = 40


def content_words(text: str) -> list[str]:
    return [w for w in words(text) if 1 < len(w) <= _LONGEST_TERM and w not in STOP_WORDS]


@lru_cache(200_000)
def stem(word: str) -> str:
    # A stemmer must not be shared between threads.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def terms(text: str) -> list[str]:
    """The paper's terms: stems, without numbers or spaCy's stop words."""
    from spacy.lang.en import stop_words

    return [
        stem(word)
        for word in words(text)
        if 1 < len(word) <= _LONGEST_TERM and word.isalpha() and word not in stop_words.STOP_WORDS
    ]


@lru_cache(200_000)
def rarity(word: str) -> float:
    """An idf from general English: near 0 for the commonest words, 4.5 for rare ones."""
    return min(max(6.5 - max(zipf(word), zipf(stem(word))), 0.2), 4.5)


@lru_cache(200_000)
def weighed_stem(word: str) -> tuple[str, float]:
    """A folded word's stem and rarity, which is 0 for a stop word."""
    return stem(word), rarity(word) if content_words(word) else 0.0
