"""Apple Mail's files: a line with the message's length, the message, and Mail's own notes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO

from xlink.reading import limits
from xlink.reading.mail import mime
from xlink.reading.source import Item, Source


def read(source: Source) -> Iterator[Item]:
    data = source.read(limits.MAIL_BYTES)
    if length := re.match(rb"(?:\xef\xbb\xbf)?\s*\d+\s", data):
        rest = data[length.end() :]
        # The length is wrong once line endings have been changed, so the notes are looked for.
        notes = rest.rfind(b"<?xml")
        data = rest[:notes] if notes > 0 and b"<plist" in rest[notes:][:300] else rest
    return mime.read(replace(source, stream=BytesIO(data)))
