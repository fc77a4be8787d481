"""The roads: the five ways in which a table's display shows a shoe's winners."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from attrs import frozen

from cardrules._values.cards import MAX_CARDS_GIVEN
from cardrules._values.errors import InvalidRules
from cardrules._values.wording import quoted

Mark: TypeAlias = Literal["red", "blue"]
T = TypeVar("T")

ROWS = 6


@frozen
class Roads:
    """A shoe's winners, laid out five ways. All but the bead plate are tuples of streaks."""

    bead_plate: tuple[str | None, ...]
    """Every coup's winner in order, with ``None`` for a tie."""
    big_road: tuple[tuple[str, ...], ...]
    """The winners without the ties. A new streak starts when the winner changes."""
    big_eye_boy: tuple[tuple[Mark, ...], ...]
    """Red where the big road repeats the shape that it had one streak back, and blue where not."""
    small_road: tuple[tuple[Mark, ...], ...]
    """The same for two streaks back."""
    cockroach_pig: tuple[tuple[Mark, ...], ...]
    """The same for three streaks back."""
    ties: tuple[int, ...]
    """How many ties are noted on each cell of the big road. The first has any that came before."""


class Cell(NamedTuple):
    row: int
    column: int


def roads(winners: Iterable[str | None]) -> Roads:
    """The roads of these winners, such as ``table.winners``."""
    beads = _checked(winners)
    big_road = _streaks(each for each in beads if each is not None)
    lengths = [len(streak) for streak in big_road]
    ties, cells = [0] * sum(lengths), 0
    for winner in beads if ties else ():
        cells += winner is not None
        ties[max(cells - 1, 0)] += winner is None
    return Roads(
        bead_plate=beads,
        big_road=big_road,
        big_eye_boy=_streaks(_marks(lengths, back=1)),
        small_road=_streaks(_marks(lengths, back=2)),
        cockroach_pig=_streaks(_marks(lengths, back=3)),
        ties=tuple(ties),
    )


def _checked(winners: Iterable[str | None]) -> tuple[str | None, ...]:
    if isinstance(winners, Iterable) and not isinstance(winners, str):
        beads = tuple(islice(winners, MAX_CARDS_GIVEN + 1))
        are_names = all(isinstance(each, str | None) for each in beads)
        if are_names and len(set(beads) - {None}) <= 2 and len(beads) <= MAX_CARDS_GIVEN:
            return beads
    way_out = "pass table.winners, which has two hands' names, and None for a tie"
    raise InvalidRules("invalid_field", f"{quoted(winners)} is no list of winners: {way_out}")


def _streaks(marks: Iterable[T]) -> tuple[tuple[T, ...], ...]:
    return tuple(tuple(streak) for _, streak in groupby(marks))


def _marks(lengths: Sequence[int], back: int) -> Iterator[Mark]:
    """One mark for each cell of the big road, once the streaks that it is compared with exist."""
    for streak in range(back, len(lengths)):
        if streak > back:
            yield "red" if lengths[streak - 1] == lengths[streak - 1 - back] else "blue"
        for row in range(1, lengths[streak]):
            yield "blue" if lengths[streak - back] == row else "red"


def cells_of(streaks: Iterable[Sequence[object]]) -> list[Cell]:
    """Where each mark of a road is drawn: down its streak's column, and right once that is full."""
    cells: dict[Cell, None] = {}
    start = 0
    for streak in streaks:
        while Cell(0, start) in cells:
            start += 1
        cell, has_turned = Cell(0, start), False
        for _ in streak:
            cells[cell] = None
            below = Cell(cell.row + 1, cell.column)
            has_turned = has_turned or below.row == ROWS or below in cells
            cell = Cell(cell.row, cell.column + 1) if has_turned else below
    return list(cells)
