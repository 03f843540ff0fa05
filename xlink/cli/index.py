"""`xlink index`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Literal

import typer

from xlink.cli.app import JsonFlag, command
from xlink.cli.console import counted, note, plain, show_json
from xlink.corpus import Corpus
from xlink.errors import InputError
from xlink.pipeline.indexing import IndexReport
from xlink.reading import Skipped
from xlink.reading.text import decoded

_LISTED_PER_FILE = 10


@command
def index(
    corpus: Corpus,
    paths: Annotated[list[str], typer.Argument(help="Files or folders; - for standard input.")],
    prune: Annotated[
        bool, typer.Option("--prune", help="Drop the documents that are gone from these paths.")
    ] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail if anything is skipped.")] = False,
    prefix_ids: Annotated[
        bool | None, typer.Option(help="Put its file's name before each record's id.")
    ] = None,
    id_column: Annotated[str | None, typer.Option(help="The column of ids.")] = None,
    text_column: Annotated[str | None, typer.Option(help="The column of text.")] = None,
    date_column: Annotated[str | None, typer.Option(help="The column of dates.")] = None,
    date_order: Annotated[
        Literal["dmy", "mdy", ""] | None,
        typer.Option(metavar="dmy|mdy", help="How to read a date such as 01/02/2024."),
    ] = None,
    part: Annotated[
        str | None, typer.Option(metavar="K/N", help="Take one of N shares of the documents.")
    ] = None,
    ocr: Annotated[bool, typer.Option(help="Read scans, if Tesseract is installed.")] = True,
    language: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="The documents' language; else it is detected."),
    ] = None,
    ocr_language: Annotated[
        str | None, typer.Option(metavar="CODES", help="The languages of scans, such as eng+deu.")
    ] = None,
    password: Annotated[
        list[str] | None, typer.Option(help="Try it on encrypted files. Repeat it for several.")
    ] = None,
    password_file: Annotated[
        Path | None, typer.Option(help="Passwords, one a line, out of other accounts' sight.")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Add or update documents. Each file keeps the options that it was read with; "" drops one."""
    report = corpus.index(
        *paths,
        prune=prune,
        prefix_ids=prefix_ids,
        id_column=id_column,
        text_column=text_column,
        date_column=date_column,
        date_order=date_order,
        part=parse_part(part),
        ocr=ocr,
        ocr_language=ocr_language,
        language=language,
        passwords=[*(password or ()), *_passwords_in(password_file)],
    )
    _note_skipped(report)
    if json:
        show_json(report)
    else:
        print(_summary(report))
    read = report.added or report.changed or report.unchanged or report.removed
    if not read and (report.skipped or not part):
        raise InputError("No documents could be read from the paths given.")
    if strict and report.skipped:
        raise InputError("Something was skipped, and --strict was given.")


def _passwords_in(file: Path | None) -> list[str]:
    try:
        return re.findall(r"[^\r\n]+", decoded(file.expanduser().read_bytes())) if file else []
    except OSError as error:
        raise InputError(f"Cannot read the passwords in {file}: {error.strerror}.") from None


def note_report(report: IndexReport) -> None:
    """The whole report on standard error, for commands whose result is something else."""
    _note_skipped(report)
    note(_summary(report))


def note_unread(corpus: Corpus) -> None:
    """Goes with every answer that says a name was not found."""
    if files := len({skipped.source for skipped in corpus.unread()}):
        were = "1 file was" if files == 1 else f"{files:,} files were"
        note(f"{were} not read in full, and may hold what was not found. See: xlink status")


def listed(skips: Iterable[Skipped]) -> Iterator[str]:
    counts: Counter[str] = Counter()
    for skipped in skips:
        counts[skipped.source] += 1
        if counts[skipped.source] <= _LISTED_PER_FILE:
            yield plain(str(skipped))
    for source, count in counts.items():
        if (more := count - _LISTED_PER_FILE) > 0:
            yield f"{more:,} more in {plain(source)}; `xlink index --json` lists them all"


def _note_skipped(report: IndexReport) -> None:
    for line in listed(report.skipped):
        note(f"Skipped {line}")


def _summary(report: IndexReport) -> str:
    others = {
        "changed": report.changed,
        "unchanged": report.unchanged,
        "removed": report.removed,
        "skipped": len(report.skipped),
    }
    rest = "".join(f", {count:,} {outcome}" for outcome, count in others.items() if count)
    return f"{counted(report.added, 'document')} added{rest}."


def parse_part(written: str | None) -> tuple[int, int] | None:
    if written is None:
        return None
    match = re.fullmatch(r"(\d+)/(\d+)", written)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise typer.BadParameter("write one of 1/N to N/N, such as 1/2", param_hint="--part")
    return int(match[1]), int(match[2])
