"""Verdicts in the user's terms: spots in documents, phrases with samples, and reasons."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from xlink.model.records import Span
from xlink.spotting.bootstrap import Judged
from xlink.spotting.results import Clue
from xlink.spotting.text import Mask

_MOST_DOUBTS = 300


class Spot(NamedTuple):
    """A phrase in a document."""

    document: str
    form: str  # in which phrases are compared
    phrase: str  # as first written there
    score: float  # 1 only by a seed or an answer
    accepted: bool
    spans: list[Span]
    sentence: Span  # around the first span


class Tally(NamedTuple):
    """A phrase in the corpus."""

    phrase: str
    mentions: int
    best: Spot


class _Spelling(NamedTuple):
    documents: int
    mentions: int
    best: Spot


def spots(judged: Judged, uses: Mask) -> Iterator[Spot]:
    found = judged.learner.candidates
    text, chosen = found.text, np.flatnonzero(uses[found.use])
    places: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    columns = (column[chosen].tolist() for column in (found.use, found.first, found.end))
    for use, first, end in zip(*columns, strict=True):
        places[use].append((first, end))
    for use, bounds in places.items():
        leading = found.leading[use]
        yield Spot(
            text.documents[found.document[leading]],
            found.phrases[found.phrase[leading]],
            text.quote(*bounds[0]),
            1.0
            if judged.learner.examples[use]
            else min(round(float(judged.verdicts.scores[use]), 4), 0.9999),
            bool(judged.verdicts.accepted[use]),
            [text.offsets(*pair) for pair in bounds],
            text.sentence(*bounds[0]),
        )


def tally(found: Iterable[Spot]) -> list[Tally]:
    """The most frequent first. Where a phrase is accepted at all, only those mentions count."""
    spellings: defaultdict[tuple[str, bool], dict[str, _Spelling]] = defaultdict(dict)
    for spot in found:
        known = spellings[spot.form, spot.accepted]
        documents, mentions, best = known.get(spot.phrase, (0, 0, spot))
        if (-spot.score, spot.document) < (-best.score, best.document):
            best = spot
        known[spot.phrase] = _Spelling(documents + 1, mentions + len(spot.spans), best)
    tallies = [
        _tallied(known)
        for (form, accepted), known in spellings.items()
        if accepted or (form, True) not in spellings
    ]
    return sorted(tallies, key=lambda one: (-one.mentions, -one.best.score, one.phrase))


def _tallied(spellings: dict[str, _Spelling]) -> Tally:
    phrase = min(spellings, key=lambda spelling: (-spellings[spelling].documents, spelling))
    bests = (spelling.best for spelling in spellings.values())
    best = min(bests, key=lambda spot: (-spot.score, spot.phrase != phrase, spot.document))
    return Tally(phrase, sum(spelling.mentions for spelling in spellings.values()), best)


def doubts(judged: Judged) -> list[Tally]:
    """The phrases whose answers are expected to change the most mentions."""
    learner, rules, (scores, _) = judged
    found = learner.candidates
    phrase = found.use_phrase
    at_stake = learner.doubt(rules, scores) * np.bincount(found.use) * (learner.deciding_seed < 0)
    worth = np.bincount(phrase, at_stake)
    best = np.argsort(-worth, kind="stable")[:_MOST_DOUBTS]
    best = best[worth[best] > 0]
    rank = {found.phrases[number]: place for place, number in enumerate(best)}
    return sorted(tally(spots(judged, np.isin(phrase, best))), key=lambda one: rank[one.best.form])


def explain(judged: Judged, form: str) -> tuple[Tally, str, list[Clue]] | None:
    learner, rules, _ = judged
    found = learner.candidates
    if form not in found.phrases:
        return None
    uses = found.use_phrase == found.phrases.index(form)
    (counted,) = tally(spots(judged, uses))
    there = found.document[found.leading] == found.text.documents.index(counted.best.document)
    use = int(np.flatnonzero(uses & there)[0])
    clues = learner.clues(use, rules) if rules else []
    verdict = "Accepted" if counted.best.accepted else "Rejected"
    if (number := learner.deciding_seed[use]) >= 0:
        seed = learner.seeds[number]
        reason = "by your answer" if learner.answered[use] else f"by the seed `{seed.line}`"
    elif rules is None:
        reason = "because no seed matches it, and no cycle was run"
    elif not learner.in_lexicon[use]:
        reason = "because neither it nor its ending is in the lexicon"
    else:
        score, border = counted.best.score, learner.border(rules)
        reason = f"by its evidence, which scores {score:.2f} against a threshold of {border:.2f}"
    return counted, f"{verdict} {reason}.", clues
