"""Line up the truth's documents with those found, and apply every metric."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import dataclass

from xlink.errors import InputError
from xlink.scoring.metrics import Score, b_cubed, ceaf_e, ceaf_m, muc

METRIC_NAMES = {"muc": "MUC", "b_cubed": "B-cubed", "ceaf_m": "CEAF-m", "ceaf_e": "CEAF-e"}


@dataclass(frozen=True)
class Evaluation:
    muc: Score
    b_cubed: Score
    ceaf_m: Score
    ceaf_e: Score
    documents: int = 0  # in the truth
    missing: int = 0  # of those, the ones in which the name was not found


def evaluate(truth: Mapping[str, Set[str]], found: Mapping[str, Set[str]]) -> Evaluation:
    """Each maps a document to its entities. Only the documents of `truth` are scored.

    `truth` may name a document by the end of its id, such as its file name. One that is missing
    from `found` counts as an entity of its own.
    """
    ids = _ids_of(truth, found)
    if found and truth and not any(key in found for key in ids.values()):
        raise InputError(
            "The truth names none of the documents that were found. It has"
            f" '{next(iter(truth))}' where an id is like '{next(iter(found))}'."
            " Put the document in the first column and the entity in the second."
        )
    expected: dict[str, set[str]] = defaultdict(set)
    for name, entities in truth.items():
        expected[ids[name]] |= entities
    actual: dict[str, Set[Hashable]] = {key: found.get(key) or {("alone", key)} for key in expected}
    return Evaluation(
        muc(expected, actual),
        b_cubed(expected, actual),
        ceaf_m(expected, actual),
        ceaf_e(expected, actual),
        documents=len(expected),
        missing=sum(not found.get(key) for key in expected),
    )


def _ids_of(names: Iterable[str], found: Mapping[str, object]) -> dict[str, str]:
    ending_in = defaultdict(list)
    for key in found:
        for ending in _endings(key):
            ending_in[ending].append(key)
    ids = {}
    for name in names:
        path = name.replace("\\", "/").removeprefix("./")
        within = [ending for ending in _endings(path) if "/" in ending and ending in found]
        matches = [name] if name in found else ending_in.get(path) or within[:1] or [name]
        if len(matches) > 1:
            raise InputError(
                f"'{name}' in the truth could be {matches[0]} or {matches[1]}; write the whole id."
            )
        ids[name] = matches[0]
    return ids


def _endings(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]
