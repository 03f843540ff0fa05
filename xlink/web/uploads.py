"""The files that are dropped on the page. They are kept in a folder of the project's own."""

import filecmp
import re
import shutil
import time
import uuid
from collections.abc import AsyncIterable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from anyio import open_file, to_thread

from xlink.errors import InputError, NotFoundError, StoreError
from xlink.saving import create_private_file, make_private_folder
from xlink.stores.schema import fingerprint

LARGEST_UPLOAD = 2_000_000_000  # bytes in one file
_UNFIT = re.compile(r'[\x00-\x1f\\:*?"<>|\ud800-\udfff]')  # in a name, on one system or another
_LONGEST_NAME = 240  # bytes
_ABANDONED_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class Upload:
    """A file or a folder, as it was dropped."""

    name: str
    files: int
    bytes: int
    waiting: bool  # not yet indexed
    is_folder: bool
    options: dict[str, Any]  # that a file is read with


class Uploads:
    def __init__(self, home: Path) -> None:
        self.folder = home / "files"
        self._waiting = home / "waiting"  # a note for each upload, which outlasts the server

    async def receive(self, path: str, content: AsyncIterable[bytes], replace: bool) -> str:
        """Keep a file, and return its path. Only if asked does it replace one of that name."""
        target = inside(self.folder, path)
        draft = await spooled(content, self.folder.parent)
        try:
            kept = await to_thread.run_sync(self._keep, draft, target, replace)
        except OSError as error:
            raise InputError(f"Cannot keep {path}: {error.strerror}. Rename it.") from None
        finally:
            draft.unlink(missing_ok=True)
        return self._name(kept)

    def names(self, folder: str = "") -> list[str]:
        home = inside(self.folder, folder) if folder else self.folder
        return sorted(map(self._name, home.glob("*")))

    def described(self, name: str, options_of: Callable[[Path], dict[str, Any]]) -> Upload:
        top = self.folder / name
        sizes = [path.stat().st_size for path in [top, *top.rglob("*")] if path.is_file()]
        is_waiting = any(self._note(path).exists() for path in self._way(top))
        options = options_of(top) if top.is_file() else {}
        return Upload(name, len(sizes), sum(sizes), is_waiting, top.is_dir(), options)

    def waiting(self) -> dict[Path, tuple[Path, int]]:
        """What has not been indexed yet, each with its note and the time of its last change."""
        return {
            self.folder / (note.read_text("utf-8") or note.name): (note, note.stat().st_mtime_ns)
            for note in sorted(self._waiting.glob("*"))
        }

    def settle(self, indexed: Iterable[tuple[Path, int]]) -> None:
        """These notes' uploads have been indexed, unless more of them has come meanwhile."""
        for note, _ in set(self.waiting().values()) & set(indexed):
            note.unlink()

    def reread(self, name: str) -> Path:
        self._await(path := self._existing(name))
        return path

    def remove(self, name: str) -> None:
        """Its documents go with the next indexing."""
        self._await(top := self._existing(name))
        if top.is_dir():
            shutil.rmtree(top)
        else:
            top.unlink()

    def _existing(self, name: str) -> Path:
        if not (path := inside(self.folder, name)).exists():
            raise NotFoundError(f"No file or folder {name} was added on this page.")
        return path

    def _keep(self, draft: Path, target: Path, replace: bool) -> Path:
        stem, dot, endings = target.name.partition(".")
        for number in count(2):
            if replace or not target.exists() or filecmp.cmp(draft, target, shallow=False):
                break
            target = target.with_name(f"{stem} ({number}){dot}{endings}")
        # A new folder waits as a whole. In an older one, the other files are not read again.
        new = (path for path in self._way(target) if not path.exists() or self._note(path).exists())
        waits = next(new, target)
        make_private_folder(target.parent)
        draft.replace(target)
        self._await(waits)
        return target

    def _name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def _way(self, path: Path) -> list[Path]:
        return [*reversed(path.parents), path][len(self.folder.parts) :]

    def _note(self, path: Path) -> Path:
        is_top = path.parent == self.folder
        return self._waiting / (path.name if is_top else fingerprint(self._name(path)))

    def _await(self, path: Path) -> None:
        make_private_folder(self._waiting)
        self._note(path).touch(0o600)
        if path.parent != self.folder:
            self._note(path).write_text(self._name(path), "utf-8")


def inside(folder: Path, path: str) -> Path:
    """Where a path that a browser has sent lies under the folder. It can lead nowhere else."""
    names = [_UNFIT.sub("_", name) for name in path.split("/")]
    if not all(name.strip(". ") and len(name.encode()) <= _LONGEST_NAME for name in names):
        raise InputError(
            "Give a path such as letters/one.pdf, with no “..”, no leading slash, and no name "
            f"of over {_LONGEST_NAME} bytes."
        )
    target = folder.joinpath(*names)
    if not target.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{path} leads out of the project. Rename it.")
    return target


async def spooled(content: AsyncIterable[bytes], folder: Path) -> Path:
    """A new file in the folder, with all of the content. If that is cut short, none is left."""
    draft = folder / f".{uuid.uuid4().hex}.part"
    try:
        make_private_folder(folder)
        _remove_abandoned(folder)
        create_private_file(draft)
        async with await open_file(draft, "wb") as file:
            async for chunk in content:
                await file.write(chunk)
    except BaseException as error:
        draft.unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise StoreError(f"Cannot write in {folder}: {error.strerror}.") from None
        raise
    return draft


def _remove_abandoned(folder: Path) -> None:
    """What a server that was killed had received of a file."""
    for draft in folder.glob(f".{'[0-9a-f]' * 32}.part"):
        with suppress(FileNotFoundError):  # another upload has just been completed
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()
