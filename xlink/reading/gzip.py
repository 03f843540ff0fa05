"""A gzipped file, unpacked to a temporary one."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from gzip import BadGzipFile, GzipFile
from tempfile import TemporaryFile

from xlink.model.records import Document
from xlink.reading import formats, limits
from xlink.reading.source import Skipped, Source, UnreadableError


def read(source: Source) -> Iterator[Document | Skipped]:
    limit = limits.UNPACKED_BYTES
    if source.depth == 0:  # or each layer would multiply the allowance
        limit = max(limit, source.stream.seek(0, 2) * limits.UNPACKED_RATIO)
        source.stream.seek(0)
    with TemporaryFile() as unpacked:
        try:
            with GzipFile(fileobj=source.stream, mode="rb") as packed:
                while block := packed.read(limits.MB):
                    unpacked.write(block)
                    if unpacked.tell() > limit:
                        raise UnreadableError(
                            f"unpacks to over the limit of {limit // limits.MB:,} MB;"
                            " if you trust it, unpack it first"
                        )
        except (EOFError, BadGzipFile, zlib.error):
            raise UnreadableError("a damaged or cut-off gzip file; copy it again") from None
        name = re.sub(r"(?i)\.gz$", "", source.name)
        yield from formats.read(replace(source, stream=unpacked, name=name, depth=source.depth + 1))
