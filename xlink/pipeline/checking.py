"""What each sentence claims. Parsing and checking are slow, so their results are kept."""

import json
from collections.abc import Collection, Sequence
from itertools import groupby

from xlink.annotating.models import spacy_models
from xlink.annotating.models.model_cache import ENTAILMENT
from xlink.annotating.ties.parsing import PARSER
from xlink.annotating.ties.prose import Prose
from xlink.annotating.ties.statement import Claim, Relation
from xlink.batching import batched
from xlink.errors import ModelError
from xlink.ledger.log import read_log
from xlink.pipeline.project import Project
from xlink.stores.protocol import Row, Store
from xlink.stores.schema import fingerprint
from xlink.versions import version_of

_BATCH = 500  # sentences that are read, and then stored, together


def relations(store: Store) -> list[Relation]:
    taught = read_log(store, {"stands": True, "kind": "relate"})
    return [Relation(*json.loads(entry.value)) for entry in taught]


def has_model(project: Project, model: str, loss: str) -> bool:
    """Fetch it, or warn of what is lost without it."""
    try:
        spacy_models.obtain(model, project.offline, project.reporter)
    except ModelError as error:
        project.reporter.warn(f"{loss} {error}")
        return False
    return True


class Claimer:
    def __init__(self, project: Project) -> None:
        self._project, self._relations = project, relations(project.store)
        self._lacking = ""

    @property
    def version(self) -> str:
        """It changes whenever the results would."""
        code = version_of("annotating.ties.claims", "annotating.ties.letters")
        return fingerprint([code, self._relations, self._lacking])[:12]

    def equip(self) -> None:
        losses = {
            PARSER: "Ties and dates are read only from the headers of mail.",
            ENTAILMENT: "Ties are not checked, and only those that a noun states are read.",
        }
        missing = (m for m, loss in losses.items() if not has_model(self._project, m, loss))
        self._lacking = next(missing, "")

    def read(
        self, wanted: Sequence[tuple[Prose, Collection[int]]], doing: str, *, keep: bool
    ) -> list[list[Claim]]:
        """For each document, all that is known once the sentences about these chains are read."""
        from xlink.annotating.ties.claims import claims  # it loads NumPy

        store = self._project.store
        rows = [self._blank(prose) for prose, _ in wanted]
        stored = store.get("analyses", [row["key"] for row in rows])
        known: list[Row] = [
            json.loads(old["payload"]) if old.get("digest") == row["digest"] else {}
            for row in rows
            for old in [stored.get(row["key"], {})]
        ]
        due = [
            (number, span)
            for number, (prose, chains) in enumerate(wanted)
            for span in prose.about(chains)
            if str(span[0]) not in known[number]
        ]
        batches = list(batched(due, _BATCH))
        for batch in self._project.reporter.track(batches, doing) if batches[1:] else batches:
            for number, own in groupby(batch, key=lambda item: item[0]):
                spans = [span for _, span in own]
                found = claims(wanted[number][0], spans, self._relations, self._lacking)
                known[number] |= {str(span[0]): some for span, some in found}
            if keep:
                changed = {number for number, _ in batch}
                store.put(
                    "analyses", [rows[n] | {"payload": json.dumps(known[n])} for n in changed]
                )
        return [[Claim.of(claim) for some in own.values() for claim in some] for own in known]

    def _blank(self, prose: Prose) -> Row:
        """A merge leaves a document's chains as they are, so nothing is parsed again after it."""
        document = prose.passages.document
        chains = [(c.type, c.name, c.mentions, c.judged, c.references) for c in prose.chains]
        digest = fingerprint([self.version, document.digest, chains])
        row = {"key": f"claims {document.id}", "document": document.id, "layer": "claims"}
        return row | {"digest": digest}
