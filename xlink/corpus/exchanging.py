"""Taking results out of a project: into a file, or into another store."""

import os
from contextlib import closing
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import Literal, TextIO, get_args

from xlink.corpus.browsing import Browsing
from xlink.errors import InputError
from xlink.model.results import Status
from xlink.stores import open_store

Exported = Literal["mentions", "entities"]
ExportFormat = Literal["jsonl", "csv", "ftm", "graphml"]


class Exchanging(Browsing):
    def export(
        self,
        what: Exported,
        to: str | os.PathLike[str] | TextIO,
        *,
        format: ExportFormat | None = None,
    ) -> None:
        """Write the results to a path or an open file. The format is by default the path's ending.

        Documents that have changed or gone since they were linked are left out, with a warning.
        """
        path = Path(to) if isinstance(to, str | os.PathLike) else None
        formats = get_args(ExportFormat)
        ending = path.suffix[1:].lower() if path else ""
        chosen = format or (ending if ending in formats else "jsonl")
        if what not in get_args(Exported) or chosen not in formats:
            raise InputError(f"Export mentions or entities, as one of {', '.join(formats)}.")
        if not isinstance(to, str | os.PathLike):
            self._write(what, chosen, to)
            return
        # An export that fails half-way must not cost the user an earlier one.
        with TemporaryFile("w+", encoding="utf-8", newline="") as whole:
            self._write(what, chosen, whole)
            whole.seek(0)
            try:
                with Path(to).open("w", encoding="utf-8", newline="") as file:
                    copyfileobj(whole, file)
            except OSError as error:
                raise InputError(f"Cannot write {path}: {error.strerror}.") from None

    def copy(self, store: str | os.PathLike[str], project: str | None = None) -> Status:
        """Copy the whole project to where there is none yet, and return the copy's status."""
        from xlink.exchange.copying import copy_tables, would_overwrite

        source, name = self._store, project or self.project
        if not os.fspath(store):
            raise InputError("Name the store to copy to: a folder or a server's URL.")
        if not any(source.count(table) for table in ("documents", "judgements", "concepts")):
            raise InputError(
                f"The project '{self.project}' in {source.location} is empty. "
                "Name the one to copy with --store and --project."
            )
        with closing(open_store(os.fspath(store), name)) as target, target.lock():
            itself = (target.location, name) == (source.location, self.project)
            if itself or would_overwrite(source, target):
                raise InputError(
                    f"There is already a project '{name}' in {target.location}, and nothing was "
                    "changed. Give the copy another name with --as."
                )
            copy_tables(source, target, self._reporter)
        with Browsing(store, name) as copied:
            return copied.status()

    def _write(self, what: str, format: str, file: TextIO) -> None:
        from xlink.exchange import followthemoney, graphml, tables
        from xlink.exchange.current import Current

        store, warn, mentions = self._store, self._reporter.warn, what == "mentions"
        current = Current(store, self._reporter)
        records = tables.mention_records if mentions else tables.entity_records
        with store.snapshot():
            if not store.count("entities"):
                warn("There are no entities yet. Run link or resolve first.")
            if format == "graphml":
                graph = graphml.mention_graph if mentions else graphml.entity_graph
                graphml.write_graph(graph(current), file)
            elif format == "csv":
                columns = tables.MENTION_COLUMNS if mentions else tables.ENTITY_COLUMNS
                tables.write_csv(columns, records(current), file)
            elif format == "jsonl":
                tables.write_jsonl(records(current), file)
            elif mentions:
                tables.write_jsonl(followthemoney.mention_proxies(current), file)
            else:
                tables.write_jsonl(followthemoney.entity_proxies(current, warn), file)
        if current.stale:
            warn(
                f"{len(current.stale):,} of the documents have changed or gone, and are left out. "
                "Run link or resolve again."
            )
