from xlink.stores.protocol import Store


def open_store(address: str, project: str) -> Store:
    raise NotImplementedError
