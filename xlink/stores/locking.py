"""What the stores' locks, transactions and snapshots have in common."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from xlink.errors import StoreError

WAIT_SECONDS = 30.0


def busy(project: str, location: str) -> StoreError:
    return StoreError(
        f"Another xlink is writing to the project '{project}' in {location}. "
        "Run this again when it has finished."
    )


@contextmanager
def setting(state: threading.local, **values: object) -> Iterator[None]:
    """Set this thread's values for a block, even one that a generator ends on another thread."""
    own = vars(state)
    added = values.keys() - own.keys()
    own.update({name: values[name] for name in added})
    try:
        yield
    finally:
        for name in added:
            del own[name]
