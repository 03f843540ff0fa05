"""Concepts in the store: a row of `concepts` for each, and of `spots` for each accepted use.

A concept's bulky fields are JSON text, so that they are read only when they are asked for.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

from xlink.batching import batched
from xlink.errors import InputError, NotFoundError
from xlink.model.records import Mention
from xlink.model.results import Page
from xlink.spotting.results import Clue, Concept, Cycle, Phrase, Sample
from xlink.stores.protocol import Row, Store
from xlink.stores.schema import fingerprint, to_json

if TYPE_CHECKING:
    from xlink.spotting.findings import Spot, Tally

SUMMARY = ["summary", "answers", "learned_answers"]
COUNT, DOCUMENT = 2, 5  # where an entry of `Shelf.listed` has these


def concept_name(given: str) -> str:
    if not re.fullmatch(r"\w[\w -]{0,63}", name := given.strip().lower()):
        raise InputError(
            f"`{given[:80]}` cannot name a concept. Use up to 64 letters, digits, spaces "
            "and hyphens, as in `ship`."
        )
    return name


class Shelf:
    def __init__(self, store: Store, concept: str) -> None:
        self._store = store
        self.name = concept_name(concept)

    def find(self, fields: list[str] | None = None) -> Row | None:
        return self._store.get("concepts", [self.name], fields).get(self.name)

    def row(self, fields: list[str] | None = None) -> Row:
        if row := self.find(fields):
            return row
        known = sorted(row["key"] for row in self._store.scan("concepts", fields=[]))
        others = f", or choose from {', '.join(known)}" if known else ""
        raise NotFoundError(
            f"There is no concept {self.name}. Learn it from seeds with "
            f"`xlink spot {self.name} --seeds FILE`{others}."
        )

    def write(self, row: Row, found: Iterable["Spot"], redone: set[str] | None = None) -> None:
        """In a transaction, put `found` in place of the spots of the `redone` documents, or all."""
        from xlink.spotting.findings import Spot, tally

        def standing() -> Iterator[Row]:
            old = {}
            for spot in self._store.scan("spots", {"concept": self.name}):
                if redone is None or spot["document"] in redone:
                    old[spot["key"]] = _content(spot)
                else:
                    yield spot
            for rows in batched(self._spot_rows(found), 10_000):
                new = [r for r in rows if r["key"] not in old or old.pop(r["key"]) != _content(r)]
                self._store.put("spots", new)
                yield from rows
            self._store.delete("spots", old)

        tallies = tally(
            Spot(accepted=True, **{f: spot[f] for f in Spot._fields if f != "accepted"})
            for spot in standing()
        )
        counts = {"mention_count": sum(t.mentions for t in tallies), "phrase_count": len(tallies)}
        row = {**row, "phrases": to_json(self.listed(tallies)), "summary": row["summary"] | counts}
        self._store.put("concepts", [row])

    def listed(self, tallies: list["Tally"]) -> list[list[Any]]:
        """Phrases with their sample sentences, as `phrase` reads them."""
        samples = {}
        for some in batched(sorted((one.best for one in tallies), key=lambda s: s.document), 1000):
            texts = self._store.get("documents", {spot.document for spot in some}, ["text"])
            for spot in some:
                (first, last), (start, end) = spot.sentence, spot.spans[0]
                text = texts.get(spot.document, {}).get("text", "")[first:last].rstrip()
                samples[spot.form] = [spot.document, text, start - first, end - first]
        return [
            [best.form, phrase, mentions, best.score, best.accepted, *samples[best.form]]
            for phrase, mentions, best in tallies
        ]

    def sentences(self, form: str, holders: Iterable[str], limit: int, offset: int) -> Page[Sample]:
        """A phrase's first accepted mention in each of these documents."""
        found = self._store.scan("spots", {"concept": self.name, "document": list(holders)})
        spots = sorted((s for s in found if s["form"] == form), key=lambda s: s["document"])
        shown = spots[offset : offset + limit]
        texts = self._store.get("documents", {spot["document"] for spot in shown}, ["text"])

        def sample(spot: Row) -> Sample:
            (first, last), (start, end) = spot["sentence"], spot["spans"][0]
            text = texts[spot["document"]]["text"][first:last].rstrip()
            return Sample(spot["document"], text, start - first, end - first, start)

        return Page(len(spots), tuple(map(sample, shown)))

    def mentions(self) -> Iterator[Mention]:
        spans: defaultdict[str, list[list[int]]] = defaultdict(list)
        for spot in self._store.scan("spots", {"concept": self.name}, ["document", "spans"]):
            spans[spot["document"]] += spot["spans"]
        for keys in batched(sorted(spans), 500):
            for key, row in sorted(self._store.get("documents", keys, ["text"]).items()):
                for start, end in sorted(spans[key]):
                    yield Mention(key, start, end, row["text"][start:end], self.name.upper())

    def seeded(self) -> list[str]:
        """The forms that a seed matches in at least half of the documents where they are found."""
        lead: Counter[str] = Counter()
        for spot in self._store.scan("spots", {"concept": self.name}, ["form", "score"]):
            lead[spot["form"]] += 1 if spot["score"] == 1 else -1
        return [form for form, votes in lead.items() if votes >= 0]

    def remove(self) -> None:
        with self._store.transaction():
            self.row([])
            spots = self._store.scan("spots", {"concept": self.name}, [])
            self._store.delete("spots", [spot["key"] for spot in spots])
            self._store.delete("concepts", [self.name])

    def _spot_rows(self, found: Iterable["Spot"]) -> Iterator[Row]:
        for some in batched(found, 2000):
            dates = self._store.get("documents", {spot.document for spot in some}, ["date"])
            for spot in some:
                key = blake2b(json.dumps([self.name, *spot[:2]]).encode(), digest_size=12)
                date = dates.get(spot.document, {}).get("date")
                yield {
                    "key": key.hexdigest(),
                    "concept": self.name,
                    "document": spot.document,
                    "form": spot.form,
                    "phrase": spot.phrase,
                    "score": spot.score,
                    "spans": [list(span) for span in spot.spans],
                    "sentence": list(spot.sentence),
                    **({"date": date} if date else {}),
                }


def states(store: Store) -> dict[str, str]:
    """By concept, a mark that changes with what it has learned and with the user's answers."""
    rows = store.scan("concepts", fields=["spotter", "answers"])
    return {row["key"]: fingerprint([row["spotter"], sorted(row["answers"])]) for row in rows}


def _content(spot: Row) -> int:
    return hash(to_json(sorted(spot.items())))


def answers(pairs: Iterable[list[Any]]) -> dict[str, bool]:
    """Stored answers, by the form of their phrases."""
    from xlink.spotting.seeds import form_of

    return {form_of(phrase): accept for phrase, accept in pairs}


def phrase(entry: list[Any], answered: dict[str, bool]) -> Phrase:
    form, text, count, score, accepted, *sample = entry
    return Phrase(text, count, score, accepted, answered.get(form), Sample(*sample))


def concept(row: Row) -> Concept:
    def clues(found: list[Row]) -> tuple[Clue, ...]:
        return tuple(Clue(**clue) for clue in found)

    summary = row["summary"]
    changed = answers(row["answers"]).items() ^ answers(row["learned_answers"]).items()
    return Concept(
        name=row["key"],
        method=summary["method"],
        seeds=tuple(summary["seeds"]),
        answers=tuple("!" * (not accept) + phrase for phrase, accept in row["answers"]),
        unmatched_seeds=tuple(summary["unmatched_seeds"]),
        cycles=tuple(Cycle(**one | {"clues": clues(one["clues"])}) for one in summary["cycles"]),
        clues=clues(summary["clues"]),
        mention_count=summary["mention_count"],
        phrase_count=summary["phrase_count"],
        pending_answers=len(dict(changed)),
        warnings=tuple(summary.get("warnings", ())),
    )
