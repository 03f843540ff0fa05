"""When two names are one place's: Kiev and Kyiv, or Лондоне and London."""

from functools import lru_cache

from xlink.annotating.chaining.territories import territory
from xlink.names.scripts import script_of
from xlink.names.spelling import sounds, uninflected
from xlink.names.things import thing_words

_SHORTEST_STEM = 4  # letters; Mali is not Malé


@lru_cache(50_000)
def stems(name: str) -> str:
    """What all the spellings of a place share, and some other places too."""
    return " ".join(sounds(uninflected(word, "cyrillic"))[0] for word in thing_words(name))


def is_same_place(one: str, other: str) -> bool:
    """Many towns sound alike, so within the Latin script the table of territories must agree."""
    if stems(one) != stems(other):
        return False
    if "cyrillic" in (script_of(one), script_of(other)):
        return len(stems(one)) >= _SHORTEST_STEM
    ones, others = (tuple(sounds(word)[0] for word in thing_words(name)) for name in (one, other))
    return ones == others and _code(one) == _code(other) != ""


def _code(name: str) -> str:
    return found.code if (found := territory(name)) else ""
