"""A mailbox, streamed one message at a time."""

import re
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from io import BytesIO

from xlink.model.records import Document
from xlink.reading import formats, limits
from xlink.reading.source import Skipped, Source, too_large

# `mailbox.mbox` needs a file on disk, and cuts a message at any line that begins with "From ".
_SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?From \S+ .*\d:\d\d.*\d{4}")
_ESCAPED_FROM = re.compile(rb">+From ")
_END_OF_HEADERS = re.compile(rb"\n\r?\n|\r\r")
_MESSAGE_ID = re.compile(rb"(?<![^\r\n])message-id:\s*(\S+)", re.I)


def read(source: Source) -> Iterator[Document | Skipped]:
    for number, data in enumerate(_messages(source), 1):
        place = f"message {number}"
        if len(data) > limits.MAIL_BYTES:
            yield source.skipped(str(too_large("it", limits.MAIL_BYTES)), place)
            continue
        # Named by its Message-ID, so that deleting one message leaves the others' ids alone.
        known = _MESSAGE_ID.search(_END_OF_HEADERS.split(data, maxsplit=1)[0])
        name = sha256(known[1] if known else b"".join(data.splitlines())).hexdigest()[:12]
        message = source.within(BytesIO(data), name, place)
        yield from formats.read(replace(message, name="message.eml"))


def _messages(source: Source) -> Iterator[bytearray]:
    message = bytearray()
    blocks = iter(lambda: source.stream.readline(limits.MB), b"")
    for line in (line for block in blocks for line in block.splitlines(keepends=True)):
        if _SEPARATOR.match(line, 0, 300):
            if message and not message.isspace():
                yield message
            message = bytearray()
        elif len(message) <= limits.MAIL_BYTES:
            message += line[1:] if _ESCAPED_FROM.match(line) else line
    if message and not message.isspace():
        yield message
