"""Which of one document's mentions of a surname are the same person."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from xlink.extract.descriptions import life_dates
from xlink.extract.namings import Naming, find_namings
from xlink.model.records import Span
from xlink.names.people import Agreement, PersonName, agreement
from xlink.names.vocabulary import KIN

_KIN = rf"(?i)\b(?:{'|'.join(sorted(KIN))})s?\b"
_KIN_BEFORE = re.compile(rf"{_KIN}(?: of|,| is| was)?\s+(?:\w+\s+){{0,2}}$")
_KIN_NEARBY = re.compile(rf"{_KIN}[^.]*$")
_ANOTHER_BEFORE = re.compile(
    r"(?i)\b(?:another|different|unrelated|namesake,?|also(?:\s+(?:named|called))?)\s+$"
)
_NO_RELATION = re.compile(r"[^.;]{0,80}?\b(?:no\s+relation|not\s+related)\b")


@dataclass(slots=True)
class Bearer:
    """One person within one document."""

    name: PersonName
    written: Span  # the fullest mention
    gender: str = ""
    is_relative: bool = False  # brought in as somebody's father, wife or the like
    mentions: list[Span] = field(default_factory=list)

    def fits(self, naming: Naming) -> bool:
        genders = {self.gender, naming.gender} - {""}
        return len(genders) < 2 and agreement(self.name, naming.name) > Agreement.CONFLICT

    def add(self, naming: Naming) -> None:
        self.mentions.append(naming.span)
        self.gender = self.gender or naming.gender
        name = replace(self.name, suffix=self.name.suffix or naming.name.suffix)
        same_start = "".join(name.given)[:1] == "".join(naming.name.given)[:1]
        if same_start and naming.name.fullness > self.name.fullness:
            self.written = naming.span
            name = replace(name, given=naming.name.given)
        self.name = name


def find_bearers(
    text: str, surname: str, known: Collection[PersonName], tagged: Collection[int] = ()
) -> list[Bearer]:
    """Everyone of this surname in the text."""
    namings = find_namings(text, surname, known, tagged)
    bearers: list[Bearer] = []
    # Full names say who is present; short forms then go to the nearest who fits.
    uses = Counter(naming.name for naming in namings)
    namings.sort(key=lambda n: (not n.name.fullness[0], not n.name.given, -uses[n.name]))
    for naming in namings:
        fitting = [b for b in bearers if b.fits(naming) and not _is_namesake(text, b, naming, uses)]
        if not fitting and bearers and not naming.name.given and not naming.name.suffix:
            continue  # "Mrs. Smith" beside John Smith
        if not fitting:
            start = naming.span[0]
            relative = bool(_KIN_NEARBY.search(text, max(0, start - 80), start))
            bearers.append(Bearer(naming.name, naming.span, is_relative=relative))
        min(fitting or bearers[-1:], key=lambda b: _distance(b, naming)).add(naming)
    for bearer in bearers:
        bearer.mentions.sort()
    return sorted(bearers, key=lambda bearer: bearer.mentions[0])


def _distance(bearer: Bearer, naming: Naming) -> tuple[bool, bool, bool, int]:
    start = naming.span[0]
    earlier = [left for left, _ in bearer.mentions[-50:] + bearer.mentions[:50] if left < start]
    differs = bool(naming.name.given or naming.name.suffix) and bearer.name != naming.name
    gap = start - max(earlier) if earlier else bearer.written[0]
    return differs, not earlier, bearer.is_relative, gap


def _is_namesake(text: str, bearer: Bearer, naming: Naming, names: Collection[PersonName]) -> bool:
    """Whether the text brings in a second person, though the two names could be one person's."""
    one, other = bearer.name, naming.name
    if not other.given:
        return False

    def follows(pattern: re.Pattern[str], span: Span) -> bool:
        return bool(pattern.search(text, max(0, span[0] - 40), span[0]))

    spans = naming.span, bearer.written
    if follows(_ANOTHER_BEFORE, max(spans)) or _NO_RELATION.match(text, max(spans)[1]):
        return True
    if one.suffix != other.suffix:
        if any(follows(_KIN_BEFORE, span) for span in spans):  # "his father, John Smith"
            return True
        with_suffix, without = (one, other) if one.suffix else (other, one)
        both = replace(without, suffix=with_suffix.suffix)
        if without.middle and not with_suffix.middle and both not in names:
            return True  # John Smith Jr. and John R. Smith
    births = [life_dates(text, [span], None)[0] for span in spans]
    return None not in births and births[0] != births[1]
