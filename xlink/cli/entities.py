"""`xlink resolve`, `link`, `entities` and `status`."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from xlink.cli.app import JsonFlag, command
from xlink.cli.console import counted, note, ocr_mark, plain, show_json, show_table
from xlink.cli.index import listed, note_report, note_unread, parse_part
from xlink.corpus import Corpus
from xlink.errors import InputError
from xlink.model.results import Entity, Membership, Method
from xlink.model.wording import present_name

Name = Annotated[str, typer.Argument(help="A name, such as 'John Smith'.")]
Threshold = Annotated[
    float | None, typer.Option(min=0, max=1, help="The score at which documents are joined.")
]

_SPELLINGS = 8
_FEW = 3  # an entity of up to this many documents is shown with them

QuickFlag = Annotated[bool, typer.Option("--quick", help="Find names with one small tagger.")]


@command
def resolve(
    corpus: Corpus,
    name: Name,
    paths: Annotated[list[Path] | None, typer.Option("--in", help="Index this path first.")] = None,
    method: Annotated[Method, typer.Option(help="paper is Bagga and Baldwin's.")] = "auto",
    threshold: Threshold = None,
    like: Annotated[str | None, typer.Option(help="Only the bearer in this document.")] = None,
    type: Annotated[
        str | None, typer.Option(help="PERSON, ORG or PLACE; else it is guessed.")
    ] = None,
    documents: Annotated[bool, typer.Option("--documents", help="List every document.")] = False,
    json: JsonFlag = False,
) -> None:
    """Who are the different bearers of a name?"""
    if paths:
        report = corpus.index(*paths)
        note_report(report)
        if report.skipped and not report.added + report.changed + report.unchanged:
            raise InputError("Nothing there was readable.")
    resolution = corpus.resolve(name, method=method, threshold=threshold, like=like, type=type)
    entities = resolution.entities
    if not entities and not corpus.status().documents:
        note("The project has no documents. Add some with: xlink index PATH")
    if not entities:
        note_unread(corpus)
    if json:
        return show_json(resolution)
    total = counted(len({d.id for entity in entities for d in entity.documents}), "document")
    if not entities:
        near = f" Near names: {'; '.join(resolution.near)}" if resolution.near else ""
        return print(plain(f"No document mentions {name}.{near}"))
    print(f"{plain(name)}: {counted(len(entities), 'entity', 'entities')} in {total}")
    for entity in entities:
        print_heading(entity)
        spellings = list(dict.fromkeys(member.name for member in entity.documents))
        if spellings != [name]:
            print(f"  Written {plain('; '.join(spellings[:_SPELLINGS]))}")
        for quote in entity.profile[:1]:
            print(f"  “{plain(quote.text)}”{ocr_mark(quote.ocr)}")
        if documents or like or entity.document_count <= _FEW:
            print_documents(entity.documents)
    return None


@command
def link(
    corpus: Corpus,
    type: Annotated[
        list[str] | None, typer.Option(help="Only PERSON, ORG, PLACE or a concept; repeatable.")
    ] = None,
    json: JsonFlag = False,
    quick: QuickFlag = False,
    again: Annotated[
        bool, typer.Option("--again", help="Link every name anew; ids and judgements stay.")
    ] = False,
) -> None:
    """Find and resolve every person, organisation, place and learned concept."""
    report = corpus.link(type or (), quick=quick, again=again)
    if not report.documents:
        note("The project has no documents. Add some with: xlink index PATH")
    if json:
        return show_json(report)
    found = counted(report.entities, "entity", "entities")
    recomputed = f"{report.recomputed_names:,} of {counted(report.names, 'name')} recomputed"
    return print(f"{found} in {counted(report.documents, 'document')}; {recomputed}.")


@command
def tag(
    corpus: Corpus,
    part: Annotated[str | None, typer.Option(help="This process's share, such as 1/2.")] = None,
    quick: QuickFlag = False,
) -> None:
    """Do the slow half of link ahead of it, perhaps on several machines."""
    corpus.tag(parse_part(part), quick=quick)


@command
def entities(
    corpus: Corpus,
    query: Annotated[str, typer.Argument(help="Words of a name or label.")] = "",
    type: Annotated[str | None, typer.Option(help="PERSON, ORG, PLACE or a concept.")] = None,
    min_documents: Annotated[int, typer.Option(min=1, help="Leave out smaller entities.")] = 1,
    limit: Annotated[int, typer.Option(min=0, help="How many to list.")] = 50,
    offset: Annotated[int, typer.Option(min=0, help="How many to skip.")] = 0,
    json: JsonFlag = False,
) -> None:
    """List or search the entities, largest first."""
    page = corpus.entities(
        query, type=type, min_documents=min_documents, limit=limit, offset=offset
    )
    if json:
        return show_json({"total": page.total, "entities": page.items})
    if not page.total:
        return print(
            "No entities match." if corpus.status().entities else "No entities yet. Run: xlink link"
        )
    show_table(
        ["Id", "Type", "Documents", "Mentions", "Label"],
        (
            [e.id, e.type, f"{e.document_count:,}", f"{e.mention_count:,}", e.label]
            for e in page.items
        ),
    )
    if (shown := offset + len(page.items)) < page.total:
        note(f"{shown:,} of {page.total:,}; see more with --offset {shown}.")
    return None


@command
def status(corpus: Corpus, json: JsonFlag = False) -> None:
    """What the project holds."""
    found = corpus.status()
    if json:
        return show_json(asdict(found) | {"unread": corpus.unread()})
    for field, value in asdict(found).items():
        value = ", ".join(value) or None if isinstance(value, tuple) else value
        if value is not None:
            shown = f"{value:,}" if isinstance(value, int) else plain(value)
            print(f"{field.replace('_', ' ').capitalize():19}{shown}")
    for line in listed(corpus.unread()):
        print(f"  - {line}")
    return None


def print_heading(entity: Entity) -> None:
    facts = [counted(entity.document_count, "document")]
    if entity.doubtful_count:
        facts.append(f"{entity.doubtful_count:,} doubtful")
    if entity.first_date:
        facts.append(" to ".join(dict.fromkeys([entity.first_date, entity.last_date or ""])))
    typer.secho(f"\n{plain(entity.label)}", bold=True)
    print(f"  {', '.join(facts)} [{entity.id}]")
    if entity.terms:
        typer.secho(f"  {plain(', '.join(entity.terms))}", dim=True)


def print_documents(documents: Iterable[Membership]) -> None:
    for document in documents:
        page = f"page {document.page}" if document.page else None
        doubt = f"(doubtful: {document.confidence:.2f})" if document.doubtful else None
        language = f"[{document.language}]" if document.language not in (None, "en") else None
        parts = (
            document.date,
            present_name(document.id, document.source),
            page,
            language,
            document.title,
            doubt,
        )
        print(f"  - {plain(' '.join(filter(None, parts)))}{ocr_mark(document.ocr)}")
