"""A mailbox, streamed one message at a time."""

import re
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from io import BytesIO

from xlink.reading import formats, limits
from xlink.reading.source import Skipped, Source
from xlink.records import Document

# `mailbox.mbox` needs a file on disk, and cuts a message at any line that begins with "From ".
_SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?From \S+ .*\d:\d\d.*\d{4}")
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.M)
_MESSAGE_ID = re.compile(rb"^message-id:\s*(\S+)", re.I | re.M)


def read(source: Source) -> Iterator[Document | Skipped]:
    for number, data in enumerate(_messages(source), 1):
        # Named by its Message-ID, so that deleting one message leaves the others' ids alone.
        headers = re.split(rb"\n\r?\n", data, maxsplit=1)[0]
        known = _MESSAGE_ID.search(headers)
        name = sha256(known[1] if known else b" ".join(data.split())).hexdigest()[:12]
        message = source.within(BytesIO(data), name, f"message {number}")
        yield from formats.read(replace(message, name="message.eml"))


def _messages(source: Source) -> Iterator[bytes]:
    message = bytearray()
    while True:
        line = source.stream.readline(limits.MB)
        if not line or _SEPARATOR.match(line[:300]):
            if message.strip():
                yield _ESCAPED_FROM.sub(rb"\1", message)
            message = bytearray()
        elif len(message) <= limits.MAIL_BYTES:  # enough for the limit to refuse it
            message += line
        if not line:
            return
