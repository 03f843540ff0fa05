from xlink.stores.embedded.store import EmbeddedStore

__all__ = ["EmbeddedStore"]
