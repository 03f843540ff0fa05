"""How a reader gives up."""

from xlink.reading import limits


class UnreadableError(Exception):
    """The message says why, and becomes the cause of a `Skipped`."""


def too_large(what: str, limit: int) -> UnreadableError:
    return UnreadableError(f"{what} is over the limit of {limit // limits.MB:,} MB; split it")
