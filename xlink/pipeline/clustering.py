"""Giving a block's members to the linker, and noting on each what it proposes."""

from collections.abc import Mapping, Sequence
from functools import partial

from xlink.annotating.chaining.chains import Summary
from xlink.annotating.seeking.query import WantedPerson, WantedThing
from xlink.ledger.members import Edge, Member
from xlink.linking.auto import AutoLinker
from xlink.linking.outcome import Outcome, Weighing
from xlink.linking.paper import NEIGHBOURS, PaperLinker
from xlink.linking.settings import Settings
from xlink.names.terms import terms
from xlink.pipeline.project import Project
from xlink.pipeline.sharing import Sharing
from xlink.pipeline.vector_cache import VectorCache
from xlink.stores.protocol import Store

_WORTH_A_BAR = 150  # summaries


class Clusterer:
    """Use it in a `with` block, which keeps the embeddings that it has computed."""

    def __init__(self, project: Project) -> None:
        self._project, self._sharing = project, Sharing(project.store)
        self._cache = VectorCache(project.store, project.offline, project.reporter)

    def __enter__(self) -> "Clusterer":
        return self

    def __exit__(self, *_: object) -> None:
        self._cache.save()

    def cluster(self, block: Mapping[Member, Summary], settings: Settings) -> None:
        if members := collection(block, settings):
            seen = {member.key for member in members}
            for member in block.keys() - members:  # the rest keep their links to each other
                member.proposed = [edge for edge in member.proposed if edge.to not in seen]
            note(members, self.linker(members, block, settings).link(settings.threshold))

    def linker(
        self, members: Sequence[Member], block: Mapping[Member, Summary], settings: Settings
    ) -> AutoLinker | PaperLinker:
        summaries = [block[member] for member in members]
        if settings.method == "paper":
            return paper_linker(self._project.store, members[0].block, summaries)
        embed = partial(self._cache.vectors, settings.embedding) if settings.embedding else None
        shown = self._project.reporter if len(summaries) >= _WORTH_A_BAR else None
        sharing = []
        if len(summaries) > 1:
            sharing = list(self._sharing.groups(summaries))
            summaries = self._sharing.without_switchboards(summaries)
        return AutoLinker(summaries, embed, sharing=sharing, reporter=shown)


def paper_linker(store: Store, block: str, summaries: Sequence[Summary]) -> PaperLinker:
    """The store holds the term vectors and proposes neighbours."""
    places = {f"{block} {place}": place for place in range(len(summaries))}
    rows = (
        {"key": key, "group": block, "document": s.document.id, "terms": terms(s.text)}
        for key, s in zip(places, summaries, strict=True)
    )
    with store.caching():
        old = {row["key"] for row in store.scan("summaries", {"group": block}, [])}
        store.delete("summaries", old - places.keys())
        store.put("summaries", rows)
        counts, near = store.term_vectors(block), store.neighbours(block, NEIGHBOURS)
    pairs = ((places[key], places[other]) for key, others in near.items() for other in others)
    return PaperLinker([counts.get(key, {}) for key in places], pairs)


def collection(block: Mapping[Member, Summary], settings: Settings) -> list[Member]:
    """The members that the linker sees: with the paper's method, those of the name asked for."""
    members = sorted(block, key=lambda member: member.order)
    if settings.method != "paper":
        return members
    wanted = WantedPerson(settings.name or ""), WantedThing(settings.name or "")
    return [member for member in members if any(w.matches(member.name) for w in wanted)]


def note(members: Sequence[Member], outcome: Outcome) -> None:
    for place, member in enumerate(members):
        confidence = outcome.confidence.get(place)
        member.proposed, member.rivals = [], []
        member.machine_confidence = None if confidence is None else round(confidence, 3)
    for weighings, field in (outcome.links, "proposed"), (outcome.rivals, "rivals"):
        for weighing in weighings:
            edge = edge_of(weighing)._replace(to=members[weighing.other].key)
            getattr(members[weighing.one], field).append(edge)


def edge_of(weighing: Weighing) -> Edge:
    return Edge("", round(weighing.score, 4), weighing.evidence, list(weighing.sizes))
