"""Who is who in a pile of documents."""

from xlink.corpus import Corpus
from xlink.errors import XlinkError
from xlink.progress import Reporter
from xlink.records import Document, Known, Mention

__all__ = ["Corpus", "Document", "Known", "Mention", "Reporter", "XlinkError"]
