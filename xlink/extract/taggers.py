"""What a tagger is, and which ones read a document."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

from xlink.extract import spacy_models
from xlink.extract.chains import ORG, PERSON, PLACE
from xlink.model.records import Document

OTHER = "OTHER"  # a name, but of a law, a work, a product, an event or a people
_TYPES = {
    **dict.fromkeys(("PERSON", "PER"), PERSON),
    "ORG": ORG,
    **dict.fromkeys(("GPE", "LOC", "PLACE"), PLACE),
    "FAC": "BUILDING",
    "NORP": "PEOPLE",
    **dict.fromkeys(("MISC", "LAW", "WORK_OF_ART", "PRODUCT", "EVENT", "LANGUAGE"), OTHER),
    **dict.fromkeys(("DATE", "TIME"), "TIME"),
}


class Tag(NamedTuple):
    start: int
    end: int
    type: str


class Tagger(Protocol):
    def tag(self, texts: Sequence[str]) -> list[list[Tag]]:
        """Each text's names, in order and without overlap."""
        ...


class SpacyTagger:
    def __init__(self, model: str) -> None:
        self._nlp = spacy_models.load(model, "entities")
        self._lock = threading.Lock()  # threads must not share a memory zone

    def tag(self, texts: Sequence[str]) -> list[list[Tag]]:
        found: list[list[Tag]] = [[] for _ in texts]
        pieces = (
            (piece, (tags, offset))
            for text, tags in zip(texts, found, strict=True)
            for offset, piece in spacy_models.pieces(text)
        )
        with self._lock, self._nlp.memory_zone():  # the zone forgets the texts' words afterwards
            for doc, (tags, offset) in self._nlp.pipe(pieces, as_tuples=True, batch_size=8):
                tags += (
                    Tag(offset + name.start_char, offset + name.end_char, _TYPES[name.label_])
                    for name in doc.ents
                    if name.label_ in _TYPES
                )
        return found


@dataclass(frozen=True)
class Team:
    """The taggers that read a document, the best first."""

    models: tuple[str, ...]
    judge: str = ""  # its weights in judge.json; without any, the first tagger is believed


PAIR = Team(("en_core_web_lg", "xx_ent_wiki_sm"), "pair")  # their mistakes differ
SMALL = Team(("en_core_web_sm",), "small")
# For each language, the teams in order of merit.
TEAMS = {"en": (PAIR, SMALL)}


@dataclass(frozen=True)
class Choice:
    """What the user asked for: a model by name or folder, speed, or else the best installed."""

    model: str | None = None
    quick: bool = False

    def team_for(self, document: Document) -> Team:
        return self._teams["en"]

    @cached_property
    def _teams(self) -> dict[str, Team]:
        return {language: self._team(language) for language in TEAMS}

    def _team(self, language: str) -> Team:
        teams = TEAMS[language]
        if self.model:
            named = Team((self.model,))
            return next((team for team in teams if team.models == named.models), named)
        installed = [team for team in teams if all(map(spacy_models.is_installed, team.models))]
        return (installed or teams[-1:])[-1 if self.quick else 0]

    def identity(self) -> str:
        """What tells these taggers' results from others', found without loading them."""
        models = (model for team in self._teams.values() for model in team.models)
        return "+".join(map(spacy_models.identity, dict.fromkeys(models)))

    def advice(self) -> str | None:
        """What the user would gain by installing more."""
        missing = [model for model in PAIR.models if not spacy_models.is_installed(model)]
        if self.model or self.quick or not missing:
            return None
        return (
            "Only the small tagger is in use. With the default pair, about a fifth fewer names are "
            f"missed or wrong. To install it (440 MB):\n{spacy_models.installing(*missing)}"
        )


def load(model: str) -> Tagger:
    return _loaded(model, spacy_models.identity(model))


@lru_cache(maxsize=4)
def _loaded(model: str, identity: str) -> Tagger:
    """`identity` makes a changed folder load afresh."""
    return SpacyTagger(model)
