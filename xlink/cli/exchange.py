"""`xlink export`."""

import sys
from typing import Annotated, Literal

import typer

from xlink.cli.app import command
from xlink.corpus import Corpus


@command
def export(
    corpus: Corpus, what: Annotated[Literal["mentions", "entities"], typer.Argument()]
) -> None:
    """Write the mentions or the entities for other tools."""
    corpus.export(what, sys.stdout)
