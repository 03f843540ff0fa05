"""What the learned concepts add to `link`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from shlex import quote

from xlink.annotating.tagging.mending import mended
from xlink.annotating.tagging.recognition import Recognised
from xlink.annotating.tagging.taggers import Choice
from xlink.annotating.taught import OrdinaryNames, Spotted
from xlink.annotating.text.legible import prose
from xlink.batching import batched
from xlink.model.records import Mention
from xlink.pipeline.concepts import Concepts
from xlink.pipeline.project import Project
from xlink.pipeline.tagging import NAMES, annotations
from xlink.stores.documents import read_documents

_LISTED = 5  # phrases in a warning


def taught_mentions(project: Project, taggers: Choice) -> list[Mention]:
    spots: defaultdict[str, list[Spotted]] = defaultdict(list)
    for spot in Concepts(project).spotted():
        spots[spot.mention.document].append(spot)
    disputed = {
        spot.phrase: spot.mention.text
        for key, names in _ordinary(project, taggers, spots)
        for spot in spots[key]
        if names.disputes(spot)
    }
    for type in sorted({type for type, _ in disputed}):
        phrases = sorted(text for (its, _), text in disputed.items() if its == type)
        more = f" and {len(phrases) - _LISTED:,} more" if phrases[_LISTED:] else ""
        project.reporter.warn(
            f"These phrases of {type.lower()} also look like people, organisations or places, and "
            f"stay so: {', '.join(phrases[:_LISTED])}{more}. To confirm one: "
            f"xlink answer {quote(type.lower())} PHRASE yes"
        )
    return [
        mention
        for key, names in _ordinary(project, taggers, spots)
        for mention in names.admit(spots[key], disputed.keys())
    ]


def _ordinary(
    project: Project, taggers: Choice, keys: Iterable[str]
) -> Iterator[tuple[str, OrdinaryNames]]:
    for some in batched(sorted(keys), 200):
        documents = read_documents(project.store, some)
        for key, payload in annotations(project.store, taggers, NAMES, documents):
            names = mended(prose(documents[key]), Recognised.decode(payload).names)
            yield key, OrdinaryNames(documents[key].text, list(names))
