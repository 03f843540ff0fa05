"""What a name's script means for finding and comparing it."""

import re
from typing import Literal

# An abjad leaves out most vowels; in Chinese or Korean, one sign more is another name. "" is Latin.
Script = Literal["", "cyrillic", "abjad", "syllabic", "other"]

HAN = "\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"
HIRAGANA, KATAKANA = "\u3041-\u309f", "\u30a1-\u30fa\u30fc-\u30ff"
_ABJAD = "\u0590-\u077f\ufb1d-\ufdff\ufe70-\ufefc"
_HANGUL = "\uac00-\ud7af"
_SOUTH_EAST_ASIAN = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff"
# Accents, vowel signs and joiners, which Python does not count as letters.
MARKS = (
    "\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0670\u0900-\u0963\u0970-\u0df3"
    "\u0e31-\u0e3a\u0e47-\u0e4e\u0eb1-\u0ecd\u102b-\u103e\u17b4-\u17d3\u200c\u200d"
)
# A name in these touches its neighbours: there are no spaces, or particles are joined to it.
JOINED = re.compile(f"[{HAN}{HIRAGANA}{KATAKANA}{_HANGUL}{_SOUTH_EAST_ASIAN}{_ABJAD}]")

_SCRIPTS: dict[Script, re.Pattern[str]] = {
    "cyrillic": re.compile("[\u0400-\u052f]"),
    "abjad": re.compile(f"[{_ABJAD}]"),
    "syllabic": re.compile(f"[{HAN}{_HANGUL}]"),
    "other": re.compile(r"(?=[^\W\d])[\u0370-\u1cff\u3040-\ud7ff]"),
}


def script_of(written: str) -> Script:
    if written.isascii():
        return ""
    return next((script for script, letter in _SCRIPTS.items() if letter.search(written)), "")
