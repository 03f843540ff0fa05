"""Countries and their parts, by their names, their peoples and their best-known towns."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from xlink.folding import fold, words

_JOINING = re.compile(r"[.()\[\],;:_/'`-]")  # "U.S." is "us", and "Guinea-Bissau" one word
_INITIALS = ("us", "usa", "uk")


class Territory(NamedTuple):
    code: str  # "fr", or "us-tx" for a part of a country
    is_own_name: bool  # "France", unlike "French" or "Paris"


@lru_cache(50_000)
def territory(name: str) -> Territory | None:
    spelling = words(_JOINING.sub("", fold(name)))
    if not (code := _codes().get(" ".join(spelling))):
        return None
    return Territory(code, "".join(spelling) in (*_INITIALS, "".join(words(territory_name(code)))))


def territory_name(code: str) -> str:
    return _table().get(code, [code])[0]


@cache
def _table() -> dict[str, list[str]]:
    """For each code, the name to show and then the spellings that mean it."""
    lines = files(__package__).joinpath("territories.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {code: names for code, *names in rows}


@cache
def _codes() -> dict[str, str]:
    return {spelling: code for code, names in _table().items() for spelling in names[1:]}
