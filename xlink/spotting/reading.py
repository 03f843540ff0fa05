"""Whether the reader of names can help with a concept.

It knows where the names of people, organisations and places start and end. It would cut "Geneva
Convention" after its first word, so it is used only if it takes the examples themselves for names.
"""

import numpy as np

from xlink.annotating.models.spacy_models import DOWNLOADING, is_installed
from xlink.annotating.tagging.judge import Name
from xlink.annotating.tagging.recognition import recognise
from xlink.annotating.tagging.taggers import PAIR, Choice
from xlink.errors import ModelError
from xlink.languages import ENGLISH
from xlink.model.records import Document
from xlink.spotting.boundaries import Boundaries
from xlink.spotting.candidates import find_candidates
from xlink.spotting.seeds import Seed
from xlink.spotting.text import Text

_TRIALS = 6  # for each seed
_ENOUGH = 0.7  # of the trials


def names_in(text: str) -> list[Name]:
    """The text is read as English, like all that the spotter sees."""
    for model in PAIR.models:
        if not is_installed(model):
            raise ModelError(f"This concept needs the model {model}. Run: {DOWNLOADING}")
    return recognise([Document("", text, fields={"language": ENGLISH})], Choice())[0].names


def reader_knows(seeds: list[Seed], text: Text) -> bool:
    found = find_candidates(text, Boundaries(), seeds, names=True, nouns=False)
    is_known = []
    for seed in (seed for seed in seeds if seed.positive):
        matches = np.flatnonzero(found.matching(seed))
        for match in matches[:: len(matches) // _TRIALS + 1]:
            first, end = found.first[match], found.end[match]
            opening, closing = text.around(first, end)
            last = len(text.quote(opening, end).removesuffix(".")) - 1
            names = names_in(text.quote(opening, closing))
            is_known.append(any(name.sound and name.start <= last < name.end for name in names))
    return sum(is_known) > _ENOUGH * len(is_known)
