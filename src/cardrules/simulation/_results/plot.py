"""Plotting a report. Without pyplot, this needs no display and keeps no global state."""

import io
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from cardrules._values.atomic_write import write_atomically
from cardrules._values.errors import InvalidRules
from cardrules._values.wording import quoted
from cardrules.simulation._results.estimate import Estimate


def draw(
    title: str,
    count_name: str,
    by_count: Mapping[str, Mapping[int, Estimate]],
    paths: Sequence[Sequence[float]],
    step: int,
) -> Figure:
    """Draw a panel for each wager in ``by_count``, and one for the bankroll paths."""
    panels = len(by_count) + 1
    rows, columns = -(-panels // 2), min(panels, 2)
    figure = Figure(figsize=(6 * columns, 4.5 * rows), layout="constrained")
    figure.suptitle(title, parse_math=False)
    for panel, (heading, found) in enumerate(by_count.items(), 1):
        _draw_counts(figure.add_subplot(rows, columns, panel), heading, count_name, found)
    _draw_paths(figure.add_subplot(rows, columns, panels), paths, step)
    for axes in figure.axes:
        axes.axhline(0, color="black", linewidth=0.8)
        axes.grid(alpha=0.25)
    return figure


def save(figure: Figure, path: str | PathLike[str]) -> None:
    suffix = Path(path).suffix[1:].lower()
    if suffix not in figure.canvas.get_supported_filetypes():
        raise InvalidRules(
            "invalid_plot_file",
            f"cannot tell a picture format from {quoted(Path(path).name)}: "
            "end the name in .png, .svg or .pdf",
        )
    picture = io.BytesIO()
    figure.savefig(picture, format=suffix)
    write_atomically(path, picture.getvalue())


def _draw_counts(
    axes: Axes, heading: str, count_name: str, by_count: Mapping[int, Estimate]
) -> None:
    edges = [found.house_edge for found in by_count.values()]
    errors = [2 * found.standard_error for found in by_count.values()]
    axes.errorbar(list(by_count), edges, errors, marker="o", markersize=4, capsize=2)
    axes.set_title(f"{heading}, with two standard errors", parse_math=False)
    axes.set_xlabel(f"{count_name.capitalize()} before the deal")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _draw_paths(axes: Axes, paths: Sequence[Sequence[float]], step: int) -> None:
    for path in paths:
        axes.plot(range(0, len(path) * step, step), path, color="C0", alpha=0.5, linewidth=0.9)
    axes.set(title="Bankroll paths", xlabel="Round of the session", ylabel="Net result")
