"""Finding the members that each judgement points at, in the order in which they were made.

`assign` and `mark` edit chains on the way, so each later judgement finds what the user then saw.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import cast

from xlink.annotating.chaining.chains import PERSON, Chain, remade, respanned
from xlink.annotating.seeking.query import name_key
from xlink.ledger.anchors import Anchor, Texts
from xlink.ledger.log import Entry, read_entries, read_log
from xlink.ledger.members import MADE, Member, read_members
from xlink.linking.naming import name_agreement
from xlink.model.records import Document, Span
from xlink.model.results import JudgementKind
from xlink.names.people import parse_person
from xlink.stores.protocol import Store, Where

# Kinds that say "this is no name". All other kinds vouch for their members as real names.
DENYING: tuple[JudgementKind, ...] = ("reject", "dismiss")


@dataclass(eq=False)
class Placed:
    entry: Entry
    sides: list[list[Member]]

    @property
    def members(self) -> list[Member]:
        return [member for side in self.sides for member in side]


class Placer:
    def __init__(self, members: Iterable[Member], texts: Texts) -> None:
        """The members are changed in place. New ones are added only to `self.members`."""
        self.members, self._texts = list(members), texts
        self._in: defaultdict[str, list[Member]] = defaultdict(list)
        for member in self.members:
            self._in[member.document].append(member)
        self._numbers = {0}

    def place(self, entries: Iterable[Entry]) -> list[Placed]:
        placed = []
        for entry in sorted(entries, key=lambda entry: entry.number):
            act = {"assign": self._assign, "mark": self._mark}.get(entry.kind, self._point)
            placed.append(Placed(entry, act(entry)))
            self._numbers.add(entry.number if entry.stands else 0)
            for member in placed[-1].sides[0] if entry.kind in DENYING else ():
                member.rejected = True
        self._dismiss_newcomers(placed)
        return placed

    def meant(self, anchor: Anchor) -> Member | None:
        """The member at the anchor, if the names agree: Japan is not Japan Airlines."""
        for member in self._in.get(anchor.document, ()):
            span, chain = self._texts.span_for(anchor, member), member.chain
            if span and chain.holds(span):
                name = parse_person(anchor.name) if anchor.type == PERSON else anchor.name
                agrees = chain.type == anchor.type and name_agreement(member.name, name)
                if agrees or span in chain.judged or name_key(chain.name) == name_key(anchor.name):
                    return member
        return None

    def found(self, anchors: Iterable[Anchor]) -> list[Member]:
        return list(dict.fromkeys(filter(None, map(self.meant, anchors))))

    def _point(self, entry: Entry) -> list[list[Member]]:
        return [self._side(entry, anchors) for anchors in entry.sides]

    def _side(self, entry: Entry, anchors: list[Anchor]) -> list[Member]:
        """The members at these anchors. One that the tagger no longer finds is recreated."""
        anchors = [anchor for anchor in anchors if anchor.made_by in self._numbers]
        for anchor in () if entry.kind in DENYING else anchors:
            if anchor.type and not self.meant(anchor) and (span := self._texts.span(anchor)):
                self._make(entry, anchor, [span], ())
        return self.found(anchors)

    def _mark(self, entry: Entry) -> list[list[Member]]:
        (first, *others), member = entry.sides[0], self.meant(entry.sides[0][0])
        if member and member.chain.type == first.type and not member.rejected:
            return [[member]]
        if not (span := self._texts.span(first)):
            return [[]]
        holders = self._current(first.document)
        spans = filter(None, map(self._texts.span, others))
        free = [other for other in spans if not any(m.chain.holds(other) for m in holders)]
        member = self._make(entry, first, sorted({span, *free}), [span, *free])
        if entry.link and (joined := self.found(entry.sides[1])):
            member.proposed = [entry.link._replace(to=joined[0].key)]
            member.machine_confidence = entry.link.score
        return [[member]]

    def _assign(self, entry: Entry) -> list[list[Member]]:
        """Move the mentions. Returns the members that were created for them, and the entity's."""
        target = self._side(entry, entry.sides[1]) if entry.sides[1:] else []
        by_document, made = defaultdict(list), []
        for anchor in entry.sides[0] if target or not entry.sides[1:] else ():
            if span := self._texts.span(anchor):
                by_document[anchor.document].append((span, bool(anchor.type)))
        for key, spans in by_document.items():
            document = cast(Document, self._texts.document(key))
            names = [span for span, is_name in spans if is_name]
            pronouns = self._release(document, names, [s for s, is_name in spans if not is_name])
            judged = [span for span, _ in spans]
            if owner := next((m for m in target if m in self._current(key)), None):
                chain = owner.chain
                gained = [*chain.mentions, *names], [*chain.references, *pronouns]
                owner.edit(respanned(document, chain, *gained, judged), document)
            elif target:  # the entity has no chain in this document yet
                named = target[0].chain
                blank = Chain(named.type, named.name, (), (), (), person=named.person)
                chain = respanned(document, blank, names or judged, pronouns, judged)
                made.append(self._add(entry, document, chain))
        return [made, target]

    def _make(
        self, entry: Entry, anchor: Anchor, spans: list[Span], judged: Sequence[Span]
    ) -> Member:
        document = cast(Document, self._texts.document(anchor.document))
        self._release(document, spans, [])
        chain = remade(document, Chain(anchor.type, anchor.name, (), (), ()), anchor.type, spans)
        return self._add(entry, document, replace(chain, name=anchor.name, judged=tuple(judged)))

    def _add(self, entry: Entry, document: Document, chain: Chain) -> Member:
        member = Member.of(document, chain, f"{MADE}{entry.number}")
        self.members.append(member)
        self._in[document.id].append(member)
        return member

    def _release(self, document: Document, names: list[Span], pronouns: list[Span]) -> list[Span]:
        """Take the spans out of their chains. Returns the pronouns, also the moved names' own."""
        moving = set(pronouns)
        for member in self._current(document.id):
            chain = member.chain
            lost = {m for m in chain.mentions if any(m[0] < b and a < m[1] for a, b in names)}
            following = {r for r in chain.references if chain.antecedent(r) in lost}
            going = {*pronouns, *following.difference(chain.judged)}.intersection(chain.references)
            if not (mentions := [span for span in chain.mentions if span not in lost]):
                member.rejected, going = True, set(chain.references)
                self._in[document.id].remove(member)
            elif lost or going:
                references = [span for span in chain.references if span not in going]
                member.edit(respanned(document, chain, mentions, references, going), document)
            moving |= going
        return sorted(moving)

    def _current(self, key: str) -> list[Member]:
        return list(self._texts.summaries(self._in[key]))

    def _dismiss_newcomers(self, placed: list[Placed]) -> None:
        """Apply dismissals to later documents. Types must match, to spare a club of that name."""
        dismissed = {
            (name, anchor.type): one
            for one in placed
            if one.entry.kind == "dismiss" and not one.sides[1:]
            for anchor in one.entry.anchors
            if (name := name_key(anchor.name)) in one.entry.names
        }
        judged = {member for one in placed for member in one.members}
        for member in self.members if dismissed else ():
            one = dismissed.get((name_key(member.chain.name), member.chain.type))
            if one and member not in judged and member.document not in one.entry.spared:
                member.rejected = True
                one.sides[0].append(member)


def as_they_stand(store: Store, *kinds: JudgementKind) -> list[Placed]:
    """The standing judgements of these kinds, on the stored members. It changes none.

    Anchors are looked up in the original chains, so a judgement does not move with an `assign`.
    """
    entries = read_log(store, {"stands": True, "kind": kinds})
    anchors = [anchor for entry in entries for anchor in entry.anchors]
    where: Where = {"document": {anchor.document for anchor in anchors}, "rejected": False}
    members, texts = read_members(store, where) if anchors else [], Texts(store)
    read = Placer((member.unjudged() for member in members if not member.made_by), texts)
    every = Placer(members, texts)
    makers = read_entries(store, numbers) if (numbers := {a.made_by for a in anchors} - {0}) else []
    made = {entry.number for entry in makers if entry.stands}

    def meant(anchor: Anchor) -> Member | None:
        if anchor.made_by:
            return every.meant(anchor) if anchor.made_by in made else None
        # A name that the tagger has lost is made again for the judgements on it.
        remade = (member := every.meant(anchor)) and member.made_by and not member.chain.judged
        return member if remade else read.meant(anchor)

    sides = ([list(dict.fromkeys(filter(None, map(meant, s)))) for s in e.sides] for e in entries)
    return list(map(Placed, entries, sides))
