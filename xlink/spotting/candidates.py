"""The phrases that could be mentions: runs of names, or noun groups, shaped by the seeds."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from xlink.annotating.tagging.taggers import TYPES
from xlink.spotting.boundaries import Boundaries, after, spans
from xlink.spotting.seeds import Seed
from xlink.spotting.text import Floats, Ints, Mask, Text, numbered
from xlink.spotting.words import plain

_NAME = "NAD"
_READ = 0.3  # the least chance of such a name


class Candidates:
    """A *use* is a phrase in a document: all its occurrences there get one verdict."""

    def __init__(self, text: Text, first: Ints, end: Ints, offices: Sequence[str] = ()) -> None:
        self.text, self.first, self.end, self._offices = text, first, end, offices
        bounds = zip(first.tolist(), end.tolist(), strict=True)
        self.phrases, self.phrase = numbered(" ".join(text.plain[a:b]) for a, b in bounds)
        self.document = text.document_at(first)
        _, self.leading, self.use = np.unique(
            self.document * len(self.phrases) + self.phrase, return_index=True, return_inverse=True
        )  # `leading` is each use's first occurrence
        self.use_phrase = self.phrase[self.leading]

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def is_name(self) -> Mask:
        return self.text.has_class(_NAME)[self.first]

    @cached_property
    def read_as(self) -> Floats:
        """For each use, the reader's chance of each of its types."""
        text, found = self.text, np.zeros((len(self.leading), len(TYPES)))
        chances = text.name_chance[self.end - 1] / np.bincount(self.use)[self.use]
        np.add.at(found, (self.use, text.name_type[self.end - 1]), chances)
        return found

    @cached_property
    def _holders(self) -> Ints:
        """The phrases that end a run such as "Lisbon | Mayor | Ann Lee"."""
        touches = (self.end[:-1] == self.first[1:]) & self.is_name[:-1] & self.is_name[1:]
        office = self.text.is_any(self._offices)[self.first[1:-1]]
        return np.flatnonzero(touches[:-1] & office & touches[1:]) + 2

    def matching(self, seed: Seed) -> Mask:
        text, size = self.text, len(seed.words)
        lengths: Ints = self.end - self.first
        if seed.form == "context":
            left = _ends_with(text, seed.before)
            left |= np.roll(left, 1) & text.is_any(["the", "a", "an"])
            follows, holders = left[self.first - 1], self._holders
            if seed.before:  # who "met Lisbon Mayor Ann Lee" did not meet Lisbon
                follows[holders] |= follows[holders - 2]
                follows[holders - 2] = False
            return np.asarray(follows & _starts_with(text, seed.after)[self.end])
        starts = _starts_with(text, seed.words)
        if seed.form == "phrase":
            return np.asarray(starts[self.first] & (lengths == size))
        place = self.first if seed.form == "beginning" else self.end - size
        return starts[place] & (lengths > size)

    def listed_in(self, lexicon: Sequence[str]) -> Mask:
        """The uses that end in an entry, as "gas turbine" does in "turbine"; without any, all."""
        if not lexicon:
            return np.ones(len(self.leading), dtype=bool)
        entries = {*lexicon, *(entry + ending for entry in lexicon for ending in ("s", "es"))}
        listed = [
            any(" ".join(words[cut:]) in entries for cut in range(len(words)))
            for words in map(str.split, self.phrases)
        ]
        return np.array(listed, dtype=bool)[self.use_phrase]


def kinds_sought(text: Text, seeds: Sequence[Seed]) -> tuple[bool, bool]:
    """Whether the examples are names, and whether they are common nouns."""
    name, noun = text.has_class(_NAME), text.has_class("n")
    votes, guesses = [], []
    for seed in (seed for seed in seeds if seed.positive):
        if seed.form != "context":
            places = np.flatnonzero(_starts_with(text, seed.words))
            if len(places):
                votes.append(not seed.line.islower() or (~text.lower[places]).mean() > 0.5)
            continue
        edges = _starts_with(text, seed.after) if seed.after else _ends_with(text, seed.before)
        places = np.roll(edges, -1 if seed.after else 1)
        if (places & (name | noun)).any():
            # A noun beside a noun is mostly a compound: "tanker [*]" does not mean "tanker owner".
            odds = 10 if noun[edges].mean() > 0.5 else 1
            guesses.append(odds * (places & name).sum() >= (places & noun).sum())
    share = float(np.mean(votes or guesses or [1]))
    return share > 0.25, share < 0.75


def find_candidates(
    text: Text, bounds: Boundaries, seeds: Sequence[Seed], names: bool, nouns: bool
) -> Candidates:
    members = text.has_class(_NAME * names + "n" * nouns)
    glue = np.zeros_like(members)
    if names:
        glue |= bounds.glue_names(text)
        # Where the reader saw a name, its bounds hold.
        read = (text.name_chance >= _READ) & ~text.has_class("|")
        goes_on = read & (text.name == np.roll(text.name, -1)) & after(read)
        glue = np.where(read | after(read), goes_on, glue)
        members |= read
    if nouns:
        glue |= bounds.glue_nouns(text)
    for seed in seeds:
        _shape(text, seed, members, glue, nouns)
    return Candidates(text, *spans(members, glue), bounds.offices)


def _shape(text: Text, seed: Seed, members: Mask, glue: Mask, nouns: bool) -> None:
    """Move boundaries so that what the seed describes is a candidate."""
    if seed.form == "context":
        if seed.before:
            glue &= ~_ends_with(text, seed.before)
        if seed.after:
            glue &= ~after(_starts_with(text, seed.after))
        return
    size = len(seed.words)
    starts = np.flatnonzero(_starts_with(text, seed.words))
    if nouns and seed.line.islower():  # "rice" is not Ms Rice
        named = [text.classes[i] == "N" and text.spelling(i).istitle() for i in starts.tolist()]
        starts = starts[~np.array(named, dtype=bool)]
    else:
        starts = starts[~text.lower[starts] | ~text.lower[starts + size - 1] | members[starts]]
    lasts = starts + size - 1
    if seed.form == "phrase":
        apart = ~glue[starts - 1] & ~glue[lasts]
        if apart.any():  # else it is found only inside longer phrases, and is cut out of them
            starts, lasts = starts[apart], lasts[apart]
        glue[starts - 1] = glue[lasts] = False
        members[starts] = True
    elif seed.form == "ending":
        fits = members[starts - 1] & (text.lower[starts - 1] == text.lower[starts])
        glue[starts[fits] - 1] = True
    else:
        glue[lasts[members[lasts + 1]]] = True
    for step in range(size - 1):
        glue[starts + step] = True


def _starts_with(text: Text, words: Sequence[str]) -> Mask:
    found = np.ones(len(text.words), dtype=bool)
    for step, word in enumerate(words):
        found &= np.roll(text.words == text.number.get(plain(word), -1), -step)
    return found


def _ends_with(text: Text, words: Sequence[str]) -> Mask:
    return np.roll(_starts_with(text, words), max(len(words) - 1, 0))
