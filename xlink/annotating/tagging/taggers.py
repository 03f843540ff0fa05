"""What a tagger is, and which ones read a document."""

import re
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from typing import NamedTuple

from xlink.annotating.chaining.chains import ORG, PERSON, PLACE
from xlink.annotating.models import spacy_models
from xlink.annotating.models.model_cache import ENCODER
from xlink.languages import ENGLISH, language, language_of, packs
from xlink.model.records import Document, Span

TYPES = PERSON, ORG, PLACE
OTHER = "OTHER"  # a name, but of a law, a work, a product, an event or a people
FAINT = "FAINT"  # the reader thinks it possible, but not likely
_TYPES = {
    **dict.fromkeys(("PERSON", "PER"), PERSON),
    "ORG": ORG,
    **dict.fromkeys(("GPE", "LOC", "PLACE"), PLACE),
    "FAC": "BUILDING",
    "NORP": "PEOPLE",
    **dict.fromkeys(("MISC", "LAW", "WORK_OF_ART", "PRODUCT", "EVENT", "LANGUAGE"), OTHER),
}


class Tag(NamedTuple):
    start: int
    end: int
    type: str
    chances: tuple[float, ...] = ()  # of a person, a body and a place; the reader gives them


class SpacyTagger:
    def __init__(self, model: str) -> None:
        self._nlp = spacy_models.load(model, "entities")
        self._lock = threading.Lock()  # threads must not share a memory zone

    def tag(self, texts: Iterable[tuple[str, Sequence[Span]]]) -> list[list[Tag]]:
        """The names in the given stretches of each text, in order and without overlap."""
        found: list[list[Tag]] = []
        pieces = []
        for text, stretches in texts:
            found.append([])
            for start, end in stretches:
                own = spacy_models.pieces(text[start:end])
                pieces += [(piece, (found[-1], start + offset)) for offset, piece in own]
        with self._lock, self._nlp.memory_zone():  # the zone forgets these words afterwards
            for doc, (tags, offset) in self._nlp.pipe(pieces, as_tuples=True, batch_size=64):
                tags += (
                    Tag(offset + name.start_char, offset + name.end_char, _TYPES[name.label_])
                    for name in doc.ents
                    if name.label_ in _TYPES
                )
        return found


@dataclass(frozen=True)
class Team:
    """The models that read a document, the best first."""

    models: tuple[str, ...]
    judge: str = ""  # its weights in judge.json; without any, the first tagger is believed
    wariness: float = 1  # of a name that a document has only once


SMALL = Team(("en_core_web_sm",), "English, quick")
MULTILINGUAL = "xx_ent_wiki_sm"
# The reader has a cheap tagger beside it, whose mistakes differ.
PAIR = Team((ENCODER, *SMALL.models), "English", 2)
_READER = Team((ENCODER,))
_ANY_OTHER = "*"
_FOR_A_LANGUAGE = re.compile(r"([a-z]{2})=(.+)")


@dataclass(frozen=True)
class Choice:
    """What the user asked for: models by name or folder, speed, or else xlink's own."""

    model: str | None = None  # MODEL for every language, or a list such as "de=MODEL,fr=MODEL"
    quick: bool = False
    lacking: frozenset[str] = frozenset()  # these cannot be had, and the user has been told

    def team_for(self, document: Document) -> Team:
        return self._teams.get(language_of(document).code, self._teams[_ANY_OTHER])

    def models_for(self, documents: Iterable[Document]) -> list[str]:
        teams = set(map(self.team_for, documents))
        needed = (model for team in self._teams.values() if team in teams for model in team.models)
        return list(dict.fromkeys(needed))

    def without(self, model: str) -> "Choice | None":
        """With a model that is here standing in for one that cannot be had, if any can."""
        other = replace(self, lacking=self.lacking | {model})
        return None if any(model in team.models for team in other._teams.values()) else other

    def stand_ins(self, other: "Choice") -> list[str]:
        """The models that read here where `other` would use different ones."""
        changed = (team for code, team in self._teams.items() if team != other._teams[code])
        return sorted({model for team in changed for model in team.models})

    @cached_property
    def _teams(self) -> dict[str, Team]:
        named = named_models(self.model)
        english = self._english(english_model(self.model))
        teams = {ENGLISH: english}
        for code in sorted({_ANY_OTHER, *packs(), *named} - {ENGLISH}):
            if model := named.get(code) or named.get(_ANY_OTHER):
                teams[code] = Team((model,))
            else:
                own = language(code).tagger or MULTILINGUAL
                best = () if self.quick else (Team((ENCODER, own), "other", 1.5), _READER)
                quick = (Team((tagger,), "other, quick") for tagger in (own, MULTILINGUAL))
                teams[code] = self._first(*best, *quick, english, SMALL)
        return teams

    def _english(self, model: str | None) -> Team:
        if model:
            return SMALL if SMALL.models == (model,) else Team((model,))
        return self._first(SMALL, _READER) if self.quick else self._first(PAIR, _READER, SMALL)

    def _first(self, wanted: Team, *others: Team) -> Team:
        """What is installed counts only once the wanted team is known to be out of reach."""
        if self.lacking.isdisjoint(wanted.models):
            return wanted
        usable = (team for team in others if self.lacking.isdisjoint(team.models))
        return next((t for t in usable if all(map(spacy_models.is_installed, t.models))), wanted)

    def identity(self) -> str:
        """What tells these taggers' results from others', found without loading them."""
        identity = cache(spacy_models.identity)
        said = [(code, *map(identity, team.models)) for code, team in self._teams.items()]
        return "+".join([*said[0][1:], sha256(repr(said).encode()).hexdigest()[:8]])


def named_models(setting: str | None) -> dict[str, str]:
    """The user's model for each language, and under "*" the one for all others."""
    parts = (setting or "").split(",")
    own = {match[1]: match[2] for part in parts if (match := _FOR_A_LANGUAGE.fullmatch(part))}
    rest = ",".join(part for part in parts if not _FOR_A_LANGUAGE.fullmatch(part))
    return own | ({_ANY_OTHER: rest} if rest else {})


def english_model(setting: str | None) -> str | None:
    named = named_models(setting)
    return named.get(ENGLISH) or named.get(_ANY_OTHER)


def load(model: str) -> SpacyTagger:
    return _loaded(model, spacy_models.identity(model))


@lru_cache(maxsize=4)
def _loaded(model: str, identity: str) -> SpacyTagger:
    """`identity` makes a changed folder load afresh."""
    return SpacyTagger(model)
