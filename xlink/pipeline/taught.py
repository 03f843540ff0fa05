"""What the learned concepts add to `link`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from shlex import quote

from xlink.batching import batched
from xlink.extract.legible import prose
from xlink.extract.mending import mended
from xlink.extract.recognition import Recognised
from xlink.extract.taggers import Choice
from xlink.extract.taught import Claim, OrdinaryNames
from xlink.model.records import Mention
from xlink.pipeline.concepts import Concepts
from xlink.pipeline.project import Project
from xlink.pipeline.tagging import NAMES, annotations
from xlink.stores.documents import read_documents

_LISTED = 5  # phrases in a warning


def taught_mentions(project: Project, taggers: Choice) -> list[Mention]:
    claims: defaultdict[str, list[Claim]] = defaultdict(list)
    for claim in Concepts(project).claims():
        claims[claim.mention.document].append(claim)
    disputed = {
        claim.phrase: claim.mention.text
        for key, names in _ordinary(project, taggers, claims)
        for claim in claims[key]
        if names.disputes(claim)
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
        for key, names in _ordinary(project, taggers, claims)
        for mention in names.admit(claims[key], disputed.keys())
    ]


def _ordinary(
    project: Project, taggers: Choice, keys: Iterable[str]
) -> Iterator[tuple[str, OrdinaryNames]]:
    for some in batched(sorted(keys), 200):
        documents = read_documents(project.store, some)
        for key, payload in annotations(project.store, taggers, NAMES, documents):
            names = mended(prose(documents[key]), Recognised.decode(payload).names)
            yield key, OrdinaryNames(documents[key].text, list(names))
