"""The ties that a sentence's syntax suggests: by a noun, a verb, or the nearness of names."""

import re
from collections.abc import Callable, Iterator
from itertools import permutations
from typing import TYPE_CHECKING, Any

from xlink.annotating.chaining.chains import ORG, PERSON
from xlink.annotating.ties.nouns import HAD_A_CHILD, PART, WORKS, by_noun, is_post
from xlink.annotating.ties.statement import END, GUESSED, LIKELY, TAUGHT, Proposal, Relation
from xlink.annotating.ties.syntax import (
    WORDING,
    WORDS,
    Parse,
    children,
    is_former,
    is_passive,
    period,
    unstated,
    verb_of,
)
from xlink.names.terms import content_words, stem

if TYPE_CHECKING:
    from spacy.tokens import Token

_NEAR = 7  # words in the tree
_RULES: dict[str, list[tuple[list[str], dict[str, Any]]]] = {}
for _rule in WORDING["verbs"]:
    for _verb, *_links in map(str.split, _rule["rules"]):
        _RULES.setdefault(_verb, []).append((_links, _rule))
_CUES = {
    *(word for key in ("kin", "staff", "parts", "wholes", "forms") for word in WORDS[key]),
    *(v[:4] for v, rules in _RULES.items() if any(r["kind"] != "affiliation" for _, r in rules)),
}
_CUE = re.compile(
    rf"\b(?:{'|'.join(sorted(_CUES))})|(?:half|step)\w|['’]s (?-i:[A-Z])", re.IGNORECASE
)
AFFILIATED = Relation("affiliation", "{PERSON} is affiliated with {ORG}")


def may_state(text: str, types: list[str]) -> bool:
    """Most sentences that name two people have no word for a tie, and are spared the parser."""
    types = [type for type in types if type in (PERSON, ORG)]
    return len(set(types)) == 2 or (len(types) > 1 and bool(_CUE.search(text)))


def proposals(parse: Parse) -> Iterator[Proposal]:
    for token in parse.doc:
        if token.i not in parse.masks:
            yield from _by_verb(parse, token)
            yield from by_noun(parse, token)
        elif parse.is_name(token):
            yield from _by_belonging(parse, token)
    yield from guesses(parse, AFFILIATED, _needed)


def _by_verb(parse: Parse, verb: "Token") -> Iterator[Proposal]:
    word = verb.lemma_.lower().removeprefix("co-")
    rules = _RULES.get(f"a-{word}" if verb.pos_ in ("NOUN", "PROPN") else word, ())
    for links, rule in rules:
        if "intransitive" in rule and children(verb, "dobj"):
            continue
        kind, role = rule["kind"], rule.get("role", "")
        subjects, prepositions = parse.subjects(verb), set(links) - {"-"}
        # What is paid or reported to somebody does not pay them or report to them.
        is_own = role or not (
            is_passive(verb) or (word == "report" and children(verb, "dobj", "ccomp"))
        )
        sides = [(subjects, parse.after(verb, prepositions))] if is_own else []
        if "-" in links and is_passive(verb):
            sides.append((parse.after(verb, ["by"]), subjects))
        elif "-" in links:
            sides.append((subjects, parse.objects(verb)))
        if role == "founder":
            sides.append((parse.after(verb, ["with"]), sides[-1][1]))
        if "through" in rule:
            sides = [(subjects, _through(parse, verb, rule["through"]))]
        if role == "graduate":  # the parser may hang "from Acme" on any word of the degree
            holders = (
                t for t in verb.subtree if t.pos_ in ("NOUN", "PROPN") and verb_of(t) == verb
            )
            sides += ((subjects, parse.after(holder, ["from"])) for holder in holders)
        former = rule.get("event") == "end" or (bool(role) and is_former(verb.children))
        for ends in sides:
            for pair in parse.pairs(kind, *ends[:: -1 if "reversed" in rule else 1]):
                when = period(verb, rule.get("event"))
                yield Proposal(kind, role, *pair, rule["claim"], unstated(verb), former, *when)
            if role == "child" and ends[0] and len(ends[1]) == 2:
                for pair in parse.pairs(kind, ends[1][:1], ends[1][1:]):
                    yield Proposal(kind, "co-parent", *pair, HAD_A_CHILD, unstated(verb))


def _through(parse: Parse, verb: "Token", nouns: list[str]) -> list["Token"]:
    """The Acme of "on the board of Acme" and "on Acme's board"."""
    holders = (verb, *children(verb, "prep"))
    items = [t for h in holders for t in children(h, "dobj", "pobj") if t.lower_ in nouns]
    owners = [owner for item in items for owner in children(item, "poss", "compound")]
    return owners + [name for item in items for name in parse.after(item, ["of", "at", "in"])]


def _by_belonging(parse: Parse, name: "Token") -> Iterator[Proposal]:
    """ "Ann Berg of Acme", "Acme's Ann Berg" and "Acme's Bolt"."""
    after = parse.at(name.i + 1 + (parse.at(name.i + 1).text == ","))
    is_owned = parse.at(name.i - 1).tag_ == "POS" and name.dep_ not in ("compound", "poss", "nmod")
    owners = [o for o in [parse.at(name.i - 2)] if is_owned and parse.type_of(o) == ORG]
    items = children(after, "pobj") if after.lower_ == "of" else []
    bodies = [body for item in items for body in parse.named(item)]
    for pair in parse.pairs("affiliation", [name], bodies + owners):
        yield Proposal("affiliation", "", *pair, WORKS)
    for pair in parse.pairs("ownership", owners, [name]):
        yield Proposal("ownership", "parent", *pair, PART, needs=GUESSED)


def taught(parse: Parse, relation: Relation) -> Iterator[Proposal]:
    """The model takes "spoke to" for "called", so it must be very sure of other wordings."""
    own = set(map(stem, content_words(END.sub("", relation.sentence))))
    return guesses(
        parse, relation, lambda path: TAUGHT if own & {stem(t.lower_) for t in path} else GUESSED
    )


def _needed(path: list["Token"]) -> float | None:
    """The model is slow, and is spared most sentences that merely name a person and a body."""
    is_one_phrase = all(token.pos_ != "VERB" for token in path)
    if is_one_phrase and any(map(is_post, path)):
        return LIKELY
    words = (word for token in path for word in (token, *token.lefts))
    is_direct = is_one_phrase and len(path) <= 3
    return GUESSED if is_direct or any(is_post(w) or w.lemma_ in _RULES for w in words) else None


def guesses(
    parse: Parse, relation: Relation, needed: Callable[[list["Token"]], float | None]
) -> Iterator[Proposal]:
    """Any two of the right types that are near each other. Only the model can tell if it is so."""
    before, first, between, second, after = END.split(relation.sentence)
    said = f"{before}{{one}}{between}{{other}}{after.rstrip('.')}."
    for one, other in permutations((parse.doc[place] for place in parse.slots), 2):
        if (parse.type_of(one), parse.type_of(other)) == (first, second):
            # The parser may cut a scrap of text into several trees.
            path = parse.path(one, other) or list(
                parse.doc[min(one, other).i : max(one, other).i + 1]
            )
            steps = [token for token in path if token.dep_ != "conj"]  # a list is one step
            is_open = any(unstated(token) for token in path if token.pos_ in ("VERB", "AUX"))
            if len(steps) <= _NEAR and (needs := needed(path)) and not is_open:
                ends = parse.slots[one.i], parse.slots[other.i]
                former = is_former(word for token in path for word in token.lefts)
                yield Proposal(relation.kind, "", *ends, said, former=former, needs=needs)
