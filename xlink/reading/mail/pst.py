"""Outlook's mailboxes, through readpst."""

from collections.abc import Iterator
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory

from xlink.reading import formats, limits
from xlink.reading.programs import READPST
from xlink.reading.source import Item, OnDisk, Source, UnreadableError, label

_SLOWEST = limits.MB  # bytes a second


def read(source: Source) -> Iterator[Item]:
    if not READPST.path:
        raise UnreadableError(
            f"an Outlook mailbox; install readpst (`{READPST.installation}`) and index again"
        )
    file = OnDisk(source)
    seconds = limits.PARSER_SECONDS + Path(file.path).stat().st_size // _SLOWEST
    with TemporaryDirectory(prefix="xlink-") as folder:
        try:
            # A tree of mailboxes and cards, in UTF-8, without a second copy of each body as RTF.
            READPST.run("-q", "-r", "-8", "-b", "-j", "0", "-o", folder, file.path, seconds=seconds)
        except CalledProcessError:
            yield source.skipped("a damaged Outlook mailbox; repair it with Outlook's scanpst")
        for path in sorted(Path(folder).rglob("*")):
            if path.is_file() and (size := path.stat().st_size):
                source.allowance.spend(size)
                name = label(path.relative_to(folder).as_posix())
                with path.open("rb") as stream:
                    yield from formats.read(source.within(stream, name, name))
