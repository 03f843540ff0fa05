"""One file, packed with gzip, bzip2 or xz."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from xlink.reading import formats
from xlink.reading.source import Item, Source, UnreadableError

_CODECS: dict[bytes, Any] = {b"\x1f": gzip, b"B": bz2, b"\xfd": lzma}


def read(source: Source) -> Iterator[Item]:
    codec = _CODECS[source.stream.read(1)]
    source.stream.seek(0)
    name = re.sub(r"(?i)\.(?:gz|bz2|xz)$", "", source.name)
    try:
        with codec.open(source.stream, "rb") as packed, source.unpacked(packed) as stream:
            yield from formats.read(
                replace(source, stream=stream, name=name, depth=source.depth + 1)
            )
    except (EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError):
        raise UnreadableError("a damaged or cut-off packed file; copy it again") from None
