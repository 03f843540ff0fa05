"""`xlink match`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from xlink.cli.app import JsonFlag, command
from xlink.cli.console import counted, ocr_mark, plain, show, show_json
from xlink.cli.index import note_unread
from xlink.corpus import Corpus
from xlink.model.results import Match

_SHORT_LIST = 20  # entries; of a longer one, those that were not found are only counted
_MOST_SHOWN = 200


@command
def match(
    corpus: Corpus,
    file: Annotated[
        Path, typer.Argument(help="The list: CSV, a spreadsheet or FollowTheMoney JSON.")
    ],
    output: Annotated[
        Path | None, typer.Option(help="Write every entry's answer to this CSV file.")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Do the documents name anyone on my list?"""
    from xlink.exchange.matches import likeliest_first

    matches = corpus.match(file, output=output)
    if any(found.verdict == "none" for found in matches):
        note_unread(corpus)
    if json:
        return show_json(matches)
    shown = [m for m in likeliest_first(matches) if m.spellings or len(matches) <= _SHORT_LIST]
    for found in shown[:_MOST_SHOWN]:
        _print_answer(found)
    counts = Counter(found.verdict for found in matches)
    show(f"{counts['match']:,} matched, {counts['unsure']:,} unsure, {counts['none']:,} none.")
    if more := shown[_MOST_SHOWN:]:
        show(f"{counted(len(more), 'less likely hit')} not shown.")
    if output:
        show(f"Every answer is in {plain(str(output))}.")
    elif more or len(shown) < len(matches):
        show("For every entry's answer, add --output FILE.csv")
    return None


def _print_answer(found: Match) -> None:
    typer.secho(plain(f"{found.known.id} {found.known.name}: {found.verdict}"), bold=True)
    lines = [found.reason]
    if found.spellings[1:]:
        lines.append(f"Also written: {'; '.join(found.spellings[1:])}")
    if quote := found.quote:
        page = f", page {quote.page}" if quote.page else ""
        lines.append(f"“{quote.text}”{ocr_mark(quote.ocr)} ({quote.document}{page})")
    for candidate in found.candidates:
        entity, size = candidate.entity, counted(candidate.entity.document_count, "document")
        lines.append(f"{candidate.score:.2f} {entity.label}; {size} [{entity.id}]")
    show(*(f"  {plain(line)}" for line in lines), "")
