"""A parsed sentence: whom a noun describes, who does what a verb says, and whether it is so."""

import re
import tomllib
from collections.abc import Collection, Iterable, Iterator
from importlib.resources import files
from itertools import islice, product
from typing import TYPE_CHECKING

from xlink.annotating.chaining.chains import ORG, PERSON
from xlink.annotating.ties.statement import Slot
from xlink.dates import dates_in
from xlink.model.dossier import UNSTATED
from xlink.model.records import Span
from xlink.names.vocabulary import ROLES, TITLES

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

WORDING = tomllib.loads(files(__package__).joinpath("wording.toml").read_text("utf-8"))
WORDS = {key: frozenset(said.split()) for key, said in WORDING.items() if isinstance(said, str)}
_RELATIVES = ("who", "whom", "which", "that")
_PASSED_OVER = (TITLES - ROLES) | {""}  # between a role and its name: "spokesman Lt. Lind"
_AROUND = {"after", "before", "prior", "since", "while", "by", "upon"}  # a deed that was done
# With these, "as chairman" is said of the subject, even if there is an object.
_OF_ONESELF = ("join", "replace", "succeed", "take", "win", "begin", "start", "spend")
_LINKING = ("be", "become", "remain")
_TYPES = {
    "affiliation": ((PERSON,), (ORG,)),
    "ownership": ((PERSON, ORG), (ORG,)),
    "paid": ((PERSON, ORG), (PERSON, ORG)),
}
_GRANTING = {"because", "although", "though", "since"}
_QUESTION = re.compile(r"(?<!\.)\?\s*$")  # ".?" is a full stop and a character that was lost
_HEDGES = {
    "whether": "asked",
    "if": "supposed",
    "unless": "supposed",
    "allegedly": "alleged",
    "reportedly": "alleged",
}
_ENDS = {"from": "start", "since": "start", "to": "end", "until": "end"}


class Parse:
    def __init__(self, span: Span, doc: "Doc") -> None:
        self.span, self.doc = span, doc
        self.offsets: list[int] = []  # of each token, in the document
        self.slots: dict[int, Slot] = {}  # by the token's place
        self.masks: set[int] = set()  # those, and the like of "Acme-owned", which is no name

    def type_of(self, token: "Token") -> str | None:
        return self.slots[token.i].type if token.i in self.slots else None

    def is_name(self, token: "Token") -> bool:
        return token.i in self.slots and self.slots[token.i].is_name

    def at(self, place: int) -> "Token":
        return self.doc[max(0, min(place, len(self.doc) - 1))]

    def written(self, start: int, end: int) -> str:
        """These words, with the names back in."""
        tokens = self.doc[start:end]
        words = (self.slots[t.i].name if self.is_name(t) else t.text for t in tokens)
        return "".join(w + t.whitespace_ for w, t in zip(words, tokens, strict=True)).strip()

    def is_party(self, token: "Token") -> bool:
        return self.type_of(token) in (PERSON, ORG)

    def pairs(
        self, kind: str, ones: Iterable["Token"], others: Iterable["Token"]
    ) -> Iterator[tuple[Slot, Slot]]:
        """The slots of those that are of the right types for the two ends of such a tie."""
        first, second = _TYPES.get(kind, ((PERSON,), (PERSON,)))
        for one, other in product(ones, others):
            if self.type_of(one) in first and self.type_of(other) in second:
                yield self.slots[one.i], self.slots[other.i]

    def named(self, token: "Token") -> list["Token"]:
        """The names that a phrase stands for: its own, or the one that is set beside it."""
        if token.i in self.slots:
            return [token]
        if token.lower_ in _RELATIVES and token.head.dep_ == "relcl":
            return self._antecedent(token.head)
        if token.pos_ not in ("NOUN", "PROPN"):
            return []
        return self.set_beside(token)

    def listed(self, token: "Token") -> list["Token"]:
        """Those of a phrase and of the others in its list."""
        return [name for item in _onward(token) for name in self.named(item)]

    def set_beside(self, noun: "Token") -> list["Token"]:
        """The Bob of "her son Bob" and of "the head of Acme, Bob,"; after a plural, all."""
        rest = (t for t in self.doc[noun.i + 1 :] if t.lower_.rstrip(".") not in _PASSED_OVER)
        if noun.tag_ == "NNS" and noun.lemma_ in WORDS["kin"] and children(noun, "nummod"):
            rest = (t for t in self.doc[noun.i + 1 :] if t.text not in ",:")  # "two sons: A and B"
        names = [
            name
            for name in islice(rest, 1)
            if self.is_name(name) and "." not in self.doc[noun.i + 1].text[:1]
        ]
        names = names or [name for name in children(noun, "appos") if self.is_name(name)][:1]
        after = self.at(noun.i + 2)  # in "the buyer, Acme,", the parser may hang Acme higher up
        if (
            not names
            and self.type_of(after) == ORG
            and after.dep_ == "appos"
            and noun.dep_ == "pobj"
        ):
            names = [after] * (self.at(noun.i + 1).text == "," and bool(children(noun, "det")))
        # In "Acme's chairman, Bob said", which lacks a comma, the parser sees two subjects.
        if noun.dep_ == after.dep_ == "nsubj" and noun.head == after.head and self.is_name(after):
            names = names or [after] * (self.at(noun.i + 1).text == ",")
        if names and noun.tag_ in ("NNS", "NNPS"):
            names = [name for name in _onward(names[0]) if self.is_name(name)]
        return [name for name in names if self.at(name.i + 1).tag_ != "POS"]

    def described(self, noun: "Token") -> list["Token"]:
        """Whom a noun describes, if they are not named right after it."""
        head, link = noun.head, noun.dep_
        start = noun.left_edge.i
        if self.at(start - 1).text == "," and start > 1 and link in ("appos", "conj", "npadvmod"):
            before = self.doc[start - 2]
            is_listed = link == "conj" and (len(noun.conjuncts) > 1 or noun.head != before)
            if before.i in self.slots and not is_listed and self._stands_alone(before, noun):
                return [before]
        birth = next((above for above in noun.ancestors if above.lemma_ == "bear"), None)
        if birth and link in ("appos", "npadvmod") and not self.is_party(head):
            return self.subjects(birth)  # "She was born in Leeds, the daughter of..."
        if link == "appos":
            return self.named(head) if head.i < noun.i and head.dep_ != "pobj" else []
        if (
            link == "conj"
            and head.pos_ != "AUX"
            and head.i not in self.slots
            and not self.set_beside(head)
        ):
            return self.described(head)
        if link == "advcl" and noun.left_edge.lower_ == "while":
            return self.subjects(head)
        if link in ("attr", "conj") and head.lemma_ in _LINKING:
            return self.subjects(head)
        if link == "nsubj" and head.lemma_ in ("be", "include"):
            return [n for item in children(head, "attr", "dobj") for n in self.listed(item)]
        if (
            link == "pobj"
            and head.lower_ == "of"
            and head.head.lemma_ in ("one", "position", "post")
        ):
            return self.described(head.head)
        if link == "dobj" and noun.lemma_ in ("position", "post"):
            return self.subjects(head) if head.lemma_ in ("hold", "take", "assume") else []
        verb = head.head if link == "pobj" and head.lower_ == "as" else head
        if (link == "oprd" or verb != head) and verb.lemma_ in WORDS["acting"] | {"bear"}:
            takes_over = verb.lemma_ in _OF_ONESELF
            is_own = takes_over != is_passive(verb) or not children(verb, "dobj")
            return self.subjects(verb) if is_own else self.objects(verb)
        return []

    def _stands_alone(self, name: "Token", noun: "Token") -> bool:
        """Not so in "the son of Bob, a baker", where either may be the baker."""
        above = name.head.head
        return name.dep_ != "pobj" or above.lemma_ not in WORDS["kin"] or noun.head == name

    def subjects(self, verb: "Token") -> list["Token"]:
        if own := children(verb, "nsubj", "nsubjpass"):
            return self.listed(own[-1])
        if verb.pos_ == "NOUN":  # "her marriage to", "she took a job with"
            owners = [owner for owner in children(verb, "poss") if owner.i in self.slots]
            return owners or (self.subjects(verb.head) if verb.dep_ == "dobj" else [])
        if verb.dep_ in ("acl", "relcl"):
            return self._antecedent(verb)
        above = next((t for t in verb.ancestors if t.pos_ not in ("ADP", "ADV", "SCONJ")), verb)
        is_shared = verb.dep_ in ("conj", "advcl", "pcomp", "acomp") or (
            verb.dep_ == "xcomp" and not children(above, "dobj")
        )
        if is_shared and above.pos_ in ("VERB", "AUX") and above != verb:
            return self.subjects(above)
        return []

    def objects(self, verb: "Token") -> list["Token"]:
        return [name for item in children(verb, "dobj", "dative") for name in self.listed(item)]

    def after(self, token: "Token", links: Collection[str]) -> list["Token"]:
        """The names to which these prepositions lead from a word."""
        own = [p for first in children(token, "prep", "agent", "dative") for p in _onward(first)]
        items = (item for p in own if p.lower_ in links for item in children(p, "pobj"))
        is_where = "at" in links and any(child.lower_ == "where" for child in token.children)
        there = [token.head] * (is_where and token.dep_ == "relcl")  # "Acme, where she worked"
        return [name for item in (*items, *there) for name in self.listed(item)]

    def path(self, one: "Token", other: "Token") -> list["Token"]:
        """The words between two in the tree, with both of them; none if they are in two trees."""
        up, down = [one, *one.ancestors], [other, *other.ancestors]
        top = next((token for token in up if token in down), None)
        return [] if top is None else up[: up.index(top) + 1] + down[: down.index(top)][::-1]

    def _antecedent(self, clause: "Token") -> list["Token"]:
        noun = clause.head
        if noun.dep_ == "pobj" and noun.head.head.dep_ == "attr" and not self.is_party(noun):
            noun = noun.head.head  # "a station in Leeds, owned by"
        return self.named(noun) or self.described(noun)


def children(token: "Token", *links: str) -> list["Token"]:
    return [child for child in token.children if child.dep_ in links]


def verb_of(word: "Token") -> "Token | None":
    return next((above for above in word.ancestors if above.pos_ in ("VERB", "AUX")), None)


def is_passive(verb: "Token") -> bool:
    if verb.tag_ != "VBN" and not children(verb, "agent"):
        return False
    helpers = {child.lemma_ for child in children(verb, "aux", "auxpass")}
    if not helpers and verb.dep_ == "conj" and not children(verb, "agent"):
        return is_passive(verb.head) and not children(verb, "dobj")
    return "be" in helpers or not ("have" in helpers or children(verb, "dobj", "nsubj"))


def is_put_as_a_question(doc: "Doc") -> bool:
    """In "Is Ann the chairman?", the parser takes the post for an apposition, and a fact."""
    return bool(_QUESTION.search(doc.text)) and any(t.head == t and t.lemma_ == "be" for t in doc)


def unstated(word: "Token") -> str:
    """Why the sentence does not give it as a fact; empty if it does."""
    found: set[str | None] = set()
    for token in (word, *word.ancestors):
        for child in token.children:
            is_denial = child.dep_ == "neg" or child.lower_ in ("neither", "nor")
            if is_denial and child.nbor(child.i + 1 < len(child.doc)).lower_ != "longer":
                found.add("denied")
            elif child.tag_ == "MD" and child.dep_ == "aux":
                found.add("planned" if child.lemma_ in ("will", "'ll") else "supposed")
            else:
                found.add(_HEDGES.get(child.lower_))
        is_infinitive = any(child.tag_ == "TO" for child in token.children)
        is_reason = not _GRANTING.isdisjoint(mark.lower_ for mark in children(token, "mark"))
        if token.dep_ in ("relcl", "appos") or is_reason:  # taken for granted, even in a question
            found.add("supposed" if is_infinitive else None)
            break
        is_dependent = is_infinitive or token.dep_ in ("ccomp", "xcomp", "csubj")
        is_news = token.dep_ == "acl" and children(token, "mark")  # "reports that"
        if is_news or (is_dependent and token.head.lemma_ not in WORDS["factive"]):
            is_denied = token.head.lemma_ in ("deny", "denial")
            found.add("denied" if is_denied else "supposed" if is_infinitive else "alleged")
        elif token.dep_ == "pcomp" and not _AROUND & {token.head.lower_, token.head.head.lower_}:
            found.add("supposed")
    else:
        found.add("asked" if _QUESTION.search(word.doc.text) else None)
    return next((reason for reason in UNSTATED if reason in found), "")


def _onward(token: "Token") -> Iterator["Token"]:
    """The items of its list. The parser often takes the second of three for an apposition."""
    yield token
    if not any(child.lower_ in ("or", "nor", "not") for child in token.children):
        for item in children(token, "conj", "appos"):
            is_item = item.tag_ == token.tag_ == "NNP" and any(t.dep_ == "cc" for t in item.subtree)
            yield from _onward(item) if item.dep_ == "conj" or is_item else ()


def period(word: "Token", event: str | None = None) -> tuple[str | None, str | None]:
    """The dates that hang on a word by "from", "until" or, if it is an event, "in"."""
    ends: dict[str | None, str | None] = {}
    for link in _prepositions(word):
        start = link.idx + len(link) + 1
        dated = next(dates_in(word.doc.text, (start, start + 30)), None)
        if dated and dated.span[0] == start:
            end = event if link.lower_ in ("in", "on") else _ENDS.get(link.lower_)
            ends.setdefault(end, dated.iso())
    return ends.get("start"), ends.get("end")


def _prepositions(word: "Token") -> Iterator["Token"]:
    """Its own, and those that the parser hangs on a name or a year after them."""
    for link in children(word, "prep"):
        yield link
        for token in (link, *children(link, "pobj")):
            yield from _prepositions(token) if token.pos_ != "NOUN" else ()


def is_former(words: Iterable["Token"]) -> bool:
    return any(token.lower_.partition("-")[0] in WORDS["former"] for token in words)
