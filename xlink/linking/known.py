"""Which of a name's entities is the one that a user's list describes?"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from xlink.extract.chains import Chain, Summary
from xlink.extract.query import Wanted, WantedPerson
from xlink.linking.comparison import Comparison, Embed
from xlink.linking.model import FEATURES, shipped_model
from xlink.linking.naming import clash, form_of, is_unique
from xlink.linking.outcome import Weighing
from xlink.linking.views import views
from xlink.model.records import Document, Known

Verdict = Literal["match", "unsure", "none"]

_LIKELY, _UNLIKELY = 0.8, 0.2
_UNIQUE_NAME = 4.0  # log-odds that a name with one bearer is that bearer's
_LONGEST_DESCRIPTION = 2000


def described(known: Known, wanted: Wanted) -> Summary:
    """The entry as a document of one sentence, so that it can be weighed like any other."""
    document = Document("", f"{known.name}, {known.description[:_LONGEST_DESCRIPTION]}")
    person = wanted.name if isinstance(wanted, WantedPerson) else None
    read = next(iter(wanted.chains(document, [])), Chain(wanted.type, known.name, (), (), ()))
    mentions = ((0, len(known.name)), *(m for m in read.mentions if m[0] >= len(known.name)))
    whole = ((0, len(document.text)),)
    chain = replace(read, name=known.name, person=person, mentions=mentions, sentences=whole)
    return Summary(document, chain)


class Matcher:
    def __init__(self, entities: Sequence[Sequence[Summary]], embed: Embed | None) -> None:
        self.summaries = [summary for members in entities for summary in members]
        ends = np.cumsum([len(members) for members in entities]).tolist()
        self._clusters = [list(range(a, b)) for a, b in zip([0, *ends], ends, strict=False)]
        self._forms = [frozenset(form_of(s.chain) for s in members) for members in entities]
        self._bags = [views(summary) for summary in self.summaries]
        self._embed = embed

    def weigh(self, entry: Summary) -> list[Weighing]:
        """The entities that could be the entry, likeliest first, each by its closest member.

        They compete: the scores, and the chance that it is none of them, add up to one.
        """
        own, form = len(self.summaries), form_of(entry.chain)
        fitting = [n for n, forms in enumerate(self._forms) if not clash(forms, frozenset([form]))]
        if not fitting:
            return []
        bags = [*self._bags, views(entry)]
        comparison = Comparison([*self.summaries, entry], bags, shipped_model(), self._embed)
        pairs = comparison.candidates(
            [*(self._clusters[n] for n in fitting), [own]],
            [*(self._forms[n] for n in fitting), frozenset([form])],
            lambda *heads: own in heads,
        )
        comparison.consult_meaning(pairs)
        # A new document is probably about whoever most documents are about; a list entry is not.
        pairs.parts[:, FEATURES.index("share")] = 0
        weighings = [pairs.weighing(pair) for pair in range(len(pairs.odds))]
        odds = pairs.odds
        if is_unique(form) and len(fitting) == 1 and not pairs.are_variants[0]:
            weighings = [replace(weighings[0], evidence={"name ambiguity": _UNIQUE_NAME})]
            odds = np.array([_UNIQUE_NAME])
        shares = (np.exp(odds) / (1 + np.exp(odds).sum())).tolist()
        found = [
            Weighing(own, min(weighing.one, weighing.other), share, weighing.evidence)
            for weighing, share in zip(weighings, shares, strict=True)
        ]
        return sorted(found, key=lambda weighing: (-weighing.score, weighing.other))


def verdict(known: Known, entry: Summary, weighings: Sequence[Weighing]) -> Verdict:
    if not weighings:
        return "none"
    best, unique = weighings[0], is_unique(form_of(entry.chain))
    # Where many share a name, only words in common make a match that a user can check.
    if best.score >= _LIKELY and (unique or best.evidence.get("words")):
        return "match"
    return "none" if best.score < _UNLIKELY and known.description else "unsure"
