"""What every stage is given: the store, the user's settings and the reporter."""

import getpass
import os
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from xlink.migrations import take_over_decisions, upgrade
from xlink.model.results import User
from xlink.progress import Reporter
from xlink.stores import open_store
from xlink.stores.protocol import FORMAT_VERSION, Store

DEFAULT_MODEL = "en_core_web_sm"
DEFAULT_EMBEDDING = "Xenova/all-MiniLM-L6-v2"


@dataclass
class Project:
    address: str
    name: str
    named_model: str | None
    embedding: str
    offline: bool
    reporter: Reporter
    scheduler: str | None = None
    variables: str = "XLINK_"  # how the names of those with the server's credentials begin
    user: str = field(default_factory=lambda: _setting("USER", "") or _account())
    may_edit: bool = True  # or else a reader has logged in, whose questions resolve no name

    @classmethod
    def of(
        cls,
        address: str | os.PathLike[str] | None,
        name: str | None,
        model: str | None,
        embedding: str | None,
        offline: bool | None,
        reporter: Reporter | None,
        scheduler: str | None,
    ) -> "Project":
        """A setting that is left out comes from its `XLINK_` variable, or else its default."""
        is_offline = _setting("OFFLINE", "0").lower() not in ("0", "false", "no", "off")
        return cls(
            os.fspath(address or _setting("STORE", ".xlink")),
            name or _setting("PROJECT", "default"),
            model or _setting("MODEL", "") or None,
            embedding or _setting("EMBEDDING", DEFAULT_EMBEDDING),
            is_offline if offline is None else offline,
            reporter or Reporter(),
            scheduler or _setting("SCHEDULER", "") or None,
        )

    @property
    def model(self) -> str:
        """The spaCy pipeline that gives parts of speech."""
        from xlink.annotating.tagging.taggers import english_model

        return english_model(self.named_model) or DEFAULT_MODEL

    @cached_property
    def store(self) -> Store:
        store = open_store(self.address, self.name, self.variables)
        if store.format_version() < FORMAT_VERSION:
            with ExitStack() as unless_upgraded:
                unless_upgraded.callback(store.close)
                upgrade(store, self.reporter)
                unless_upgraded.pop_all()
        take_over_decisions(store, self.name, self.reporter)
        return store

    def using(
        self, reporter: Reporter | None, embedding: str | None, user: User | None
    ) -> "Project":
        other = replace(
            self, reporter=reporter or self.reporter, embedding=embedding or self.embedding
        )
        if user:
            other.user, other.may_edit = user.name, user.role == "editor"
        other.store = self.store
        return other

    def close(self) -> None:
        if store := self.__dict__.pop("store", None):
            store.close()


def _account() -> str:
    with suppress(KeyError, OSError):  # an account in a container may have no name
        return getpass.getuser()
    return ""


def _setting(name: str, default: str) -> str:
    return os.environ.get(f"XLINK_{name}") or default
