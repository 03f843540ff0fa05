"""Passages, ties and moments on a terminal, each with its source."""

import typer

from xlink.cli.console import counted, plain
from xlink.model.dossier import NAMED_WITH, Held, Moment, Note, Passage, Tie
from xlink.model.wording import cited, dated, pieces, said


def print_passage(passage: Passage, indent: str = "") -> None:
    text = "".join(
        typer.style(_line(piece), bold=True) if is_marked else _line(piece)
        for piece, is_marked in pieces(passage)
    )
    typer.echo(f"{indent}“{text}”")
    typer.secho(f"{indent}  {plain(', '.join(cited(passage)))}", dim=True)


def print_tie(tie: Tie, indent: str = "") -> None:
    relation, facts = said(tie)
    one, other = f"{plain(tie.one_label)} [{tie.one}]", f"{plain(tie.other_label)} [{tie.other}]"
    count = counted(
        tie.count, {"wrote to": "message", NAMED_WITH: "passage"}.get(tie.kind, "sentence")
    )
    relation = typer.style(plain(relation), bold=True)
    typer.echo(f"{indent}{one} {relation} {other}: {', '.join([count, *facts])}")
    for passage in tie.quotes:
        print_passage(passage, f"{indent}  ")


def print_moment(moment: Moment, indent: str = "") -> None:
    typer.echo(f"{indent}{typer.style(moment.date, bold=True)} ({plain(dated(moment))})")
    print_passage(moment.quote, f"{indent}  ")


def print_held(held: Held, indent: str = "") -> None:
    others = "; ".join(f"{other.label} [{other.id}]" for other in held.others)
    facts = counted(held.count, "passage") + (others and f"; also given to {plain(others)}")
    typer.echo(f"{indent}{typer.style(plain(held.value), bold=True)}, {held.kind}: {facts}")
    print_passage(held.quotes[0], f"{indent}  ")


def print_note(note: Note, indent: str = "") -> None:
    said = " ".join(filter(None, [note.text, *(f"#{tag}" for tag in note.tags)]))
    typer.secho(f"{indent}{plain(said)}", bold=True)
    on = f"{note.about} [{note.entity or note.document}]{', which is gone' * note.lost}"
    made = ", ".join(filter(None, [note.by, note.time[:10]]))
    typer.echo(f"{indent}  {plain(f'{made} [{note.id}], on' + ('' if note.passage else f' {on}'))}")
    if note.passage:
        print_passage(note.passage, f"{indent}  ")


def _line(piece: str) -> str:
    """Like `plain`, but the spaces at its ends stay."""
    return plain(f"|{piece}|")[1:-1]
