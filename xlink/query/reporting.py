"""Gathering what the shareable report shows."""

import sys
from dataclasses import replace

from xlink.errors import InputError
from xlink.model.dossier import Dossier
from xlink.model.results import Entity, Link
from xlink.model.wording import type_name
from xlink.pipeline.project import Project
from xlink.query import browsing
from xlink.query.bearers import by_spelling, look_up
from xlink.query.dossiers import dossier
from xlink.query.explaining import links


def subjects(
    project: Project,
    name: str | None,
    entity: str | None,
    limit: int,
    quotes: int,
    type: str | None,
    query: str,
    otherwise: bool,
    notes: bool,
) -> tuple[str, int, str, list[tuple[Entity, list[Link], Dossier]]]:
    """The title, the number of entities, a note on them, and each with links and dossier."""
    if name is not None and entity is not None:
        raise InputError("Give a name or an entity's id, not both.")
    if limit < 1 or quotes < 1:
        raise InputError("A report needs at least one entity and one quotation of each.")
    resolution = None if name is None else look_up(project, name)
    note = ""
    with project.store.snapshot():
        if resolution:
            written, others = by_spelling(resolution)
            bearers = written if written and not otherwise else others
            title, total, entities = resolution.name, len(bearers), bearers[:limit]
            if others and bearers is others:
                note = "These are written otherwise, and may or may not bear this name."
            elif others:
                note = f"Left out: {len(others):,} more whose names are written otherwise."
        elif entity is not None:
            entities = [browsing.show(project, entity)]
            title, total = entities[0].label, 1
        else:
            page = browsing.entities(project.store, query, type, 1, limit, 0)
            title, total = _title(type, query), page.total
            shown = project.reporter.track(page.items, "Reading")
            entities = [browsing.show(project, found.id) for found in shown]
        linked = [(found, links(project, found.id)) for found in entities]
    ids = project.reporter.track([found.id for found in entities], "Quoting")
    dossiers = (dossier(project, key, sys.maxsize, company=False) for key in ids)
    dossiers = (whole if notes else replace(whole, notes=()) for whole in dossiers)
    return (
        title,
        total,
        note,
        [(*each, whole) for each, whole in zip(linked, dossiers, strict=True)],
    )


def _title(type: str | None, query: str) -> str:
    """A reader must not take a filtered list for the whole cast."""
    filters = filter(
        None, [type and f"type {type_name(type.upper())}", query and f"names with “{query}”"]
    )
    return f"Who is who: only {only}" if (only := ", ".join(filters)) else "Who is who"
