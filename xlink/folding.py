"""The comparison form of text, shared by the stores' search and by name matching."""

import re

from anyascii import anyascii

_WORD = re.compile(r"[a-z0-9]+")


def fold(text: str) -> str:
    """Lower-case ASCII: "Łukasz Müller" becomes "lukasz muller"."""
    return (text if text.isascii() else anyascii(text)).lower()


def words(text: str) -> list[str]:
    """Folded runs of letters and digits: "O'Brien-Díaz" gives o, brien, diaz."""
    return _WORD.findall(fold(text))
