"""The names in a document: the reader and a small tagger propose them, and a judge decides."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from xlink.annotating.models.model_cache import ENCODER
from xlink.annotating.models.spacy_models import readable, unwrap
from xlink.annotating.tagging.candidates import Opinion, candidates
from xlink.annotating.tagging.clues import Candidate, clues
from xlink.annotating.tagging.edges import Edges
from xlink.annotating.tagging.judge import Name, fitted, judged
from xlink.annotating.tagging.reader.sparing import in_doubt, worth_reading
from xlink.annotating.tagging.taggers import Choice, Tag, Team, load
from xlink.annotating.text.legible import prose, recased
from xlink.annotating.text.sentences import Sentences
from xlink.annotating.text.spans import Spans
from xlink.languages import language_of
from xlink.model.records import Document, Span


@dataclass(frozen=True, slots=True)
class Recognised:
    names: list[Name]  # in order, without overlap
    sentences: list[Span]

    def encode(self) -> str:
        edges = [edge for sentence in self.sentences for edge in sentence]
        return json.dumps([self.names, edges], separators=(",", ":"))

    @classmethod
    def decode(cls, payload: str) -> "Recognised":
        names, edges = json.loads(payload)
        sentences = list(zip(edges[::2], edges[1::2], strict=True))
        return cls([Name(*name) for name in names], sentences)


def recognise(documents: Sequence[Document], choice: Choice) -> list[Recognised]:
    """Each document is read by the team that is chosen for it."""
    places = defaultdict(list)
    for place, document in enumerate(documents):
        places[choice.team_for(document)].append(place)
    found = {}
    for team, some in places.items():
        weights = fitted(team.judge) if team.judge else None
        read = evidence([documents[place] for place in some], team)
        for place, (sentences, own) in zip(some, read, strict=True):
            names = judged(documents[place].text, own, weights, team.wariness)
            found[place] = Recognised(names, sentences)
    return [found[place] for place in sorted(found)]


def evidence(
    documents: Sequence[Document], team: Team
) -> Iterator[tuple[list[Span], list[Candidate]]]:
    """For each document, its sentences and its candidates."""
    readings = [_Reading(document) for document in documents]
    for model in team.models:
        if model == ENCODER:
            for reading in readings:
                reading.ask_the_reader()
        else:
            _ask_a_tagger(model, readings)
    for reading in readings:
        text, opinions = reading.text, reading.opinions
        spans = candidates(text, opinions) if team.judge else list(opinions[0].tags)
        yield reading.sentences, clues(text, spans, opinions, reading.language)


class _Reading:
    """One document, while the models read it in turn."""

    def __init__(self, document: Document) -> None:
        self.text, self.language = prose(document), language_of(document)
        self.legible = readable(recased(self.text))
        self.sentences = list(Sentences.of(document).onward())
        self.open = [(0, len(self.text))]  # what a tagger is still to be asked about
        self.opinions: list[Opinion] = []
        self._edges = Edges(document, self.text, self.language)

    def ask_the_reader(self) -> None:
        from xlink.annotating.tagging.reader.tagger import shipped_reader

        chosen = list(worth_reading(self.legible, self.sentences, self.language))
        self.note(chosen, tags := shipped_reader().tag(self.legible, chosen))
        self.open = in_doubt(chosen, tags)

    def note(self, read: list[Span], tags: list[Tag]) -> None:
        trimmed = {span: tag for tag in tags for span in self._edges.of_names(tag)}
        self.opinions.append(Opinion(Spans(read), trimmed))


def _ask_a_tagger(model: str, readings: list[_Reading]) -> None:
    texts = ((unwrap(reading.legible), reading.open) for reading in readings)
    for reading, tags in zip(readings, load(model).tag(texts), strict=True):
        reading.note(reading.open, tags)
