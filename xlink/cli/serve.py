"""`xlink serve` and `xlink report`."""

import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Annotated

import typer

from xlink.cli.app import command
from xlink.cli.console import plain
from xlink.corpus import Corpus
from xlink.errors import InputError
from xlink.saving import replacing


@command
def serve(
    corpus: Corpus,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 finds a free one.")] = 8765,
    open_: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any other needs logins.")
    ] = "127.0.0.1",
    uploads: Annotated[
        Path | None, typer.Option(help="With a search server: the team's folder for dropped files.")
    ] = None,
) -> None:
    """See and correct the entities in a web page."""
    from xlink.web import server

    def ready(url: str) -> None:
        print(f"The page is at {url} (Ctrl+C stops it)", flush=True)
        if open_:
            stack.enter_context(_opened(url))

    if uploads:
        corpus.uploads(uploads)
    with ExitStack() as stack:
        server.serve(corpus, host, port, ready)


@contextmanager
def _opened(url: str) -> Iterator[None]:
    """Any account can read a browser's command line, so a private file leads it to the address."""
    with TemporaryDirectory(prefix="xlink-") as folder:
        page = Path(folder, "open.html")
        page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0; url={url}">')
        # With some browsers the call lasts until they are closed.
        Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield


@command
def report(
    corpus: Corpus,
    output: Annotated[Path, typer.Option(dir_okay=False, help="The HTML file to write.")],
    name: Annotated[str | None, typer.Argument(help="By default, every entity.")] = None,
    entity: Annotated[str | None, typer.Option(help="Only the entity with this id.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="The most entities to show.")] = 100,
    quotes: Annotated[int, typer.Option(min=1, help="The most documents to quote of each.")] = 100,
    pictures: Annotated[
        bool, typer.Option("--pictures", help="Add the quoted pages of PDFs and scans.")
    ] = False,
    notes: Annotated[bool, typer.Option("--notes", help="Add your notes.")] = False,
) -> None:
    """Write one HTML file to hand to a colleague, with the evidence quoted."""
    if not output.absolute().parent.is_dir():
        raise InputError(f"There is no folder {output.parent}. Make it, or change --output.")
    page = corpus.report(
        name, entity=entity, limit=limit, quotes=quotes, pictures=pictures, notes=notes
    )
    with replacing(output) as file:
        file.write(page)
    print(f"Wrote {plain(str(output))}.")
