"""What sentences state: the ties that their syntax suggests and their meaning bears out."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from xlink.annotating.text.sentences import squeeze
from xlink.annotating.ties import entailment
from xlink.annotating.ties.nouns import by_noun
from xlink.annotating.ties.proposing import proposals
from xlink.annotating.ties.statement import GUESSED, PLAIN, Claim, Proposal, Slot, quoted
from xlink.annotating.ties.syntax import Parse, is_put_as_a_question, unstated
from xlink.model.records import Span

END = re.compile(r"\{(PERSON|ORG|PLACE)\}")
_FARTHEST = 8  # words in the tree between the ends of a taught tie


class Relation(NamedTuple):
    """A kind of tie that the user has taught."""

    kind: str
    sentence: str  # "{PERSON} paid {ORG}"


def ties(
    text: str, sentence: Span, parse: Parse, relations: Sequence[Relation], can_check: bool
) -> list[Claim]:
    """One of each kind for each two: the first that the sentence bears out."""
    kept: dict[tuple[str, frozenset[int]], Claim] = {}
    proposed = _proposed(parse, relations, can_check)
    if is_put_as_a_question(parse.doc):
        proposed = [one._replace(unstated="asked") for one in proposed]
    for one in sorted(proposed, key=lambda one: (one.needs, one.unstated)):
        key = one.kind, frozenset([one.one.chain, one.other.chain])
        if len(key[1]) == 1 or key in kept or (one.unstated and one.needs > PLAIN):
            continue
        chance = _chance(text, parse, one) if can_check and not one.unstated else None
        if chance is None or chance >= one.needs:
            ends = one.one.chain, one.other.chain, *quoted(sentence, one.one, one.other)
            facts = one.former, one.since, one.until, one.unstated
            kept[key] = Claim(one.kind, one.role, *ends, *facts, confidence=chance)
    return list(kept.values())


def _proposed(parse: Parse, relations: Sequence[Relation], can_check: bool) -> list[Proposal]:
    """Unchecked, only what a known noun states is believed."""
    if can_check:
        return [*proposals(parse), *(one for each in relations for one in _taught(parse, each))]
    nouns = (token for token in parse.doc if token.i not in parse.masks)
    return [one for noun in nouns for one in by_noun(parse, noun) if one.needs == PLAIN]


def _taught(parse: Parse, relation: Relation) -> Iterator[Proposal]:
    before, first, between, second, after = END.split(relation.sentence)
    said = f"{before}{{one}}{between}{{other}}{after.rstrip('.')}."
    for one, other in permutations((parse.doc[place] for place in parse.slots), 2):
        if (parse.type_of(one), parse.type_of(other)) == (first, second):
            path = parse.path(one, other)
            is_near = 0 < len(path) <= _FARTHEST and not any(map(parse.is_party, path[1:-1]))
            if is_near and not any(unstated(t) for t in path if t.pos_ in ("VERB", "AUX")):
                ends = parse.slots[one.i], parse.slots[other.i]
                yield Proposal(relation.kind, "", *ends, said, needs=GUESSED)


def _chance(text: str, parse: Parse, proposal: Proposal) -> float:
    one, other = proposal.one, proposal.other
    said = proposal.said.replace("{one}", one.name).replace("{other}", other.name)
    return round(entailment.support(_premise(text, parse, one, other), squeeze(said)), 3)


def _premise(text: str, parse: Parse, *ends: Slot) -> str:
    """The model reads a name in the place of each pronoun for one of the two ends."""
    start, end = parse.span
    pieces = []
    for place, slot in sorted(parse.slots.items()):
        if not slot.is_name and slot.chain in [end.chain for end in ends]:
            pieces += [
                text[start : slot.span[0]],
                slot.name,
                "'s" * (parse.doc[place].tag_ == "PRP$"),
            ]
            start = slot.span[1]
    return squeeze("".join(pieces) + text[start:end])
