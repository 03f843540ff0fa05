"""`xlink match` and `xlink decide`."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

import typer

from xlink.cli.app import JsonFlag, command
from xlink.cli.console import counted, ocr_mark, plain, show, show_json
from xlink.cli.index import note_unread
from xlink.corpus import Corpus
from xlink.model.results import Finding, Match, Quote
from xlink.model.wording import present_name

_SHORT_LIST = 20  # entries; of a longer one, those that were not found are only counted
_MOST_SHOWN = 200
_NEW_SHOWN = 3

List = Annotated[Path, typer.Argument(help="The list: CSV, a spreadsheet, XML or FollowTheMoney.")]


@command
def match(
    corpus: Corpus,
    file: List,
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
    shown.sort(key=lambda found: (not found.passages, bool(found.decision), not found.again))
    cite = cache(lambda key: present_name(key, corpus.document(key).source))
    for found in shown[:_MOST_SHOWN]:
        _print_answer(found, cite)
    counts = Counter(found.verdict for found in matches)
    show(f"{counts['match']:,} matched, {counts['unsure']:,} unsure, {counts['none']:,} none.")
    if lacking := sum(m.known.lacks_aliases for m in matches if m.verdict == "none"):
        show(f"The aliases of {lacking:,} of those were not screened: their file is missing.")
    decided, again = sum(bool(m.decision) for m in matches), sum(bool(m.again) for m in matches)
    if decided or again:
        new = sum(m.verdict != "none" and not (m.decision or m.again) for m in matches)
        show(f"{decided:,} decided, {again:,} to decide again, {new:,} new.")
    if more := shown[_MOST_SHOWN:]:
        show(f"{counted(len(more), 'less likely hit')} not shown.")
    if output:
        show(f"Every answer is in {plain(str(output))}.")
    elif more or len(shown) < len(matches):
        show("For every entry's answer, add --output FILE.csv")
    return None


@command
def decide(
    corpus: Corpus,
    file: List,
    entry: Annotated[str, typer.Argument(help="The entry's id or name.")],
    decision: Annotated[
        Literal["confirmed", "cleared", "open"], typer.Argument(help="'open' takes it back.")
    ],
    note: Annotated[str, typer.Option(help="Why.")] = "",
    json: JsonFlag = False,
) -> None:
    """Confirm or clear a hit of `match`."""
    found = corpus.decide(file, entry, None if decision == "open" else decision, note=note)
    if json:
        return show_json(found)
    passages = counted(len(found.passages), "passage")
    return show(plain(f"{found.known.id} {found.known.name}: {decision}, on {passages}."))


def _quoted(quote: Quote | Finding, cite: Callable[[str], str]) -> str:
    page = f", page {quote.page}" if quote.page else ""
    return f"“{quote.text}”{ocr_mark(quote.ocr)} ({cite(quote.document)}{page})"


def _print_answer(found: Match, cite: Callable[[str], str]) -> None:
    state = f", {found.decision or 'to decide again'}" if found.decision or found.again else ""
    typer.secho(plain(f"{found.known.id} {found.known.name}: {found.verdict}{state}"), bold=True)
    lines = [*filter(None, [found.again, found.note and f"Your note: {found.note}"])]
    if found.decision:
        return show(*(f"  {plain(line)}" for line in lines), "")
    if found.again:
        lines += [f"New: {_quoted(one, cite)}" for one in found.passages if one.new][:_NEW_SHOWN]
    lines.append(found.reason)
    if found.spellings[1:]:
        lines.append(f"Also written: {'; '.join(found.spellings[1:])}")
    if found.quote:
        lines.append(_quoted(found.quote, cite))
    for candidate in found.candidates:
        entity, size = candidate.entity, counted(candidate.entity.document_count, "document")
        lines.append(f"{candidate.score:.2f} {entity.label}; {size} [{entity.id}]")
    return show(*(f"  {plain(line)}" for line in lines), "")
