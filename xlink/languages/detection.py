"""A document's language: the one that the user gave, or else the one that py3langid sees."""

from functools import lru_cache

from xlink.folding import words
from xlink.languages.packs import ENGLISH, Language, language, named_language
from xlink.model.records import Document

_SAMPLE = 700  # characters, from the start and from the middle
_PLAINLY_ENGLISH = 0.15  # the share of its words that are English stop words


def language_of(document: Document) -> Language:
    given = (v for key, v in document.fields.items() if str(key).lower() in ("language", "lang"))
    text, middle = document.text, max(_SAMPLE, len(document.text) // 2)
    sample = f"{text[:_SAMPLE]} {text[middle : middle + _SAMPLE]}"
    return named_language(next(given, None)) or _detected(sample)


@lru_cache(25_000)
def _detected(text: str) -> Language:
    """A table or a list of names is in no language, and is read as English."""
    english, found = language(ENGLISH), [word for word in words(text) if word.isalpha()]
    own = sum(word in english.stop_words for word in found)
    if own >= _PLAINLY_ENGLISH * len(found):
        return english
    import py3langid

    other = language(py3langid.classify(text.encode(errors="replace"))[0])
    letters = [letter for letter in text if letter.isalpha()]
    in_another_script = 2 * sum(letter > "\u024f" for letter in letters) > len(letters)
    theirs = {word for word in found if len(word) > 1 and word in other.small_words}
    is_prose = len(theirs) > 1 and sum(word in theirs for word in found) > max(own, len(found) / 10)
    return other if in_another_script or is_prose else english
