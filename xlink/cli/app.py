"""The typer application, and the settings that every command takes."""

import inspect
from collections.abc import Callable
from importlib import metadata
from typing import Annotated, Any

import typer

from xlink.cli.console import TerminalReporter, note
from xlink.corpus import Corpus
from xlink.errors import XlinkError

app = typer.Typer(
    help="Who is who in a pile of documents.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Unstated = Annotated[
    bool, typer.Option("--unstated", help="Also ties that are only asked about, denied or alleged.")
]


def _setting(name: str, kind: Any, explanation: str) -> inspect.Parameter:
    option = typer.Option(f"--{name}", help=f"{explanation} [XLINK_{name.upper()}]")
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind, option]
    )


_SETTINGS = [
    _setting("store", str | None, "A folder (default .xlink) or a search server's URL."),
    _setting("project", str | None, "Separates corpora within a store."),
    _setting("model", str | None, "The spaCy pipeline for link and spot."),
    _setting("embedding", str | None, "The sentence embedding: a hub name, a folder or 'none'."),
    _setting("offline", bool | None, "Never download a model."),
    _setting("scheduler", str | None, "A Dask scheduler's address, for index, link and spot."),
]


def _before_command(context: typer.Context, **settings: Any) -> None:
    context.obj = settings


def _with_settings(function: Any, parameters: list[inspect.Parameter]) -> Any:
    context = inspect.Parameter(
        "context", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context
    )
    signature = inspect.Signature([context, *parameters, *_SETTINGS])
    function.__signature__ = signature
    function.__annotations__ = {name: p.annotation for name, p in signature.parameters.items()}
    return function


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"xlink {metadata.version('xlink')}")
        raise typer.Exit


_VERSION = inspect.Parameter(
    "version",
    inspect.Parameter.KEYWORD_ONLY,
    default=False,
    annotation=Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ],
)
app.callback()(_with_settings(_before_command, [_VERSION]))


def command(
    function: Callable[..., None], group: typer.Typer = app, takes_dashes: bool = False
) -> Callable[..., None]:
    """Register `function(corpus, ...)`. Settings may stand before or after the command's name."""

    def run(context: typer.Context, **arguments: Any) -> None:
        settings = {p.name: arguments.pop(p.name) or context.obj[p.name] for p in _SETTINGS}
        try:
            with Corpus(**settings, reporter=TerminalReporter()) as corpus:
                function(corpus, **arguments)
        except BrokenPipeError:
            raise  # `xlink ... | head`: typer ends quietly
        except (XlinkError, OSError) as error:
            note(f"Error: {error}")
            raise typer.Exit(1) from None

    own = list(inspect.signature(function).parameters.values())[1:]
    name = function.__name__.rstrip("_").replace("_", "-")
    parsing = {"ignore_unknown_options": takes_dashes}  # in a query, -word leaves that word out
    group.command(name, help=function.__doc__, context_settings=parsing)(_with_settings(run, own))
    return function
