"""A learned concept as a spaCy component: `nlp.add_pipe("xlink_concept", config={...})`."""

from pathlib import Path
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from xlink.errors import InputError, ModelError

# spaCy imports this module for every pipeline, so the spotter itself is imported on use.
if TYPE_CHECKING:
    from xlink.spotting.spotter import Spotter


class ConceptComponent:
    """Puts mentions in `doc.spans[label]` and, if asked, in `doc.ents` over any that they cross."""

    def __init__(self, path: str | None, label: str, ents: bool) -> None:
        self._path, self._label, self._ents = path, label, ents
        self._spotter: Spotter | None = None
        if path and Path(path).is_file():  # a saved pipeline brings its own copy, in `from_disk`
            self.from_disk(Path(path))

    @property
    def spotter(self) -> "Spotter":
        if self._spotter is None:
            raise InputError(
                f"There is no concept at {self._path}. Save one with `xlink spot NAME --save FILE` "
                'and give config={"path": FILE}.'
            )
        return self._spotter

    def __call__(self, doc: Doc) -> Doc:
        from xlink.spotting import bootstrap, findings, words
        from xlink.spotting.reading import names_in
        from xlink.spotting.text import Analysed, Text

        if len(doc) and not (doc.has_annotation("TAG") or doc.has_annotation("POS")):
            raise ModelError("xlink_concept needs parts of speech. Add it after the tagger.")
        names = names_in(doc.text) if self.spotter.reader else []
        text = Text([Analysed("", words.encode(doc.text, [(0, doc)]), names)])
        judged = bootstrap.apply(self.spotter, text)
        found: list[Span] = []
        for spot in findings.spots(judged, judged.verdicts.accepted):
            for start, end in spot.spans:
                if span := doc.char_span(start, end, self._label, alignment_mode="expand"):
                    found.append(span)
        doc.spans[self._label] = found = filter_spans(found)
        if self._ents:
            taken = {token.i for span in found for token in span}
            doc.set_ents(
                [*found, *(e for e in doc.ents if taken.isdisjoint(range(e.start, e.end)))]
            )
        return doc

    def to_disk(self, path: Path, exclude: object = ()) -> None:
        path.write_text(self.spotter.to_json(indent=1), encoding="utf-8")

    def from_disk(self, path: Path, exclude: object = ()) -> "ConceptComponent":
        from xlink.spotting.spotter import Spotter

        self._spotter = Spotter.read(path)
        return self


@Language.factory("xlink_concept", default_config={"path": None, "label": "CONCEPT", "ents": True})
def make_component(
    nlp: Language, name: str, path: str | None, label: str, ents: bool
) -> ConceptComponent:
    return ConceptComponent(path, label, ents)
