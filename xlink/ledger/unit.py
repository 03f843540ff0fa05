"""The summaries that are linked in one go: a group, with any that judgements tie to it."""

from collections.abc import Iterable, Mapping
from functools import partial

from xlink.extract.chains import Summary
from xlink.extract.query import WantedPerson, WantedThing
from xlink.ledger.judgements import Anchor, Anchored, Log
from xlink.ledger.settings import Settings
from xlink.ledger.vector_cache import VectorCache
from xlink.linking.auto import AutoLinker
from xlink.linking.outcome import Outcome, Weighing
from xlink.linking.paper import PaperLinker
from xlink.progress import Reporter
from xlink.stores.protocol import Store

_WORTH_A_BAR = 150  # summaries


def anchor_of(summary: Summary) -> Anchor:
    return Anchor(*summary.key, summary.chain.name, summary.chain.type)


class Unit:
    def __init__(
        self, groups: Mapping[str, Iterable[Summary]], settings: Settings, log: Log
    ) -> None:
        self.settings = settings
        # One fixed order makes the result independent of how the documents arrived.
        everyone = sorted(
            ((group, summary) for group, summaries in groups.items() for summary in summaries),
            key=lambda member: (member[0], member[1].key),
        )
        anchored = Anchored((anchor_of(s), place) for place, (_, s) in enumerate(everyone))
        rejected = log.rejected(anchored)
        kept = [place for place in range(len(everyone)) if place not in rejected]
        self.rejected = [everyone[place] for place in sorted(rejected)]
        self.groups = [everyone[place][0] for place in kept]
        self.summaries = [everyone[place][1] for place in kept]
        self.demands = log.demands(anchored, {old: new for new, old in enumerate(kept)})

    def linker(
        self, store: Store, cache: VectorCache, reporter: Reporter
    ) -> AutoLinker | PaperLinker:
        constraints, settings = self.demands.constraints, self.settings
        if settings.method == "paper":
            name = settings.name or ""
            wanted = WantedPerson(name), WantedThing(name)
            collection = [
                place
                for place, summary in enumerate(self.summaries)
                if any(w.matches(summary.chain.person or summary.chain.name) for w in wanted)
            ]
            return PaperLinker(self.summaries, collection, constraints, store, self.groups[0])
        embed = partial(cache.vectors, settings.embedding) if settings.embedding else None
        shown = reporter if len(self.summaries) >= _WORTH_A_BAR else None
        return AutoLinker(self.summaries, constraints, embed, reporter=shown)

    def link(
        self, store: Store, cache: VectorCache, reporter: Reporter, before: Anchored[str]
    ) -> Outcome:
        if not self.summaries:
            return Outcome([])
        linker = self.linker(store, cache, reporter)
        if isinstance(linker, PaperLinker):
            previous = [before.locate(anchor_of(summary)) for summary in self.summaries]
            return linker.link(self.settings.threshold, previous)
        return linker.link(self.settings.threshold)

    def judged_links(self) -> list[tuple[Weighing, int]]:
        """The links that the user made, each with its judgement's number."""
        joined = zip(self.demands.constraints.together, self.demands.joined_by, strict=True)
        return [
            (Weighing(member, members[0], 1.0, {}), number)
            for members, number in joined
            for member in members[1:]
        ]
