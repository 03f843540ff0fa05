"""All that a running server holds."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from xlink.corpus import Corpus
from xlink.web.jobs import Follower, Job, Jobs
from xlink.web.uploads import Uploads


class Workplace:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.jobs = Jobs()
        self.requests: dict[str, Follower] = {}  # those being answered, by their clients' names

    @cached_property
    def home(self) -> Path:
        return self.corpus.uploads()

    @property
    def uploads(self) -> Uploads:
        return Uploads(self.home)

    def start(self, kind: str, work: Callable[[Corpus], dict[str, Any]], subject: str = "") -> Job:
        return self.jobs.start(kind, lambda own: work(self.corpus.using(reporter=own)), subject)
