"""Why two documents were joined, or kept apart. It changes no entity."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product

from xlink.errors import NotFoundError
from xlink.ledger.blocks import Blocks
from xlink.ledger.entities import commonest
from xlink.ledger.identity import find_entity
from xlink.ledger.members import Edge, Member, current, read_members
from xlink.ledger.reasons import kept_apart_by, link_steps, paths_from
from xlink.linking.naming import conflict, form_of, name_likeness
from xlink.linking.settings import Settings
from xlink.model.results import Evidence, Explanation, Link, Method
from xlink.pipeline.project import Project
from xlink.query.asking import Asked
from xlink.query.lookup import member_at, pick


def explain(
    project: Project,
    name: str | None,
    references: tuple[str, str],
    method: Method | None,
    threshold: float | None,
) -> Explanation:
    store, blocks = project.store, None
    if name is None:
        ends = [member_at(store, reference) for reference in references]
    else:
        asked, settings, ends = Asked(project, name), None, []
        if method or threshold is not None:
            settings = Settings.of(method or "auto", threshold, project.embedding, asked.written)
        with suppress(NotFoundError):
            ends = [] if settings else pick(store, asked.stored(), *references)
        if not ends:
            reading = asked.trial(settings)
            blocks, ends = reading.blocks, pick(store, reading, *references)
    if not blocks or not set(ends) <= set(blocks.members):
        (blocks := Blocks(store, {end.block for end in ends})).place()
    loaded = {member.key: member for member in blocks.members}
    a, b = (loaded.get(end.key, end) for end in ends)
    same = a is b or (bool(a.entity) and a.entity == b.entity)
    settings = blocks.settings(a.block) or Settings.of("auto", None, project.embedding)
    why = _why_joined if same else partial(_why_apart, project, settings)
    reason, links = why(blocks, a, b)
    return Explanation(
        *(name or a.chain.name, a.membership(), b.membership(), same, reason),
        *(settings.method, settings.threshold, tuple(links)),
        names=name_likeness(a.name, b.name).reason,
    )


def links(project: Project, entity_id: str) -> list[Link]:
    store = project.store
    with store.snapshot():
        found = read_members(store, {"entity": find_entity(store, entity_id)["key"]})
    members = {member.key: member for member in current(store, found)}
    edges = ((member, edge) for member in members.values() for edge in member.links)
    held = [_link(member, members[edge.to], edge) for member, edge in edges if edge.to in members]
    return sorted(held, key=lambda link: (link.score, link.one.reference))


def _why_joined(blocks: Blocks, a: Member, b: Member) -> tuple[str, list[Link]]:
    if a is b:
        return "Both are the same mention.", []
    steps = paths_from([a], link_steps(m for m in blocks.members if m.entity == a.entity))[b]
    starts = [a, *(member for member, _ in steps)]
    path = [_with_words(blocks, start, *step) for start, step in zip(starts, steps, strict=False)]
    if len(path) == 1:
        return f"Joined by {'your judgement' if path[0].judgement else 'the evidence'}.", path
    between = len(path) - 1
    return f"Joined through {between} other document{'s' * (between != 1)}.", path


def _why_apart(
    project: Project, settings: Settings, blocks: Blocks, a: Member, b: Member
) -> tuple[str, list[Link]]:
    for member in a, b:
        if member.rejected:
            return f"You rejected the mention in {member.document}.", []
    sides = [[m for m in blocks.members if m.entity == end.entity] for end in (a, b)]
    reason = _conflict(a, b, sides) if settings.method == "auto" else None
    if a.type != b.type:
        reason = f"Kept apart: one is of type {a.type}, and the other of type {b.type}."
    for entry in kept_apart_by(a.entity, b.entity, blocks.placed)[:1]:
        reason = f"Kept apart by your judgement {entry.number}: {entry.description}."
    link = _weigh(project, settings, blocks, sides)
    if reason or not link:
        return reason or "Kept apart: the names differ.", [link] if link else []
    measure = "cosine" if settings.method == "paper" else "probability"
    verdict = f"the {measure} of {link.score:.2f} falls short of {settings.threshold:g}"
    if link.score > settings.threshold:
        verdict = f"despite a {measure} of {link.score:.2f}, each had stronger links elsewhere"
    return f"Kept apart: {verdict}.", [link]


def _weigh(
    project: Project, settings: Settings, blocks: Blocks, sides: list[list[Member]]
) -> Link | None:
    from xlink.pipeline.clustering import Clusterer, collection, edge_of

    block = commonest(member.block for member in sides[0])
    summaries = blocks.texts.summaries(m for m in blocks.members if m.block == block)
    members = collection(summaries, settings)
    ones, others = ([n for n, m in enumerate(members) if m in side] for side in map(set, sides))
    if not ones or not others:
        return None
    rest = defaultdict(list)
    for place in sorted(set(range(len(members))).difference(ones, others)):
        rest[members[place].entity or members[place].key].append(place)
    with Clusterer(project) as clusterer:
        linker = clusterer.linker(members, summaries, settings)
        weighing = linker.compare([ones, others, *rest.values()])
    turn = 1 if weighing.one in ones else -1
    one, other = (weighing.one, weighing.other)[::turn]
    edge = edge_of(weighing)._replace(sizes=list(weighing.sizes[::turn]))
    return _with_words(blocks, members[one], members[other], edge)


def _with_words(blocks: Blocks, a: Member, b: Member, edge: Edge) -> Link:
    from xlink.linking.shared_words import shared_words

    link, summaries = _link(a, b, edge), blocks.texts.summaries([a, b])
    shared = shared_words(summaries[a], summaries[b]) if len(summaries) == 2 else {}
    evidence = (replace(part, shared=shared.get(part.kind, ())) for part in link.evidence)
    return replace(link, evidence=tuple(evidence))


def _link(a: Member, b: Member, edge: Edge) -> Link:
    parts = sorted(edge.evidence.items(), key=lambda part: -part[1])
    evidence = tuple(Evidence(kind, weight) for kind, weight in parts)
    sizes = edge.sizes[0], edge.sizes[1]
    return Link(a.membership(), b.membership(), edge.score, evidence, sizes, edge.judgement)


def _conflict(a: Member, b: Member, sides: list[list[Member]]) -> str | None:
    ones, others = (
        {form_of(member.chain): member for member in [*side, own]}
        for own, side in zip((a, b), sides, strict=True)
    )
    pairs = product(ones.items(), others.items())
    for (one, x), (other, y) in sorted(
        pairs, key=lambda p: (p[0][1] is not a) + (p[1][1] is not b)
    ):
        if why := conflict(one, other):
            named = " and ".join(f"{member.chain.name} in {member.document}" for member in (x, y))
            return f"Kept apart: {why}, between {named}."
    documents = [{member.document for member in side if member.chain.person} for side in sides]
    if both := sorted(documents[0] & documents[1]):
        return f"Kept apart: {both[0]} speaks of them as two people."
    return None
