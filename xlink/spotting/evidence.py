"""Evidence items, as a matrix. An item's name, such as "chairman of [*]", is also its key."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from xlink.spotting.results import Clue
from xlink.spotting.text import Floats, Ints


class Family(NamedTuple):
    """Items of one form: `rows[i]` has `template` filled with `names[column[i]]` of each column."""

    template: str
    rows: Ints
    columns: Sequence[Ints]
    names: Sequence[str]
    complete: bool = False  # even its rarest items are kept


class Evidence:
    def __init__(self, families: Iterable[Family], height: int, least: int = 1) -> None:
        """Items that fewer than `least` rows have are left out."""
        self._families: list[Family] = []
        rows, items, sizes = [], [], [0]
        for family in families:
            keys = np.zeros(len(family.rows), dtype=np.int64)
            for column in family.columns:
                keys = keys * len(family.names) + column
            _, examples, item = np.unique(keys, return_index=True, return_inverse=True)
            pairs = np.unique(item * height + family.rows)
            item, row = np.divmod(pairs, max(height, 1))
            kept = np.bincount(item) >= (1 if family.complete else least)
            rows.append(row[kept[item]].astype(np.int32))
            items.append(((np.cumsum(kept) - 1)[item[kept[item]]] + sum(sizes)).astype(np.int32))
            sizes.append(int(kept.sum()))
            columns = [column[examples[kept]] for column in family.columns]
            self._families.append(family._replace(rows=examples[kept], columns=columns))
        self.family = np.repeat(np.arange(len(sizes) - 1), sizes[1:])
        self._starts = np.cumsum(sizes)
        places = np.concatenate(rows), np.concatenate(items)
        self.matrix = csr_array((np.ones(len(places[0]), np.int8), places), (height, sum(sizes)))

    def of(self, row: int) -> Ints:
        return np.asarray(self.matrix.indices[slice(*self.matrix.indptr[row : row + 2])])

    def clues(self, items: Ints, weights: Floats) -> list[Clue]:
        """The weightiest first."""
        found = (Clue(self.name(item), float(weights[item])) for item in items)
        return sorted(found, key=lambda clue: (-abs(clue.weight), clue.text))

    def name(self, item: int) -> str:
        family, place = (
            self._families[int(self.family[item])],
            item - self._starts[self.family[item]],
        )
        return family.template.format(*(family.names[column[place]] for column in family.columns))

    def names(self) -> Iterator[str]:
        for template, _, columns, names, _ in self._families:
            values = (map(names.__getitem__, column.tolist()) for column in columns)
            yield from map(template.format, *values)
