"""A chart's answers to a raise, a redraw and a switch, which play, pricing and the kernel share."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from cardrules._judging.allowed_actions import MOST_OPEN
from cardrules._judging.facts import best_pay
from cardrules._judging.judge import HandState, judge_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action, TurnKind
from cardrules.analysis._chart.cells import (
    Cell,
    Grid,
    Row,
    column_of,
    columns_of,
    row_of,
    row_order,
)

PER_BET = 1000
"""A hand's value for a switch is in thousandths of a bet."""

Answers = Mapping[Cell, int]
"""One offer's table: 1 where a raise or a redraw is taken, or a hand's value for a switch."""


def raises(chart: Grid, first_card: HandState, up_codes: bytes) -> bool:
    """Whether to raise on this card. ``up_codes`` holds the dealer's first, if it is face up."""
    return offer_cell(chart.rules, first_card, up_codes) in chart.raises


def redraws(chart: Grid, hand: HandState, up_codes: bytes) -> bool:
    cell = offer_cell(chart.rules, hand, up_codes)
    return _as_charted(chart, TurnKind.REDRAW, hand, cell) in chart.redraws


def switch_value(chart: Grid, hand: HandState, up_codes: bytes) -> int:
    """A hand's value for a switch: what a natural is paid, or 0 if the chart has no values."""
    if hand.natural and chart.switch_values:
        return round(PER_BET * best_pay(hand.judge.rules, hand.facts)[0])
    cell = offer_cell(chart.rules, hand, up_codes)
    return chart.switch_values.get(_as_charted(chart, TurnKind.SWITCH, hand, cell), 0)


def switches(
    chart: Grid, kept: Iterable[HandState], switched: Iterable[HandState], up_codes: bytes
) -> bool:
    before, after = (
        sum(switch_value(chart, hand, up_codes) for hand in hands) for hands in (kept, switched)
    )
    return after > before


def offer_cell(rules: TableRules, hand: HandState, up_codes: bytes) -> Cell:
    return Cell(_offer_row(rules, hand), column_of(hand.judge.rules, up_codes))


def _offer_row(rules: TableRules, hand: HandState) -> Row:
    """The hand's row in an offer's table, which does not count cards, as all have as many."""
    return row_of(rules, hand, Action.SPLIT in hand.actions[MOST_OPEN])._replace(cards=None)


def _as_charted(chart: Grid, kind: TurnKind, hand: HandState, cell: Cell) -> Cell:
    """The cell, or its total's if the chart was made without splitting and has no pairs."""
    if cell.row.kind != "pair" or cell.row in shape_of(chart.rules, kind).rows:
        return cell
    return cell._replace(row=row_of(chart.rules, hand, can_split=False)._replace(cards=None))


class Shape(NamedTuple):
    """The rows and columns of one offer's table."""

    rows: tuple[Row, ...]
    columns: tuple[str, ...]

    def cells(self) -> list[Cell]:
        return [Cell(row, column) for row in self.rows for column in self.columns]


@lru_cache(maxsize=96)
def shape_of(rules: TableRules, kind: TurnKind) -> Shape:
    """The cells in which these rules make this offer, in the order of a printed chart."""
    judge = judge_of(rules)
    codes, columns = judge.deck.distinct, columns_of(rules)
    hands: set[HandState] = set()
    if kind is TurnKind.RAISE:
        hands = {judge.empty_hand.after[code] for code in codes if rules.max_raise}
        columns = columns_of(rules, first_card_only=True)
    elif kind is TurnKind.REDRAW and rules.redraw_on:
        dealt = {judge.empty_hand.after[a].after[b] for a, b in product(codes, repeat=2)}
        hands = {hand for hand in dealt if hand.may_redraw}
    elif kind is TurnKind.SWITCH and rules.switch_second_cards:
        hands = {judge.empty_altered_hand.after[a].after[b] for a, b in product(codes, repeat=2)}
    return Shape(tuple(sorted({_offer_row(rules, hand) for hand in hands}, key=row_order)), columns)


def answers_of(chart: Grid) -> dict[TurnKind, Answers]:
    """The table of each offer that the chart ever accepts."""
    tables = {
        TurnKind.RAISE: dict.fromkeys(chart.raises, 1),
        TurnKind.SWITCH: chart.switch_values,
        TurnKind.REDRAW: dict.fromkeys(chart.redraws, 1),
    }
    return {kind: table for kind, table in tables.items() if table}
