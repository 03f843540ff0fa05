"""What the benchmarks share: timing commands, and printing each figure beside its baseline."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Command = Sequence[str | os.PathLike[str]]


class Cost(NamedTuple):
    seconds: float  # on the clock
    megabytes: float  # the peak of the largest process; never below this script's own


class Row(NamedTuple):
    name: str
    figure: float
    baseline: float
    target: float | None  # the most that figure / baseline may be


def xlink(*arguments: str | os.PathLike[str]) -> Command:
    return [sys.executable, "-m", "xlink", *arguments]


def run(*commands: Command) -> Cost:
    """Run the commands side by side, until the last has ended."""
    started = time.perf_counter()
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    peak = 0
    for process in processes:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        peak = max(peak, usage.ru_maxrss)
    seconds = time.perf_counter() - started
    for process in processes:
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def print_table(rows: Iterable[Row]) -> None:
    print("| Work | Figure | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    for name, figure, baseline, target in rows:
        ratio = figure / baseline
        goal = "" if target is None else f"{target:.3g}: {'met' if ratio <= target else 'missed'}"
        print(f"| {name} | {figure:,.2f} | {baseline:,.2f} | {ratio:.2f} | {goal} |", flush=True)
