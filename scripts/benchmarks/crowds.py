"""Very many bearers of one name:  python -m scripts.benchmarks.crowds DATA

All the people of a labelled set are given the same common name.
"""

import sys
from pathlib import Path

from scripts.benchmarks.accuracy import auto, cell, heading
from scripts.fit_linker import COMMON_NAMES, training_sets
from scripts.labelled import merged

if __name__ == "__main__":
    heading("Set", "Documents", "People", "Default", "Without the embedding")
    for tasks in training_sets(Path(sys.argv[1])):
        task = merged(tasks, COMMON_NAMES[0])
        cells = (cell([task.score(auto(task, None, used).entities)]) for used in (True, False))
        sizes = f"{len(task.truth):,} | {len(task.files_by_person())}"
        print(f"| {task.set} | {sizes} | {' | '.join(cells)} |", flush=True)
