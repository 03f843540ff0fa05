"""`xlink export` and `xlink copy`."""

import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from xlink.cli.app import Unstated, command
from xlink.cli.console import counted, plain, show
from xlink.corpus import Corpus
from xlink.exchange.exporting import Exported, ExportFormat


@command
def export(
    corpus: Corpus,
    what: Annotated[Exported, typer.Argument()],
    format: Annotated[
        ExportFormat | None,
        typer.Option(help="ftm is FollowTheMoney. Default: the ending of --output, or jsonl."),
    ] = None,
    output: Annotated[Path | None, typer.Option(help="Write to this file.")] = None,
    unstated: Unstated = False,
) -> None:
    """Write the mentions, entities, ties, identifiers or notes for other tools."""
    if not output and isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # whatever the terminal's own are
    corpus.export(what, output or sys.stdout, format=format, unstated=unstated)


@command
def copy(
    corpus: Corpus,
    destination: Annotated[str, typer.Argument(help="A folder or a search server's URL.")],
    name: Annotated[
        str | None, typer.Option("--as", help="The copy's project name, if it is to differ.")
    ] = None,
) -> None:
    """Copy this project, with its judgements, ids and concepts, to another store."""
    copied = corpus.copy(destination, name)
    show(
        f"Copied {counted(copied.documents, 'document')}, "
        f"{counted(copied.entities, 'entity', 'entities')}, "
        f"{counted(copied.judgements, 'judgement')} and {counted(copied.concepts, 'concept')} "
        f"to the project '{copied.project}' in {plain(copied.store)}."
    )
