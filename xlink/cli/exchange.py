"""`xlink match`, `xlink export` and `xlink copy`."""

import sys
from collections import Counter
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from xlink.cli.app import JsonFlag, command
from xlink.cli.console import counted, plain, show, show_json
from xlink.cli.index import note_unread
from xlink.corpus import Corpus
from xlink.model.results import Candidate, Match
from xlink.pipeline.exchanging import Exported, ExportFormat


@command
def match(
    corpus: Corpus,
    file: Annotated[
        Path, typer.Argument(help="A CSV file with the columns id, name, description.")
    ],
    json: JsonFlag = False,
) -> None:
    """Which entity, if any, is the one on my list?"""
    matches = corpus.match(file)
    if any(found.verdict == "none" for found in matches):
        note_unread(corpus)
    if json:
        show_json(matches)
        return
    for found in matches:
        show(plain(f"{found.known.id} {found.known.name}: {_answer(found)}"))
        for candidate in found.candidates if found.verdict != "none" else ():
            show(*_described(candidate))
    counts = Counter(found.verdict for found in matches)
    show(f"\n{counts['match']:,} matched, {counts['unsure']:,} unsure, {counts['none']:,} none.")


def _answer(found: Match) -> str:
    if found.verdict == "none":
        return "none (the description fits no bearer of the name)" if found.candidates else "none"
    if found.verdict == "unsure" and not found.known.description:
        return "unsure (add a description)"
    return found.verdict


def _described(candidate: Candidate) -> list[str]:
    entity = candidate.entity
    size = counted(entity.document_count, "document")
    shared = list(dict.fromkeys(word for part in candidate.evidence for word in part.shared))
    both = f"shares {', '.join(shared[:8])} with {candidate.closest.id}"
    return [
        f"  {candidate.score:.2f}  {plain(entity.label)}; {size} [{entity.id}]",
        f"        {plain(both) if shared else 'no words in common but the name'}",
    ]


@command
def export(
    corpus: Corpus,
    what: Annotated[Exported, typer.Argument()],
    format: Annotated[
        ExportFormat | None,
        typer.Option(help="ftm is FollowTheMoney. Default: the ending of --output, or jsonl."),
    ] = None,
    output: Annotated[Path | None, typer.Option(help="Write to this file.")] = None,
) -> None:
    """Write the mentions or the entities for other tools."""
    if not output and isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # whatever the terminal's own are
    corpus.export(what, output or sys.stdout, format=format)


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
