"""A ZIP archive, or an Office file, which is one."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from io import BytesIO
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from xlink.reading import limits
from xlink.reading.archives.members import member
from xlink.reading.passwords import locked
from xlink.reading.source import Item, Source, UnreadableError
from xlink.reading.text import OF_DOS, encoding_of

_ENCRYPTED, _UTF_8 = 0x1, 0x800


def read(source: Source) -> Iterator[Item]:
    try:
        archive = ZipFile(source.stream)
    except BadZipFile:
        raise UnreadableError("a cut-off or damaged ZIP or Office file; copy it again") from None
    with archive:
        if office := _office_format({name.lower() for name in archive.namelist()}):
            yield from import_module(f"xlink.reading.office.{office}").read(source, archive)
            return
        if any(entry.flag_bits & _ENCRYPTED for entry in archive.infolist()):
            from pyzipper import AESZipFile  # zipfile lacks AES

            archive = AESZipFile(source.stream)
        entries = archive.infolist()
        encoding = encoding_of(BytesIO(b" ".join(map(_bytes, entries))), among=OF_DOS)
        for entry in entries:
            name = _bytes(entry).decode(encoding, "replace") or entry.filename
            if not entry.is_dir():
                opened = partial(opened_member, source, archive, entry)
                yield from member(source, name, entry.file_size, opened)


def opened_member(source: Source, archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    try:
        key = _key(source, archive, entry) if entry.flag_bits & _ENCRYPTED else None
        return archive.open(entry, pwd=key)
    except NotImplementedError:
        raise UnreadableError("packed by a rare method; unpack the archive with 7-Zip") from None


def _key(source: Source, archive: ZipFile, entry: ZipInfo) -> bytes:
    given, codecs = source.options.passwords, (*OF_DOS, "cp1252")
    for key in dict.fromkeys(one.encode(codec, "replace") for codec in codecs for one in given):
        try:
            # One wrong password in 256 shows only at the end.
            with archive.open(entry, pwd=key) as trial:
                while trial.read(limits.MB):
                    pass
            return key
        except NotImplementedError:
            raise
        except Exception:  # a wrong password shows as damage, of any kind
            continue
    raise locked("encrypted")


def _office_format(names: set[str]) -> str | None:
    if {"content.xml", "meta-inf/manifest.xml"} <= names or {"content.xml", "mimetype"} <= names:
        return "opendocument"
    folders = {name.partition("/")[0] for name in names} if "_rels/.rels" in names else set()
    kinds = {"word": "word", "xl": "excel", "ppt": "slides"}
    return next((module for folder, module in kinds.items() if folder in folders), None)


def _bytes(entry: ZipInfo) -> bytes:
    """A name that is not marked as UTF-8 is in its maker's code page, whichever that was."""
    return b"" if entry.flag_bits & _UTF_8 else entry.filename.encode("cp437", "replace")
