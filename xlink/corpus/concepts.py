"""Learning concepts from seeds, and finding them in the documents."""

from collections.abc import Iterable, Iterator
from os import PathLike

from xlink.corpus.project import Project
from xlink.records import Mention
from xlink.results import Method, Page
from xlink.spotting.results import Combiner, Concept, Phrase, Verdict, Weight


class Concepts(Project):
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
        raise NotImplementedError

    def relearn(self, concept: str) -> Concept:
        """Learn a concept again, with its own seeds and settings and the latest answers."""
        raise NotImplementedError

    def concepts(self) -> list[Concept]:
        raise NotImplementedError

    def concept(self, concept: str) -> Concept:
        raise NotImplementedError

    def phrases(
        self, concept: str, query: str = "", *, limit: int = 50, offset: int = 0
    ) -> Page[Phrase]:
        """The accepted phrases whose words begin like the query's, the most frequent first."""
        raise NotImplementedError

    def why(self, concept: str, phrase: str) -> Verdict:
        raise NotImplementedError

    def doubts(self, concept: str, *, limit: int = 10) -> list[Phrase]:
        """The unanswered phrases about which an answer would teach most."""
        raise NotImplementedError

    def answer(self, concept: str, phrase: str, accept: bool | None) -> Concept:
        """Keep a phrase as an example or counter-example for `relearn`; None takes that back."""
        raise NotImplementedError

    def spots(self, concept: str) -> Iterator[Mention]:
        """The concept's mentions. New and changed documents are tagged, without retraining."""
        raise NotImplementedError

    def save_concept(self, concept: str, path: str | PathLike[str]) -> None:
        raise NotImplementedError

    def load_concept(self, concept: str, path: str | PathLike[str]) -> Concept:
        """Store a saved concept under this name, and tag the documents with it."""
        raise NotImplementedError

    def forget_concept(self, concept: str) -> None:
        raise NotImplementedError

    def _concept_mentions(self) -> Iterator[Mention]:
        for name in sorted(row["key"] for row in self._store.scan("concepts", fields=[])):
            yield from self.spots(name)
