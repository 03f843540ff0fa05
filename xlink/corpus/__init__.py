"""The public API. Each module here wires one area of the work to the store."""

from xlink.corpus.evaluating import Evaluating
from xlink.corpus.exchanging import Exchanging
from xlink.corpus.indexing import Indexing
from xlink.corpus.kibana import Kibana
from xlink.corpus.linking import Linking
from xlink.corpus.matching import Matching
from xlink.corpus.presenting import Presenting
from xlink.corpus.reviewing import Reviewing


class Corpus(Indexing, Presenting, Evaluating, Reviewing, Linking, Matching, Exchanging, Kibana):
    """A project's documents, and who is who in them."""
