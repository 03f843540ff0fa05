"""Who is who in mail: an address is an identity, and correspondents make a small world."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import log

from xlink.extract.chains import Summary
from xlink.linking.outcome import Weighing
from xlink.linking.partition import UnionFind
from xlink.names.frequency import zipf
from xlink.names.people import Agreement, PersonName, agreement

_BY_ADDRESS, _BY_CIRCLE = 0.995, 0.95  # how sure each kind of link is taken to be
_MOST_NAMES = 20  # that are tried for one address
_COMMON_SURNAME = 4.3  # zipf


def correspondent_links(summaries: Sequence[Summary]) -> Iterator[Weighing]:
    """The surest first. The linker refuses those between names that clash, as at a shared desk."""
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


def strangers(summaries: Sequence[Summary]) -> list[list[list[int]]]:
    """Sides that never meet: bearers of a common surname who write from different domains."""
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
    circles: defaultdict[str, list[int]] = defaultdict(list)
    for member, person in people.items():
        summary = summaries[member]
        parties = [part for part in summary.document.parts if part.kind == "party"]
        is_party = any(part.start <= summary.chain.mentions[0][0] < part.end for part in parties)
        if is_party or summary.chain.addresses or zipf(person.surname) < _COMMON_SURNAME:
            for address in {part.address for part in parties} - {""}:
                circles[address].append(member)
    for _, members in sorted(circles.items()):
        by_name = defaultdict(list)
        for member in members:
            by_name[people[member]].append(member)
        for name, own in by_name.items():
            alike = [other for other in by_name if agreement(name, other) >= Agreement.NICKNAME]
            if any(agreement(a, b) == Agreement.CONFLICT for a in alike for b in alike):
                continue
            fitting = [member for other in alike for member in by_name[other]]
            addresses = {summaries[member].chain.addresses[:1] for member in fitting} - {()}
            if len(addresses) < 2 or zipf(name.surname) < _COMMON_SURNAME:
                head = max(fitting, key=lambda m: (bool(summaries[m].chain.addresses), -m))
                yield from (_link(m, head, _BY_CIRCLE, "correspondents") for m in own if m != head)


def _link(one: int, other: int, score: float, clue: str) -> Weighing:
    return Weighing(one, other, score, {clue: round(log(score / (1 - score)), 2)})
