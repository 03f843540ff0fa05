"""A 7-Zip archive. Its members are packed as one, so all are unpacked before any is read."""

import io
from collections.abc import Iterator
from errno import ENOSPC
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from py7zr import SevenZipFile
from py7zr.exceptions import PasswordRequired, UnsupportedCompressionMethodError
from py7zr.io import NullIO, WriterFactory

from xlink.reading import limits
from xlink.reading.archives.members import member
from xlink.reading.isolation import isolated
from xlink.reading.passwords import Passwords, locked
from xlink.reading.source import Allowance, Item, OnDisk, Source, UnreadableError


def read(source: Source) -> Iterator[Item]:
    file = OnDisk(source)
    with TemporaryDirectory(prefix="xlink-") as folder:
        arguments = file.path, Path(folder), source.options.passwords, source.allowance
        whole, fault = isolated(_unpack, *arguments, size=Path(file.path).stat().st_size)
        for name, path in whole:
            yield from member(source, name, path.stat().st_size, partial(io.FileIO, path))
    if fault:
        raise fault


def _unpack(
    path: str, folder: Path, passwords: Passwords, allowance: Allowance
) -> tuple[list[tuple[str, Path]], UnreadableError | None]:
    """The members that came out whole, and why the others did not."""
    best: list[tuple[str, Path]] = []
    for password in (None, *passwords):
        members = _Members(Path(mkdtemp(dir=folder)))
        try:
            with (
                Path(path).open("rb") as stream,
                SevenZipFile(stream, password=password) as archive,
            ):
                allowance.check(sum(f.uncompressed + limits.MEMBER_BYTES for f in archive.list()))
                archive.extractall(factory=members)
            return members.whole, None
        except (UnreadableError, MemoryError):
            raise
        except UnsupportedCompressionMethodError:
            return members.whole, UnreadableError("packed by a rare method; unpack it with 7-Zip")
        except Exception as error:  # a wrong password shows only as damage, of any kind
            if isinstance(error, OSError) and error.errno == ENOSPC:
                raise
            if password is None and not isinstance(error, PasswordRequired):
                return members.whole, UnreadableError("a damaged 7-Zip archive; copy it again")
            best = max(best, members.whole, key=len)
    return best, locked("an encrypted 7-Zip archive")


class _Members(WriterFactory):
    def __init__(self, folder: Path) -> None:
        self.folder, self.whole = folder, list[tuple[str, Path]]()

    def create(self, filename: str) -> "_Member":
        return _Member(self.whole, filename, self.folder / str(len(self.whole)))


class _Member(NullIO):
    def __init__(self, whole: list[tuple[str, Path]], name: str, path: Path) -> None:
        self._whole, self._name, self._path = whole, name, path
        path.write_bytes(b"")

    def write(self, data: bytes | bytearray) -> int:
        with self._path.open("ab") as file:
            return file.write(data)

    def close(self) -> None:
        self._whole.append((self._name, self._path))
