"""An entity's profile, which is read from a sample of its members."""

from collections.abc import Sequence
from heapq import nsmallest
from typing import NamedTuple

from xlink.annotating.chaining.chains import Chain
from xlink.ledger.anchors import Texts
from xlink.ledger.members import Member
from xlink.linking.profile import Profile, names_of, profile

_READ = 30  # members; more would change little


class Extent(NamedTuple):
    """All that a profile depends on. A new member seldom changes that of a large entity."""

    name: str
    aliases: tuple[str, ...]
    read: tuple[tuple[str, Chain | None], ...]  # keys, with any chain that a judgement changed


def sample(members: Sequence[Member]) -> Sequence[Member]:
    if len(members) <= _READ:
        return members
    some = nsmallest(_READ, members, key=lambda member: member.lot)
    return sorted(some, key=lambda member: member.order)


def extent(members: Sequence[Member]) -> Extent:
    read = ((m.key, m.chain if m.unedited or m.made_by else None) for m in sample(members))
    return Extent(*names_of([(m.chain, m.texts) for m in members]), tuple(read))


def described(members: Sequence[Member], of: Extent, texts: Texts) -> Profile:
    return profile(list(texts.summaries(sample(members)).values()), of.name, of.aliases)
