"""Who are the different bearers of one name?"""

from xlink.corpus.lookup import member_at, pick_member
from xlink.corpus.project import Project
from xlink.errors import NotFoundError
from xlink.extract.query import checked_name
from xlink.ledger import rows
from xlink.ledger.inquiry import Inquiry, Stored
from xlink.ledger.settings import Settings
from xlink.model.results import Method, Resolution
from xlink.stores.protocol import Row


class Resolving(Project):
    def resolve(
        self,
        name: str,
        *,
        method: Method = "auto",
        threshold: float | None = None,
        like: str | None = None,
        type: str | None = None,
    ) -> Resolution:
        """The entities that bear the name, largest first.

        `like` keeps only the one in that document. `type` (PERSON, ORG, PLACE or any word) says
        what kind of name it is, where the guess is wrong.
        """
        store, name = self._store, checked_name(name)
        settings = Settings.of(method, threshold, self._embedding, name)
        inquiry = Inquiry(store, name, type, self._reporter)
        inquiry.update(settings, settings, self._offline)
        with store.snapshot():
            bearers = inquiry.stored().bearers()
            if like is not None:
                bearers = [pick_member(store, bearers, name, like)]
                if bearers[0]["rejected"]:
                    raise NotFoundError(
                        f"You rejected the mention in {like}. See: xlink judgements"
                    )
            found = store.get("entities", {row["entity"] for row in bearers if row.get("entity")})
            members: dict[str, list[Row]] = {key: [] for key in found}
            for row in store.scan("mentions", {"entity": list(found)}):
                members[row["entity"]].append(row)
        entities = [rows.entity(row, members[key]) for key, row in found.items()]
        entities.sort(key=lambda entity: (-entity.document_count, entity.label, entity.id))
        return Resolution(name, method, settings.threshold, tuple(entities))

    def _pick(self, name: str | None, *references: str) -> list[Row]:
        """The name's member in each document. Without a name, each reference is DOCUMENT@START."""
        if name is None:
            return [member_at(self._store, reference) for reference in references]
        stored = self._current(name)
        # A question about John Smith may point at a "Mr. Smith" who is not yet one of them.
        exact = {f"{row['document']}@{rows.start_of(row)}": row for row in stored.members}
        bearers = stored.bearers()
        return [exact.get(r) or pick_member(self._store, bearers, name, r) for r in references]

    def _bearers(self, name: str) -> list[Row]:
        return self._current(name).bearers()

    def _current(self, name: str) -> Stored:
        """The name's current members, linked in the way that they last were."""
        inquiry = Inquiry(self._store, checked_name(name), None, self._reporter)
        inquiry.update(None, Settings.of("auto", None, self._embedding), self._offline)
        return inquiry.stored()
