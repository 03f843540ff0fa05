"""Outlook's mailboxes, through readpst. libpff reads the notes and tasks that it passes over."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory
from typing import Any

from xlink.reading import formats, limits
from xlink.reading.isolation import isolated
from xlink.reading.mail.letter import Wrapped, unwrapped
from xlink.reading.programs import READPST
from xlink.reading.source import Item, OnDisk, Source, UnreadableError, label
from xlink.reading.text import decoded

_PASSED_OVER = re.compile(r'"(.*)" - \d+ items done, ([1-9]\d*) items skipped')
_EXPORTED = re.compile(
    r"(?i)IPM$|(?:REPORT\.)?IPM\.(?:Note|Contact|Activity|Appointment|Schedule\.Meeting)"
)
# A member of a contact group: a fixed mark, then the name and the address, each ending in a NUL.
_MEMBER = re.compile(rb"\x0fT\x02\0\0.\x80((?:..)*?)\0\0(?:..)*?\0\0((?:..)*?)\0\0", re.S)
_CLASS, _MANY_BINARIES = 0x1A, 0x1102


def read(source: Source) -> Iterator[Item]:
    if not READPST.path:
        raise UnreadableError(
            f"an Outlook mailbox; install readpst (`{READPST.installation}`) and index again"
        )
    file = OnDisk(source)
    seconds = limits.seconds_for(Path(file.path).stat().st_size)
    with TemporaryDirectory(prefix="xlink-") as folder:
        try:
            # A tree of mailboxes and cards, in UTF-8, with Deleted Items.
            said = READPST.run(
                "-D", "-r", "-8", "-j", "0", "-o", folder, file.path, seconds=seconds
            )
            if passed_over := _PASSED_OVER.findall(said.decode(errors="replace")):
                yield from formats.guarded(source, _others(source, file, passed_over))
        except CalledProcessError:
            yield source.skipped("a damaged Outlook mailbox; repair it with Outlook's scanpst")
        for path in sorted(Path(folder).rglob("*")):
            if path.is_file() and (size := path.stat().st_size):
                source.allowance.spend(size)
                name = label(path.relative_to(folder).as_posix())
                with path.open("rb") as stream:
                    inner = source.within(stream, name, name)
                    # Whatever its first message looks like.
                    is_mail = path.name == "mbox"
                    yield from formats.read(replace(inner, name="a.mbox") if is_mail else inner)


def _others(source: Source, file: OnDisk, passed_over: list[tuple[str, str]]) -> Iterator[Item]:
    """`passed_over` has each folder's name, and the number of its items that readpst left out."""
    unread = Counter[str]()
    for name, count in passed_over:
        unread[name] += int(count)
    size = Path(file.path).stat().st_size
    for folder, number, item in isolated(_notes, file.path, set(unread), size=size):
        unread[folder] -= 1
        inner = source.within(source.stream, f"{folder}/{number}", f"{folder}, item {number}")
        yield from formats.guarded(inner, unwrapped(inner, item))
    for name, left in (+unread).items():
        yield source.skipped(f"items of a rare kind ({left}); save them as .msg files", name)


def _notes(path: str, names: set[str]) -> list[tuple[str, int, Wrapped]]:
    """What readpst does not export from these folders, each with its folder and lasting number."""
    import pypff

    found, waiting = [], [pypff.open(path).root_folder]
    while waiting:
        for item in (folder := waiting.pop()).sub_items:
            if isinstance(item, pypff.folder):
                waiting.append(item)
            elif folder.name in names and _is_shown(item) and isinstance(item, pypff.message):
                values = [value for some in item.record_sets for value in some.entries]
                kind = next((v.data_as_string for v in values if v.entry_type == _CLASS), "")
                if not _EXPORTED.match(kind):
                    found.append((folder.name, item.identifier, _wrapped(item, values)))
    return found


def _is_shown(item: Any) -> bool:
    """A folder also holds its settings as items. The low bits of the number tell them apart."""
    return bool(item.identifier & 0x1F == 4)


def _wrapped(item: Any, values: list[Any]) -> Wrapped:
    lists = b"".join(v.data or b"" for v in values if v.value_type == _MANY_BINARIES)
    members = (b" \0".join(one).decode("utf-16-le", "replace") for one in _MEMBER.findall(lists))
    text = "\n\n".join([decoded(item.plain_text_body or b""), *dict.fromkeys(members)])
    return Wrapped(
        {"from": item.sender_name or "", "subject": item.subject or ""},
        (text, decoded(item.html_body or b""), item.rtf_body or b""),
        [(one.long_filename or "", one.read_buffer(one.size or 0)) for one in item.attachments],
        item.creation_time and item.creation_time.date().isoformat(),
    )
