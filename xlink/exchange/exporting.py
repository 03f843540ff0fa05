"""Taking results out of a project: into a file, or into another store."""

import os
from contextlib import closing, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Literal, TextIO, get_args

from xlink.errors import InputError
from xlink.model.results import Status
from xlink.pipeline.project import Project
from xlink.pipeline.tying import read_claims
from xlink.query.browsing import status
from xlink.query.ties import Statements, gathered
from xlink.saving import replacing
from xlink.stores.endpoint import variables_for_copy
from xlink.terminal import shielded

Exported = Literal["mentions", "entities", "ties", "identifiers", "notes"]
ExportFormat = Literal["jsonl", "csv", "ftm", "graphml"]
_TABLES = ("identifiers", "notes")


def export(
    project: Project,
    what: Exported,
    to: str | os.PathLike[str] | TextIO,
    format: str | None,
    unstated: bool,
) -> None:
    formats = get_args(ExportFormat)
    ending = Path(to).suffix[1:].lower() if isinstance(to, str | os.PathLike) else ""
    chosen = format or (ending if ending in formats else "jsonl")
    if what not in get_args(Exported) or chosen not in formats:
        raise InputError(f"Export {', '.join(get_args(Exported))}, as one of {', '.join(formats)}.")
    if what in _TABLES and chosen not in ("jsonl", "csv"):
        raise InputError(f"Export {what} as jsonl or csv.")
    if unstated and (what != "ties" or chosen not in ("jsonl", "csv")):
        raise InputError(  # a graph would draw a denied tie like any other
            "Unstated ties can be exported only with ties, as jsonl or csv, where they are marked."
        )
    with replacing(to) if isinstance(to, str | os.PathLike) else nullcontext(shielded(to)) as file:
        if what in _TABLES:
            _write_table(project, what, chosen, file)
        else:
            _write(project, what, chosen, file, unstated)


def copy(project: Project, address: str, name: str) -> Status:
    from xlink.exchange.copying import copy_tables, would_overwrite

    source = project.store
    if not address:
        raise InputError("Name the store to copy to: a folder or a server's URL.")
    if not any(source.count(table) for table in ("documents", "judgements", "concepts")):
        raise InputError(
            f"The project '{project.name}' in {source.location} is empty. "
            "Name the one to copy with --store and --project."
        )
    variables = variables_for_copy(project.address, address)
    with closing(replace(project, address=address, name=name, variables=variables)) as copied:
        with (target := copied.store).lock():
            itself = (target.location, name) == (source.location, project.name)
            if itself or would_overwrite(source, target):
                raise InputError(
                    f"There is already a project '{name}' in {target.location}, and nothing was "
                    "changed. Give the copy another name with --as."
                )
            copy_tables(source, target, project.reporter)
        return status(copied)


def _write(project: Project, what: str, format: str, file: TextIO, unstated: bool) -> None:
    from xlink.exchange import followthemoney, graphml, tables
    from xlink.exchange.current import Current

    store, warn, mentions = project.store, project.reporter.warn, what == "mentions"
    current = Current(store, project.reporter)
    records = tables.mention_records if mentions else tables.entity_records
    unsaved = read_claims(project) if what == "ties" else {}
    with store.snapshot():
        if not store.count("entities", {"listed": True}):
            warn("There are no entities yet. Run link or resolve first.")
        if what == "ties":
            current.stale |= _write_ties(
                project, Statements(store, unsaved, unstated), format, file
            )
        elif format == "graphml":
            graph = graphml.mention_graph if mentions else graphml.entity_graph
            graphml.write_graph(graph(current), file)
        elif format == "csv":
            columns = tables.MENTION_COLUMNS if mentions else tables.ENTITY_COLUMNS
            _warn_of_cuts(project, tables.write_csv(columns, records(current), file))
        elif format == "jsonl":
            tables.write_jsonl(records(current), file)
        elif mentions:
            tables.write_jsonl(followthemoney.mention_proxies(current), file)
        else:
            tables.write_jsonl(followthemoney.entity_proxies(current), file)
    if current.stale:
        warn(
            f"{len(current.stale):,} of the documents have changed or gone, and are left out. "
            "Run link or resolve again."
        )


def _write_table(project: Project, what: str, format: str, file: TextIO) -> None:
    from xlink.exchange import findings, tables

    columns, records = {
        "identifiers": (findings.IDENTIFIER_COLUMNS, findings.identifier_records),
        "notes": (findings.NOTE_COLUMNS, findings.note_records),
    }[what]
    if format == "csv":
        _warn_of_cuts(project, tables.write_csv(columns, records(project), file))
    else:
        tables.write_jsonl(records(project), file)


def _write_ties(project: Project, statements: Statements, format: str, file: TextIO) -> set[str]:
    """Returns the documents that were left out."""
    from xlink.exchange import graphml, tables, ties
    from xlink.exchange.current import Current

    found, current = (
        gathered(statements.where(None), None),
        Current(project.store, project.reporter),
    )
    if format == "graphml":
        graphml.write_graph(ties.graph(current, found), file, directed=True)
    elif format == "csv":
        _warn_of_cuts(project, tables.write_csv(ties.COLUMNS, ties.rows(found), file))
    else:
        tables.write_jsonl(ties.records(found) if format == "jsonl" else ties.proxies(found), file)
    return statements.stale


def _warn_of_cuts(project: Project, cells: int) -> None:
    if cells:
        project.reporter.warn(
            f"{cells:,} of the cells were too long for a spreadsheet, and are cut. "
            "To get them whole, export with --format jsonl."
        )
