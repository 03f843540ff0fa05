"""Which of one document's mentions of a surname are the same person."""

import re
from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from operator import itemgetter

from xlink.annotating.chaining.descriptions import life_dates
from xlink.annotating.chaining.namings import Naming
from xlink.annotating.text.english import GENDER_OF_NAME
from xlink.annotating.text.spans import Spans
from xlink.model.records import Span
from xlink.names.people import Agreement, PersonName, agreement, initials_differ, key_of
from xlink.names.vocabulary import GENDER_OF_TITLE, KIN, ROLES, STOP_WORDS, TITLES, is_given_name

_KIN = rf"(?i:\b(?:{'|'.join(sorted(KIN))})s?\b)"
_KIN_BEFORE = re.compile(rf"{_KIN}(?: of|,| is| was)?\s+(?:\w+\s+){{0,2}}$")
_KIN_AFTER = re.compile(rf"\.?,\s+(?:his|her|their)\s+(?:\w+\s+)?{_KIN}")
_KIN_NEARBY = re.compile(rf"{_KIN}[^.]*$")
_ANOTHER_BEFORE = re.compile(
    r"(?i)(?:\b(?:another|different|unrelated|namesake,?|also(?:\s+named)?)|(?:,|\bis|\bwas)\s+also\s+called)\s+$"
)
_NO_RELATION = re.compile(r"[^.;]{0,80}?\b(?:no\s+relation|not\s+related)\b")
_WORD_BEFORE = re.compile(r"(\w+)(?:-[Ee]lect)?\.?\s{1,3}$")
_NAME_AFTER = re.compile(r"[\s-][A-ZÀ-Þ]")
# "Berg signed the first law of his presidency", with nobody else in between.
_OWN_PRONOUN = re.compile(r"(?:\s[a-z]+){1,7}?\s(?:(he|his|himself)|she|herself|(?<=said )her)\b")
_JUST_NAMED = 250  # characters within which a surname may well echo a full name
_TOGETHER = 60  # characters within which two people are named in one breath
_CROWD = 50  # bearers of one surname
_OUTWEIGHS = 3  # times as many mentions make someone the usual bearer of a surname


@dataclass(slots=True, eq=False)
class Bearer:
    """One person within one document."""

    name: PersonName
    written: Span  # the fullest mention
    gender: str = ""
    is_relative: bool = False  # brought in as somebody's father, wife or the like
    is_titled_kin: bool = False  # known only by title and surname, as a relative of another bearer
    mentions: list[Span] = field(default_factory=list)  # in order
    titles: set[str] = field(default_factory=set)
    is_doubtful: bool = False  # the surnames that could be any of several people's

    @property
    def likely_gender(self) -> str:
        return self.gender or GENDER_OF_NAME.get("".join(self.name.given[:1]), "")

    def fits(self, naming: Naming) -> bool:
        genders = {self.gender if naming.name.given else self.likely_gender, naming.gender} - {""}
        is_alike = agreement(self.name, naming.name) > Agreement.CONFLICT
        return len(genders) < 2 and is_alike and not initials_differ(self.name, naming.name)

    def add(self, naming: Naming, title: str) -> None:
        insort(self.mentions, naming.span)
        self.titles |= {title} - {""}
        self.gender = self.gender or naming.gender
        name = replace(self.name, suffix=self.name.suffix or naming.name.suffix)
        same_start = "".join(name.given)[:1] == "".join(naming.name.given)[:1]
        if same_start and naming.name.fullness > self.name.fullness:
            self.written = naming.span
            name = replace(name, given=naming.name.given)
        self.name = name

    def gap(self, start: int) -> float:
        """How far back the bearer was last mentioned."""
        place = bisect_left(self.mentions, (start, start))
        return start - self.mentions[place - 1][0] if place else float("inf")


class _Roll:
    """The bearers so far. In a crowd, such as a family tree, a naming is tried on few of them."""

    def __init__(self) -> None:
        self.bearers: list[Bearer] = []
        self._named: dict[PersonName, Bearer] = {}
        self._mentions: list[tuple[int, Bearer]] = []

    def candidates(self, naming: Naming) -> list[Bearer]:
        """Those mentioned around it, and the last to have been called just so."""
        if len(self.bearers) <= _CROWD:
            return self.bearers
        place = bisect_left(self._mentions, naming.span[0], key=itemgetter(0))
        around = self._mentions[max(0, place - _CROWD // 2) : place + _CROWD // 2]
        found = [self._named.get(naming.name), *(bearer for _, bearer in around)]
        return list(dict.fromkeys(filter(None, found)))

    def enter(self, bearer: Bearer) -> Bearer:
        self.bearers.append(bearer)
        return bearer

    def give(self, bearer: Bearer, naming: Naming, title: str) -> None:
        bearer.add(naming, title)
        self._named[naming.name] = bearer
        insort(self._mentions, (naming.span[0], bearer), key=itemgetter(0))


def find_bearers(text: str, namings: Iterable[Naming]) -> list[Bearer]:
    """The people among the namings of one surname. Full names say who is present."""
    namings = sorted(namings, key=lambda naming: naming.span)
    uses = Counter(naming.name for naming in namings)
    roll = _Roll()
    full = (naming for naming in namings if naming.name.given or naming.name.suffix)
    for naming in sorted(
        full, key=lambda n: (not n.name.fullness[0], not n.name.given, -uses[n.name])
    ):
        fitting = [
            bearer
            for bearer in roll.candidates(naming)
            if bearer.fits(naming) and not _is_namesake(text, bearer, naming, uses)
        ] or [roll.enter(Bearer(naming.name, naming.span, is_relative=_is_kin(text, naming.span)))]
        nearest = min(fitting, key=lambda bearer: _distance(bearer, naming))
        roll.give(nearest, naming, word_before(text, naming.span[0], _OFFICES))
    # Those with a title go first, since they show who the usual bearer is.
    short = [(n, word_before(text, n.span[0], _OFFICES)) for n in namings if not n.name.fullness[1]]
    doubtful = None
    for naming, title in sorted(short, key=lambda pair: not pair[1]):
        fitting = [bearer for bearer in roll.candidates(naming) if bearer.fits(naming)]
        if not (own := [b for b in fitting if not (title and _is_a_relatives(text, b, title))]):
            # Mrs Smith beside John, or Governor Smith beside his son
            own = [roll.enter(Bearer(naming.name, naming.span, is_titled_kin=bool(fitting)))]
        if bearer := _meant(text, naming, title, own, uses):
            roll.give(bearer, naming, title)
        else:
            doubtful = doubtful or Bearer(naming.name, naming.span, is_doubtful=True)
            doubtful.add(naming, title)
    return sorted([*roll.bearers, *filter(None, [doubtful])], key=lambda bearer: bearer.mentions[0])


def add_leading_surname(text: str, bearer: Bearer) -> None:
    """ "Mr Liang" is Liang Xiaoming, if the text uses that word for nobody else."""
    first, *rest = text[slice(*bearer.written)].split()
    if len(rest) != 1 or not first.isalpha() or is_given_name(key_of(first)):
        return
    own = Spans(bearer.mentions)
    found = [word.span() for word in re.finditer(rf"\b{first}\b", text)]
    others = [span for span in found if not own.over(span)]
    if any(word_before(text, start, TITLES) for start, _ in others) and not any(
        _NAME_AFTER.match(text, end) or _is_after_a_name(text, start) for start, end in others
    ):
        bearer.mentions = sorted([*bearer.mentions, *others])


def _is_after_a_name(text: str, start: int) -> bool:
    word = _last_word(text, start)
    return word.istitle() and key_of(word) not in _NO_NAMES


_OFFICES = (TITLES | ROLES) - GENDER_OF_TITLE.keys()
_NO_NAMES = TITLES | ROLES | STOP_WORDS


def word_before(text: str, start: int, among: Collection[str]) -> str:
    word = _last_word(text, start)
    return key if word and (key := key_of(word)) in among else ""


def _last_word(text: str, end: int) -> str:
    return found[1] if (found := _WORD_BEFORE.search(text, max(0, end - 25), end)) else ""


def _meant(
    text: str, naming: Naming, title: str, fitting: list[Bearer], names: Collection[PersonName]
) -> Bearer | None:
    """Whose a surname is, by title, gender, role and nearness; None if they do not show it."""
    if len(fitting) == 1:
        return fitting[0]
    start, end = naming.span
    pronoun = _OWN_PRONOUN.match(text, end)
    other_gender = pronoun and ("she" if pronoun[1] else "he")
    fewest = min(len(bearer.mentions) for bearer in fitting)
    signs: list[Callable[[Bearer], bool]] = [
        lambda b: title in b.titles,
        lambda b: b.likely_gender != other_gender,
        lambda b: bool(b.name.given) or b.is_titled_kin,
        lambda b: not (b.name.suffix and replace(b.name, given=()) in names),  # "Smith Jr." is used
        lambda b: b.mentions[0][0] < start,
        lambda b: not b.is_relative or len(b.mentions) > _OUTWEIGHS * fewest,
    ]
    for sign in signs:
        fitting = list(filter(sign, fitting)) or fitting
    nearest, *others = sorted(fitting, key=lambda bearer: bearer.gap(start))
    if not others:
        return nearest
    usual = max(others, key=lambda bearer: len(bearer.mentions))
    if len(usual.mentions) > _OUTWEIGHS * len(nearest.mentions):
        return usual if nearest.gap(start) > _JUST_NAMED else None
    if len(nearest.mentions) > _OUTWEIGHS * len(usual.mentions):
        return nearest
    return nearest if others[0].gap(start) - nearest.gap(start) > _TOGETHER else None


def _distance(bearer: Bearer, naming: Naming) -> tuple[bool, bool, bool, bool, float]:
    gap = bearer.gap(naming.span[0])
    other_suffix = bearer.name.suffix != naming.name.suffix
    return bearer.name != naming.name, other_suffix, gap == float("inf"), bearer.is_relative, gap


def _is_kin(text: str, span: Span) -> bool:
    start, end = span
    return bool(_KIN_NEARBY.search(text, max(0, start - 80), start) or _KIN_AFTER.match(text, end))


def _is_a_relatives(text: str, bearer: Bearer, title: str) -> bool:
    """Whether the office is said to be a relative's, as in "his father was governor"."""
    if title in bearer.titles or not bearer.name.given:
        return False
    held = re.compile(rf"{_KIN}(?: of|,| is| was)?(?:\s+(?!and|that)\w+){{0,3}}?\s+(?i:{title})\b")
    return any(held.search(text, end, end + _JUST_NAMED) for _, end in bearer.mentions[:_CROWD])


def _is_namesake(text: str, bearer: Bearer, naming: Naming, names: Collection[PersonName]) -> bool:
    """Whether the text brings in a second person, though the two names could be one person's."""
    one, other = bearer.name, naming.name
    if one.suffix != other.suffix:
        short = replace(other, given=(), suffix=one.suffix), replace(other, given=())
        if all(name in names for name in short):
            return True  # the text tells "Smith Jr." from "Smith"
    if not other.given:
        return False

    def follows(pattern: re.Pattern[str], span: Span) -> bool:
        return bool(pattern.search(text, max(0, span[0] - 40), span[0]))

    spans = naming.span, bearer.written
    if follows(_ANOTHER_BEFORE, max(spans)) or _NO_RELATION.match(text, max(spans)[1]):
        return True
    if one.suffix != other.suffix:
        if any(follows(_KIN_BEFORE, span) or _KIN_AFTER.match(text, span[1]) for span in spans):
            return True  # "his father, John Smith"
        with_suffix, without = (one, other) if one.suffix else (other, one)
        both = replace(without, suffix=with_suffix.suffix)
        if without.middle and not with_suffix.middle and both not in names:
            return True  # John Smith Jr. and John R. Smith
    births = [life_dates(text, [span], None)[0] for span in spans]
    return None not in births and births[0] != births[1]
