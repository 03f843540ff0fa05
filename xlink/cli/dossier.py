"""`xlink show`, `search`, `ties`, `timeline` and `path`, and the judgements on what they list."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from xlink.cli.app import JsonFlag, Unstated, command
from xlink.cli.console import counted, note, plain, show_json, show_table
from xlink.cli.entities import print_documents, print_heading
from xlink.cli.quotes import print_held, print_moment, print_note, print_passage, print_tie
from xlink.cli.review import confirm
from xlink.corpus import Corpus
from xlink.model.dossier import Dossier, Hits, Tie

EntityId = Annotated[str, typer.Argument(help="An id from resolve or entities.")]
Limit = Annotated[int, typer.Option(min=0, help="How many to list.")]
Offset = Annotated[int, typer.Option(min=0, help="How many to skip.")]
Since = Annotated[str | None, typer.Option(help="From this year, month or day on.")]
Until = Annotated[str | None, typer.Option(help="To the end of this year, month or day.")]
Kind = Annotated[str | None, typer.Option(help="Only ties of this kind.")]
Quoted = Annotated[
    str | None, typer.Argument(help="DOCUMENT@START-END, or DOCUMENT@START for a sentence.")
]
Date = Annotated[str, typer.Argument(help="As 2017, 2017-06 or 2017-06-17.")]


@command
def show_(
    corpus: Corpus,
    entity_id: EntityId,
    limit: Annotated[int, typer.Option(min=0, help="How many under each heading.")] = 10,
    json: JsonFlag = False,
) -> None:
    """Show an entity's dossier: names, roles, ties, timeline, quotations and documents."""
    found = corpus.dossier(entity_id, limit=limit)
    if found.entity.id != entity_id:
        note(f"{entity_id} is now {found.entity.id}.")
    if json:
        fields = asdict(found)
        return show_json(fields.pop("entity") | fields)
    return _print_dossier(found)


@partial(command, takes_dashes=True)
def search(
    corpus: Corpus,
    query: Annotated[
        list[str] | None,
        typer.Argument(help='Words, "phrases", begin*, a OR b, -not, typo~1, "near words"~5.'),
    ] = None,
    entity: Annotated[
        list[str] | None, typer.Option(help="Only passages that mention this id; repeatable.")
    ] = None,
    since: Since = None,
    until: Until = None,
    source: Annotated[str | None, typer.Option(help="A part of the file's path or the id.")] = None,
    limit: Limit = 10,
    offset: Offset = 0,
    queries: Annotated[Path | None, typer.Option(help="A file with a query on each line.")] = None,
    output: Annotated[
        Path | None, typer.Option(help="With --queries, a CSV file for every hit.")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Find passages by their words, by whom they mention, or both."""
    if unknown := [word for word in query or () if word.startswith("--")]:
        raise typer.BadParameter(f"There is no option {unknown[0]}.")
    if (queries and query) or (output and not queries):
        raise typer.BadParameter("Give either words, or --queries with any --output.")
    if queries:
        found = corpus.search_each(
            queries, entities=entity or (), since=since, until=until, source=source, output=output
        )
        _note_unread(corpus, found)
        return show_json(found) if json else _print_counts(found)
    if query is None and not entity:
        raise typer.BadParameter("Give words to look for, --entity ID or --queries FILE.")
    hits = corpus.search(
        " ".join(query or ()),
        entities=entity or (),
        since=since,
        until=until,
        source=source,
        limit=limit,
        offset=offset,
    )
    if not hits.total and (since or until):
        note("Dates filter by the documents' own dates. For dates in the text: xlink timeline")
    _note_unread(corpus, [hits])
    if json:
        return show_json(hits)
    if not hits.total:
        return print("No passage matches.")
    total = f"{'' if hits.complete else 'At least '}{counted(hits.total + hits.repeats, 'passage')}"
    print(f"{total} in {counted(hits.documents, 'document')}")
    for passage in hits.items:
        print()
        print_passage(passage)
    return _note_rest(offset + len(hits.items), hits.total)


@command
def ties(
    corpus: Corpus,
    entity_id: EntityId,
    kind: Kind = None,
    quotes: Annotated[int, typer.Option(min=0, help="How many passages for each.")] = 2,
    unstated: Unstated = False,
    json: JsonFlag = False,
) -> None:
    """List an entity's family, affiliations, holdings and correspondents, with quotations."""
    found = corpus.ties(entity_id, kind=kind, quotes=quotes, unstated=unstated)
    if json:
        return show_json(found)
    letters = [tie for tie in found if tie.kind == "wrote to"]
    for tie in (tie for tie in found if tie.kind != "wrote to"):
        print_tie(tie)
    if letters:
        is_current = entity_id in (letters[0].one, letters[0].other)
        _print_letters(letters, entity_id if is_current else corpus.show(entity_id).id)
    return None if found else print(f"No tie was found. Read on: xlink search --entity {entity_id}")


@command
def tie(
    corpus: Corpus,
    one: EntityId,
    other: EntityId,
    passage: Quoted = None,
    kind: Annotated[str | None, typer.Option(help="What kind of tie it is.")] = None,
    role: Annotated[str | None, typer.Option(help="What the first is of the second.")] = None,
    former: Annotated[bool, typer.Option("--former", help="It has ended.")] = False,
) -> None:
    """Add a tie that a passage states, or mark one that was found as checked."""
    confirm(corpus.tie(one, other, passage, kind=kind, role=role, former=former))


@command
def event(corpus: Corpus, entity_id: EntityId, date: Date, passage: Quoted = None) -> None:
    """Add a passage to an entity's timeline, or mark an entry as checked."""
    confirm(corpus.event(entity_id, date, passage))


@command
def unevent(corpus: Corpus, entity_id: EntityId, date: Date, passage: Quoted = None) -> None:
    """Strike out an entry of an entity's timeline."""
    confirm(corpus.unevent(entity_id, date, passage))


@command
def untie(
    corpus: Corpus,
    one: EntityId,
    other: EntityId,
    kind: Kind = None,
    role: Annotated[str | None, typer.Option(help="Only the tie with this role.")] = None,
) -> None:
    """Say that a tie between two entities is false."""
    confirm(corpus.untie(one, other, kind=kind, role=role))


@command
def relate(
    corpus: Corpus,
    kind: Annotated[str, typer.Argument(help="A name for the tie, such as sued.")],
    sentence: Annotated[str, typer.Argument(help='Such as "{PERSON} sued {ORG}"; or {PLACE}.')],
) -> None:
    """Teach a kind of tie by a sentence that states it."""
    confirm(corpus.relate(kind, sentence))


@command
def timeline(
    corpus: Corpus,
    entity_id: EntityId,
    since: Since = None,
    until: Until = None,
    json: JsonFlag = False,
) -> None:
    """List the dated passages that mention an entity, in order."""
    found = corpus.timeline(entity_id, since=since, until=until)
    if json:
        return show_json(found)
    for moment in found:
        print_moment(moment)
    return None if found else print("No dated passage was found.")


@command
def path(
    corpus: Corpus,
    one: EntityId,
    other: EntityId,
    limit: Annotated[int, typer.Option(min=1, help="How many chains to list.")] = 3,
    steps: Annotated[int, typer.Option(min=1, help="The most ties in a chain.")] = 6,
    json: JsonFlag = False,
) -> None:
    """Show the shortest chains of ties between two entities."""
    routes = corpus.path(one, other, limit=limit, steps=steps)
    if json:
        return show_json(routes)
    if not any(route.stated for route in routes):
        print(f"No chain of up to {counted(steps, 'tie')} was found.")
    for route in routes:
        names = " → ".join(plain(entity.name) for entity in route.entities)
        _heading(names if route.stated else "These passages name both, which is no tie")
        for tie in route.steps:
            print_tie(tie, "  ")
    return None


def _note_unread(corpus: Corpus, found: list[Hits]) -> None:
    if not all(hits.total for hits in found) and (unread := corpus.unread()):
        note(f"{counted(len(unread), 'file')} could not be read in full, and may hold it.")


def _print_counts(found: list[Hits]) -> None:
    best = (hits.items[0].document if hits.items else "" for hits in found)
    show_table(
        ["Query", "Documents", "Passages", "The best is in"],
        (
            [h.query, f"{h.documents:,}", f"{h.total + h.repeats:,}", b]
            for h, b in zip(found, best, strict=True)
        ),
    )


def _print_letters(letters: list[Tie], key: str) -> None:
    received, sent = ([tie for tie in letters if (tie.one == key) is own] for own in (False, True))
    for title, some in (("Mail received", received), ("Mail sent", sent)):
        if some:
            _heading(title)
        for tie in some:
            print_tie(tie, "  ")


def _print_dossier(found: Dossier) -> None:
    entity = found.entity
    print_heading(entity)
    print(f"  {entity.type}, written as: {plain('; '.join(entity.aliases))}")
    _print_list("Addresses", found.addresses)
    if found.descriptions:
        _heading("Described as")
    for described in found.descriptions:
        typer.secho(f"  {plain(described.text)}", bold=True)
        print_passage(described.quote, "    ")
    if found.notes:
        _heading("Notes")
    for one in found.notes:
        print_note(one, "  ")
    if found.identifiers:
        _heading("Identifiers")
    for held in found.identifiers:
        print_held(held, "  ")
    if found.ties.items:
        _heading("Ties", len(found.ties.items), found.ties.total, f"ties {entity.id}")
    for tie in found.ties.items:
        print_tie(tie, "  ")
    if dated := found.timeline.items:
        _heading("Timeline", len(dated), found.timeline.total, f"timeline {entity.id}")
    for moment in dated:
        print_moment(moment, "  ")
    shown = {(moment.quote.document, moment.quote.end) for moment in dated}
    if quotes := [q for q in found.quotes.items if (q.document, q.end) not in shown]:
        _heading("Profile")
    for passage in quotes:
        print_passage(passage, "  ")
    if found.said.items:
        _heading("Said")
    for passage in found.said.items:
        print_passage(passage, "  ")
    _heading("Documents")
    print_documents(entity.documents)
    if found.companions:
        _heading("Occurs with")
    for other in found.companions:
        shared = counted(other.shared_passages, "passage")
        shared += f" in {counted(other.shared_documents, 'document')}"
        print(f"  {plain(other.entity.label)}: {shared} [{other.entity.id}]")
    if found.doubts:
        _heading("Doubtful")
    for doubt in found.doubts:
        print(f"  {plain(doubt)}")


def _heading(title: str, shown: int = 0, total: int = 0, command: str = "") -> None:
    rest = f" ({shown:,} of {total:,}; for all: xlink {command})" if shown < total else ""
    typer.echo(f"\n{typer.style(title, bold=True)}{rest}")


def _print_list(title: str, values: Iterable[str]) -> None:
    if joined := "; ".join(values):
        print(f"  {title}: {plain(joined)}")


def _note_rest(shown: int, total: int) -> None:
    if shown < total:
        note(f"See more with --offset {shown}.")
