"""The senders and recipients in a header line, as mail programs print them.

The standard library parses only well-formed lists, and gives no offsets. Quoted headers are seldom
well-formed: `Berg, Ada; 'Tomas Quill (E-mail)'`, or `Ada Berg/HOU/ACME@ACME`.
"""

import re
from collections.abc import Iterator

from xlink.model.records import Part, Span

_ADDRESS = re.compile(r"(?<![\w.%+-])[\w.%+-][\w.%+'=-]{0,80}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_ENCLOSED = r'"[^"]{0,200}"|<[^<>]{0,300}>|\([^()]{0,200}\)|\[[^\[\]]{0,300}\]'
_UP_TO = {mark: re.compile(rf"(?:{_ENCLOSED}|[^{mark}])++") for mark in ",;"}
_ROUTE = re.compile(r"\s*[<\[/@].*")
_REMARK = re.compile(r"\s*\([^()]*\)")
_GIVEN = re.compile(r"[^\W\d][\w'’.-]*(?: [A-Z]\.?)*")
_QUOTE_MARKS = re.compile(r"\n[> \t]*")
_ON_BEHALF = re.compile(r"\bon\s+behalf\s+of\s+", re.I)
_NOBODY = re.compile(r"undisclosed.recipients?|recipient list.*|[\W\d]*", re.I)
_GATEWAY = re.compile(r"IMCEA[A-Z]+-")  # Exchange wraps a foreign address in one of its own


def parties(text: str, span: Span, role: str) -> Iterator[Part]:
    start, end = span
    if role == "from" and (deputy := _ON_BEHALF.search(text, start, end)):
        start = deputy.end()
    for left, right in _entries(text, start, end):
        written = text[left:right]
        name, address = name_and_address(written)
        if name or address:
            left += len(written) - len(written.lstrip("> \t\n"))
            yield Part(
                "party", left, right - len(written) + len(written.rstrip()), role, name, address
            )
            if role == "from":
                return  # what follows a sender is a job title or a department


def name_and_address(written: str) -> tuple[str, str]:
    written = " ".join(_QUOTE_MARKS.sub(" ", written[:1000]).split())
    own = _GATEWAY.split(written)[0]
    found = _ADDRESS.findall(own)
    name = _ROUTE.sub("", _ADDRESS.sub("", _REMARK.sub("", written)))
    if not name.strip("'\" ") and (comment := _REMARK.search(written)):  # ab@example.org (Ada Berg)
        name = _ROUTE.sub("", _ADDRESS.sub("", comment[0].strip(" ()").removeprefix("bcc:")))
        name = name if " " in name else ""
    name = name.replace('"', "").replace("\\", "").strip("' ,;:>")
    is_name = not _NOBODY.fullmatch(name) and len(name) <= 80
    return name if is_name else "", found[-1].lower() if found else ""


def _entries(text: str, start: int, end: int) -> Iterator[Span]:
    listed = [match.span() for match in _UP_TO[";"].finditer(text, start, end) if match[0].strip()]
    for left, right in listed:
        if len(listed) > 1 and text.count("@", left, right) < 2:
            yield left, right
            continue
        held: Span | None = None
        for match in _UP_TO[","].finditer(text, left, right):
            if held and _is_one_name(text[slice(*held)], match[0]):
                yield held[0], match.end()
                held = None
                continue
            if held:
                yield held
            held = match.span()
        if held:
            yield held


def _is_one_name(before: str, after: str) -> bool:
    """Whether the comma between them is the one in `Berg, Ada`."""
    if re.search(r'[@<"/\[]', before) or re.match(r'\s*["\']|[^<\[(]*[@/]', after):
        return False
    given = name_and_address(after)[0]
    return bool(given) and (len(before.split()) == 1 or bool(_GIVEN.fullmatch(given)))
