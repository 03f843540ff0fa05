"""The answer to a name: its entities."""

from collections import defaultdict

from xlink.annotating.seeking.near_names import clues, near_names
from xlink.errors import NotFoundError
from xlink.folding import words
from xlink.ledger.entities import recounted
from xlink.ledger.members import current, read_members
from xlink.ledger.typed import Bearers
from xlink.linking.settings import Settings
from xlink.model.results import Entity, Membership, Method, Resolution
from xlink.pipeline.project import Project
from xlink.query.asking import Asked
from xlink.query.lookup import pick_member, with_fellows
from xlink.stores.protocol import Store

_READ_FOR_NEAR_NAMES = 100  # documents


def resolve(
    project: Project,
    name: str,
    method: Method,
    threshold: float | None,
    like: str | None,
    type: str | None,
) -> Resolution:
    asked = Asked(project, name, type)
    settings = Settings.of(method, threshold, project.embedding, asked.written)
    return _resolution(project, asked, asked.resolve(settings), settings, like)


def look_up(project: Project, name: str) -> Resolution:
    stored = (asked := Asked(project, name)).search()
    linked = (Settings(**row["settings"]) for row in stored.blocks.values() if "settings" in row)
    return _resolution(project, asked, stored, next(linked, Settings.of("auto", None, "none")))


def by_spelling(found: Resolution) -> tuple[list[Entity], list[Entity]]:
    """The entities that some document calls by the name's words, and the others."""
    name = words(found.name)

    def is_written(member: Membership) -> bool:
        spellings = [set(words(mention.text)) for mention in member.mentions]
        # A title such as "Dr" is in the sentence, and not in the mention.
        is_titled = f" {' '.join(name)} " in f" {' '.join(words(member.summary))} "
        return any(own >= {*name} or (is_titled and own == {*name[1:]}) for own in spellings)

    written = {entity.id for entity in found.entities if any(map(is_written, entity.documents))}
    return (
        [entity for entity in found.entities if entity.id in written],
        [entity for entity in found.entities if entity.id not in written],
    )


def _resolution(
    project: Project, asked: Asked, stored: Bearers, settings: Settings, like: str | None = None
) -> Resolution:
    store, name = project.store, asked.written
    with store.snapshot():
        bearers = current(store, with_fellows(stored.matching, stored.members) + stored.holders)
        if asked.address:
            bearers = [member for member in bearers if asked.address in member.chain.addresses]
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
    near = () if bearers or asked.address else _near(store, name)
    name = asked.address or name
    return Resolution(name, settings.method, settings.threshold, tuple(entities), near)


def _near(store: Store, name: str) -> tuple[str, ...]:
    keys = sorted(store.find(clues(name)))[:_READ_FOR_NEAR_NAMES]
    return near_names(
        name, (row["text"] for row in store.get("documents", keys, ["text"]).values())
    )
