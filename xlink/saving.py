"""Writing a file so that a failure half-way leaves the earlier one as it was."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from xlink.errors import InputError


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    target = Path(path)
    is_stream = target.exists() and not target.is_file()  # a pipe or device cannot be replaced
    target = target if is_stream else target.resolve()
    draft = target if is_stream else target.with_name(f".xlink-{uuid.uuid4().hex[:8]}.part")
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            if not is_stream and target.exists():
                shutil.copymode(target, draft)
            yield file
        if not is_stream:
            draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {os.fspath(path)}: {error.strerror}.") from None
    finally:
        if not is_stream and draft.exists():
            draft.unlink()
