"""Resolving every name in the corpus."""

from collections.abc import Iterable

from xlink.corpus.project import Project
from xlink.model.results import LinkReport
from xlink.pipeline.concepts import Concepts


class Linking(Project):
    def link(self, types: Iterable[str] = ()) -> LinkReport:
        """Find and resolve every person, organisation, place and learned concept, or only `types`.

        Only the names whose documents have changed are computed again.
        """
        from xlink.extract.recognition import NAMES
        from xlink.ledger.census import Census
        from xlink.ledger.settings import Settings
        from xlink.pipeline.tagging import annotate

        store = self._store
        wanted = Census.checked_types(store, [types] if isinstance(types, str) else types)
        if not store.count("documents") and not store.count("groups"):
            return LinkReport(0, 0, 0, 0)
        annotate(store, self._model, NAMES, self._reporter)
        spotted = list(Concepts(self._project).mentions())
        settings = Settings.of("auto", None, self._embedding)
        with store.transaction():
            census = Census(store, self._model, spotted, settings, self._reporter)
            recomputed = census.link(wanted, self._offline)
        return LinkReport(
            len(census.digests), len(census.table.groups), recomputed, store.count("entities")
        )

    def tag(self, part: tuple[int, int] | None = None) -> None:
        """Do the slow half of `link` ahead of it; with `part=(1, 2)`, the first of two shares."""
        from xlink.errors import InputError
        from xlink.extract.recognition import NAMES
        from xlink.pipeline.tagging import annotate

        number, total = part or (1, 1)
        if not 1 <= number <= total:
            raise InputError("A part is one of 1/N to N/N, such as 1/2.")
        annotate(self._store, self._model, NAMES, self._reporter, (number - 1, total))
