"""Taking results out of a project."""

from typing import Literal, TextIO

from xlink.corpus.project import Project


class Exchanging(Project):
    def export(self, what: Literal["mentions", "entities"], file: TextIO) -> None:
        """Write the mentions or the entities as JSON Lines."""
        from xlink.exchange import tables
        from xlink.exchange.current import Current

        current = Current(self._store)
        records = tables.mention_records if what == "mentions" else tables.entity_records
        with self._store.snapshot():
            tables.write_jsonl(records(current), file)
