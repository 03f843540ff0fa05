"""Text as stemmed terms without stop words, and their general-English weights."""

from collections.abc import Callable
from functools import lru_cache, partial

import Stemmer

from xlink.folding import words
from xlink.languages import ENGLISH, Language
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


def weigher(language: Language) -> Callable[[str], tuple[str, float]]:
    """`weighed_stem` for a language. Rare words are mostly names, and must match across them."""
    return weighed_stem if language.code == ENGLISH else partial(_weighed_in, language)


@lru_cache(200_000)
def _weighed_in(language: Language, word: str) -> tuple[str, float]:
    term, weight = weighed_stem(word)
    if word in language.small_words:
        return term, 0.0
    if (own := language.frequencies.get(word, 0)) <= zipf(word) + 1:
        return term, weight
    if language.stemmer:
        term = language.stem(word)
    return term, min(weight, max(6.5 - own, 0.2))
