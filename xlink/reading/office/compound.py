"""Microsoft's older container. The names of its streams say what it holds."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from io import BytesIO

from olefile import OleFileIO

from xlink.reading import formats, limits
from xlink.reading.grid import Sheet, add_sheet
from xlink.reading.layout import Layout
from xlink.reading.office import converted, workbook
from xlink.reading.office.drawings import drawings
from xlink.reading.passwords import locked
from xlink.reading.source import Item, Source, UnreadableError

_LOCKABLE = ("EncryptedPackage", "WordDocument", "Workbook", "PowerPoint Document")
# Excel and PowerPoint try these unasked, on files that are only protected against changes.
_BUILT_IN = ("VelvetSweatshop", "/01Hannes Ruescher/01")


def read(source: Source) -> Iterator[Item]:
    source.check_size(limits.FILE_BYTES)
    container = OleFileIO(source.stream)
    holds = container.exists
    if any(map(holds, _LOCKABLE)) and (plain := _decrypted(source)):
        yield from formats.read(replace(source, stream=plain, depth=source.depth + 1))
    elif holds("EncryptedPackage"):
        raise UnreadableError(workbook.ENCRYPTED)
    elif holds("__properties_version1.0"):
        from xlink.reading.mail import outlook

        yield from outlook.read(source, container)
    elif holds("WordDocument"):
        yield from converted.read(source, "doc", "docx")
    elif holds("PowerPoint Document"):
        yield from converted.read(source, "ppt", "pptx")
    elif holds("Workbook") or holds("Book"):
        book = workbook.sheets(source)
        stream = container.openstream("Workbook").read() if holds("Workbook") else b""
        yield from workbook.as_records(source, book) or _workbook(source, book, stream)
    elif wrapped := next(filter(holds, ("Package", "package_stream", "CONTENTS")), None):
        content = BytesIO(container.openstream(wrapped).read())
        yield from formats.read(replace(source, stream=content, depth=source.depth + 1))
    elif not holds("Equation Native"):
        raise UnreadableError("an object or file of another program; open it and save it as PDF")


def _workbook(source: Source, book: list[Sheet], stream: bytes) -> Iterator[Item]:
    layout, (texts, pictures) = Layout(), drawings(stream)
    for number, sheet in enumerate(book):
        add_sheet(layout, sheet)
        for text in texts.get(number, ()):
            layout.add(text)
    yield source.document(layout)
    yield from formats.pictures(source, pictures)


def _decrypted(source: Source) -> BytesIO | None:
    """None if it is not encrypted."""
    from msoffcrypto import OfficeFile
    from msoffcrypto.exceptions import DecryptionError

    try:
        if not (file := OfficeFile(source.stream)).is_encrypted():
            return None
    except Exception:
        return None  # it knows only the formats since 1997; the file's reader will say more
    for password in (*source.options.passwords, *_BUILT_IN):
        with suppress(DecryptionError):
            file.load_key(password, **({"verify_password": True} if file.format == "ooxml" else {}))
            file.decrypt(plain := BytesIO())
            return plain
    raise locked("an encrypted Office file")
