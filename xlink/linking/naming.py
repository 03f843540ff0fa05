"""What names alone say: conflicts, agreement, and how many bearers a name is likely to have."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, product

from xlink.annotating.chaining.chains import PLACE, Chain
from xlink.annotating.chaining.territories import territory_name
from xlink.annotating.chaining.whereabouts import are_apart
from xlink.linking.toponyms import is_same_place
from xlink.names.frequency import zipf
from xlink.names.likeness import CONFLICT, Likeness
from xlink.names.people import Agreement, PersonName, agreement, initials_differ, likeness
from xlink.names.terms import rarity
from xlink.names.things import thing_agreement, thing_key, thing_likeness, thing_words

_YEARS_OF_SLACK = 2
_LONGEST_LIFE = 115
_TYPICAL_GIVEN_NAME = 4.3  # on the Zipf scale of word frequency
_RAREST = -1.2  # the floor of commonness, so that even a rare name needs support from its context
_RARE_SURNAME = 3.3  # a bare surname counts for less, the more its Zipf frequency exceeds this
_FAMOUS_HEAD_START = 2.0  # log-odds
_THING_HEAD_START = 2.5  # log-odds: fewer organisations than people share a name
_MOST_VOTERS = 30  # forms of one name
# The looser two names agree, the more log-odds their context must supply.
_HANDICAPS = {
    Agreement.SAME: 0.0,
    Agreement.SPELLING: 0.6,
    Agreement.NICKNAME: 0.8,
    Agreement.INITIAL: 0.8,
    Agreement.SURNAME: 0.8,  # and more in `prior`, for a common one
    Agreement.NEAR: 2.8,
    Agreement.CONFLICT: 2.8,
}
_UNIQUE_THING = 3.5  # a thing's name has one bearer if its words' rarities add up to this


@dataclass(frozen=True, slots=True)
class Form:
    """All that one chain knows of its bearer's name and life."""

    name: PersonName | str
    born: int | None = None
    died: int | None = None
    place: bool = False
    within: str = ""


Forms = frozenset[Form]


def form_of(chain: Chain) -> Form:
    return Form(
        chain.person or chain.name, chain.born, chain.died, chain.type == PLACE, chain.within
    )


def name_likeness(one: PersonName | str, other: PersonName | str) -> Likeness:
    if isinstance(one, PersonName) and isinstance(other, PersonName):
        return likeness(one, other)
    is_mixed = isinstance(one, PersonName) or isinstance(other, PersonName)
    return CONFLICT if is_mixed else thing_likeness(str(one), str(other))


def name_agreement(one: PersonName | str, other: PersonName | str) -> Agreement:
    if isinstance(one, str) and isinstance(other, str):
        return thing_agreement(one, other)
    if isinstance(one, PersonName) and isinstance(other, PersonName):
        return agreement(one, other)
    return Agreement.CONFLICT


def conflict(one: Form, other: Form) -> str | None:
    """Why the two cannot be the same, if they cannot."""
    is_one_place = one.place and other.place and is_same_place(str(one.name), str(other.name))
    if not is_one_place and not name_agreement(one.name, other.name):
        return "the names conflict"
    people = [name for name in (one.name, other.name) if isinstance(name, PersonName)]
    if len(people) == 2 and initials_differ(*people):
        return "the middle names differ"
    if are_apart(one.within, other.within):
        return f"one is in {territory_name(one.within)}, one in {territory_name(other.within)}"
    for a, b, what in (one.born, other.born, "birth"), (one.died, other.died, "death"):
        if a and b and abs(a - b) > _YEARS_OF_SLACK:
            return f"the years of {what} differ ({a} and {b})"
    for born, died in (one.born, other.died), (other.born, one.died):
        if born and died and not 0 <= died - born <= _LONGEST_LIFE:
            return f"one was born in {born} and the other died in {died}"
    return None


@lru_cache(100_000)
def clash(ones: Forms, others: Forms) -> bool:
    return any(conflict(one, other) for one, other in product(ones, others))


def cohort(form: Form) -> str:
    """A key shared by those of the same name, ignoring middle names."""
    name = form.name
    return thing_key(name) if isinstance(name, str) else " ".join([*name.given[:1], name.surname])


def outvoted(counts: Counter[Form]) -> set[Form]:
    """The forms that far more summaries of the same name contradict than give."""
    cohorts: defaultdict[str, list[Form]] = defaultdict(list)
    for form, _ in counts.most_common():
        cohorts[cohort(form)].append(form)

    def is_outvoted(form: Form, voters: list[Form]) -> bool:
        against = accumulate(counts[voter] for voter in voters if conflict(form, voter))
        return any(votes > 2 * counts[form] for votes in against)

    return {f for forms in cohorts.values() for f in forms if is_outvoted(f, forms[:_MOST_VOTERS])}


def is_unique(form: Form) -> bool:
    """Whether the name is taken to have one bearer, so that no context needs reading."""
    return isinstance(form.name, str) and sum(map(rarity, thing_words(form.name))) >= _UNIQUE_THING


NAME_FEATURES = (
    *("commonness", "variant", "middle_names", "one_middle_name", "life_dates", "prior"),
    "is_full_name",  # or a rare surname, which says as much
)


@lru_cache(100_000)
def name_features(ones: Forms, others: Forms) -> tuple[float, ...]:
    """The values of NAME_FEATURES for two clusters. `variant` and `prior` are log-odds."""
    best = max(name_agreement(a.name, b.name) for a, b in product(ones, others))
    variant = -_HANDICAPS[best]
    people = [[f.name for f in side if isinstance(f.name, PersonName)] for side in (ones, others)]
    if not all(people):
        return 0.0, variant, 0.0, 0.0, 0.0, _THING_HEAD_START, 0.0
    # Summers may be Sommers misspelt, but a given name would have to show it.
    is_spelled_so = any(a.surname == b.surname or a.script or b.script for a, b in product(*people))
    if is_a_stretch := best == Agreement.SURNAME and not is_spelled_so:
        variant -= _HANDICAPS[Agreement.NEAR]
    surname = max(zipf(name.surname) for name in people[0])
    given = [zipf(n.given[0]) for side in people for n in side if n.fullness[0]]
    commonness = max(max(given, default=_TYPICAL_GIVEN_NAME) + surname - 8, _RAREST)
    middles = sum(any(name.middle or name.suffix for name in side) for side in people)
    shared = any((a.middle and b.middle) or (a.suffix and b.suffix) for a, b in product(*people))
    dates = any((a.born and b.born) or (a.died and b.died) for a, b in product(ones, others))
    if clash(ones, others):
        shared = dates = False
    # Writers leave out the given name of someone whom all readers know.
    famous = all(any(not name.given for name in side) for side in people)
    prior = _FAMOUS_HEAD_START * famous - max(0.0, surname - _RARE_SURNAME)
    prior = prior if best == Agreement.SURNAME else max(prior, 0.0)
    is_full = best != Agreement.SURNAME or (surname <= _RARE_SURNAME and not is_a_stretch)
    return commonness, variant, *map(float, (shared, middles == 1, dates, prior, is_full))
