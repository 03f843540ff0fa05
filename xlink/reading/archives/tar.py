"""A tar archive. Its links and devices hold no text, and are passed over."""

import tarfile
from collections.abc import Iterator
from functools import partial
from typing import IO, cast

from xlink.reading.archives.members import member
from xlink.reading.source import Item, Source, UnreadableError, label

_CUT_OFF = "a damaged or cut-off tar archive; copy it again"


def read(source: Source) -> Iterator[Item]:
    try:
        with tarfile.open(fileobj=source.stream, mode="r:", encoding="utf-8") as archive:
            for entry in archive:
                if entry.isfile():
                    opened = partial(_opened, archive, entry)
                    yield from member(source, label(entry.name), entry.size, opened)
            # At a damaged header tarfile stops without a word, as if at the end.
            source.stream.seek(archive.offset)
            if any(source.stream.read(tarfile.BLOCKSIZE)):
                raise UnreadableError(_CUT_OFF)
    except tarfile.TarError:
        raise UnreadableError(_CUT_OFF) from None


def _opened(archive: tarfile.TarFile, entry: tarfile.TarInfo) -> IO[bytes]:
    return cast(IO[bytes], archive.extractfile(entry))
