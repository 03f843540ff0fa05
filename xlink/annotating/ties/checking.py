"""What sentences state: the ties that their syntax suggests and their meaning bears out."""

from collections.abc import Iterator, Sequence

from xlink.annotating.chaining.chains import MOST_DESCRIBED, PLACE
from xlink.annotating.chaining.descriptions import description
from xlink.annotating.text.sentences import squeeze
from xlink.annotating.ties import entailment
from xlink.annotating.ties.nouns import by_noun
from xlink.annotating.ties.proposing import proposals, taught
from xlink.annotating.ties.prose import Prose
from xlink.annotating.ties.statement import PLAIN, Claim, Proposal, Relation, quoted
from xlink.annotating.ties.syntax import Parse, is_put_as_a_question
from xlink.model.dossier import DESCRIPTION
from xlink.model.records import Span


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
        is_checked = can_check and not one.unstated
        chance = entailment.support(*question(text, parse, one)) if is_checked else None
        if chance is None or chance >= one.needs:
            ends = one.one.chain, one.other.chain, *quoted(sentence, one.one, one.other)
            facts = one.former, one.since, one.until, one.unstated
            kept[key] = Claim(one.kind, one.role, *ends, *facts, confidence=chance)
    return list(kept.values())


def descriptions(prose: Prose, sentence: Span, can_check: bool) -> Iterator[Claim]:
    """Those that `link` found in this sentence, where it looked for them."""
    text = prose.passages.document.text
    for slot in prose.names(sentence):
        chain = prose.chains[slot.chain]
        is_read = chain.type != PLACE and slot.span in chain.mentions[:MOST_DESCRIBED]
        if said := is_read and description(text, slot.span, sentence, person=bool(chain.person)):
            asked = squeeze(text[slice(*sentence)]), f"{slot.name} is {said}."
            # The model often doubts a true title, such as the "Governor" of "Governor Berg".
            is_title = said in squeeze(text[sentence[0] : slot.span[0]])
            chance = entailment.support(*asked) if can_check and not is_title else None
            ends = slot.chain, slot.chain, *quoted(sentence, slot)
            yield Claim(DESCRIPTION, said, *ends, confidence=chance)


def _proposed(parse: Parse, relations: Sequence[Relation], can_check: bool) -> list[Proposal]:
    """Unchecked, only what a known noun states is believed."""
    if can_check:
        return [
            *proposals(parse),
            *(one for each in relations for one in taught(parse, each)),
        ]
    nouns = (token for token in parse.doc if token.i not in parse.masks)
    return [one for noun in nouns for one in by_noun(parse, noun) if one.needs == PLAIN]


def question(text: str, parse: Parse, proposal: Proposal) -> tuple[str, str]:
    """The sentence and the claim, for the model. It reads a name for each end's pronoun."""
    one, other = proposal.one, proposal.other
    start, end = parse.span
    pieces, names = [], {one.chain: one.name, other.chain: other.name}
    for place, slot in sorted(parse.slots.items()):
        if not slot.is_name and slot.chain in names:
            owning = "'s" * (parse.doc[place].tag_ == "PRP$")
            pieces += [text[start : slot.span[0]], names[slot.chain], owning]
            start = slot.span[1]
    said = proposal.said.replace("{one}", one.name).replace("{other}", other.name)
    return squeeze("".join(pieces) + text[start:end]), squeeze(said)
