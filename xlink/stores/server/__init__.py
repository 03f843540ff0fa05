from xlink.stores.server.store import ServerStore

__all__ = ["ServerStore"]
