"""Learning concepts from seeds, and finding them in the documents."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from functools import partial
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from xlink.annotating.taught import Spotted
from xlink.errors import InputError, ModelError, NotFoundError
from xlink.folding import words
from xlink.model.records import Mention
from xlink.model.results import Method, Page
from xlink.pipeline.project import Project
from xlink.spotting import checking, shelf
from xlink.spotting.results import Check, Clue, Combiner, Concept, Phrase, Sample, Verdict, Weight
from xlink.spotting.shelf import Shelf
from xlink.stores.schema import to_json

if TYPE_CHECKING:
    from xlink.spotting.bootstrap import Learned
    from xlink.spotting.findings import Spot
    from xlink.spotting.meaning import Embed
    from xlink.spotting.spotter import Spotter
    from xlink.spotting.text import Text

_LARGEST_SAMPLE = 500


class Concepts:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._store, self._reporter = project.store, project.reporter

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
        from xlink.spotting.seeds import read_lexicon, read_seeds
        from xlink.spotting.spotter import Spotter

        for value, choices in ((method, Method), (weight, Weight), (combiner, Combiner)):
            if value not in (None, *get_args(choices)):
                raise InputError(f"`{value}` is not one of {', '.join(get_args(choices))}.")
        if method != "paper" and (weight or combiner):
            raise InputError("A weight and a combiner are settings of --method paper. Add that.")
        if cycles is not None and cycles < 0:
            raise InputError("The number of cycles is 0 or more.")
        lines, entries = read_seeds(seeds), read_lexicon(lexicon)
        return self._learn(concept, Spotter(method, lines, {}, cycles, weight, combiner, entries))

    def relearn(self, concept: str, seeds: Iterable[str] | None = None) -> Concept:
        from xlink.spotting.seeds import read_seeds

        spotter = self._spotter(concept)
        if seeds is not None:
            spotter = replace(spotter, seeds=read_seeds(seeds))
        return self._learn(concept, spotter, is_known=True)

    def concepts(self) -> list[Concept]:
        rows = self._store.scan("concepts", fields=shelf.SUMMARY)
        return sorted(map(shelf.concept, rows), key=lambda concept: concept.name)

    def concept(self, concept: str) -> Concept:
        return shelf.concept(self._current(concept).row(shelf.SUMMARY))

    def phrases(
        self, concept: str, query: str = "", *, limit: int = 50, offset: int = 0
    ) -> Page[Phrase]:
        row = self._current(concept).row(["phrases", "answers"])
        entries, answers = json.loads(row["phrases"]), shelf.answers(row["answers"])
        for start in words(query):
            entries = [e for e in entries if any(word.startswith(start) for word in words(e[0]))]
        shown = entries[offset : offset + limit]
        return Page(len(entries), tuple(shelf.phrase(entry, answers) for entry in shown))

    def why(self, concept: str, phrase: str) -> Verdict:
        from xlink.pipeline.portions import whole
        from xlink.spotting import bootstrap, findings
        from xlink.spotting.seeds import form_of

        place, spotter = Shelf(self._store, concept), self._spotter(concept)
        holders = self._store.find([phrase])
        text = whole(self._project, spotter.reader, holders) if holders else None
        judged = text and bootstrap.apply(spotter, text)
        if not (explained := judged and findings.explain(judged, form_of(phrase))):
            cause = "is only part of other phrases" if holders else "is in no document"
            hint = "Give it as a seed to make it a candidate" if holders else "Check its spelling"
            raise NotFoundError(f"`{phrase}` {cause}, so it was never judged. {hint}.")
        tally, reason, clues = explained
        answers = shelf.answers(place.row(["answers"])["answers"])
        return Verdict(shelf.phrase(place.listed([tally])[0], answers), reason, tuple(clues))

    def sentences(self, concept: str, phrase: str, limit: int, offset: int) -> Page[Sample]:
        from xlink.spotting.seeds import form_of

        place = self._current(concept)
        return place.sentences(form_of(phrase), self._store.find([phrase]), limit, offset)

    def doubts(self, concept: str, *, limit: int = 10) -> list[Phrase]:
        row = self._current(concept).row(["doubts", "answers"])
        answers = shelf.answers(row["answers"])
        found = (shelf.phrase(entry, answers) for entry in json.loads(row["doubts"]))
        return [phrase for phrase in found if phrase.answer is None][:limit]

    def check(self, concept: str, *, size: int = 30) -> Check:
        if not 1 <= size <= _LARGEST_SAMPLE:
            raise InputError(f"A sample has from 1 to {_LARGEST_SAMPLE} mentions, not {size}.")
        row = self._current(concept).row(["phrases", "answers", "learned_answers"])
        entries, answers = json.loads(row["phrases"]), shelf.answers(row["answers"])
        # Learning takes the old sample's errors out, so after it a new one must be drawn.
        seed = to_json([row["learned_answers"], row["phrases"]])
        drawn = checking.draw([entry[shelf.COUNT] for entry in entries], size, seed)
        return checking.estimate([shelf.phrase(entries[number], answers) for number in drawn])

    def answer(self, concept: str, phrase: str, accept: bool | None) -> Concept:
        from xlink.spotting.seeds import checked_phrase, form_of

        phrase = checked_phrase(phrase)
        with self._store.transaction():
            row = Shelf(self._store, concept).row()
            others = [pair for pair in row["answers"] if form_of(pair[0]) != form_of(phrase)]
            row["answers"] = others if accept is None else [*others, [phrase, bool(accept)]]
            self._store.put("concepts", [row])
        return shelf.concept(row)

    def spots(self, concept: str) -> Iterator[Mention]:
        place = Shelf(self._store, concept)
        if json.loads(place.row(["tagged"])["tagged"]) != self._digests():
            self._catch_up(place)
        return place.mentions()

    def save_concept(self, concept: str, path: str | PathLike[str]) -> None:
        answers = dict(Shelf(self._store, concept).row(["answers"])["answers"])
        spotter = replace(self._spotter(concept), answers=answers)
        Path(path).write_text(spotter.to_json(indent=1) + "\n", encoding="utf-8")

    def load_concept(self, concept: str, path: str | PathLike[str]) -> Concept:
        from xlink.spotting import bootstrap
        from xlink.spotting.spotter import Spotter

        place, spotter = Shelf(self._store, concept), Spotter.read(path)
        own = dict((place.find(["answers"]) or {}).get("answers", ()))
        spotter = replace(spotter, answers=spotter.answers | own)
        text, rest, digests = self._sampled(spotter)
        clues = [Clue(*pair) for pair in list(spotter.weights.items())[:20] if pair[1] > 0]
        learned = bootstrap.Learned(spotter, bootstrap.apply(spotter, text), [], clues)
        return self._keep(place, learned, rest, digests, loaded=True)

    def forget_concept(self, concept: str) -> None:
        Shelf(self._store, concept).remove()

    def spotted(self) -> Iterator[Spotted]:
        """Every concept's mentions, for `link`. An answer counts at once, without learning."""
        for name in sorted(row["key"] for row in self._store.scan("concepts", fields=[])):
            from xlink.spotting.seeds import form_of

            place, mentions = Shelf(self._store, name), list(self.spots(name))
            verdicts = dict.fromkeys(place.seeded(), True)
            verdicts |= shelf.answers(place.row(["answers"])["answers"])
            forms = {text: form_of(text) for text in {mention.text for mention in mentions}}
            lower = Counter(forms[m.text] for m in mentions if m.text.islower())
            counts = Counter(forms[m.text] for m in mentions)
            for mention in mentions:
                if (verdict := verdicts.get(form := forms[mention.text])) is not False:
                    yield Spotted(mention, bool(verdict), 4 * lower[form] >= counts[form])

    def _spotter(self, concept: str) -> Spotter:
        from xlink.spotting.spotter import Spotter

        row = Shelf(self._store, concept).row(["spotter"])
        return Spotter.from_json(row["spotter"], f"The concept {concept}")

    def _digests(self) -> dict[str, str]:
        return {
            row["key"]: row["digest"] for row in self._store.scan("documents", None, ["digest"])
        }

    def _sampled(self, spotter: Spotter) -> tuple[Text, Iterator[Text], dict[str, str]]:
        """A sample of the documents' words, the rest, and the version of each document."""
        from xlink.pipeline.portions import sample_and_rest

        digests = self._digests()  # first, so that a document that changes meanwhile is redone
        seeds = spotter.parsed_seeds() + spotter.parsed_answers()
        return *sample_and_rest(self._project, spotter.reader, digests, seeds), digests

    def _spotted(self, spotter: Spotter, texts: Iterable[Text]) -> Iterator[Spot]:
        from xlink.spotting import bootstrap, findings

        for text in texts:
            judged = bootstrap.apply(spotter, text)
            yield from findings.spots(judged, judged.verdicts.accepted)

    def _embed(self, settings: Spotter) -> Embed | None:
        from xlink.linking.embedding import embed_phrases

        model, offline = self._project.embedding, self._project.offline
        if model.lower() == "none" or settings.method == "paper" or settings.cycles == 0:
            return None
        embed = partial(embed_phrases, model=model, offline=offline)
        try:
            embed(["ship"])
        except ModelError as error:
            self._reporter.warn(f"Learning without the embedding. {error}")
            return None
        return embed

    def _reader_helps(self, settings: Spotter, text: Text) -> bool:
        from xlink.annotating.models.model_cache import ENCODER
        from xlink.annotating.models.spacy_models import obtain
        from xlink.spotting.candidates import kinds_sought
        from xlink.spotting.reading import reader_knows

        seeds = settings.parsed_seeds()
        if self._project.named_model or kinds_sought(text, seeds) != (True, False):
            return False
        try:
            obtain(ENCODER, self._project.offline, self._reporter)
        except ModelError as error:
            self._reporter.warn(f"Learning without the reader of names. {error}")
            return False
        return reader_knows(seeds, text)

    def _learn(self, concept: str, settings: Spotter, is_known: bool = False) -> Concept:
        from xlink.spotting import bootstrap

        place = Shelf(self._store, concept)
        stored = place.row(["answers"]) if is_known else place.find(["answers"])
        settings = replace(settings, reader=False, answers=dict((stored or {}).get("answers", ())))
        if not any(seed.positive for seed in settings.parsed_seeds() + settings.parsed_answers()):
            raise InputError(
                f"The seeds give no example of {place.name}. Add a line without `!`, such as a "
                "phrase from the documents."
            )
        if not self._store.count("documents"):
            raise InputError("There are no documents to learn from. Add some with `xlink index`.")
        text, rest, digests = self._sampled(settings)
        if (embed := self._embed(settings)) and self._reader_helps(settings, text):
            text, rest, digests = self._sampled(settings := replace(settings, reader=True))
        learned = bootstrap.learn(settings, text, self._store, embed, self._reporter)
        for line in learned.judged.learner.unmatched:
            self._reporter.warn(f"The seed `{line}` matches nothing.")
        for warning in learned.warnings:
            self._reporter.warn(f"{place.name}: {warning}")
        return self._keep(place, learned, rest, digests, was_there=bool(stored))

    def _keep(
        self,
        place: Shelf,
        learned: Learned,
        rest: Iterator[Text],
        digests: dict[str, str],
        loaded: bool = False,
        was_there: bool = False,
    ) -> Concept:
        from xlink.spotting import findings

        spotter, judged, cycles, clues, warnings = learned
        answers = [list(pair) for pair in spotter.answers.items()]
        row = {
            "key": place.name,
            "summary": {
                "method": spotter.method,
                "seeds": spotter.seeds,
                "unmatched_seeds": judged.learner.unmatched,
                "cycles": list(map(asdict, cycles)),
                "clues": list(map(asdict, clues)),
                "warnings": list(warnings),
            },
            "answers": answers,
            "learned_answers": answers,
            "spotter": spotter.to_json(),
            "tagged": to_json(digests),
            "doubts": to_json(place.listed(findings.doubts(judged))),
        }
        others = self._spotted(spotter, rest)
        with self._store.transaction():
            if not (now := place.find(["answers"])) and was_there:
                raise NotFoundError(f"The concept {place.name} was deleted while it was learning.")
            if now and not loaded:  # answers may have been given while it was learning
                row |= now
            place.write(row, chain(findings.spots(judged, judged.verdicts.accepted), others))
        return self.concept(place.name)

    def _current(self, concept: str) -> Shelf:
        """The concept, with nothing quoted from a document that has since changed or gone."""
        place = Shelf(self._store, concept)
        if json.loads(place.row(["tagged"])["tagged"]).items() - self._digests().items():
            self._catch_up(place, with_new=False)
        return place

    def _catch_up(self, place: Shelf, with_new: bool = True) -> None:
        from xlink.pipeline.portions import portions

        with self._store.transaction():
            row, current = place.row(), self._digests()
            tagged = json.loads(row["tagged"])
            current = {key: digest for key, digest in current.items() if with_new or key in tagged}
            redone = {key for key, _ in tagged.items() ^ current.items()}
            spotter = self._spotter(place.name)
            texts = portions(self._project, spotter.reader, redone)
            row["tagged"] = to_json(current)
            doubts = [e for e in json.loads(row["doubts"]) if e[shelf.DOCUMENT] not in redone]
            row["doubts"] = to_json(doubts)
            place.write(row, self._spotted(spotter, texts), redone)
