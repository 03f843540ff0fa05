"""What every part of `Corpus` shares: the store, the settings and the reporter."""

import os
from functools import cached_property
from typing import Self

from xlink.progress import Reporter
from xlink.stores import open_store
from xlink.stores.protocol import Store

DEFAULT_EMBEDDING = "Xenova/all-MiniLM-L6-v2"


class Project:
    def __init__(
        self,
        store: str | os.PathLike[str] | None = None,
        project: str | None = None,
        *,
        model: str | None = None,
        embedding: str | None = None,
        offline: bool | None = None,
        reporter: Reporter | None = None,
    ) -> None:
        """A setting that is left out comes from its `XLINK_` variable, or else its default."""
        self._address = os.fspath(store or _setting("STORE", ".xlink"))
        self.project = project or _setting("PROJECT", "default")
        self._model = model or _setting("MODEL", "en_core_web_sm")
        self._embedding = embedding or _setting("EMBEDDING", DEFAULT_EMBEDDING)
        if offline is None:
            offline = _setting("OFFLINE", "0").lower() not in ("0", "false", "no", "off")
        self._offline = offline
        self._reporter = reporter or Reporter()

    @cached_property
    def _store(self) -> Store:
        return open_store(self._address, self.project)

    def close(self) -> None:
        if store := self.__dict__.pop("_store", None):
            store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _setting(name: str, default: str) -> str:
    return os.environ.get(f"XLINK_{name}") or default
