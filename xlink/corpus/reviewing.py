"""The user's judgements, and the questions that are most worth one."""

from collections.abc import Sequence

from xlink.corpus.lookup import pick_member
from xlink.corpus.resolving import Resolving
from xlink.errors import InputError, NotFoundError
from xlink.extract.sentences import squeeze
from xlink.ledger import rows
from xlink.ledger.identity import find_entity
from xlink.ledger.judgements import Entry, Log
from xlink.ledger.stored_groups import judged_members, stored_jobs
from xlink.model.results import Judgement, JudgementKind, Question
from xlink.stores.protocol import Between, Row

_LONGEST_LABEL = 300
_NAMED_MEMBERS = 200  # members by which a renamed entity is recognised later


class Reviewing(Resolving):
    """With None for a name, each document is given as a `Membership.reference`."""

    def same(self, name: str | None, one: str, other: str) -> Judgement:
        """The name means the same entity in both documents."""
        return self._judge_pair("same", name, one, other)

    def different(self, name: str | None, one: str, other: str) -> Judgement:
        """The two are different entities, and no chain of links may ever join them."""
        return self._judge_pair("different", name, one, other)

    def reject(self, name: str | None, document: str) -> Judgement:
        """What was taken for the name in this document is no such thing."""
        with self._store.lock():
            (row,) = self._pick(name, document)
            return self._judge(
                "reject", f"{row['document']} does not mention {row['name']}", [[row]]
            )

    def merge(self, one: str, other: str) -> Judgement:
        """Two entities, given by id, are one."""
        with self._store.lock():
            (a, ones), (b, others) = map(self._entity_with_members, (one, other))
            if a["key"] == b["key"]:
                raise InputError(f"{one} and {other} are one entity already.")
            said = f"{a['label']} ({a['key']}) is {b['label']} ({b['key']})"
            return self._judge("same", said, [ones, others])

    def split(self, entity_id: str, documents: Sequence[str]) -> Judgement:
        """These documents do not belong with the rest of the entity."""
        with self._store.lock():
            entity, members = self._entity_with_members(entity_id)
            picked = (pick_member(self._store, members, entity["name"], d) for d in documents)
            leaving = {row["key"]: row for row in picked}
            staying = [row for row in members if row["key"] not in leaving]
            if not leaving or not staying:
                raise InputError("Name some of the entity's documents, but not all of them.")
            named = ", ".join(row["document"] for row in list(leaving.values())[:3])
            named += f" and {len(leaving) - 3} more" * (len(leaving) > 3)
            said = f"{entity['label']} ({entity['key']}) is not the one in {named}"
            return self._judge("different", said, [list(leaving.values()), staying])

    def rename(self, entity_id: str, label: str) -> Judgement:
        label = squeeze(label.encode(errors="replace").decode().replace("\0", ""))
        if not 0 < len(label) <= _LONGEST_LABEL:
            raise InputError(f"Give a label of 1 to {_LONGEST_LABEL} characters.")
        with self._store.lock():
            entity, members = self._entity_with_members(entity_id)
            spread = members[:: -(-len(members) // _NAMED_MEMBERS)]
            return self._judge("rename", f"{entity['key']} is called {label}", [spread], label)

    def undo(self, number: int | None = None) -> Judgement:
        """Take back a judgement, by default the latest that stands. Returns it."""
        with self._store.lock():
            log = Log.read(self._store)
            standing = [entry for entry in log.active if number in (None, entry.number)]
            if not standing:
                which = "no judgement" if number is None else f"no standing judgement {number}"
                raise NotFoundError(f"There is {which} to undo. See: xlink judgements")
            undone = standing[-1]
            entry = log.draft("undo", f"undo judgement {undone.number}", undoes=undone.number)
            return self._record(log, entry, undone).judgement(undone)

    def judgements(self) -> list[Judgement]:
        """The whole log, oldest first."""
        log = Log.read(self._store)
        return [log.judgement(entry) for entry in log.entries]

    def questions(
        self, name: str | None = None, *, limit: int = 20, offset: int = 0
    ) -> list[Question]:
        """The open questions whose answers would change most, about one name or all."""
        store = self._store
        if name is None:
            where = {"question": Between(low=1e-9)}
            asked = store.page("mentions", where, order=["-question"], offset=offset, limit=limit)[
                1
            ]
        else:
            asked = [row for row in self._bearers(name) if row.get("question")]
            asked.sort(key=lambda row: (-row["question"], row["key"]))
            asked = asked[offset : offset + limit]
        others = store.get("mentions", [row["ask"]["to"] for row in asked])
        return [
            Question(
                rows.membership(row),
                rows.membership(other),
                ask["joined"],
                ask["score"],
                row["question"],
            )
            for row in asked
            if (other := others.get((ask := row["ask"])["to"]))
        ]

    def _judge_pair(self, kind: JudgementKind, name: str | None, one: str, other: str) -> Judgement:
        with self._store.lock():
            a, b = self._pick(name, one, other)
            if a == b:
                raise InputError(f"{one} and {other} are the same mention. Name two documents.")
            verb = "is" if kind == "same" else "is not"
            said = f"{a['name']} in {a['document']} {verb} {b['name']} in {b['document']}"
            return self._judge(kind, said, [[a], [b]])

    def _entity_with_members(self, entity_id: str) -> tuple[Row, list[Row]]:
        entity = find_entity(self._store, entity_id)
        members = self._store.scan("mentions", {"entity": entity["key"]})
        return entity, sorted(members, key=lambda row: row["key"])

    def _judge(
        self, kind: JudgementKind, said: str, sides: list[list[Row]], label: str = ""
    ) -> Judgement:
        log = Log.read(self._store)
        entry = log.draft(kind, said, [list(map(rows.anchor_in, side)) for side in sides], label)
        documents = (anchor.document for anchor in entry.anchors())
        log.check(entry, judged_members(self._store, log, "key", *documents))
        return self._record(log, entry, entry).judgement(entry)

    def _record(self, log: Log, entry: Entry, subject: Entry) -> Log:
        """Append the entry, and in the same transaction relink what `subject` speaks of."""
        from xlink.ledger.writer import Writer

        store = self._store
        log = Log([*log.entries, entry])
        with store.transaction():
            group_of = judged_members(store, log, "group", *(a.document for a in subject.anchors()))
            groups = {group for side in subject.located(group_of) for group in side}
            Writer(store, log, self._offline, self._reporter).write(stored_jobs(store, log, groups))
            store.put("judgements", [entry.row()])
        return log
