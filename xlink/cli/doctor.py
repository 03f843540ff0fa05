"""`xlink doctor`."""

from xlink.cli.app import JsonFlag, command
from xlink.cli.console import show_json, show_table
from xlink.corpus import Corpus


@command
def doctor(corpus: Corpus, json: JsonFlag = False) -> None:
    """List the models, programs and extras that are present and missing."""
    found = corpus.doctor()
    if json:
        return show_json(found)
    rows = ([part.name, part.use, "present" if part.present else "missing"] for part in found)
    show_table(["Component", "For", "State"], rows)
    if missing := [part.command for part in found if not part.present]:
        print("\nTo add what is missing, run in xlink's folder:", *missing, sep="\n  ")
    return None
