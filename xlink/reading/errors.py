"""How a reader gives up."""

import errno
import logging

from xlink.reading import limits

DAMAGED = "damaged, or not the kind of file that it seems; copy it again, or open and save it again"


class UnreadableError(Exception):
    """The message says why, and becomes the cause of a `Skipped`."""


def too_large(what: str, limit: int) -> UnreadableError:
    return UnreadableError(f"{what} is over the limit of {limit // limits.MB:,} MB; split it")


def cause_of(error: Exception) -> str:
    """In plain words. Parsers fail on damaged files in ways that they do not list."""
    if isinstance(error, UnreadableError):
        return str(error)
    if isinstance(error, MemoryError):
        return "too large for the memory that is free; split it"
    if isinstance(error, RecursionError):
        return limits.TOO_DEEP
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "the folder for temporary files is full; free some space, or name another in TMPDIR"
    logging.getLogger("xlink").debug("A reader failed.", exc_info=error)
    return DAMAGED
