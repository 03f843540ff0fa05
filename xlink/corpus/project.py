"""What every part of `Corpus` shares: the store, the settings and the reporter."""

import os
from typing import Self

from xlink.pipeline import project as pipeline
from xlink.progress import Reporter
from xlink.stores.protocol import Store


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
        self._embedding = embedding or _setting("EMBEDDING", pipeline.DEFAULT_EMBEDDING)
        if offline is None:
            offline = _setting("OFFLINE", "0").lower() not in ("0", "false", "no", "off")
        self._offline = offline
        self._reporter = reporter or Reporter()
        self._project = pipeline.Project(
            self._address, self.project, self._model, self._embedding, offline, self._reporter
        )

    @property
    def _store(self) -> Store:
        return self._project.store

    def close(self) -> None:
        self._project.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _setting(name: str, default: str) -> str:
    return os.environ.get(f"XLINK_{name}") or default
