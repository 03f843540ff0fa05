"""The lists that are screened on the page, each kept with its last results."""

import shutil
from collections.abc import AsyncIterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from anyio import to_thread
from pydantic import TypeAdapter

from xlink.errors import InputError, NotFoundError
from xlink.exchange.matches import likeliest_first
from xlink.folding import words
from xlink.model.records import Known
from xlink.model.results import Match
from xlink.saving import make_private_folder, replacing
from xlink.stores.schema import fingerprint
from xlink.web.uploads import inside, spooled

Group = Literal["match", "unsure", "cleared", "absent"]


@dataclass(frozen=True)
class Results:
    time: str
    documents: int  # that the project held then
    matches: list[Match]  # the likeliest first
    revision: str = ""  # of the documents
    read_as: str = ""  # which columns and files were used


def list_names(home: Path) -> list[str]:
    return sorted(folder.name for folder in (home / "lists").glob("*") if folder.is_dir())


class KeptList:
    def __init__(self, home: Path, name: str) -> None:
        self._home = home
        self._folder = inside(home / "lists", name.replace("/", "_"))
        self.name = self._folder.name
        self.file = self._folder / "list" / self.name
        self._results = self._folder / "results.json"

    async def receive(self, content: AsyncIterable[bytes]) -> str:
        """Keep a new edition, or a file that goes with a list, and return that list's name."""
        return await to_thread.run_sync(self._replace, await spooled(content, self._home))

    def _replace(self, draft: Path) -> str:
        """Nothing changes unless the list can be read."""
        from xlink.reading.known import read_known

        with TemporaryDirectory(dir=self._home) as trial:
            new = draft.replace(Path(trial, self.name))
            if main := self._accompanied():
                read_known(shutil.copy(main.file, trial))
                new.replace(main.file.with_name(self.name.lower()))
            else:
                self._check_is_an_edition(read_known(new))
                make_private_folder(self.file.parent)
                new.replace(self.file)
                for outdated in set(self.file.parent.iterdir()) - {self.file}:
                    outdated.unlink()
        (main or self)._results.unlink(missing_ok=True)
        return (main or self).name

    def _check_is_an_edition(self, entries: list[Known]) -> None:
        """Any text can pass for a list of names, such as the page that a failed download leaves."""
        names = {frozenset(words(found.known.name)) for found in self.results().matches}
        if names and names.isdisjoint(frozenset(words(known.name)) for known in entries):
            raise InputError(
                f"This file has none of the names of the list {self.name}, which was kept. Give "
                "the file another name, or remove that list first."
            )

    def _accompanied(self) -> "KeptList | None":
        """The Treasury's list that this file goes with: the latest, if there are several."""
        from xlink.reading.known.treasury import goes_with

        others = (KeptList(self._home, name) for name in list_names(self._home))
        fitting = [one for one in others if one.file.exists() and goes_with(self.name, one.file)]
        return max(fitting, key=lambda one: one.file.stat().st_mtime_ns, default=None)

    def existing(self) -> "KeptList":
        if not self.file.exists():
            raise NotFoundError(f"There is no list {self.name}. Drop it on the page Screening.")
        return self

    def remove(self) -> None:
        shutil.rmtree(self._folder)

    def keep(self, matches: list[Match], documents: int, revision: str, read_as: str) -> None:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        results = Results(now, documents, likeliest_first(matches), revision, read_as)
        with replacing(self._results, private=True) as file:
            file.write(TypeAdapter(Results).dump_json(results).decode())

    def results(self) -> Results:
        if not self._results.exists():
            return Results("", 0, [])
        return _read(self._results, self._results.stat().st_mtime_ns)


def as_shown(match: Match) -> str:
    """It changes with the entry and its passages, so an old tab cannot decide what it never saw."""
    known = match.known
    passages = [[one.document, one.text] for one in match.passages]
    return fingerprint([known.id, known.name, known.description, known.type, known.born, passages])


def group_of(match: Match) -> Group:
    if match.verdict != "none":
        return match.verdict
    return "cleared" if match.spellings or match.identifiers else "absent"


@lru_cache(2)
def _read(path: Path, _changed: int) -> Results:
    return TypeAdapter(Results).validate_json(path.read_bytes())
