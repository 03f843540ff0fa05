"""`xlink explain`."""

from textwrap import shorten
from typing import Annotated

import typer

from xlink.cli.app import JsonFlag, command
from xlink.cli.console import ocr_mark, plain, show_json, show_table
from xlink.cli.entities import Name, Threshold
from xlink.corpus import Corpus
from xlink.model.results import Link, Membership, Method

DocumentId = Annotated[str, typer.Argument(help="A document's id, or DOCUMENT@START.")]


@command
def explain(
    corpus: Corpus,
    name: Name,
    doc_a: DocumentId,
    doc_b: DocumentId,
    method: Annotated[Method | None, typer.Option(help="By default, as last resolved.")] = None,
    threshold: Threshold = None,
    json: JsonFlag = False,
) -> None:
    """Why were two documents joined, or kept apart?"""
    found = corpus.explain(name, doc_a, doc_b, method=method, threshold=threshold)
    if json:
        return show_json(found)
    typer.secho(f"{'The same' if found.same else 'Different'}. {plain(found.reason)}", bold=True)
    if found.one.name != found.other.name:
        print(plain(f"{found.one.name} and {found.other.name}: {found.names}."))
    if len(found.links) > 1:
        print(plain(" -> ".join([found.one.id, *(link.other.id for link in found.links)])))
    shown = {end.reference for link in found.links for end in (link.one, link.other)}
    if not {found.one.reference, found.other.reference} <= shown:
        print_pair(found.one, found.other)
        if found.links:
            print("\nThe closest that their entities come:")
    for link in found.links:
        print_pair(link.one, link.other)
        _print_evidence(link, found.method)
    return None


def print_pair(*ends: Membership) -> None:
    print()
    for end in ends:
        summary = shorten(plain(end.summary), 400, placeholder=" …")
        print(f"{plain(end.id)}: “{summary}”{ocr_mark(end.ocr)}")


def _print_evidence(link: Link, method: Method) -> None:
    if link.judgement:
        return print(f"Joined by judgement {link.judgement}.")
    if method == "paper":
        show_table(["Term", "Adds"], ([part.kind, f"{part.weight:+.3f}"] for part in link.evidence))
        return print(f"Cosine {link.score:.3f}")
    show_table(
        ["Evidence", "Log-odds", "In both documents"],
        ([part.kind, f"{part.weight:+.2f}", ", ".join(part.shared)] for part in link.evidence),
    )
    groups = ", weighing groups of {} and {} documents".format(*link.sizes) * (max(link.sizes) > 1)
    return print(f"Probability {min(link.score, 0.99):.2f}{groups}")  # evidence never gives 1.00
