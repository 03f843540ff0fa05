"""Where a message's sign-off begins."""

import re

from xlink.model.records import Span

_CLOSING = (
    r"(?:(?:with |very |many )?(?:best|kind|kindest|warm|warmest) (?:regards|wishes)|regards|rgds"
    r"|(?:many )?thanks(?: again| in advance| and regards)?|thank you|thx|cheers|(?:all the )?best"
    r"|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|very truly yours|yours|respectfully"
    r"|take care|love|cordialement|saludos|atentamente|(?:mit )?\w+ grüßen?)"
)
_NAME = r"[^\W\d_a-z][\w'’.-]{0,30}(?: [^\W\d_a-z][\w'’.-]{0,30}){0,3}"
_SIGN_OFF = re.compile(rf"--|(?i:{_CLOSING})[,.!]?|(?i:{_CLOSING})[,.!-] {{1,3}}{_NAME}(?<![.])")
_RUN_ON = re.compile(rf"(?<=[.?!] ) ?(?:(?i:{_CLOSING})[,.!]? {{1,3}})?({_NAME})$")
_MOST_LINES = 25  # with a postal address and a disclaimer
_PROSE = 60  # characters in a line


def signature(text: str, span: Span, sender: str) -> Span | None:
    start, end = span
    start = max(start, end - 4000)
    lines = list(re.compile(r"[^>\s](?:.*\S)?").finditer(text, start, end))[-_MOST_LINES:]
    names = set(re.findall(r"[^\W\d_]{2,}", sender.partition("@")[0].lower()))
    for place, line in enumerate(lines):
        following = lines[place + 1][0] if place + 1 < len(lines) else ""
        closes = _SIGN_OFF.fullmatch(line[0]) and len(following) < _PROSE
        # A first line that is a name greets someone.
        if (closes and (place or len(lines) <= 3)) or (place and _is_own(line[0], names)):
            return line.start(), lines[-1].end()
    if lines and (last := _RUN_ON.search(lines[-1][0][-100:])) and _is_own(last[1], names):
        return lines[-1].end() - len(last[0].lstrip()), lines[-1].end()
    return None


def _is_own(line: str, names: set[str]) -> bool:
    """Whether the line is the sender's name, or a short form such as Steve for Steven."""
    line = line.lstrip("-– ")
    if len(line) > _PROSE or not (re.fullmatch(_NAME, line) or line in names):
        return False
    words = re.findall(r"[^\W\d_]{2,}", line.lower())
    known = [any(name[:3] == word[:3] for name in names) for word in words]
    return bool(words) and (all(known) or (len(words) > 1 and words[-1] in names))
