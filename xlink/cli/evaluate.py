"""`xlink eval`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from xlink.cli.app import JsonFlag, command
from xlink.cli.console import counted, note, show, show_json, show_table
from xlink.corpus import Corpus
from xlink.errors import InputError
from xlink.scoring import Evaluation, plot_sweep
from xlink.scoring.evaluation import METRIC_NAMES
from xlink.scoring.plot import plot_format


@command
def eval_(
    corpus: Corpus,
    name: Annotated[str, typer.Argument(help="The name to resolve.")],
    truth: Annotated[Path, typer.Option(help="Lines of document, tab, entity.")],
    method: Annotated[Literal["auto", "paper"], typer.Option(help="How to resolve.")] = "auto",
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, help="The score at which documents are joined.")
    ] = None,
    sweep: Annotated[bool, typer.Option("--sweep", help="Score a range of thresholds.")] = False,
    plot: Annotated[
        Path | None, typer.Option(help="Sweep, and draw the result in a .png or .svg file.")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Score a name's entities against the truth: MUC, B-cubed and CEAF."""
    if not sweep and not plot:
        evaluation = corpus.evaluate(name, truth, method=method, threshold=threshold)
        _note_missing(evaluation)
        (show_json if json else _show_evaluation)(evaluation)
        return
    if threshold is not None:
        raise typer.BadParameter("a sweep sets its own thresholds", param_hint="--threshold")
    if plot:
        _check_plot(plot)
    rows = dict(sorted(corpus.sweep(name, truth, method=method).items()))
    _note_missing(next(iter(rows.values())))
    if json:
        show_json([{"threshold": level, **asdict(row)} for level, row in rows.items()])
    else:
        _show_sweep(rows)
    if plot:
        plot_sweep(rows, plot)
        note(f"Drew {plot}")


def _check_plot(path: Path) -> None:
    try:
        plot_format(path)
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint="--plot") from None


def _note_missing(evaluation: Evaluation) -> None:
    if evaluation.missing:
        note(
            f"The name was not found in {evaluation.missing:,} of the truth's"
            f" {counted(evaluation.documents, 'document')}; each counts as an entity of its own."
        )


def _show_evaluation(evaluation: Evaluation) -> None:
    scores = {title: getattr(evaluation, metric) for metric, title in METRIC_NAMES.items()}
    show_table(
        ["Metric", "Precision", "Recall", "F"],
        ([title, *_figures(s.precision, s.recall, s.f)] for title, s in scores.items()),
    )


def _show_sweep(rows: dict[float, Evaluation]) -> None:
    def cells(threshold: float, row: Evaluation) -> list[str]:
        main = row.b_cubed
        figures = _figures(row.muc.f, row.ceaf_e.f, main.precision, main.recall, main.f)
        return [f"{threshold:g}", *figures, "#" * round(main.f * 14)]

    show_table(
        ["Threshold", "MUC F", "CEAF-e F", "B3 P", "B3 R", "B3 F", ""],
        (cells(*item) for item in rows.items()),
    )
    best = max(rows, key=lambda threshold: rows[threshold].b_cubed.f)
    show(f"The best B-cubed (B3) F is {rows[best].b_cubed.f:.3f}, at threshold {best:g}.")


def _figures(*values: float) -> list[str]:
    return [f"{value:.3f}" for value in values]
