"""Opening what an earlier release stored. No other package knows an old format."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from xlink.folding import UNSPACED, VOWELS
from xlink.progress import Reporter
from xlink.stores.protocol import Store

_INDEXED_OTHERWISE = re.compile(f"[{UNSPACED}{VOWELS}]")  # in formats 1 and 2


def upgrade(store: Store, reporter: Reporter) -> None:
    """The old rows stay in force until all the new ones are written and checked."""
    from xlink.migrations.format2 import Conversion

    with store.upgrading():
        # Another process, or a run that was killed just before its end, may have done it.
        is_new = (store.count("judgements", {"stands": stands}) for stands in (True, False))
        if not store.count("stages") and not any(is_new):
            Conversion(store, reporter).run()
        vectors = store.scan("analyses", {"layer": "embedding"}, [])
        store.delete("analyses", [row["key"] for row in vectors])
        # Last, since the earlier release cannot use the new words. An entity's are all in ASCII.
        rows = reporter.track(store.scan("documents", fields=["text"]), "Checking the index")
        texts = (row["text"] for row in rows if not row["text"].isascii())
        if any(map(_INDEXED_OTHERWISE.search, texts)):
            store.index_again("documents")


def former_uploads(location: str, project: str) -> Path:
    """Formats 1 and 2 kept a server's uploads under the folder in which `serve` was started."""
    if not re.match(r"(?i)https?://", location):
        return Path(location, project, "uploads")
    host = re.sub(r"\W+", "-", urlsplit(location).netloc)
    return Path(".xlink", project, f"uploads-{host}")


def take_over_decisions(store: Store, project: str, reporter: Reporter) -> None:
    """Call it at every opening, since it may be the first in that folder."""
    for file in sorted(former_uploads(store.location, project).glob("lists/*/decisions.json")):
        from xlink.migrations.format2_lists import take_over

        take_over(store, file.parent, reporter)
