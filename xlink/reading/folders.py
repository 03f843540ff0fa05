"""Find the files under some paths, each once, by its real path."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from xlink.reading.source import Skipped, label, system_cause

# What systems and programs leave beside documents; "~$" begins Word's lock file.
CLUTTER = re.compile(
    r"Thumbs\.db|desktop\.ini|__MACOSX|\.DS_Store|\._.*|~\$.*|maildirfolder|dovecot[.-](?:index|uid).*"
)


class Walk:
    def __init__(self, paths: Iterable[Path], ignored: Collection[Path] = ()) -> None:
        self._paths = [_real(path.expanduser()) for path in paths]
        self._ignored = {_real(path) for path in ignored}
        self._roots = set(self._paths)

    def __iter__(self) -> Iterator[Path | Skipped]:
        seen = set(self._ignored)
        waiting = self._paths[::-1]
        while waiting:
            path = waiting.pop()
            if path in seen:
                continue
            seen.add(path)
            try:
                if path.is_dir():
                    waiting += self._children(path)[::-1]
                elif path.is_file():
                    yield path
                else:
                    path.stat()
                    yield Skipped(label(path), "not a regular file; to read a pipe, name - instead")
            except OSError as error:
                yield Skipped(label(path), system_cause(error))

    def covers(self, source: str) -> bool:
        """Whether `source` lies under the paths, or under a link that the walk has followed."""
        path = Path(source)
        return path in self._roots or not self._roots.isdisjoint(path.parents)

    def _children(self, folder: Path) -> list[Path]:
        children = []
        for child in sorted(folder.iterdir()):
            # A Maildir keeps its folders under hidden names, such as .Sent.
            hidden = child.name.startswith(".") and not os.path.isdir(child / "cur")  # noqa: PTH112
            if hidden or CLUTTER.fullmatch(child.name):
                continue
            if child.is_symlink():
                child = _real(child)
                if child in folder.parents:
                    continue  # a loop, which would take in everything beside this folder
                self._roots.add(child)
            children.append(child)
        return children


def is_gone(source: str) -> bool:
    """Only a file known not to exist is gone: one in a folder that is barred to us is not."""
    try:
        Path(source).stat()
    except OSError as error:
        missing = isinstance(error, FileNotFoundError | NotADirectoryError)
        return missing and Path(source).is_absolute()
    return False


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop of links
