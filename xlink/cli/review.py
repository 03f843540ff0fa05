"""Judgements: `xlink same`, `different`, `merge`, `split`, `rename`, `reject`, `undo`..."""

from typing import Annotated

import typer

from xlink.cli.app import JsonFlag, command
from xlink.cli.console import plain, show_json, show_table
from xlink.cli.entities import Name
from xlink.cli.explain import DocumentId, print_pair
from xlink.corpus import Corpus
from xlink.model.results import Duplicate, Judgement

EntityId = Annotated[str, typer.Argument(help="An entity's id.")]


@command
def questions(
    corpus: Corpus,
    name: Annotated[str | None, typer.Argument(help="By default, every name.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 10,
    json: JsonFlag = False,
) -> None:
    """List the open questions whose answers would change most."""
    found = corpus.questions(name, limit=limit)
    if json:
        return show_json(found)
    for question in found:
        state = "joined" if question.joined else "apart"
        typer.secho(
            f"Is this the same {plain(question.one.name)}? "
            f"(now {state}, probability {question.probability:.2f})",
            bold=True,
            nl=False,
        )
        print_pair(question.one, question.other)
        print()
    print("Answer with: xlink same|different NAME DOC_A DOC_B" if found else "No open questions.")
    if name is None and (pairs := corpus.duplicates(limit=limit)):
        print("\nLikely duplicates")
        _print_duplicates(pairs)
    return None


@command
def duplicates(
    corpus: Corpus,
    limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 20,
    json: JsonFlag = False,
) -> None:
    """List the pairs of entities that are probably one."""
    pairs = corpus.duplicates(limit=limit)
    if json:
        return show_json(pairs)
    return _print_duplicates(pairs) if pairs else print("No likely duplicates.")


@command
def same(corpus: Corpus, name: Name, doc_a: DocumentId, doc_b: DocumentId) -> None:
    """Say that two documents mean the same bearer of the name."""
    confirm(corpus.same(name, doc_a, doc_b))


@command
def different(corpus: Corpus, name: Name, doc_a: DocumentId, doc_b: DocumentId) -> None:
    """Say that two documents mean different bearers of the name."""
    confirm(corpus.different(name, doc_a, doc_b))


@command
def merge(
    corpus: Corpus,
    entity_a: EntityId,
    entity_b: EntityId,
    more: Annotated[list[str] | None, typer.Argument(help="Further ids.")] = None,
) -> None:
    """Say that two or more entities are one."""
    confirm(corpus.merge(entity_a, entity_b, *more or ()))


@command
def retype(
    corpus: Corpus,
    entity_id: EntityId,
    type: Annotated[str, typer.Argument(help="PERSON, ORG, PLACE, OTHER or a concept.")],
) -> None:
    """Give an entity its right type."""
    confirm(corpus.retype(entity_id, type))


@command
def dismiss(
    corpus: Corpus, entity_ids: Annotated[list[str], typer.Argument(help="Entities' ids.")]
) -> None:
    """Say that entities are not names at all."""
    for judgement in _made_with(corpus, corpus.dismiss(*entity_ids)):
        confirm(judgement)


@command
def assign(
    corpus: Corpus,
    arguments: Annotated[
        list[str],
        typer.Argument(metavar="DOCUMENT@START... ID", help="Mentions, then an entity's id."),
    ],
    nobody: Annotated[bool, typer.Option("--nobody", help="In place of an id.")] = False,
) -> None:
    """Give single mentions or pronouns to another entity, or to nobody."""
    if not nobody and (len(arguments) < 2 or "@" in arguments[-1]):
        raise typer.BadParameter("Give the mentions, and then an entity's id or --nobody.")
    confirm(
        corpus.assign(arguments, None) if nobody else corpus.assign(arguments[:-1], arguments[-1])
    )


@command
def strike(corpus: Corpus, entity_id: EntityId, description: str) -> None:
    """Strike out a description or an identifier that is not the entity's."""
    confirm(corpus.strike(entity_id, description))


@command
def split(
    corpus: Corpus,
    entity_id: EntityId,
    documents: Annotated[list[str], typer.Argument(help="The documents that do not belong.")],
) -> None:
    """Take documents out of an entity."""
    confirm(corpus.split(entity_id, documents))


@command
def rename(corpus: Corpus, entity_id: EntityId, label: str) -> None:
    """Give an entity your own label."""
    confirm(corpus.rename(entity_id, label))


@command
def reject(corpus: Corpus, name: Name, document: DocumentId) -> None:
    """Say that a document's mention of the name is false."""
    confirm(corpus.reject(name, document))


@command
def undo(
    corpus: Corpus,
    numbers: Annotated[
        list[int] | None, typer.Argument(help="By default, those of the latest command.")
    ] = None,
) -> None:
    """Take back judgements."""
    undone = corpus.undo(*numbers or ())
    for each in _made_with(corpus, undone):
        print(f"Undid judgement {each.number}: {plain(each.description)}.")
    if others := ", ".join(map(str, undone.implied_by)):
        print(f"Its effect remains, because judgement {others} still implies it.")


@command
def judgements(corpus: Corpus, json: JsonFlag = False) -> None:
    """List the log of judgements."""
    log = corpus.judgements()
    if json:
        return show_json(log)
    if not log:
        return print("No judgements yet.")
    rows = ([j.number, j.time, j.by, j.description + _state(j)] for j in log)
    return show_table(["No.", "Time", "By", "Judgement"], rows)


def _print_duplicates(pairs: list[Duplicate]) -> None:
    for pair in pairs:
        print(plain(f"{pair.one.label} | {pair.other.label} ({pair.reason})"))
        typer.secho(f"  xlink merge {pair.one.id} {pair.other.id}", dim=True)


def _made_with(corpus: Corpus, last: Judgement) -> list[Judgement]:
    log = corpus.judgements() if last.together[1:] else [last]
    return [judgement for judgement in log if judgement.number in last.together]


def _state(judgement: Judgement) -> str:
    if judgement.lost_in:
        return f" (cannot be placed in {', '.join(judgement.lost_in[:3])})"
    return " (undone)" if judgement.undone else ""


def confirm(judgement: Judgement) -> None:
    print(f"Judgement {judgement.number}: {plain(judgement.description)}.")
