"""What every stage is given: the store, the user's settings and the reporter."""

from dataclasses import dataclass
from functools import cached_property

from xlink.progress import Reporter
from xlink.stores import open_store
from xlink.stores.protocol import Store

DEFAULT_MODEL = "en_core_web_sm"
DEFAULT_EMBEDDING = "Xenova/all-MiniLM-L6-v2"


@dataclass
class Project:
    address: str
    name: str
    model: str
    embedding: str
    offline: bool
    reporter: Reporter

    @cached_property
    def store(self) -> Store:
        return open_store(self.address, self.name)

    def close(self) -> None:
        if store := self.__dict__.pop("store", None):
            store.close()
