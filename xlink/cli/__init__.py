"""The command line. It presents `Corpus` and decides nothing."""

import gc
import sys
from importlib import import_module
from io import TextIOWrapper

from xlink.cli.app import app

# Importing a module registers its commands; this is their order in --help.
for _module in (
    "index",
    "entities",
    "dossier",
    "explain",
    "review",
    "notes",
    "evaluate",
    "spot",
    "match",
    "exchange",
    "serve",
    "users",
    "kibana",
    "doctor",
):
    import_module(f"xlink.cli.{_module}")


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old terminal cannot show every name
    gc.set_threshold(100_000)  # xlink makes very many objects, and few cycles among them
    app(prog_name="xlink")
