"""Bytes become text, and text takes one form however it was saved."""

import re
import unicodedata
from collections.abc import Sequence
from io import BytesIO
from itertools import islice
from typing import IO

import webencodings

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_LINE_ENDING = re.compile("\r\r?\n|\r")
_COLOUR = re.compile("\x1b\\[[0-9;]*m")
# Programs put these labels on anything. The last is what browsers refuse to decode.
_MEANINGLESS = ("windows-1252", "utf-8", "utf-16le", "utf-16be", "replacement")
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-32")
_EAST_ASIAN = ("cp932", "gb18030", "cp949", "big5")
_OF_FILES = (
    *(*_UNICODE, *_EAST_ASIAN, "euc-jp", "iso-2022-jp", "koi8-r", "cp866", "cp874", "iso8859-2"),
    *("mac-roman", "cp850"),  # Excel's CSV for the Macintosh and for MS-DOS
    *(f"cp{page}" for page in range(1250, 1258)),
)
OF_DOS = ("utf-8", *_EAST_ASIAN, "cp850", "cp852", "cp857", "cp866", "cp737", "cp862", "cp720")
# A few accents fit several code pages about as well, and chardet takes "José Peña" for Greek.
_HEAD_START = 0.025  # of the Western one


def encoding_of(
    stream: IO[bytes], label: str | None = None, among: Sequence[str] = _OF_FILES
) -> str:
    """The one that a browser takes the label for, or else the one that chardet sees."""
    if (named := webencodings.lookup(label or "")) and named.name not in _MEANINGLESS:
        return str(named.codec_info.name)
    # Shown the plain lines too, chardet judges a Russian name by the English around it.
    lines = iter(lambda: stream.readline(1000), b"")
    telling = (line for line in lines if not line.isascii() or b"\0" in line or b"\x1b$" in line)
    if not (sample := b"".join(islice(telling, 200))):
        return "utf-8"
    import chardet

    among = (*_UNICODE, "cp1252") if named and named.name == "windows-1252" else among
    guesses = chardet.detect_all(sample, True, include_encodings=among, compat_names=False)
    western = "cp1252" if "cp1252" in among else "cp850"
    best = max(guesses, key=lambda g: g["confidence"] + _HEAD_START * (g["encoding"] == western))
    return best["encoding"] or "utf-8"


def decoded(data: bytes, label: str | None = None) -> str:
    return data.decode(encoding_of(BytesIO(data), label), "replace").removeprefix("\ufeff")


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
