"""Who is who in mail, going by addresses and by who writes to whom."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import log

from xlink.annotating.chaining.chains import Summary
from xlink.linking.circles import Mail, mail_of, sharing_an_address
from xlink.linking.outcome import Weighing
from xlink.linking.partition import UnionFind
from xlink.linking.settings import IDENTIFIER
from xlink.names.frequency import zipf
from xlink.names.people import Agreement, PersonName, agreement
from xlink.names.spelling import block_of
from xlink.names.vocabulary import related_names

_BY_ADDRESS, _BY_CIRCLE = 0.995, 0.95  # how sure each kind of link is taken to be
_MOST_NAMES = 20  # that are tried for one address
_CROWD = 20  # names of one surname in a circle
_COMMON_SURNAME = 4.3  # on the Zipf scale of word frequency


def correspondent_links(summaries: Sequence[Summary]) -> Iterator[Weighing]:
    """Links by address or circle, the surest first. The linker refuses any whose names clash."""
    people = {
        m: s.chain.person for m, s in enumerate(summaries) if s.chain.person and s.document.parts
    }
    holders: defaultdict[str, dict[PersonName, int]] = defaultdict(dict)
    for member, person in people.items():
        for address in summaries[member].chain.addresses:
            if (head := holders[address].setdefault(person, member)) != member:
                yield _link(member, head, _BY_ADDRESS, "e-mail address")
    for heads in holders.values():
        for one, other in combinations(list(heads.values())[:_MOST_NAMES], 2):
            yield _link(other, one, _BY_ADDRESS, "e-mail address")
    yield from _within_circles(summaries, {m: p for m, p in people.items() if p.fullness[0]})


def identifier_links(sharing: Iterable[Sequence[int]]) -> Iterator[Weighing]:
    for first, *others in sharing:
        yield from (_link(other, first, _BY_CIRCLE, IDENTIFIER) for other in others)


def strangers(summaries: Sequence[Summary]) -> list[list[list[int]]]:
    """Groups to keep apart: bearers of a common surname who write from different domains."""
    domains: UnionFind[str] = UnionFind()
    homes = {}
    for member, summary in enumerate(summaries):
        person, addresses = summary.chain.person, summary.chain.addresses
        if person and addresses and zipf(person.surname) >= _COMMON_SURNAME:
            homes[member], *others = (address.partition("@")[2] for address in addresses)
            for other in others:
                domains.union(homes[member], other)
    sides = defaultdict(list)
    for member, domain in homes.items():
        sides[domains.find(domain)].append(member)
    return [list(sides.values())] if len(sides) > 1 else []


def _within_circles(
    summaries: Sequence[Summary], people: dict[int, PersonName]
) -> Iterator[Weighing]:
    """One full name, in mails that have a sender or recipient in common, is one person.

    Not so where the name fits two people of that circle, or is common and has two addresses.
    """
    named: defaultdict[Mail, list[int]] = defaultdict(list)
    for member, person in people.items():
        chain, mail = summaries[member].chain, mail_of(summaries[member].document)
        start = chain.mentions[0][0]
        is_party = mail.parties.over((start, start + 1))
        if is_party or chain.addresses or zipf(person.surname) < _COMMON_SURNAME:
            named[mail].append(member)
    for circle in sharing_an_address(named):
        members = sorted(member for mail in circle for member in named[mail])
        by_name = defaultdict(list)
        for member in members:
            by_name[people[member]].append(member)
        for name, others in _worth_comparing(list(by_name)):
            own = by_name[name]
            alike = [other for other in others if agreement(name, other) >= Agreement.NICKNAME]
            if any(agreement(a, b) == Agreement.CONFLICT for a in alike for b in alike):
                continue
            fitting = [member for other in alike for member in by_name[other]]
            addresses = {summaries[member].chain.addresses[:1] for member in fitting} - {()}
            if len(addresses) < 2 or zipf(name.surname) < _COMMON_SURNAME:
                head = max(fitting, key=lambda m: (bool(summaries[m].chain.addresses), -m))
                yield from (_link(m, head, _BY_CIRCLE, "correspondents") for m in own if m != head)


def _worth_comparing(names: list[PersonName]) -> Iterator[tuple[PersonName, Iterable[PersonName]]]:
    """Each name with all; in a crowd, with those that share a given name in some form."""
    if len(names) <= _CROWD:
        yield from ((name, names) for name in names)
        return
    bearers = defaultdict(list)
    for name in names:
        for key in _given_keys(name):
            bearers[key].append(name)
    for name in names:
        yield name, {name, *(other for key in _given_keys(name) for other in bearers[key])}


def _given_keys(name: PersonName) -> set[str]:
    given = [word for word in (*name.given, "".join(name.given)) if len(word) > 1]
    return {block_of(form) for word in given for form in (word, *related_names(word))}


def _link(one: int, other: int, score: float, clue: str) -> Weighing:
    return Weighing(one, other, score, {clue: round(log(score / (1 - score)), 2)})
