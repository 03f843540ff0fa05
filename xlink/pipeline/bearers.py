"""The answer to a name: its entities, and the questions that are open about them."""

from collections import defaultdict

from xlink.errors import NotFoundError
from xlink.extract.near_names import clues, near_names
from xlink.ledger.entities import recounted
from xlink.ledger.members import Member, current, read_members
from xlink.linking.settings import Settings
from xlink.model.results import Method, Question, Resolution
from xlink.pipeline.lookup import pick_member
from xlink.pipeline.project import Project
from xlink.pipeline.resolving import Resolver
from xlink.stores.protocol import Between, Store

_READ_FOR_NEAR_NAMES = 100  # documents


def resolve(
    project: Project,
    name: str,
    method: Method,
    threshold: float | None,
    like: str | None,
    type: str | None,
) -> Resolution:
    resolver = Resolver(project, name, type)
    settings = Settings.of(method, threshold, project.embedding, resolver.name)
    resolver.resolve(settings)
    return _resolution(project, resolver, settings, like)


def look_up(project: Project, name: str) -> Resolution:
    resolver = Resolver(project, name)
    resolver.search()
    return _resolution(project, resolver)


def questions(project: Project, name: str | None, limit: int, offset: int) -> list[Question]:
    store = project.store
    if name is None:
        where = {"question": Between(low=1e-9), "listed": True}
        rows = store.page("mentions", where, order=["-question"], offset=offset, limit=limit)[1]  # type: ignore[arg-type]
        asked = [Member.from_row(row) for row in rows]
    else:
        resolver = Resolver(project, name)
        resolver.look()
        asked = [member for member in resolver.held().bearers() if member.question]
        asked.sort(key=lambda member: (-(member.question or [0])[0], member.key))
        asked = asked[offset : offset + limit]
    ends = [(member, *member.question) for member in asked if member.question]
    others = {m.key: m for m in read_members(store, {"key": [edge.to for _, _, edge, _ in ends]})}
    return [
        Question(member.membership(), others[edge.to].membership(), joined, edge.score, value)
        for member, value, edge, joined in ends
        if edge.to in others
    ]


def _resolution(
    project: Project, resolver: Resolver, settings: Settings | None = None, like: str | None = None
) -> Resolution:
    store, name = project.store, resolver.name
    with store.snapshot():
        held = resolver.held()
        bearers = current(store, held.bearers() + held.owners(store))
        if resolver.address:
            bearers = [member for member in bearers if resolver.address in member.chain.addresses]
        if like is not None:
            bearers = [pick_member(store, bearers, name, like)]
            if bearers[0].rejected:
                raise NotFoundError(f"You rejected the mention in {like}. See: xlink judgements")
        rows = store.get("entities", {member.entity for member in bearers if member.entity})
        members = defaultdict(list)
        for member in current(store, read_members(store, {"entity": list(rows)})):
            members[member.entity].append(member)
    if bearers and not rows:
        project.reporter.warn(
            f"{name} is in the documents, but you have rejected or dismissed every mention. "
            "See: xlink judgements"
        )
    entities = [recounted(row, members[key]) for key, row in rows.items()]
    entities.sort(key=lambda entity: (-entity.document_count, entity.label, entity.id))
    if not settings:
        row = held.blocks.get(held.home)
        settings = Settings(**row["settings"]) if row else Settings.of("auto", None, "none")
    near = () if bearers or resolver.address else _near(store, name)
    name = resolver.address or name
    return Resolution(name, settings.method, settings.threshold, tuple(entities), near)


def _near(store: Store, name: str) -> tuple[str, ...]:
    keys = sorted(store.find(clues(name)))[:_READ_FOR_NEAR_NAMES]
    return near_names(
        name, (row["text"] for row in store.get("documents", keys, ["text"]).values())
    )
