"""Bytes become text, and text takes one form however it was saved."""

import logging
import re
import unicodedata

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# Programs put these labels on both UTF-8 and Windows-1252, so they say nothing.
_WESTERN = re.compile(r"(us-)?ascii|iso.?8859.?1|latin.?1|(windows-|cp)1252", re.I)
_LINE_ENDING = re.compile("\r\r?\n|\r")
_COLOUR = re.compile("\x1b\\[[0-9;]*m")
# It would print a line of its own for bytes that fit no encoding.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def encoding_of(data: bytes, *declared: str | None) -> str:
    """A byte-order mark decides, or else the first that fits: declared, UTF-8, Windows-1252.

    Guessing from letter frequencies would take English with a few accents for another script.
    """
    named = [name for name in declared if name and not _WESTERN.fullmatch(name)]
    if data.isascii() and not named:
        return "utf-8"
    from bs4.dammit import UnicodeDammit

    choices = [*named, "utf-8", "windows-1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=choices).original_encoding or "utf-8"


def decoded(data: bytes, *declared: str | None) -> str:
    return data.decode(encoding_of(data, *declared), "replace").removeprefix("\ufeff")


def normalised(text: str) -> str:
    """NFC with \\n and plain spaces, and none of the unseen marks that would break words."""
    text = _LINE_ENDING.sub("\n", text).replace("\ufeff", "").replace("\xad", "")
    text = _COLOUR.sub("", text).replace("\xa0", " ").replace("\u200b", "")
    return unicodedata.normalize("NFC", storable(text))


def storable(text: str) -> str:
    """The same text and length, without the NULs and lone surrogates that stores refuse."""
    if text.isascii() and "\0" not in text:
        return text
    return _UNSTORABLE.sub("\ufffd", text)
