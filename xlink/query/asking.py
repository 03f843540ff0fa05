"""A name that the user asks about: its type, and the ways to find its bearers."""

from xlink.annotating.chaining.chains import PERSON
from xlink.annotating.chaining.correspondents import is_personal, owner_of
from xlink.annotating.seeking.query import OTHER, WantedPerson, checked_name, guess, name_key
from xlink.annotating.seeking.typed import TypedName
from xlink.ledger.entities import commonest
from xlink.ledger.typed import Bearers, typed_of
from xlink.linking.settings import Settings
from xlink.pipeline.project import Project
from xlink.pipeline.resolving import Reading, take_in
from xlink.stores.documents import read_documents

_SAMPLE = 40  # documents that are read to tell a person's name from a thing's


class Asked:
    def __init__(self, project: Project, name: str, type: str | None = None) -> None:
        self._project, self._store = project, project.store
        self.written, type = checked_name(name), type and type.upper()
        self.address = ""  # if one was given, `written` is its owner's name
        if is_personal(address := self.written.lower().strip("<>")):
            keys = sorted(self._store.find([address]))[:_SAMPLE]
            if owner := owner_of(address, read_documents(self._store, keys).values()):
                self.written, type, self.address = owner, PERSON, address
        self._name = TypedName(self.written, type or self._type())

    def stored(self) -> Bearers:
        return Bearers(self._store, self._name)

    def resolve(self, settings: Settings | None = None) -> Bearers:
        """Find its bearers and put them in the cast list."""
        return (
            take_in(self._project, self._name, settings) if self._project.may_edit else self.look()
        )

    def look(self) -> Bearers:
        """Find the name, but keep new finds aside: unlisted, and changing no listed entity."""
        return take_in(self._project, TypedName(self.written, self._name.type, aside=True))

    def search(self) -> Bearers:
        """Resolve a name that is in the cast list already, or a new full name; look for others."""
        stored, wanted = self.stored(), self._name.wanted
        listed = {name_key(member.chain.name) for member in stored.matching if member.listed}
        is_known = name_key(self.written) in listed
        if isinstance(wanted, WantedPerson):
            is_new = all(member.chain.aside for member in stored.members)
            is_known = bool(wanted.name.fullness[0]) and (is_known or is_new)
        return self.resolve() if is_known else self.look()

    def trial(self, settings: Settings | None) -> Reading:
        """What `resolve` would make of it. Nothing is stored."""
        return Reading(self._project, self.stored(), settings)

    def _type(self) -> str:
        """The type from an earlier `resolve`, else that of most mentions, else a guess."""
        person, thing = TypedName(self.written, PERSON), TypedName(self.written, OTHER)
        if row := self._store.get("names", [person.key]).get(person.key):
            before = typed_of(row).type
            # `link` may since have found what kind of thing it is.
            return before if before != OTHER else commonest(self._types(thing) or [OTHER])
        people, things = self._types(person), self._types(thing)
        if people or things:
            return commonest(people if len(people) >= len(things) else things)
        keys = sorted(self._store.find([self.written]))[:_SAMPLE]
        texts = (row["text"] for row in self._store.get("documents", keys, ["text"]).values())
        return guess(self.written, texts).type

    def _types(self, name: TypedName) -> list[str]:
        return [m.chain.type for m in Bearers(self._store, name).matching if not m.chain.aside]
