"""Scoring a name's entities against the truth. Nothing is stored."""

from collections.abc import Iterable
from pathlib import Path

from xlink.ledger.members import Member
from xlink.ledger.settling import settle
from xlink.linking.settings import Settings
from xlink.model.results import Method
from xlink.pipeline.holdings import Holding
from xlink.pipeline.project import Project
from xlink.pipeline.resolving import Resolver
from xlink.scoring import Evaluation, read_truth
from xlink.scoring import evaluate as score

_SWEEPS: dict[Method, list[float]] = {
    "auto": [step / 10 for step in range(1, 10)],
    "paper": [step / 1000 for step in [50, 70, *range(90, 171, 5), 180, 200, 250, 300, 400, 500]],
}


def evaluate(
    project: Project, name: str, truth: Path, method: Method, threshold: float | None
) -> Evaluation:
    key, resolver = read_truth(truth), Resolver(project, name)
    held, blocks = resolver.trial(Settings.of(method, threshold, project.embedding, resolver.name))
    return score(key, _found(held, settle(blocks.members)))


def sweep(project: Project, name: str, truth: Path, method: Method) -> dict[float, Evaluation]:
    from xlink.pipeline.clustering import Clusterer, collection, note

    key, resolver = read_truth(truth), Resolver(project, name)
    settings = Settings.of(method, None, project.embedding, resolver.name)
    held, blocks = resolver.trial(settings)
    by_block, own = blocks.by_block(), {member.block for member in held.matching}
    summaries = {block: blocks.read(m for m in by_block[block] if m.firm) for block in own}
    scores, linkers = {}, {}
    with Clusterer(project) as clusterer:
        for level in project.reporter.track(_SWEEPS[method], "Sweeping"):
            for block, read in summaries.items():
                members = collection(read, settings)
                if block not in linkers or method != "paper":  # whose cosines serve every level
                    linkers[block] = clusterer.linker(members, read, settings)
                note(members, linkers[block].link(level), members)
            scores[level] = score(key, _found(held, settle(blocks.members)))
    return scores


def _found(held: Holding, entities: Iterable[list[Member]]) -> dict[str, set[str]]:
    """For each document, the bearers of the name in it."""
    found: dict[str, set[str]] = {}
    matching = set(held.matching)
    for members in entities:
        for member in () if matching.isdisjoint(members) else members:
            found.setdefault(member.document, set()).add(members[0].key)
    return found
