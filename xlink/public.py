"""The whole public API. It is imported from `xlink`."""

from collections.abc import Callable

from xlink import corpus
from xlink.errors import (
    ContradictionError,
    InputError,
    ModelError,
    NotFoundError,
    StoreError,
    XlinkError,
)
from xlink.model.dossier import (
    Amount,
    Description,
    Dossier,
    Held,
    Hits,
    Moment,
    Note,
    Passage,
    Route,
    Tie,
)
from xlink.model.records import Document, Known, Mention, Part
from xlink.model.results import (
    Candidate,
    Companion,
    Component,
    Duplicate,
    Entity,
    Evidence,
    Explanation,
    Finding,
    Judgement,
    Link,
    LinkReport,
    Match,
    Membership,
    Page,
    Question,
    Quote,
    Resolution,
    Status,
    User,
)
from xlink.pipeline.indexing import IndexReport
from xlink.progress import Reporter
from xlink.reading import Skipped
from xlink.reading.originals import Original, PagePicture
from xlink.scoring import Evaluation, Score
from xlink.spotting.results import Check, Clue, Concept, Cycle, Effect, Phrase, Sample, Verdict


class Corpus(corpus.Corpus):
    """A project's documents, and who is who in them."""

    def serve(
        self, port: int = 8765, *, host: str = "127.0.0.1", ready: Callable[[str], object] = print
    ) -> None:
        """Serve the page and its API until interrupted. `ready` is given the URL.

        A `host` other than loopback needs logins.
        """
        # It is here because the page is built on all the other methods.
        from xlink.web.server import serve

        serve(self, host, port, ready)


__all__ = [
    "Amount",
    "Candidate",
    "Check",
    "Clue",
    "Companion",
    "Component",
    "Concept",
    "ContradictionError",
    "Corpus",
    "Cycle",
    "Description",
    "Document",
    "Dossier",
    "Duplicate",
    "Effect",
    "Entity",
    "Evaluation",
    "Evidence",
    "Explanation",
    "Finding",
    "Held",
    "Hits",
    "IndexReport",
    "InputError",
    "Judgement",
    "Known",
    "Link",
    "LinkReport",
    "Match",
    "Membership",
    "Mention",
    "ModelError",
    "Moment",
    "NotFoundError",
    "Note",
    "Original",
    "Page",
    "PagePicture",
    "Part",
    "Passage",
    "Phrase",
    "Question",
    "Quote",
    "Reporter",
    "Resolution",
    "Route",
    "Sample",
    "Score",
    "Skipped",
    "Status",
    "StoreError",
    "Tie",
    "User",
    "Verdict",
    "XlinkError",
]
