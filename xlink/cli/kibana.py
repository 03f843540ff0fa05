"""`xlink kibana`."""

from pathlib import Path
from typing import Annotated

import typer

from xlink.cli.app import command
from xlink.cli.console import show
from xlink.corpus import Corpus
from xlink.saving import replacing


@command
def kibana(
    corpus: Corpus,
    url: Annotated[
        str | None,
        typer.Option(help="Kibana's address (default http://127.0.0.1:5601). [XLINK_KIBANA_URL]"),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(help="Write the saved objects to this .ndjson file instead.")
    ] = None,
) -> None:
    """Load this project's dashboard into Kibana."""
    if output and url:
        raise typer.BadParameter("Give --url or --output, not both.")
    if output:
        with replacing(output) as file:
            file.write(corpus.kibana_objects())
        show(f"Wrote {output}. Import it in Kibana, under Stack Management > Saved Objects.")
    else:
        show(f"The dashboard is at {corpus.kibana(url)}")
