"""A process apart, for a parser that may crash, hang or unpack without end."""

import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any, TypeVar

import loky

from xlink.reading import limits
from xlink.reading.source import UnreadableError

T = TypeVar("T")


def isolated(parse: Callable[[Any], T], content: object) -> T:
    quiet = {"PYTHONFAULTHANDLER": ""}
    worker = loky.get_reusable_executor(1, initializer=_confine, env=quiet)
    try:
        result: T = worker.submit(parse, content).result(limits.PARSER_SECONDS)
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
    if sys.platform == "linux":
        import resource

        given, most = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= given < limits.PARSER_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (limits.PARSER_BYTES, most))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
