"""Throwaway projects and corpus files for the benchmarks."""

import json
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import urllib3

from xlink.stores import open_store


@contextmanager
def new_project(server: str | None = None) -> Iterator[list[str]]:
    """The flags that name an empty project, which is removed afterwards."""
    project = f"benchmark-{uuid.uuid4().hex[:8]}"
    with TemporaryDirectory() as folder:
        try:
            yield ["--store", server or folder, "--project", project]
        finally:
            with closing(open_store(server or folder, project)) as store:
                store.drop()


def megabytes(project: list[str]) -> float:
    """What the project takes on disk; on a server, without replicas."""
    store, name = project[1::2]
    if "://" not in store:
        return sum(file.stat().st_size for file in Path(store, name).iterdir()) / 1e6
    urllib3.request("POST", f"{store}/xlink.{name}.*/_flush")
    totals = urllib3.request("GET", f"{store}/xlink.{name}.*/_stats/store").json()["_all"]
    return totals["primaries"]["store"]["size_in_bytes"] / 1e6


def write_records(path: Path, texts: Iterable[tuple[str, str]]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps({"id": key, "text": text}) + "\n" for key, text in texts)
    return path
