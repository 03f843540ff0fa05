"""`xlink note`, `notes` and `unnote`."""

from typing import Annotated

import typer

from xlink.cli.app import JsonFlag, command
from xlink.cli.console import plain, show_json
from xlink.cli.quotes import print_note
from xlink.corpus import Corpus

_SUBJECT = "An entity's id, a document, or a passage as DOCUMENT@START-END or DOCUMENT@START."


@command
def note(
    corpus: Corpus,
    on: Annotated[str, typer.Argument(help=_SUBJECT)],
    text: Annotated[str, typer.Argument(help="It may be left out if there is a tag.")] = "",
    tag: Annotated[list[str] | None, typer.Option(help="A tag; repeatable.")] = None,
    json: JsonFlag = False,
) -> None:
    """Write a note on an entity, a document or a passage, or tag it."""
    (show_json if json else print_note)(corpus.note(on, text, tags=tag or ()))


@command
def notes(
    corpus: Corpus,
    query: Annotated[list[str] | None, typer.Argument(help="Words, as for search.")] = None,
    tag: Annotated[str | None, typer.Option(help="Only those with this tag.")] = None,
    on: Annotated[str | None, typer.Option(help="Only those on this entity or document.")] = None,
    json: JsonFlag = False,
) -> None:
    """List or search the notes, the oldest first."""
    found = corpus.notes(" ".join(query or ()), tag=tag, on=on)
    if json:
        return show_json(found)
    for one in found:
        print_note(one)
    return None if found else print("No note matches." if query or tag or on else "No notes yet.")


@command
def unnote(corpus: Corpus, note_id: Annotated[str, typer.Argument(help="A note's id.")]) -> None:
    """Remove a note for good."""
    removed = corpus.unnote(note_id)
    print(f"Removed the note {removed.id}: {plain(removed.text or ', '.join(removed.tags))}")
