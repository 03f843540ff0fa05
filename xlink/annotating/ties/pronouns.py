"""Whom a pronoun or "the company" means. A fitted model weighs each earlier mention against nobody.

It abstains unless it is sure, because a claim that rests on a wrong guess is false.
scripts/fit_pronouns.py fits the weights in pronouns.json.
"""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from importlib.resources import files
from math import exp, log
from typing import TYPE_CHECKING, NamedTuple

from xlink.annotating.chaining.chains import ORG, PERSON, Chain
from xlink.annotating.text.english import GENDER_OF_NAME
from xlink.annotating.text.passages import Passages, touching
from xlink.annotating.ties.statement import Slot
from xlink.annotating.ties.syntax import WORDS, Parse, children
from xlink.model.records import Span
from xlink.names.vocabulary import (
    CALENDAR,
    GENDER_OF_TITLE,
    GENERIC_NOUNS,
    ROLES,
    TITLES,
    is_given_name,
)

if TYPE_CHECKING:
    from spacy.tokens import Token

REACH = 1200  # characters from a name to the last pronoun that rests on it
SURE = 0.935
_PRONOUNS = {"he": "he", "his": "he", "him": "he", "she": "she", "her": "she"}
_PRONOUNS |= {"it": "it", "its": "it"}
_PERSON, _THING = ("he", "she"), ("it",)
_PEOPLE = ROLES | TITLES | WORDS["kin"] | WORDS["people"]
_PARTS = {"nsubj": "subject", "nsubjpass": "subject", "dobj": "object", "dative": "object"}
_PARTS |= {link: link for link in ("poss", "pobj", "compound", "attr")}
_PUBLIC = WORDS["no_companies"]
_QUOTATION_MARK = re.compile(r"[\"“”]|''|``")
# Where another who fits has one of these clues, the model is often sure and wrong.
_SUBJECTS = {"last subject", "its clause's subject"}
_HEADING = 40  # a text that names somebody so early is about them

Clues = dict[str, float]


class Mention(NamedTuple):
    """A word that a later one may refer to."""

    token: "Token"
    offset: int
    sort: str  # "name", "pronoun", or how much an unknown word looks like a person or a body
    genders: tuple[str, ...]  # the pronouns that fit it
    slot: Slot | None = None  # whom it is likeliest to mean
    chance: float = 1.0

    @property
    def who(self) -> int | str:
        return self.slot.chain if self.slot else self.token.lower_


class Attribution:
    def __init__(self, passages: Passages, chains: Sequence[Chain]) -> None:
        self._passages, self._text, self._chains = passages, passages.document.text, chains
        self._judged = {span for chain in chains for span in chain.judged}
        self._given = {
            span: number
            for number, chain in enumerate(chains)
            for span in set(chain.judged).intersection(chain.references)
        }
        self._rulings = sorted(self._given)

    def read(self, parse: Parse, earlier: Sequence[list[Mention]]) -> list[Mention]:
        """Add the sure references to the parse. `earlier` has the mentions of recent sentences."""
        found: list[Mention] = []
        for token in parse.doc:
            offset = parse.offsets[token.i]
            span, word = (offset, offset + len(token)), token.lower_
            if parse.is_name(token):
                found += self._name(parse, token)
                continue
            mention = None if token.i in parse.masks else self._unknown(parse, token)
            if mention and (word in _PRONOUNS or self._is_description(token)):
                if word not in _PRONOUNS:
                    span = parse.offsets[token.i - 1], span[1]
                mention = self.resolved(mention, span, [*earlier, found])
            slot = mention.slot if mention and mention.chance >= SURE else None
            if word in ("i", "my", "me") and token.pos_ == "PRON":
                slot = self._speaker(span)
            if span in self._judged or touching(self._rulings, span):
                slot = self._ruled(span, parse.span)
                mention = mention and mention._replace(slot=slot)
            if slot:
                parse.slots[token.i] = slot
                parse.masks.add(token.i)
            found += [mention._replace(chance=1.0) if slot else mention] if mention else []
        return found

    def resolved(self, word: Mention, span: Span, sentences: list[list[Mention]]) -> Mention:
        for last in sentences[-1][-1:]:  # "Acme and its chairman" leaves no choice
            if last.slot and _is_paired(last.token, word.token) and self._agrees(word, last):
                return word._replace(slot=last.slot._replace(span=span), chance=last.chance)
        options = self.options(word, sentences)
        odds = [exp(sum(weights().get(c, 0) * n for c, n in own.items())) for _, own in options]
        best, _ = options[odds.index(max(odds))]
        is_contested = any(_SUBJECTS & own.keys() for one, own in options if one is not best)
        if best and best.slot and not is_contested and self._may_mean(word, best.offset, best.slot):
            # A run of pronouns is no surer than its link to the name.
            link = max(one.chance for some in sentences for one in some if one.who == best.who)
            chance = link * max(odds) / sum(odds)
            return word._replace(slot=best.slot._replace(span=span), chance=chance)
        return word

    def options(
        self, word: Mention, sentences: list[list[Mention]]
    ) -> list[tuple[Mention | None, Clues]]:
        """Nobody, and then each who agrees with the word, by their last mention."""
        recent = [(n, one) for n, some in enumerate(reversed(sentences)) for one in reversed(some)]
        barred = {one.who for _, one in recent if one.chance == 1 and _excludes(one, word)}
        found: dict[object, tuple[Mention | None, Clues]] = {None: (None, {"nobody": 1})}
        doer, is_first_subject = _doer(word.token), True
        for back, one in recent:
            if one.who in barred or not self._agrees(word, one):
                continue
            part = _part(one.token)
            marks = {
                f"{part}, {min(back, 2)} back": True,
                f"pronoun, {min(back, 2)} back": one.sort == "pronoun",
                "last subject": is_first_subject and part.endswith("subject"),
                "its clause's subject": not back and one.token.i == doer,
            }
            is_first_subject &= not part.endswith("subject")
            if one.who not in found:
                place = {"others between": log(len(found)), f"last {back} back": 1}
                found[one.who] = one, self._known(word, one) | place
                marks["same part"] = part == _part(word.token)
            clues = found[one.who][1]
            clues |= {c: max(clues.get(c, 0), one.chance) for c, holds in marks.items() if holds}
            if one.sort == "pronoun" and not one.slot and one.genders != _THING:
                break  # an unknown "he" hides those who came before him
        if len(named := [clues for one, clues in found.values() if one and one.slot]) == 1:
            named[0]["the only one named"] = 1
        return list(found.values())

    def _known(self, word: Mention, one: Mention) -> Clues:
        """A text keeps to those whom it opens with, and names often."""
        if not one.slot:
            return {f"unnamed {one.sort}": 1}
        chain = self._chains[one.slot.chain]
        is_main, is_subject = one.slot.chain == self._main, _part(word.token) == "main subject"
        return {
            "uses": log(len(touching(chain.mentions, (word.offset - REACH, word.offset))) or 1),
            "main figure": is_main,
            "main figure, for a main subject": is_main and is_subject,
        }

    def _agrees(self, word: Mention, one: Mention) -> bool:
        if word.sort == "pronoun":
            return word.genders[0] in one.genders
        if one.slot:
            return word.token.text in self.sorts[one.slot.chain]
        return "it" in one.genders and one.sort != "pronoun"

    def _may_mean(self, word: Mention, last: int, slot: Slot) -> bool:
        """Not a name that is far off, or in another turn or message, or outside a quotation."""
        passages, here, there = self._passages, word.offset, slot.named[0]
        is_near = here - slot.source < REACH and passages.turn_at(here) == passages.turn_at(there)
        is_quoted = len(_QUOTATION_MARK.findall(self._text, last, here)) % 2
        return is_near and not is_quoted and passages.message_at(here) == passages.message_at(there)

    def _name(self, parse: Parse, token: "Token") -> Iterator[Mention]:
        slot = parse.slots[token.i]
        chain, title = self._chains[slot.chain], parse.at(token.i - 1).lower_.rstrip(".")
        given = "".join(chain.person.given[:1]) if chain.person else ""
        gender = GENDER_OF_TITLE.get(title) or GENDER_OF_NAME.get(given)
        genders = _THING if slot.type == ORG else (gender,) if gender else _PERSON
        # One who is addressed, as in "Martin," or "Thank you, Martin.", is nobody's "he".
        is_addressed = token.dep_ in ("npadvmod", "intj") or len(parse.doc) < 6
        if slot.type == PERSON and is_addressed and self._passages.message_at(slot.span[0]):
            return
        if slot.type == PERSON and token.dep_ == "compound" and token.head.pos_ == "NOUN":
            return  # "the Berg campaign" does not bring in Berg
        if parse.is_party(token):
            yield Mention(token, slot.span[0], "name", genders, slot._replace(name=chain.name))
        elif _part(token).endswith("subject"):
            yield Mention(token, slot.span[0], "capitalised", _THING)

    def _unknown(self, parse: Parse, token: "Token") -> Mention | None:
        """A pronoun, or whatever else may be a person or a body: "the President", "a caller"."""
        word, offset = token.lower_, parse.offsets[token.i]
        if word in _PRONOUNS and (word != "it" or _part(token).endswith("subject")):
            return Mention(token, offset, "pronoun", (_PRONOUNS[word],))
        if token.tag_ not in ("NN", "NNP") or token.dep_ in ("compound", "nmod", "attr", "appos"):
            return None
        if word in CALENDAR or parse.set_beside(token):  # "her son Bob" is one person, not two
            return None
        if word in _PEOPLE:
            return Mention(token, offset, "noun", _PERSON)
        if word in GENERIC_NOUNS or self._is_description(token):
            return Mention(token, offset, "noun", _THING)
        if token.tag_ == "NNP" and not children(token, "det"):
            words = [t.lower_.rstrip(".") for t in (*token.lefts, token)]
            is_personal = any(w in _PEOPLE or is_given_name(w) for w in words)
            if is_personal:
                return Mention(token, offset, "noun", _PERSON)
            return Mention(token, offset, "capitalised", _PERSON + _THING)
        if _part(token).endswith("subject"):
            is_doer = word.endswith(("er", "or", "ist", "man", "ian", "ant", "ent"))
            return Mention(token, offset, "subject noun", _PERSON * is_doer + _THING)
        return None

    def _is_description(self, token: "Token") -> bool:
        """ "The company", but not "the company of Ann" or "the company town"."""
        follows = [child.lower_ for child in token.rights]
        is_bare = [child.lower_ for child in token.lefts] == ["the"] and "of" not in follows
        return is_bare and any(token.text in sorts for sorts in self.sorts)

    def _speaker(self, span: Span) -> Slot | None:
        """ "I" is the speaker, except in what they quote."""
        turn = self._passages.turn_at(span[0])
        if not turn or len(_QUOTATION_MARK.findall(self._text, turn[1], span[0])) % 2:
            return None
        for number, chain in enumerate(self._chains):
            if chain.type == PERSON and (label := touching(chain.mentions, turn)):
                is_near = span[0] - turn[0] < REACH
                return (
                    Slot(span, number, PERSON, chain.name, label[0], turn[0]) if is_near else None
                )
        return None

    def _ruled(self, span: Span, sentence: Span) -> Slot | None:
        """Whom the user has given it to, if anybody."""
        for ruled in touching(self._rulings, span):
            chain = self._chains[number := self._given[ruled]]
            return Slot(ruled, number, chain.type, chain.name, chain.antecedent(ruled), sentence[0])
        return None

    @cached_property
    def _main(self) -> int | None:
        start, chain = min((chain.mentions[0][0], n) for n, chain in enumerate(self._chains))
        is_article = not (self._passages.turns or self._passages.message_at(0))
        return chain if start < _HEADING and is_article else None

    @cached_property
    def sorts(self) -> list[set[str]]:
        """What each body may be called, by its name or by the sentence that brings it in."""
        return [_sorts(self._text, chain) if chain.type == ORG else set() for chain in self._chains]


def _sorts(text: str, chain: Chain) -> set[str]:
    after = text[chain.mentions[0][1] : chain.sentences[0][1]]
    said = re.search(r"\b(?:is|was|are|were) an? ((?:\S+ ){0,6}\S+)", after)
    named = GENERIC_NOUNS.intersection(chain.name.lower().split())
    firm = ["company", "firm", "group"] * _PUBLIC.isdisjoint(chain.name.lower().split())
    return {*firm, *named, *re.findall(r"\b[a-z]{4,}\b", said[1] if said else "")}


def _part(token: "Token") -> str:
    """Its part in the sentence. A name has that of the noun that it is set beside."""
    while token.dep_ == "appos":
        token = token.head
    part = _PARTS.get(token.dep_, "other")
    is_main = token.head.dep_ == "ROOT" or (
        token.head.dep_ == "conj" and token.head.head.dep_ == "ROOT"
    )
    return "main subject" if part == "subject" and is_main else part


def _doer(word: "Token") -> int | None:
    """The place of the nearest subject above it; for "who", that of the noun that it describes."""
    for above in word.ancestors:
        subjects = children(above, "nsubj", "nsubjpass")
        if above.dep_ in ("relcl", "acl") and all(one.tag_ in ("WP", "WDT") for one in subjects):
            return above.head.i
        if above.dep_ == "xcomp":  # in "asked Bob to bring his dog", Bob brings it
            subjects = subjects or children(above.head, "dobj")
        if subjects and subjects[-1] != word:
            return subjects[-1].i
    return None


def _is_paired(one: "Token", word: "Token") -> bool:
    is_second = word.tag_ == "PRP$" and word.head.dep_ == "conj"
    return is_second and one.doc[one.i + 1 : word.i].text == "and"


def _excludes(one: Mention, word: Mention) -> bool:
    """A "she" is no "he", and the "him" of "Bob asked him" is not Bob."""
    is_object = word.token.dep_ in ("dobj", "dative") and one.token.doc is word.token.doc
    is_other_sex = one.slot is not None and word.genders[0] not in one.genders
    return is_other_sex or (is_object and one.token.i == _doer(word.token))


@cache
def weights() -> Clues:
    fitted: Clues = json.loads(files(__package__).joinpath("pronouns.json").read_text())
    return fitted
