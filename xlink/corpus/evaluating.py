"""Scoring a name's entities against the truth."""

import os
from pathlib import Path

from xlink.corpus.resolving import Resolving
from xlink.ledger.inquiry import Inquiry
from xlink.ledger.judgements import Log
from xlink.ledger.stored_groups import stored_jobs
from xlink.model.results import Method
from xlink.scoring import Evaluation, evaluate, read_truth

_SWEEPS: dict[Method, list[float]] = {
    "auto": [step / 10 for step in range(1, 10)],
    "paper": [step / 1000 for step in [50, 70, *range(90, 171, 5), 180, 200, 250, 300, 400, 500]],
}


class Evaluating(Resolving):
    def evaluate(
        self,
        name: str,
        truth: str | os.PathLike[str],
        *,
        method: Method = "auto",
        threshold: float | None = None,
    ) -> Evaluation:
        """`truth` is a file with lines of document, tab, entity."""
        key = read_truth(Path(truth))
        found: dict[str, set[str]] = {}
        for entity in self.resolve(name, method=method, threshold=threshold).entities:
            for document in entity.documents:
                found.setdefault(document.id, set()).add(entity.id)
        return evaluate(key, found)

    def sweep(
        self, name: str, truth: str | os.PathLike[str], *, method: Method = "auto"
    ) -> dict[float, Evaluation]:
        """The scores at a range of thresholds. Only the default one's entities are stored."""
        from xlink.ledger.unit import Unit
        from xlink.ledger.vector_cache import VectorCache
        from xlink.linking.paper import PaperLinker

        key = read_truth(Path(truth))
        name = self.resolve(name, method=method).name
        store = self._store
        stored = Inquiry(store, name, None, self._reporter).stored()
        found: dict[float, dict[str, set[str]]] = {level: {} for level in _SWEEPS[method]}
        with store.lock():
            log = Log.read(store)
            cache = VectorCache(store, self._offline, self._reporter)
            for job in stored_jobs(store, log, stored.groups):
                unit = Unit(job.summaries, job.settings, log)
                linker = None
                for level in self._reporter.track(
                    list(found) if unit.summaries else [], "Sweeping"
                ):
                    if not isinstance(linker, PaperLinker):  # whose cosines serve every threshold
                        linker = unit.linker(store, cache, self._reporter)
                    for members in linker.link(level).entities:
                        chains = [unit.summaries[member].chain for member in members]
                        if any(stored.wanted.matches(c.person or c.name) for c in chains):
                            entity = str(unit.summaries[members[0]].key)
                            for member in members:
                                document = unit.summaries[member].document.id
                                found[level].setdefault(document, set()).add(entity)
            cache.save()
        return {level: evaluate(key, entities) for level, entities in found.items()}
