"""The chains that `link` finds in labelled documents, for fitting what reads claims."""

from collections import defaultdict
from dataclasses import replace
from tempfile import TemporaryDirectory

from xlink import Corpus
from xlink.ledger.members import read_members


def casts(documents):
    """Each document that has any, with its chains."""
    documents, chains = list(documents), defaultdict(list)
    with TemporaryDirectory() as folder, Corpus(folder, embedding="none") as corpus:
        corpus.add(documents)
        corpus.link()
        for member in read_members(corpus._project.store, {"listed": True}):
            chains[member.document].append(replace(member.chain, type=member.type))
    return [(document, chains[document.id]) for document in documents if chains[document.id]]
