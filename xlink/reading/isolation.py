"""A process apart, for a parser that may crash, hang or unpack without end."""

import logging
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from threading import Lock
from typing import TypeVar

import loky

from xlink.reading import limits
from xlink.reading.errors import UnreadableError

T = TypeVar("T")

_IDLE_SECONDS = 600  # loky prints a warning if work arrives just as an idle worker stops
_TURN = Lock()  # so that one file's crash or delay is never laid to another


def isolated(parse: Callable[..., T], *arguments: object) -> T:
    with _TURN:
        return _in_worker(parse, arguments)


def _in_worker(parse: Callable[..., T], arguments: tuple[object, ...]) -> T:
    quiet = {"PYTHONFAULTHANDLER": "", "OPENBLAS_NUM_THREADS": "1"}
    worker = loky.get_reusable_executor(1, timeout=_IDLE_SECONDS, initializer=_confine, env=quiet)
    try:
        result: T = worker.submit(parse, *arguments).result(limits.PARSER_SECONDS)
        return result
    except (BrokenExecutor, MemoryError):
        excess = f"{limits.PARSER_BYTES // limits.MB:,} MB of memory"
    except TimeoutError:
        excess = f"{limits.PARSER_SECONDS} seconds"
    except KeyboardInterrupt:
        worker.shutdown(kill_workers=True)
        raise
    worker.shutdown(kill_workers=True)
    raise UnreadableError(f"damaged, or over the limit of {excess}; save it again, or split it")


def _confine() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    logging.disable()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # parsers in C and Rust complain there
    if sys.platform == "linux":
        import resource

        given, most = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= given < limits.PARSER_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (limits.PARSER_BYTES, most))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
