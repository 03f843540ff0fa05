"""Where phrases begin and end. A phrase is a run of glued words.

`glue[i]` says that word i goes on into word i + 1. The word lists are learned in `usage.py`.
"""

from dataclasses import dataclass, field

import numpy as np

from xlink.spotting.text import Ints, Mask, Text

PREPOSITIONS = ("of", "for", "on")
CONNECTORS = ("and", "'s", "'", ",")
_PARTICLES = "& de del della di da do dos du des la le van von der den bin al el y et und"
# Capitalised by rule. The months that are also given names are left out.
_CALENDAR = """monday tuesday wednesday thursday friday saturday sunday
    january february july september october november december"""


@dataclass(frozen=True)
class Boundaries:
    ordinary: list[str] = field(default_factory=list)  # capitalised, but in lower case too
    titles: list[str] = field(default_factory=list)  # stand before a name, and are no part of it
    openers: list[str] = field(default_factory=list)  # begin a name, as "Ann" does
    closers: list[str] = field(default_factory=list)  # end a name
    loners: list[str] = field(default_factory=list)  # whole names, so a number after one is another
    joints: list[str] = field(default_factory=list)  # "bank of", "procter and gamble", "crude oil"
    offices: list[str] = field(default_factory=list)  # titles, except in "Dean Foods Corp"
    honorifics: list[str] = field(default_factory=list)  # likewise, but also surnames: "King"
    heads: list[str] = field(default_factory=list)  # say what a body or place is: "Ministry"
    syllables: list[str] = field(default_factory=list)  # end a name after a hyphen: "Min-jun"

    def glue_names(self, text: Text) -> Mask:
        glue = capitalised_runs(text)
        title, closer = text.is_any(self.titles), text.is_any(self.closers)
        ordinary = text.is_any(self.ordinary)
        opener, day = text.is_any(self.openers), text.is_any(_CALENDAR.split())
        glue &= ~(ordinary & after(opener & glue))
        glue &= ~(day | after(day))
        glue &= ~(title | after(title))
        glue &= ~closer | after(closer)
        glue &= ~(text.is_any(self.loners) & after(text.has_digit))
        head = text.is_any(self.heads)
        titled = self._cut_titles(text, glue, head | closer)
        # "the Centre for ...": a single ordinary word is seldom the whole name.
        bare = ordinary & ~title & before(text.is_any(["the"]))
        title |= titled
        joints = set(self.joints)
        for link in links(text, PREPOSITIONS + CONNECTORS).tolist():
            left, word, right = text.plain[link - 1 : link + 2]
            if word in PREPOSITIONS:
                holds = bare[link - 1] or head[link - 1] or f"{left} {word}" in joints
                holds &= not (self.heads and day[link + 1])
            else:
                holds = closer[link + 1] or f"{left} {word} {right}" in joints
            glue[link - 1 : link + 1] = holds and not title[link + 1]
        for aside in np.flatnonzero(before(text.is_any("(")) & after(text.is_any(")"))):
            if closer[aside + 2] and text.classes[aside - 2] == "N":  # "Acme (Asia) Ltd"
                glue[aside - 2 : aside + 2] = True
        for hyphen in np.flatnonzero(text.is_any("-") & after(text.is_any(self.syllables))):
            glue[hyphen - 1 : hyphen + 1] |= text.classes[hyphen - 1] == "N"
        if self.heads:  # a concept of format 1 has none, and keeps its phrases
            _join_partners(text, glue, closer)
        _join_remits(text, glue, head, ordinary & ~title, closer)
        return glue

    def _cut_titles(self, text: Text, glue: Mask, ending: Mask) -> Mask:
        """Part "Lisbon Mayor Ann Lee" in three, and return where the titles are."""
        first, end = spans(text.has_class("NA"), glue)
        rows, places = inside(first, end)
        free = np.zeros_like(glue)
        free[places] = ~ending[end - 1][rows]
        office = text.is_any(self.offices) & free
        honorific = text.is_any(self.honorifics) & free & glue
        glue &= ~(office | after(office) | honorific | after(honorific))
        return np.asarray(office | honorific)

    def glue_nouns(self, text: Text) -> Mask:
        glue, joints, words = noun_groups(text), set(self.joints), text.plain
        pairs = np.flatnonzero(glue)
        glue[pairs] = [f"{words[i]} {words[i + 1]}" in joints for i in pairs.tolist()]
        return glue


def _join_partners(text: Text, glue: Mask, closer: Mask) -> None:
    """The comma in "Halden, Corvane & Co", where one word stands on either side of it."""
    partnership = closer & before(text.is_any(["&", "and"]))
    for comma in np.intersect1d(links(text, (",",)), np.flatnonzero(partnership) - 3).tolist():
        if not (glue[comma - 2] or closer[comma - 1]) and text.plain[comma - 2] != ",":
            glue[comma - 1 : comma + 1] = True


def _join_remits(text: Text, glue: Mask, head: Mask, ordinary: Mask, closer: Mask) -> None:
    """One head with "and" in its remit: "Ministry of Trade and Industry", "Food and Drug Board"."""
    first, end = spans(text.has_class("NA"), glue)
    for link in links(text, ("and",)).tolist():
        run = np.searchsorted(end, link)
        if end[run] != link or not (ordinary[link - 1] and ordinary[link + 1]):
            continue
        left, right = slice(first[run], link), slice(link + 1, end[run + 1])
        if head[left].any():
            holds = text.lower[left].any() and not (head[right].any() or head[link - 1])
        else:
            holds = head[right.stop - 1] and not closer[link - 1] and not text.lower[right].any()
        glue[link - 1 : link + 1] |= holds


def inside(first: Ints, end: Ints) -> tuple[Ints, Ints]:
    """Each position in each span, with the span's number."""
    rows = np.repeat(np.arange(len(first)), end - first)
    return rows, np.arange(len(rows)) - (np.cumsum(end - first) - end)[rows]


def after(mask: Mask) -> Mask:
    """At each position, what holds of the next."""
    return np.roll(mask, -1)


def before(mask: Mask) -> Mask:
    return np.roll(mask, 1)


def spans(members: Mask, glue: Mask) -> tuple[Ints, Ints]:
    """The first word of each run, and the one after its last."""
    first = np.flatnonzero((members | glue) & ~before(glue))
    last = np.flatnonzero((members | before(glue)) & ~glue)
    return first, last + 1


def noun_groups(text: Text) -> Mask:
    return text.has_class("nj") & after(text.has_class("n"))


def capitalised_runs(text: Text) -> Mask:
    glue = text.has_class("NA") & after(text.has_class("NAD"))
    name, particle = text.has_class("NA"), text.is_any(_PARTICLES.split())
    inner = particle & before(name | particle) & after(name | particle)
    inner &= (before(name) | before(inner)) & (after(name) | after(inner))
    glue |= inner | after(inner)
    return glue


def links(text: Text, words: tuple[str, ...]) -> Ints:
    """The positions at which one of the words stands between two names."""
    name = text.has_class("NA")
    return np.flatnonzero(text.is_any(words) & before(name) & after(name))


def roles(text: Text, glue: Mask, ordinary: Mask, closer: Mask) -> Ints:
    """Where "Baker" stands in "Baker Ann Lee", if the document also says just "Lee"."""
    first, end = spans(text.has_class("NA"), glue)
    last = end - 1
    keys = text.document_at(first) * len(text.vocabulary) + text.words[last]
    shortened = np.isin(keys, keys[first == last]) & ~ordinary[last] & ~closer[last]
    minor = text.lower | np.array([len(word) == 1 for word in text.vocabulary])[text.words]
    place = last - 2 - minor[last - 1]  # past an initial or a particle
    fits = shortened & (place >= first) & ~text.has_digit[last]
    return np.compress(ordinary[place[fits]], place[fits])
