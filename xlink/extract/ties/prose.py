"""Ties that sentences state, by a noun ("her son Tom", "Acme's chairman") or a verb ("joined")."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import combinations, product
from typing import NamedTuple

from xlink.extract.chains import Chain
from xlink.extract.dating import dates_in
from xlink.extract.passages import Passages
from xlink.extract.ties.grammar import ASIDE, MODIFIERS, WORD, described, names, subject
from xlink.extract.ties.skeleton import ANY_NAME, BODY, SOMEBODY, Skeleton, skeletons
from xlink.extract.ties.statement import Statement
from xlink.model.dossier import TieKind
from xlink.model.records import Span
from xlink.names.vocabulary import ROLES

_WORDING = tomllib.loads(files(__package__).joinpath("wording.toml").read_text("utf-8"))
_OWNER = f"(?:{SOMEBODY}|{BODY})"
_ENDS = {
    "family": (SOMEBODY, SOMEBODY),
    "affiliation": (SOMEBODY, BODY),
    "staff": (SOMEBODY, SOMEBODY),
    "ownership": (_OWNER, BODY),
}


def _any(words: str | Iterable[str]) -> str:
    listed = words.split() if isinstance(words, str) else words
    return f"(?:{'|'.join(sorted(listed, key=lambda word: (-len(word), word)))})"


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


class Claim(NamedTuple):
    kind: TieKind
    role: str
    ones: str  # stretches of the skeleton that hold the signs
    others: str
    span: Span  # the words that state it
    is_asserted: bool = True  # or else taken for granted, which a denial elsewhere leaves standing
    event: str = ""


class _Noun:
    """ "Ann, son of Bob", "Ann is Bob's son", "Bob's son Ann" and "the son of Bob, Ann"."""

    def __init__(self, kind: TieKind, noun: str, links: str, role: str = "") -> None:
        """With a `role`, the noun names the tie's second end, and the first has that role."""
        self.kind, self._role = kind, role
        bearer, anchor = _ENDS[kind][:: -1 if role else 1]
        self._bearer = re.compile(bearer)
        self._noun = _compiled(rf"(?<![\w-])({noun})(?:e?s|ren)?(?![\w-])")
        more = rf"(?:(?:,| and|, and) {MODIFIERS}{{0,2}}?{noun}){{0,3}}"
        self._of = _compiled(rf"{more}{links} ({names(anchor)})(?! {_POST}\b)")
        owner = "'s" if anchor == SOMEBODY else "(?:'s)?"
        self._owner = _compiled(rf"({anchor}){owner} {MODIFIERS}{{0,3}}$")
        self._next = _compiled(
            rf"{more}(?:[,:]| is| was| are| were)? (?!(?:\w+ )?\w+ed )({names(bearer)})"
        )
        self._first = _compiled(rf".*?{bearer}")
        self._then = _compiled(rf"(?:,| is| was)? ((?:(?-i:[A-Z])[\w.]* ){{0,2}}{bearer})(?!'s)")

    def claims(self, text: str) -> Iterator[Claim]:
        for noun in self._noun.finditer(text):
            start, end = noun.span()
            if of := self._of.match(text, end):
                anchors, end = of[1], of.end()
                before, after = described(text, start), self._then.match(text, end)
                bearers = (
                    before
                    if self._bearer.search(before)
                    else after[1]
                    if after and not before
                    else ""
                )
            elif owner := self._owner.search(text, max(0, start - 60), start):
                anchors, start = owner[1], owner.start()
                after = self._next.match(text, end)
                bearers = after[1] if after else described(text, start)
                if noun[0] == noun[1] and (first := self._first.match(bearers)):
                    bearers = first[0]  # "chairman Ann and president Bob" are not both chairmen
            elif _ITS.search(text, max(0, start - 40), start) and self.kind not in (
                "family",
                "staff",
            ):
                bodies = re.findall(BODY, text[:start])
                after = self._next.match(text, end)
                anchors, bearers = bodies[0] if len(bodies) == 1 else "", after[1] if after else ""
            else:
                continue
            ends = (anchors, bearers) if self._role else (bearers, anchors)
            is_asserted = bool(_ASSERTING.search(text, max(0, start - 60), end + 5))
            yield Claim(self.kind, self._role or noun[1].lower(), *ends, (start, end), is_asserted)


class _Verb:
    def __init__(
        self, kind: TieKind, role: str, pattern: str, event: str = "", passive: bool = False
    ) -> None:
        self.kind, self._role, self._event, self._passive = kind, role, event, passive
        self._verb = _compiled(rf"\b(?:{pattern}) ")
        self._object = _OBJECTS[_ENDS[kind][not passive]]

    def claims(self, text: str) -> Iterator[Claim]:
        for verb in self._verb.finditer(text):
            if found := self._object.match(text, verb.end()):
                ends = (subject(text, verb.start()), found[0])[:: -1 if self._passive else 1]
                span = verb.start(), found.end()
                yield Claim(self.kind, self._role, ends[0], ends[1], span, True, self._event)


_POSTS = {*ROLES, *_WORDING["posts"].split()} - {*_WORDING["outsiders"].split(), "owner"}
_POST = rf"(?:{_any(_WORDING['ranks'])}[ -]){{0,3}}{_any(_POSTS)}(?: officer| director| of staff)?"
_POST += r"(?! (?:[a-z]+ )?(?:manager|director)\b)"  # not the "general" of "general sales manager"
_KIN = rf"(?:(?:half|step|great)[- ]?)?{_any(_WORDING['kin'])}(?:-in-law)?"
_OBJECTS = {sign: _compiled(names(sign)) for sign in (SOMEBODY, BODY, _OWNER)}
_FIELD = rf"(?: (?:of|for|in) (?:the )?(?:{WORD} |and ){{0,3}}{WORD})??"
_RULES: list[_Noun | _Verb] = [
    _Noun("affiliation", _POST, rf"{_FIELD} (?:of|at|for|with|in|on|to|from)"),
    _Noun("staff", rf"(?:personal |private |deputy )?{_any(_WORDING['staff'])}", " (?:to|for)"),
    _Noun("family", _KIN, " (?:of|to)"),
    _Noun("ownership", _any(_WORDING["wholes"]), "(?: company)? of"),
    _Noun("ownership", _any(_WORDING["parts"]), " of", role="parent"),
    *(_Verb(**verb) for verb in _WORDING["verbs"]),
]
_OF = re.compile(rf"({SOMEBODY}),? of (?:the )?({BODY})(?!'s)")
_ITS = _compiled(rf"\b[Ii]ts {MODIFIERS}{{0,2}}$")
_PAIR = _compiled(rf"\b(brother|sister|twin|sibling|cousin)s,? ({SOMEBODY}) and ({SOMEBODY})")
_UNIT = _compiled(
    rf"({BODY})(?:'s| said (?:that )?its) (?:wholly[ -]owned )?({BODY}) {_any(_WORDING['parts'])}\b"
)
_HAS_KIN = _compiled(
    rf"\b(?:has|had|have) {MODIFIERS}{{0,1}}(?:an? )?{MODIFIERS}{{0,2}}"
    rf"({_KIN})(?:s|ren)?{ASIDE}[,:]? ({names(SOMEBODY)})"
)
_ASSERTING = _compiled(r"\b(?:is|was|are|were|be|been|being|becom\w+|became|as|named|appointed)\b")
_HEDGE = _compiled(rf"(?:\b|(?=n['’]t)){_any(_WORDING['hedges'])}\b".replace("n't", "n['’]t"))
_NEAR_HEDGE = _compiled(r"\b(?:not|no|never|alleged|supposed|purported|future|would-be)\b")
_RETRACTION = _compiled(r"\b(?:den(?:y|ies|ied)|false|untrue|unfounded)\b")
_FORMER = _compiled(
    r"\b(?:former(?:ly)?|ex|retired|resigned|one-?time|previously|no longer|stepped down)\b"
)
_CLAUSE = re.compile(r";|, (?:but|who|which|where) | but ")
_OPENS, _CLOSES = _compiled(r"\b(?:since|from|between) $"), _compiled(r"(?:until|to|and|[-–]) ?$")
_COULD_TIE = re.compile(f"{_OWNER}.*{_OWNER}")
_SIBLINGS = ("son", "daughter", "child")


def stated(passages: Passages, chains: Sequence[Chain]) -> Iterator[Statement]:
    for skeleton in skeletons(passages, chains):
        found = (s for claim in _claims(skeleton.text) for s in _statements(skeleton, claim))
        first: dict[tuple[str, frozenset[int]], Statement] = {}
        for statement in found:
            first.setdefault(
                (statement.kind, frozenset([statement.one, statement.other])), statement
            )
        yield from first.values()


def _claims(text: str) -> Iterator[Claim]:
    if text.rstrip("'’) ").endswith("?") or not _COULD_TIE.search(text):
        return
    has_person = re.search(SOMEBODY, text)
    for rule in _RULES:
        if has_person or rule.kind == "ownership":
            yield from rule.claims(text)
    for match in _HAS_KIN.finditer(text):
        yield Claim(
            "family", match[1].lower(), match[2], subject(text, match.start()), match.span()
        )
    for match in _PAIR.finditer(text):
        yield Claim("family", match[1].lower(), match[2], match[3], match.span(), False)
    for match in _OF.finditer(text):
        yield Claim("affiliation", "", match[1], match[2], match.span(), False)
    for match in _UNIT.finditer(text):
        yield Claim("ownership", "parent", match[1], match[2], match.span(), False)


def _statements(skeleton: Skeleton, claim: Claim) -> Iterator[Statement]:
    text, (start, end) = skeleton.text, claim.span
    ones, others = (
        skeleton.named("".join(re.findall(sign, re.sub(r"\([^()]*\)", "", stretch))))
        for sign, stretch in zip(_ENDS[claim.kind], (claim.ones, claim.others), strict=True)
    )
    clause = max((match.end() for match in _CLAUSE.finditer(text, 0, start)), default=0)
    near = max(clause, start - 30, *(m.end() for m in re.finditer(ANY_NAME, text[:start])))
    is_hedged = claim.is_asserted and (
        _HEDGE.search(text, clause, end) or _RETRACTION.search(text, end)
    )
    if is_hedged or (
        not claim.is_asserted and _NEAR_HEDGE.search(text, max(near, start - 12), end)
    ):
        return
    since, until = _period(text, claim)
    has_ended = claim.event == "end" and claim.role != "graduate"
    former = has_ended or bool(_FORMER.search(text, near, end))
    pairs = [(claim.role, *pair) for pair in product(ones, others)]
    if claim.role in _SIBLINGS:
        pairs += [("sibling", *pair) for pair in combinations(ones, 2)]
        pairs += [("co-parent", others[0], others[1])] if len(others) == 2 else []
    for role, (one_span, one), (other_span, other) in pairs:
        if one != other:
            marked = one_span, other_span
            yield Statement(
                claim.kind, role, one, other, skeleton.span, marked, former, since, until
            )


def _period(text: str, claim: Claim) -> tuple[str | None, str | None]:
    """The dates right after the claim, or else those that open its sentence."""
    start, end = claim.span
    after = re.compile(r"(?:,? (?:since|from|between|until|in|on) | \()[\w ,–-]*").match(text, end)
    opening = re.compile(r"(?:Since|From|Between|Until|In|On) [\w ,–-]*").match(text, 0, start)
    stretch = after or (opening if opening and start - opening.end() < 30 else None)
    ends: dict[str, str | None] = {}
    for dated in dates_in(text, stretch.span()) if stretch else ():
        lead = text[max(0, dated.span[0] - 10) : dated.span[0]]
        if stretch and dated.span[0] - stretch.start() < (45 if ends else 15):
            end_named = "start" if _OPENS.search(lead) else "end" if _CLOSES.search(lead) else None
            ends.setdefault(end_named or claim.event, dated.iso())
    return ends.get("start"), ends.get("end")
