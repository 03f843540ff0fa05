"""Giving a block's members to the linker, and noting on each what it proposes."""

from collections.abc import Mapping, Sequence
from functools import partial

from xlink.annotating.chaining.chains import Summary
from xlink.annotating.seeking.query import WantedPerson, WantedThing
from xlink.batching import batched
from xlink.ledger.anchors import Texts
from xlink.ledger.members import Edge, Member
from xlink.linking.auto import AutoLinker
from xlink.linking.outcome import Earlier, Outcome, Weighing
from xlink.linking.paper import NEIGHBOURS, PaperLinker
from xlink.linking.settings import Settings, linker_version
from xlink.names.terms import terms
from xlink.pipeline.candidates import Candidates
from xlink.pipeline.neighbourhood import Neighbourhood
from xlink.pipeline.project import Project
from xlink.pipeline.sharing import Sharing
from xlink.pipeline.vector_cache import VectorCache
from xlink.stores.protocol import Row, Store

_WORTH_A_BAR = 150  # summaries
_WHOLE, _PORTION = 3000, 1000  # new summaries that the linker is given at first, and then at a time
_FEW = 30  # members; a smaller block is always linked whole
# A block that has grown by more is linked whole again, so that errors never pile up.
_MOST_GROWTH = 1.2


def may_grow(block: Row, size: int, settings: Settings) -> bool:
    """Whether a stored block may reach this size by additions, with its links left as they are."""
    is_alike = block.get("settings") == vars(settings) and block["linker"] == linker_version()
    # A new document may show that a shared number is a switchboard's.
    is_lasting = is_alike and settings.method == "auto" and not block.get("by_identifier")
    return is_lasting and _FEW <= block.get("whole", 0) <= size <= _MOST_GROWTH * block["whole"]


class Clusterer:
    """Use it in a `with` block, which keeps the embeddings and the index that it has computed."""

    def __init__(self, project: Project) -> None:
        self._project, self._sharing = project, Sharing(project.store)
        self._cache = VectorCache(project.store, project.offline, project.reporter)
        self._candidates = Candidates(project.store)

    def __enter__(self) -> "Clusterer":
        return self

    def __exit__(self, *_: object) -> None:
        self._cache.save()
        self._candidates.save()

    def cluster(
        self,
        key: str,
        members: Sequence[Member],
        texts: Texts,
        settings: Settings,
        linked: Sequence[Member] = (),
    ) -> set[Member]:
        """Link a block's members, and return those that changed. The `linked` keep their links."""
        if settings.method == "paper":
            return self._by_the_paper(texts.summaries(members), settings)
        if not linked:
            self._candidates.forget(key)
        due = sorted(set(members).difference(linked), key=lambda m: (m.lot, m.order))
        is_indexed = len(members) >= _FEW
        known, changed = Neighbourhood(linked), set[Member]()
        portions = [] if linked or not due else [due[:_WHOLE]]
        portions += batched(due[_WHOLE * len(portions) :], _PORTION)
        for portion in (
            self._project.reporter.track(portions, "Linking") if portions[1:] else portions
        ):
            new = texts.summaries(portion)
            proposed = self._candidates.add(key, new, asking=bool(known)) if is_indexed else []
            shown = known.around(portion, proposed) if known else []
            block = texts.summaries(member for own in shown for member in own) | new
            shown = [some for own in shown if (some := [m for m in own if m in block])]
            order = collection(block, settings)
            linker = self.linker(order, block, settings, known.earlier(shown, order))
            changed |= note(order, linker.link(settings.threshold), shown)
            if portions[1:]:
                known.add(new, order)
                texts.trim()
        return changed

    def _by_the_paper(self, block: Mapping[Member, Summary], settings: Settings) -> set[Member]:
        if members := collection(block, settings):
            seen = {member.key for member in members}
            for member in block.keys() - members:  # the rest keep their links to each other
                member.proposed = [edge for edge in member.proposed if edge.to not in seen]
            note(members, self.linker(members, block, settings).link(settings.threshold))
        return set(block)

    def linker(
        self,
        members: Sequence[Member],
        block: Mapping[Member, Summary],
        settings: Settings,
        earlier: Earlier | None = None,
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
        return AutoLinker(summaries, embed, sharing=sharing, earlier=earlier, reporter=shown)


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


def note(
    members: Sequence[Member], outcome: Outcome, earlier: Sequence[Sequence[Member]] = ()
) -> set[Member]:
    """Returns those that changed. The `earlier` entities' members keep the links that they have."""
    old = {member: len(own) for own in earlier for member in own}
    changed = set(members).difference(old)
    for place, member in enumerate(members):
        if member in changed:
            member.proposed, member.rivals, member.lonely = [], [], place in outcome.lonely
    for weighings, field in (outcome.links, "proposed"), (outcome.rivals, "rivals"):
        for weighing in weighings:
            edge = edge_of(weighing)._replace(to=members[weighing.other].key)
            getattr(members[weighing.one], field).append(edge)
            changed.add(members[weighing.one])
    joined = {place for link in outcome.links for place in (link.one, link.other)}
    for place, member in enumerate(members):
        now, before = outcome.confidence.get(place), member.machine_confidence or 0
        is_open = member not in old or (old[member] == 1 and place in joined)
        if is_open or round(now or 0, 3) < before:
            member.machine_confidence = None if now is None else round(now, 3)
            changed.add(member)
    return changed


def edge_of(weighing: Weighing) -> Edge:
    return Edge("", round(weighing.score, 4), weighing.evidence, list(weighing.sizes))
