"""Bytes become text, and text takes one form however it was saved."""

import re
import unicodedata

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_LINE_ENDING = re.compile("\r+\n?")


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"],
        threshold=1,
        preemptive_behaviour=False,
    ).best()
    return match.encoding if match else "utf_8"


def normalised(text: str) -> str:
    """NFC with \\n line endings, and no byte-order marks or soft hyphens to break words."""
    text = _LINE_ENDING.sub("\n", text).replace("\ufeff", "").replace("\xad", "")
    return unicodedata.normalize("NFC", storable(text))


def storable(text: str) -> str:
    """The same text and length, without the NULs and lone surrogates that stores refuse."""
    if text.isascii() and "\0" not in text:
        return text
    return _UNSTORABLE.sub("\ufffd", text)
