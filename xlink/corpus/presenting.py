"""The local web page and the shareable report."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from xlink.corpus.browsing import Browsing
from xlink.corpus.explaining import Explaining
from xlink.errors import InputError
from xlink.ledger.settings import Settings
from xlink.model.results import Resolution

if TYPE_CHECKING:
    from xlink.corpus import Corpus


class Presenting(Explaining, Browsing):
    def bearers(self, name: str) -> Resolution:
        """Like `resolve`, but with the method and threshold that the name was last given."""
        members = self._bearers(name)
        if not members:
            return self.resolve(name)
        (group,) = self._store.get("groups", [members[0]["group"]]).values()
        settings = Settings(**group["settings"])
        return self.resolve(name, method=settings.method, threshold=settings.threshold)

    def report(
        self,
        name: str | None = None,
        *,
        entity: str | None = None,
        limit: int = 100,
        quotes: int = 100,
    ) -> str:
        """A self-contained HTML page on a name's bearers, on one entity, or on all entities.

        It shows the `limit` largest, and quotes up to `quotes` documents of each.
        """
        from xlink.web.report import Subject, render

        if name is not None and entity is not None:
            raise InputError("Give a name or an entity's id, not both.")
        if limit < 1 or quotes < 1:
            raise InputError("A report needs at least one entity and one quotation of each.")
        resolution = None if name is None else self.bearers(name)
        with self._store.snapshot():
            if resolution:
                title, total = resolution.name, len(resolution.entities)
                entities = list(resolution.entities[:limit])
            elif entity is not None:
                entities = [self.show(entity)]
                title, total = entities[0].label, 1
            else:
                page = self.entities(limit=limit)
                title, total = "Who is who", page.total
                entities = [self.show(e.id) for e in self._reporter.track(page.items, "Reading")]
            subjects = [Subject(e, self.links(e.id)) for e in entities]
        return render(title, self.project, subjects, total, quotes)

    def serve(self, port: int = 8765, *, ready: Callable[[str], object] = print) -> None:
        """Serve the page and its API on loopback until interrupted. `ready` is given the URL."""
        from xlink.web.app import create_app
        from xlink.web.server import run

        self._store.count("documents")  # a store that cannot be used fails here, not in the page
        run(create_app(cast("Corpus", self)), port, ready)
