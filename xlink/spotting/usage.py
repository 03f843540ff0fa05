"""Learning the boundaries of phrases from how the corpus uses its words."""

import tomllib
from collections import Counter
from importlib.resources import files
from itertools import pairwise

import numpy as np

from xlink.spotting.boundaries import (
    CONNECTORS,
    PREPOSITIONS,
    Boundaries,
    after,
    before,
    capitalised_runs,
    links,
    noun_groups,
    roles,
    spans,
)
from xlink.spotting.text import Mask, Text

Run = tuple[str, ...]

_KNOWN: dict[str, list[str]] = {
    role: words.split()
    for role, words in tomllib.loads(
        files(__package__).joinpath("boundaries.toml").read_text("utf-8")
    ).items()
}


def learn_boundaries(text: Text, names: bool, nouns: bool) -> Boundaries:
    compounds = _compounds(text) if nouns else []
    if not names:
        return Boundaries(joints=compounds)
    usage = _Names(text)
    return Boundaries(
        ordinary=text.listed(usage.ordinary),
        titles=text.listed(usage.titles),
        openers=text.listed(usage.openers()),
        closers=sorted({*text.listed(usage.closers), *_KNOWN["closers"]}),
        loners=text.listed(usage.loners()),
        joints=sorted([*compounds, *usage.with_prepositions(), *usage.connected()]),
        offices=_KNOWN["offices"],
        honorifics=_KNOWN["honorifics"],
        heads=_KNOWN["heads"],
        syllables=text.listed(_syllables(text)),
    )


def _compounds(text: Text) -> list[str]:
    """Pairs in noun groups whose first word seldom goes without the second."""
    lefts = np.flatnonzero(noun_groups(text))
    size = len(text.vocabulary)
    pairs, counts = np.unique(
        text.words[lefts].astype(np.int64) * size + text.words[lefts + 1], return_counts=True
    )
    bound = (counts >= 3) & (counts >= 0.4 * text.count(text.lower)[pairs // size])
    return [" ".join(text.vocabulary[word] for word in divmod(pair, size)) for pair in pairs[bound]]


def _syllables(text: Text) -> Mask:
    """Short words that follow a name and a hyphen, as "jun" does, and never stand alone."""
    hyphened = text.lower & before(text.is_any("-") & before(text.has_class("N")))
    short = np.array([len(word) < 7 and not word.endswith("ed") for word in text.vocabulary])
    alone = text.count(text.lower & ~hyphened) > 0
    return np.asarray(short & (text.count(hyphened) > 0) & ~alone)


class _Names:
    """How each word behaves in runs of capitalised words. Masks are over the vocabulary."""

    def __init__(self, text: Text) -> None:
        self.text, self.glue = text, capitalised_runs(text)
        self.first, self.end = spans(text.has_class("NA"), self.glue)
        bounds = zip(self.first.tolist(), self.end.tolist(), strict=True)
        self.runs = [tuple(text.plain[first:end]) for first, end in bounds]
        self.counts = Counter(self.runs)
        self.capitalised = text.count(text.has_class("NA"))
        self.alone = text.count(self.first[self.end - self.first == 1])
        self.ordinary = (self.capitalised > 0) & (text.count(text.lower) > self.capitalised / 25)
        self.closers = self._closers() | text.marked(_KNOWN["closers"])
        self.titles = self._titles()

    def _closers(self) -> Mask:
        """Words that end many different names, and go on with nothing but another such word."""
        text, closers = self.text, set[str]()
        ends = Counter(run[-1] for run in self.counts if len(run) > 1)
        pairs = Counter(pair for run in self.counts for pair in pairwise(run))
        for _ in range(2):
            going_on: Counter[str] = Counter()
            for (word, following), n in pairs.items():
                going_on[word] += n * (following not in closers)
            closers = {word for word, n in ends.items() if n >= max(5, 6 * going_on[word])}
        opening = text.count(self.first[~text.is_any(CONNECTORS)[self.first - 1]])
        return text.marked(closers) & (opening < self.capitalised / 10) & ~self.ordinary

    def _titles(self) -> Mask:
        """Words that stand before many different names, which also do without them."""
        text = self.text
        stopped = text.marked(
            word[:-1].lower()
            for word in text.spellings
            if word.istitle() and word.count(".") == 1 and word[-1] == "." and len(word) > 2
        )
        fit = (self.ordinary | stopped)[text.words]
        places = roles(text, self.glue, fit, self.closers[text.words])
        # "Mrs. Lee" after "Ann Lee"
        keys = text.document_at(self.first) * len(text.vocabulary) + text.words[self.end - 1]
        _, earliest, same = np.unique(keys, return_index=True, return_inverse=True)
        origin = self.first[earliest[same]]
        again = (self.end - self.first == 2) & (text.words[origin] != text.words[self.first])
        again &= stopped[text.words[self.first]] & ~self.ordinary[text.words[self.end - 1]]
        places = np.concatenate([places, self.first[again]])
        runs = np.searchsorted(self.first, places, side="right") - 1
        cases = {
            (text.plain[place], self.runs[run]) for place, run in zip(places, runs, strict=True)
        }
        dropped = Counter(word for word, _ in cases)
        inside = Counter(word for run in self.counts for word in run[:-1])
        return (
            text.marked(word for word, n in dropped.items() if n >= max(2, inside[word] / 4))
            & ~self.closers
        )

    def openers(self) -> Mask:
        """Words that follow a title in several names, and seldom any other part of a name."""
        titles = set(self.text.listed(self.titles))
        triples = {run[i : i + 3] for run in self.counts for i in range(len(run) - 2)}
        titled = Counter(word for left, word, _ in triples if left in titles)
        inner = Counter(word for left, word, _ in triples if left not in titles)
        found = self.text.marked(word for word, n in titled.items() if n >= max(2, inner[word]))
        return found & ~self.ordinary & (self.alone < self.capitalised / 5)

    def loners(self) -> Mask:
        coded = self.text.count(self.text.has_class("NA") & after(self.text.has_digit))
        return (self.alone >= 5) & (self.alone > 2 * coded) & ~self.ordinary

    def with_prepositions(self) -> list[str]:
        """Ordinary words that often go on with a preposition and a name."""
        text = self.text
        ending = text.count(self.end - 1)
        fit = self.ordinary & ~self.titles
        pairs = Counter((text.words[i - 1], text.plain[i]) for i in links(text, PREPOSITIONS))
        return [
            f"{text.vocabulary[word]} {link}"
            for (word, link), n in pairs.items()
            if fit[word] and n >= max(3, ending[word] / (8 if link == "of" else 4))
        ]

    def connected(self) -> list[str]:
        """Two names around "and" or the like are one, if they are seldom seen apart."""
        text = self.text
        places = links(text, CONNECTORS)
        cases = Counter(
            (self.runs[run], text.plain[place], self.runs[run + 1], text.plain[self.end[run + 1]])
            for place, run in zip(places, np.searchsorted(self.end, places), strict=True)
            if self.end[run] == place
        )
        together: Counter[str] = Counter()
        for (left, link, right, _), n in cases.items():
            together[f"{left[-1]} {link} {right[0]}"] += n
        votes: Counter[str] = Counter()
        for (left, link, right, following), n in cases.items():
            joint = f"{left[-1]} {link} {right[0]}"
            votes[joint] += n * self._is_one(left, link, right, following, together[joint])
        return [joint for joint, n in votes.items() if 2 * n > together[joint]]

    def _is_one(self, left: Run, link: str, right: Run, following: str, together: int) -> bool:
        last, first, final = (self.text.number[word] for word in (left[-1], right[0], right[-1]))
        if self.closers[last] or self.closers[first] or self.titles[last] or self.titles[first]:
            return False
        left_bound, right_bound = (self.counts[side] <= 1.5 * together for side in (left, right))
        if link == ",":
            closed = following in ("and", "&") or "&" in right or self.closers[final]
            return bool(
                len(left) == 1
                and closed
                and (together > 1 or "&" in right)
                and right_bound
                and not self.ordinary[first]
                and self.counts[left] < 4 * together
            )
        if link != "and":
            owner = (left_bound and self.ordinary[last]) or link == "'"
            return bool(self.ordinary[first] and (owner or (right_bound and together > 2)))
        if len(left) > 1 and left[-1] == right[-1]:
            return False
        plain_words = self.ordinary[last] and self.ordinary[first]
        repeated = together > 2 and min(len(left), len(right)) == 1
        return bool(
            (left_bound and right_bound and self.closers[final])
            or ((left_bound or right_bound) and (plain_words or repeated))
        )
