"""The public API. Each module here wires one area of the work to the store."""

from xlink.corpus.concepts import Concepts
from xlink.corpus.indexing import Indexing


class Corpus(Indexing, Concepts):
    """A project's documents, and who is who in them."""
