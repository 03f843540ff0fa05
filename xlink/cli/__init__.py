"""The command line. It presents `Corpus` and decides nothing."""

from importlib import import_module

from xlink.cli.app import app

# Importing a module registers its commands; this is their order in --help.
for _module in (
    "index",
    "entities",
    "explain",
    "review",
    "evaluate",
    "spot",
    "exchange",
    "serve",
    "kibana",
):
    import_module(f"xlink.cli.{_module}")


def main() -> None:
    app(prog_name="xlink")
