"""The public API. Each module here wires one area of the work to the store."""

import os
from collections.abc import Iterable, Iterator
from os import PathLike

from xlink.corpus.evaluating import Evaluating
from xlink.corpus.exchanging import Exchanging
from xlink.corpus.kibana import Kibana
from xlink.corpus.linking import Linking
from xlink.corpus.matching import Matching
from xlink.corpus.presenting import Presenting
from xlink.corpus.reviewing import Reviewing
from xlink.model.records import Document, Mention
from xlink.model.results import Method, Page
from xlink.pipeline.concepts import Concepts
from xlink.pipeline.indexing import Indexer, IndexReport
from xlink.pipeline.unread import unread
from xlink.reading.source import DateOrder, Skipped
from xlink.spotting.results import Check, Combiner, Concept, Phrase, Verdict, Weight


class Corpus(Presenting, Evaluating, Reviewing, Linking, Matching, Exchanging, Kibana):
    """A project's documents, and who is who in them."""

    def index(
        self,
        *paths: str | os.PathLike[str],
        prune: bool = False,
        prefix_ids: bool = False,
        id_column: str | None = None,
        text_column: str | None = None,
        date_column: str | None = None,
        date_order: DateOrder | None = None,
        part: tuple[int, int] | None = None,
        ocr: bool = True,
        ocr_language: str | None = None,
    ) -> IndexReport:
        """Add or update the documents in files and folders; "-" is standard input.

        `prune` drops the documents that are gone from `paths`. With `part=(1, 2)` this process
        takes the first of two shares of the documents. `ocr_language` is in Tesseract's codes.
        """
        return Indexer(self._project).index(
            *paths,
            prune=prune,
            prefix_ids=prefix_ids,
            id_column=id_column,
            text_column=text_column,
            date_column=date_column,
            date_order=date_order,
            part=part,
            ocr=ocr,
            ocr_language=ocr_language,
        )

    def unread(self) -> list[Skipped]:
        """What `index` had to leave out, file by file. A name that is not found may be there."""
        return unread(self._project.store)

    def add(self, documents: Iterable[Document]) -> IndexReport:
        """Add or update documents that were made in Python."""
        return Indexer(self._project).add(documents)

    def spot(
        self,
        concept: str,
        seeds: Iterable[str] | PathLike[str] = (),
        *,
        method: Method = "auto",
        cycles: int | None = None,
        lexicon: Iterable[str] | PathLike[str] = (),
        weight: Weight | None = None,
        combiner: Combiner | None = None,
    ) -> Concept:
        """Learn a concept from seeds (lines, or a file's `Path`) and the answers given so far."""
        return Concepts(self._project).spot(
            concept,
            seeds,
            method=method,
            cycles=cycles,
            lexicon=lexicon,
            weight=weight,
            combiner=combiner,
        )

    def relearn(self, concept: str) -> Concept:
        """Learn a concept again, with its own seeds and settings and the latest answers."""
        return Concepts(self._project).relearn(concept)

    def concepts(self) -> list[Concept]:
        return Concepts(self._project).concepts()

    def concept(self, concept: str) -> Concept:
        return Concepts(self._project).concept(concept)

    def phrases(
        self, concept: str, query: str = "", *, limit: int = 50, offset: int = 0
    ) -> Page[Phrase]:
        """The accepted phrases whose words begin like the query's, the most frequent first."""
        return Concepts(self._project).phrases(concept, query, limit=limit, offset=offset)

    def why(self, concept: str, phrase: str) -> Verdict:
        return Concepts(self._project).why(concept, phrase)

    def doubts(self, concept: str, *, limit: int = 10) -> list[Phrase]:
        """The unanswered phrases whose answers would change the most mentions."""
        return Concepts(self._project).doubts(concept, limit=limit)

    def check(self, concept: str, *, size: int = 30) -> Check:
        """The phrases of random mentions. `answer` them and call again for the precision."""
        return Concepts(self._project).check(concept, size=size)

    def answer(self, concept: str, phrase: str, accept: bool | None) -> Concept:
        """Keep a phrase as an example or counter-example for `relearn`; None takes that back."""
        return Concepts(self._project).answer(concept, phrase, accept)

    def spots(self, concept: str) -> Iterator[Mention]:
        """The concept's mentions. New and changed documents are tagged, without retraining."""
        return Concepts(self._project).spots(concept)

    def save_concept(self, concept: str, path: str | PathLike[str]) -> None:
        Concepts(self._project).save_concept(concept, path)

    def load_concept(self, concept: str, path: str | PathLike[str]) -> Concept:
        """Store a saved concept under this name, and tag the documents with it."""
        return Concepts(self._project).load_concept(concept, path)

    def forget_concept(self, concept: str) -> None:
        Concepts(self._project).forget_concept(concept)
