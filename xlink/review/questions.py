"""The open questions whose answers would change most."""

from collections.abc import Iterator
from itertools import islice

from xlink.ledger.members import Member, current, read_members
from xlink.model.results import Question
from xlink.pipeline.project import Project
from xlink.query.asking import Asked
from xlink.query.browsing import check_page
from xlink.query.lookup import with_fellows
from xlink.stores.protocol import Between, Store, Where

_BATCH = 100


def questions(project: Project, name: str | None, limit: int, offset: int) -> list[Question]:
    check_page(limit, offset)
    found = (one for batch in _asked(project, name) for one in _answerable(project.store, batch))
    return list(islice(found, offset, offset + limit))


def _asked(project: Project, name: str | None) -> Iterator[list[Member]]:
    if name is None:
        where: Where = {"question": Between(low=1e-9), "listed": True}
        for offset in range(0, project.store.count("mentions", where), _BATCH):
            page = project.store.page(
                "mentions", where, order=["-question"], offset=offset, limit=_BATCH
            )
            yield [Member.from_row(row) for row in page[1]]
    else:
        stored = Asked(project, name).search()
        asked = [m for m in with_fellows(stored.matching, stored.members) if m.question]
        yield sorted(asked, key=lambda member: (-(member.question or [0])[0], member.key))


def _answerable(store: Store, asked: list[Member]) -> list[Question]:
    """Their questions, without those on a document that has changed since it was linked."""
    ends = [(member, *member.question) for member in current(store, asked) if member.question]
    found = read_members(store, {"key": [edge.to for _, _, edge, _ in ends]})
    others = {member.key: member for member in current(store, found)}
    return [
        Question(member.membership(), others[edge.to].membership(), joined, edge.score, value)
        for member, value, edge, joined in ends
        if edge.to in others
    ]
