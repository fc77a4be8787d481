"""A sheet's bar charts, as inline SVG."""

from collections.abc import Callable, Iterator
from html import escape
from math import ceil, floor, log10

from cardrules._par.sections import Plot

_WIDTH, _HEIGHT = 400, 210
_LEFT, _TOP, _BOTTOM = 64, 10, 186
_LETTER_WIDTH = 8.5


def as_svg(plot: Plot) -> str:
    ticks, place = _logarithmic_axis(plot) if plot.logarithmic else _linear_axis(plot)

    def height_of(share: float) -> float:
        up = (place(share) - place(ticks[0])) / (place(ticks[-1]) - place(ticks[0]))
        return _BOTTOM - up * (_BOTTOM - _TOP)

    parts = [part for tick in ticks for part in _grid_line(tick, height_of(tick))]
    base = height_of(ticks[0] if plot.logarithmic else 0)
    step = (_WIDTH - _LEFT) / len(plot.bars)
    labelled = _labels_that_fit(list(plot.bars), step)
    for at, (label, share) in enumerate(plot.bars.items()):
        middle, top, width = _LEFT + (at + 0.5) * step, height_of(share), min(0.7 * step, 36)
        is_loss = share < 0 or label.startswith("-")
        side = "house" if is_loss else "level" if label == "0" else "player"
        parts.append(
            f'<rect class="{side}" x="{middle - width / 2:.1f}" y="{min(top, base):.1f}" '
            f'width="{width:.1f}" height="{abs(top - base):.1f}">'
            f"<title>{escape(label)}: {share:.4%}</title></rect>"
        )
        if at in labelled:
            parts.append(_text(label, middle, _BOTTOM + 17, "middle"))
    return (
        f'<svg viewBox="0 0 {_WIDTH + 8} {_HEIGHT}" role="img" aria-label="{escape(plot.title)}">'
        f"{''.join(parts)}</svg>"
    )


def _labels_that_fit(labels: list[str], step: float) -> set[int]:
    """Return the indexes of the labels that fit. The shortest, such as whole numbers, go first."""
    placed: set[int] = set()
    for at in sorted(range(len(labels)), key=lambda at: len(labels[at])):
        gaps = (
            abs(at - other) * step - (len(labels[at]) + len(labels[other])) / 2 * _LETTER_WIDTH
            for other in placed
        )
        if all(gap >= 2 for gap in gaps):
            placed.add(at)
    return placed


def _grid_line(tick: float, y: float) -> Iterator[str]:
    yield f'<line x1="{_LEFT}" x2="{_WIDTH}" y1="{y:.1f}" y2="{y:.1f}"/>'
    yield _text(f"{100 * tick:zf}".rstrip("0").rstrip(".") + "%", _LEFT - 6, y + 4, "end")


def _text(text: str, x: float, y: float, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _logarithmic_axis(plot: Plot) -> tuple[list[float], Callable[[float], float]]:
    lowest = min(floor(log10(min(plot.bars.values()))), -1)
    return [10.0**power for power in range(lowest, 1)], log10


def _linear_axis(plot: Plot) -> tuple[list[float], Callable[[float], float]]:
    low, high = min(0, *plot.bars.values()), max(1e-6, *plot.bars.values())
    unit = 10.0 ** floor(log10((high - low) / 5))
    step = next(unit * n for n in (1, 2, 5, 10) if (high - low) / (unit * n) <= 5)
    return [step * n for n in range(floor(low / step), ceil(high / step) + 1)], float
