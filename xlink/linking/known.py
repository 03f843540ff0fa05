"""Which of a name's entities is the one that a user's list describes?"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from xlink.annotating.chaining.chains import ORG, PERSON, Chain, Summary
from xlink.annotating.seeking.query import OTHER, Wanted, WantedPerson, votes_on
from xlink.annotating.seeking.screening import Hit, Role, type_of
from xlink.linking.clues import clues
from xlink.linking.comparison import Comparison, Embed
from xlink.linking.model import FEATURES, shipped_model
from xlink.linking.naming import Form, clash, conflict, form_of, is_unique
from xlink.linking.outcome import Earlier, Weighing
from xlink.model.records import Document, Known
from xlink.model.results import Candidate
from xlink.names.things import has_legal_form, looks_like_organisation, thing_words
from xlink.names.vocabulary import is_given_name

Verdict = Literal["match", "unsure", "none"]

_LIKELY = 0.8
_BY_NAME = "name ambiguity"
_UNIQUE_NAME = 4.0  # log-odds that a name with one bearer is that bearer's
_LONGEST_DESCRIPTION = 2000
_HE_OR_SHE = re.compile(r"(?i)\b(?:he|she|his|her)\b")


def described(known: Known, wanted: Wanted) -> Summary:
    """The entry as a document of one sentence, so that it can be weighed like any other."""
    document = Document("", f"{wanted.written}, {known.description[:_LONGEST_DESCRIPTION]}")
    person = wanted.name if isinstance(wanted, WantedPerson) else None
    read = next(iter(wanted.chains(document)), Chain(wanted.type, wanted.written, (), (), ()))
    mentions = (
        (0, len(wanted.written)),
        *(m for m in read.mentions if m[0] >= len(wanted.written)),
    )
    whole = ((0, len(document.text)),)
    chain = replace(read, name=wanted.written, person=person, mentions=mentions, sentences=whole)
    return Summary(document, chain)


class Matcher:
    def __init__(self, entities: Sequence[Sequence[Summary]], embed: Embed | None) -> None:
        self.summaries = [summary for members in entities for summary in members]
        ends = np.cumsum([len(members) for members in entities]).tolist()
        self._clusters = [list(range(a, b)) for a, b in zip([0, *ends], ends, strict=False)]
        self._forms = [frozenset(form_of(s.chain) for s in members) for members in entities]
        self._clues = list(map(clues, self.summaries))
        self._embed = embed

    def weigh(self, entry: Summary) -> list[Weighing]:
        """The entities that could be the entry, likeliest first, each by its closest member.

        They compete: the scores, and the chance that it is none of them, add up to one.
        """
        own, form = len(self.summaries), form_of(entry.chain)
        fitting = [n for n, forms in enumerate(self._forms) if not clash(forms, frozenset([form]))]
        if not fitting:
            return []
        read = [*self._clues, clues(entry)]
        comparison = Comparison(
            [*self.summaries, entry], read, shipped_model(), self._embed, Earlier()
        )
        pairs = comparison.candidates(
            [*(self._clusters[n] for n in fitting), [own]],
            [*(self._forms[n] for n in fitting), frozenset([form])],
            lambda *heads: own in heads,
            lambda head: head == own,
        )
        comparison.consult_meaning(pairs)
        # A list entry, unlike a document, is no likelier to be the bearer with most documents.
        pairs.parts[:, FEATURES.index("share")] = 0
        weighings = [pairs.weighing(pair) for pair in range(len(pairs.odds))]
        odds = pairs.odds
        if is_unique(form) and len(fitting) == 1 and not pairs.are_variants[0]:
            weighings = [replace(weighings[0], evidence={_BY_NAME: _UNIQUE_NAME})]
            odds = np.array([_UNIQUE_NAME])
        shares = (np.exp(odds) / (1 + np.exp(odds).sum())).tolist()
        found = [
            Weighing(own, min(weighing.one, weighing.other), share, weighing.evidence)
            for weighing, share in zip(weighings, shares, strict=True)
        ]
        return sorted(found, key=lambda weighing: (-weighing.score, weighing.other))


def contradiction(known: Known, chains: Sequence[Chain]) -> str | None:
    """Why the entry cannot be the bearer of a name, by what its own document states."""
    reasons = []
    for chain in chains:
        stated = Form(known.name, chain.born, chain.died)
        years = range(known.born[0], known.born[-1] + 1) if known.born else ()
        against = [conflict(Form(known.name, year), stated) for year in years]
        reasons.append(against[0] if against and all(against) else None)
    return reasons[0] if reasons and all(reasons) else None


def may_be_a_person(
    known: Known, hit: Hit, chains: Sequence[Chain], passages: Sequence[str]
) -> bool:
    """Whether what was found for a listed firm or ship may be somebody who has its name."""
    is_firm = has_legal_form(hit.sought.written)
    if hit.sought.is_person or not (is_firm or type_of(known)):
        return False
    if any(map(looks_like_organisation, [hit.written, *(c.name for c in chains if not c.typed)])):
        return False
    if tagged := {chain.type for chain in chains if not chain.typed} & {PERSON, ORG}:
        return PERSON in tagged
    first, *rest = thing_words(hit.written)
    votes = Counter(vote for passage in passages for vote in votes_on(hit.written, passage))
    if is_given_name(first) or votes[PERSON] or votes[OTHER]:
        return votes[PERSON] + is_given_name(first) > votes[OTHER]
    return not rest and (is_firm or all(map(_HE_OR_SHE.search, passages)))


def verdict(
    known: Known,
    hit: Hit,
    candidates: Sequence[Candidate],
    contradicted: str | None,
    is_personal: bool = False,
) -> tuple[Verdict, str]:
    """The answer on an entry whose name was found, and the reason for it."""
    alias = f", for the alias “{hit.sought.written}”" if hit.role == Role.ALIAS else ""
    found = f"Found “{hit.written}”, {hit.likeness.reason}{alias}"
    if contradicted:
        return "none", f"{found}; but {contradicted}."
    if hit.is_slight:
        return "unsure", f"{found}; one word is too little to go by."
    if hit.role == Role.PART:
        return "unsure", f"{found}; but the listed name has more words."
    if is_personal:
        return "unsure", f"{found}; but here it may be a person's name."
    best = candidates[0] if candidates else None
    if best and best.score >= _LIKELY:
        # Where many share a name, only words in common make a match that a user can check.
        shared = next((part.shared for part in best.evidence if part.kind == "words"), ())
        if shared:
            return "match", f"{found}; the description shares {', '.join(shared[:8])}."
        # A ship is often named after somebody or something else.
        if [part.kind for part in best.evidence] == [_BY_NAME] and type_of(known) != OTHER:
            return "match", f"{found}; a name that is taken to have one bearer."
    if len(candidates) > 1 and sum(one.score for one in candidates) >= _LIKELY:
        return "unsure", f"{found}; more than one bearer fits."
    if not known.description:
        return "unsure", f"{found}; the list gives no description to check."
    return "unsure", f"{found}; the documents neither bear the description out nor contradict it."
