"""The ties that a noun suggests: "her son Tom", "Acme's chairman", "a unit of Bolt"."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, takewhile
from typing import TYPE_CHECKING, NamedTuple

from xlink.annotating.chaining.chains import ORG, PERSON
from xlink.annotating.chaining.descriptions import SECOND_TITLES
from xlink.annotating.ties.statement import LIKELY, PLAIN, Proposal
from xlink.annotating.ties.syntax import WORDS, Parse, children, is_former, period, unstated
from xlink.names.frequency import zipf
from xlink.names.vocabulary import (
    CALENDAR,
    GENDER_OF_TITLE,
    RANKS,
    REMITS,
    ROLES,
    TITLES,
    is_given_name,
)

if TYPE_CHECKING:
    from spacy.tokens import Token

PART, WORKS = "{other} is part of {one}.", "{one} is affiliated with {other}."
HAD_A_CHILD = "{one} and {other} had a child."
_POSTS = (ROLES | WORDS["posts"]) - WORDS["outsiders"] - WORDS["wholes"]
_TO_A_REMIT = ("of", "for", "in", "on")
_TO_A_NAME = (*_TO_A_REMIT, "at", "with", "to", "from")
_RARE = 3.5  # zipf
_LONGEST_REMIT = 10  # words
_DEGREE_OF_KIN = re.compile(r"^(?:half|step|great|ex)-?|-in-law$")
_CHILDREN = ("son", "daughter", "child")
_OF_A_KIND = (*_CHILDREN, "brother", "sister", "sibling")
_RANKS = (RANKS - ROLES) | WORDS["former"] | WORDS["unreal"] | {"assistant", "deputy", "interim"}
_TITLES = TITLES | RANKS | WORDS["kin"]
_NO_PART = CALENDAR.union(GENDER_OF_TITLE)


class _Link(NamedTuple):
    preposition: str
    names: list["Token"]


def by_noun(parse: Parse, token: "Token") -> Iterator[Proposal]:
    noun = _Noun(parse, token)
    if noun.may_tie() and (noun.bearers or noun.is_kin):
        if noun.is_kin and all(parse.type_of(one) == PERSON for one in noun.bearers[:1]):
            yield from noun.kinship()
        elif noun.word in WORDS["parts"]:
            yield from noun.stated("ownership", "parent", noun.of(), noun.bearers, PART)
        elif noun.word in WORDS["wholes"]:
            said = "{one} owns {other}."
            yield from noun.stated("ownership", noun.word, noun.bearers, noun.of(), said)
        else:
            yield from noun.posts()


class _Noun:
    def __init__(self, parse: Parse, token: "Token") -> None:
        self._parse, self._token = parse, token
        self.word = _singular(token).lower()
        self.is_kin = _DEGREE_OF_KIN.sub("", self.word) in WORDS["kin"]
        self._is_known = (
            self.is_kin or is_post(token) or self.word in WORDS["parts"] | WORDS["wholes"]
        )

    def may_tie(self) -> bool:
        """Whether it ends its phrase, as "director" does and "assistant" before it does not."""
        token, following = self._token, self._parse.at(self._token.i + 1)
        is_noun = token.pos_ == "NOUN" and len(token) > 3 and token.text.replace("-", "").isalpha()
        if not (self._is_known or is_noun) or self.word in WORDS["outsiders"]:
            return False
        is_word = following != token and following.i not in self._parse.masks
        modifies = token.dep_ in ("compound", "amod") and token.head.i not in self._parse.slots
        is_nominal = following.pos_ in ("NOUN", "PROPN", "ADJ") and following.lower_ != "company"
        goes_on = is_word and ((modifies and is_nominal) or is_post(following))
        return not goes_on and WORDS["unreal"].isdisjoint(t.lower_ for t in self._modifiers)

    @cached_property
    def _start(self) -> int:
        """A role keeps all its words: an assistant regional director is no director."""
        start, doc = self._token.i, self._parse.doc
        while start and (start - 1 not in self._parse.masks or self._is_place(start - 1)):
            token = doc[start - 1]
            modifies = token.dep_ in ("compound", "amod", "nmod") and token.pos_ != "NUM"
            is_title = token.is_title and token.pos_ in ("PROPN", "NOUN", "ADJ")
            is_apart = token.lower_ in _NO_PART or (is_title and _is_a_name(token))
            if (
                not (modifies or is_title)
                or token.is_punct
                or (is_apart and start - 1 not in self._parse.slots)
            ):
                break
            start -= 1
        return start

    def _is_place(self, place: int) -> bool:
        return place in self._parse.slots and not self._parse.is_party(self._parse.doc[place])

    @cached_property
    def _end(self) -> int:
        """After its remit, if it has one: a chief of staff is no chief."""
        parse, end = self._parse, self._token.i + 1
        while end < self._token.i + _LONGEST_REMIT and parse.at(end).lower_ in _TO_A_REMIT:
            items = children(parse.at(end), "pobj")
            near = [t.i for item in items for t in (item, *item.conjuncts) if t.i < item.i + 4]
            words = parse.doc[end : max(near, default=end) + 1]
            # In "Chief of Staff Bob Lind", the parser may take Bob for the remit.
            if parse.type_of(words[-1]) == PERSON and len(words) == 3 and is_post(self._token):
                is_title = is_post(words[1]) or words[1].lower_.rstrip(".") in _TITLES
                is_remit = words[1].is_title and words[1].i not in parse.masks and not is_title
                return end + 2 * is_remit
            if len(words) < 2 or any(map(parse.is_party, words)) or self._brings_in(items[0]):
                break
            if items[0].lower_ in CALENDAR or items[0].like_num:
                break  # "chairman in May" says when
            end = words.end
        return end

    def _brings_in(self, noun: "Token") -> bool:
        """As in "of the firm Acme" and "of actor Bob Lind", but not "of staff Bob Lind"."""
        types = {self._parse.type_of(name) for name in self._parse.set_beside(noun)}
        is_label = self.is_kin or is_post(noun) or noun.tag_ == "NNS" or children(noun, "det")
        return ORG in types or (PERSON in types and bool(is_label))

    @cached_property
    def _ranks(self) -> list["Token"]:
        """The "acting" and "former" that stand before the owner, as in "acting Acme chairman"."""
        is_outright = self._owners and self._owners[0].i == self._start - 1
        before = reversed(self._parse.doc[: self._start - 1]) if is_outright else ()
        return list(takewhile(lambda token: token.lower_ in _RANKS, before))[::-1]

    @property
    def _modifiers(self) -> list["Token"]:
        before = self._parse.doc[max(0, self._start - 1) : self._token.i + 1]
        return [*before, *self._token.lefts, *self._ranks]

    @cached_property
    def _owners(self) -> list["Token"]:
        """The Acme of "Acme chairman", "Acme's chairman" and "Acme's founder and chairman"."""
        parse, start = self._parse, self._start
        before, earlier = parse.at(start - 1), parse.at(start - 2)
        if start > 1 and before.tag_ == "POS":
            return [earlier] if earlier.i in parse.slots else []
        if start and before.i in parse.slots:
            is_owner = before.tag_ == "PRP$" or parse.is_name(before)
            return [before] if is_owner and before.head.i > before.i else []
        is_second = start > 1 and before.lower_ == "and" and is_post(earlier)
        if is_second and parse.at(self._token.i + 1).lower_ not in _TO_A_NAME:
            return _Noun(parse, earlier)._owners
        return []

    @cached_property
    def _second(self) -> "_Noun | None":
        """The "chief executive" of "chairman and chief executive"."""
        parse, place = self._parse, self._token.i
        if parse.at(place + 1).lower_ != "and":
            return None
        nouns = (
            _Noun(parse, token) for token in parse.doc[place + 2 : place + 6] if is_post(token)
        )
        return next((n for n in nouns if n._start == place + 2 and n.may_tie()), None)

    @cached_property
    def _links(self) -> list[_Link]:
        """The names to which a preposition leads on."""
        parse, link = self._parse, self._parse.at(self._end)
        if self._second and not self._owners:
            return self._second._links if self._second._end == self._second._token.i + 1 else []
        if link.text == "," and self._is_listed_with(parse.at(self._end + 1)):
            return [_Link("of", [parse.at(self._end + 1)])]
        items = children(link, "pobj") if link.lower_ in _TO_A_NAME else []
        return [_Link(link.lower_, names) for item in items if (names := self._reached(link, item))]

    def _is_listed_with(self, body: "Token") -> bool:
        """As in a signature or a programme: "Ann Berg, Treasurer, Acme"."""
        parse, after = self._parse, self._parse.at(body.i + 1)
        follows = parse.at(self._start - 1).text == "," and parse.is_name(parse.at(self._start - 2))
        is_last = after == body or after.text in (",", ".", ";", ":")
        is_bare = is_post(self._token) and not self._owners
        return follows and is_bare and is_last and parse.type_of(body) == ORG

    def _reached(self, link: "Token", item: "Token") -> list["Token"]:
        parse = self._parse
        inner = [t for t in parse.doc[link.i : item.i + 1] if parse.is_party(t)]
        if [parse.type_of(token) for token in inner] == [ORG, PERSON] and inner[0].i + 1 == item.i:
            return inner[:1] if is_post(self._token) else []  # "envoy to Acme Bob Lind"
        names = [name for name in parse.listed(item) if parse.is_party(name)]
        is_first = parse.named(item)[:1] == names[:1]
        return [n for n in names if parse.type_of(n) == parse.type_of(names[0])] if is_first else []

    @cached_property
    def _beside(self) -> list["Token"]:
        """The names that it is a title of, or stands in apposition to."""
        parse, token = self._parse, self._token
        # A title is that of the name that follows it outright.
        after = parse.at(self._links[0].names[0].i + 1 if self._links else self._end)
        is_anchor = any(after in link.names for link in self._links)
        if parse.type_of(after) == PERSON and after.i > token.i + 1 and not is_anchor:
            return [after] if parse.is_name(after) else []
        before = parse.at(self._start - 2)
        if parse.at(self._end).text == "," and self._links and parse.type_of(before) == PERSON:
            return [before]
        # In "the head of Acme, Bob Lind," the parser may set Bob beside Acme.
        is_free = token.dep_ != "appos" and after.text == "," and children(token, "det")
        heads = [token, *(link.names[0] for link in self._links if is_free and is_post(token))]
        if beside := next(filter(None, map(parse.set_beside, heads)), None):
            return beside
        if self._second and self._owners and (shared := parse.set_beside(self._second._token)):
            return shared
        before = parse.at(self._start - 1)
        if self.word in WORDS["parts"] and parse.is_name(before):
            return [before]  # "its Bolt unit"
        return []

    @cached_property
    def bearers(self) -> list["Token"]:
        parse, token = self._parse, self._token
        if self._beside:
            return self._beside
        after = parse.at(self._links[0].names[0].i + 1 if self._links else self._end)
        first = min([token, *token.conjuncts], key=lambda noun: noun.i)
        is_granted = first.dep_ in ("appos", "npadvmod") or first.i in parse.slots
        is_headline = after.text == ":" or after.tag_ in ("VBZ", "VBD") or after.is_title
        if is_granted and is_headline and not children(token, "det"):
            return []  # a headline after its author: "Ann Berg, Acme lawyer says"
        return parse.described(token)

    def of(self) -> list["Token"]:
        token = self._token
        if token.dep_ == "dobj" and token.head.lemma_ == "have" and self.is_kin:
            return self._parse.subjects(token.head)
        if self._owners == self.bearers:
            return children(token, "poss")
        is_next = self._end == token.i + 1
        plain = (link for link in self._links if link.preposition in ("of", "to") and is_next)
        return self._owners + [name for link in plain for name in link.names]

    def kinship(self) -> Iterator[Proposal]:
        role, of = self.word.removeprefix("ex-"), self.of()
        yield from self.stated(
            "family", role, self.bearers, of, f"{{one}} is the {role} of {{other}}."
        )
        for one, other in combinations(self.bearers, 2) if role in _OF_A_KIND else ():
            yield from self.stated(
                "family", "sibling", [one], [other], "{one} and {other} are siblings."
            )
        if role in _CHILDREN and len(of) == 2 and not self._owners:
            yield from self.stated("family", "co-parent", of[:1], of[1:], HAD_A_CHILD)

    def posts(self) -> Iterator[Proposal]:
        parse, place = self._parse, self._token.i
        ranks = [*(token.text for token in self._ranks), *parse.written(self._start, place).split()]
        remit = parse.written(place + 1, self._end)
        words = [word for word in ranks if word.lower() not in WORDS["former"]]
        is_second = (
            self.word in SECOND_TITLES - {"professor"}
            and words
            and words[-1].lower() in _POSTS - _RANKS
        )
        role = (
            " ".join([*words, "" if is_second else _singular(self._token), remit])
            .strip()
            .removeprefix("ex-")
        )
        for link, others in [_Link("of", self._owners), *self._links]:
            whole = f"{role} to" if link == "to" else role  # an envoy to a body is not its envoy
            said = f"{{one}} is {role} {link} {{other}}." if self._is_known else WORKS
            yield from self.stated("affiliation", whole, self.bearers, others, said)
            is_staff = self.word in WORDS["staff"] and (self.word != "chief" or remit)
            if is_staff and self._is_personal(others) and link in ("of", "to", "for"):
                yield from self.stated("staff", whole, self.bearers, others, said)

    def _is_personal(self, employers: list["Token"]) -> bool:
        """Not the Secretary of "Berg Secretary of Trade" or of "his successor Secretary Lind"."""
        before = self._parse.doc[self._start : self._token.i]
        is_outright = any(self._parse.is_name(e) and e.i == self._start - 1 for e in employers)
        is_plain = all(t.pos_ == "ADJ" or t.lower_ in RANKS | REMITS for t in before)
        return is_plain and (self._token.is_lower or not is_outright)

    def stated(
        self, kind: str, role: str, ones: list["Token"], others: list["Token"], said: str
    ) -> Iterator[Proposal]:
        token = self._token
        verb = token.head.head if token.dep_ == "pobj" else token.head
        is_given = token.dep_ in ("attr", "oprd", "pobj") and not self._parse.set_beside(token)
        former = is_former([*self._modifiers, *(verb.children if is_given else ())])
        former |= is_given and verb.lemma_ in ("resign", "retire", "step")
        when = period(verb) if is_given and not any(period(token)) else period(token)
        needs = PLAIN if self._is_known else LIKELY
        said = said.replace(" is ", " was ") if former else said
        for pair in self._parse.pairs(kind, ones, others):
            yield Proposal(kind, role, *pair, said, self._unstated, former, *when, needs)

    @property
    def _unstated(self) -> str:
        """ "Did you meet Acme's chairman, Bob?" takes his post for granted."""
        first = min([self._token, *self._token.conjuncts], key=lambda noun: noun.i)
        is_granted = self._beside or first.dep_ in ("appos", "npadvmod")
        is_had = first.dep_ == "dobj" and first.head.lemma_ == "have"
        return unstated(first) if is_had or not is_granted else ""


def is_post(token: "Token") -> bool:
    return _singular(token).lower().rpartition("-")[2] in _POSTS


def _is_a_name(token: "Token") -> bool:
    is_rare = token.is_alpha and zipf(token.lower_) < _RARE and not is_post(token)
    return is_rare or is_given_name(token.lower_) or token.shape_ == "X."


def _singular(noun: "Token") -> str:
    if noun.tag_ == "NNS":
        return noun.lemma_
    return noun.text[:-1] if noun.lower_[-1] == "s" and noun.lower_[:-1] in _POSTS else noun.text
