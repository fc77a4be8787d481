"""``Chart``: a strategy by total, as a value that can be played, edited, shown and saved."""

import os
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from attrs import evolve, field, frozen

from cardrules._engine.view import View
from cardrules._judging.judge import HandState, judge_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action, TurnKind, to_action
from cardrules._values.cards import CODES
from cardrules._values.errors import IllegalAction, InvalidRules, Unfit
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.wording import listed, quoted
from cardrules.analysis._chart.cells import (
    Cell,
    Row,
    choices_by_row,
    choose,
    require_chartable,
    require_fit,
    surrenders_early,
    without_idle_fallbacks,
)
from cardrules.analysis._chart.csv_format import as_csv
from cardrules.analysis._chart.display import as_html, as_text
from cardrules.analysis._chart.files import read_file, read_text, write_file
from cardrules.analysis._chart.json_format import as_json
from cardrules.analysis._chart.notation import (
    ACTIONS,
    Entry,
    no_such_row,
    read_column,
    row_label,
    rows_named,
)

RowLike: TypeAlias = Row | str | int


def _takes_cells(cells: Mapping[Cell, Iterable[Action]]) -> Mapping[Cell, tuple[Action, ...]]:
    plays = ((_checked(cell), _plays(actions)) for cell, actions in cells.items())
    return FrozenMap(
        (cell, without_idle_fallbacks(cell.row, actions)) for cell, actions in plays if actions
    )


def _takes_cell_set(cells: Iterable[Cell]) -> frozenset[Cell]:
    return frozenset(map(_checked, cells))


def _checked(cell: object) -> Cell:
    if isinstance(cell, Cell) and isinstance(cell.row, Row) and isinstance(cell.dealer, str):
        return cell
    raise InvalidRules(
        "unknown_cell", f'{quoted(cell)} is not a cell: write it like Cell(Row("hard", 16), "10")'
    )


def _plays(actions: Iterable[Action | str]) -> tuple[Action, ...]:
    plays = tuple(dict.fromkeys(map(to_action, actions)))
    for action in plays:
        if action not in ACTIONS.values():
            raise IllegalAction(
                "not_a_play", f"a chart's cell cannot {action}: use {listed(ACTIONS.values())}"
            )
    return plays


@frozen(kw_only=True, repr=False, cache_hash=True)
class Chart:
    """A strategy by total, softness and pair. Call it with a view to get an action.

    Get one from ``basic_strategy`` or ``Chart.load``. It prints as a table, and shows in colour
    in a notebook. It declines insurance and a raise, and as a back bettor it follows.
    """

    rules: TableRules = field(converter=require_chartable)
    cells: Mapping[Cell, tuple[Action, ...]] = field(converter=_takes_cells)
    """Actions in order of preference. If none is legal the hand stands, or hits if it must."""
    early_surrender: frozenset[Cell] = field(default=frozenset[Cell](), converter=_takes_cell_set)
    """The cells that surrender when asked before the dealer's peek."""

    def __call__(self, view: View) -> Action:
        """The chart's answer to the question that this player is being asked."""
        turn = view.turn if isinstance(view, View) and view.legal_actions else None
        if turn is None:
            raise IllegalAction(
                "out_of_turn",
                "a chart answers only the player in turn: pass view_of(table, table.turn.player)",
            )
        if view.rules is not self.rules:
            require_fit(self, view.rules)
        if turn.kind is TurnKind.BANK:
            raise IllegalAction(
                "wrong_turn_kind",
                "a chart cannot play the bank's hand: default_action(table) plays it as the house",
                player=turn.player,
                kind=turn.kind,
            )
        if turn.kind in (TurnKind.INSURANCE, TurnKind.RAISE):
            return Action.DECLINE
        if turn.kind is TurnKind.FOLLOW:
            return Action.FOLLOW
        hand = _hand_in_turn(view)
        up_codes = bytes([CODES[card] for card in view.dealer.cards if card])
        if turn.kind is TurnKind.EARLY_SURRENDER:
            return Action.SURRENDER if surrenders_early(self, hand, up_codes) else Action.DECLINE
        return choose(self, hand, up_codes, view.legal_actions)

    def __getitem__(self, place: RowLike | tuple[RowLike, str | int]) -> tuple[Action, ...]:
        """One cell's actions: ``chart["hard 16", 10]``, or the row alone if no card is face up."""
        hand, dealer = (
            place if isinstance(place, tuple) and not isinstance(place, Row) else (place, "")
        )
        first, *others = self._cells_at(hand, dealer)
        if others:
            raise InvalidRules(
                "unknown_cell",
                f"{quoted(hand)} covers {len(others) + 1} rows: "
                f"name one, such as {row_label(self.rules, first.row)!r}",
            )
        return self.cells.get(first, ())

    # Without this, Python would iterate by calling __getitem__ with 0, 1, 2...
    __iter__ = None

    def with_cell(
        self,
        hand: RowLike,
        dealer: str | int,
        *actions: Action | str,
        early_surrender: bool | None = None,
    ) -> "Chart":
        """A chart that prefers ``actions`` here, and falls back on what the cell held before.

        ``hand`` may cover several rows, as ``"hard 13-16"`` does. ``dealer`` is ``"any"`` where
        no card is face up. ``early_surrender`` sets the answer before the peek.
        """
        places, plays = self._cells_at(hand, dealer), _plays(actions)
        if not plays and early_surrender is None:
            raise IllegalAction("not_a_play", "there is nothing to change: name an action")
        offered = {
            a for at in places for legal in choices_by_row(self.rules)[at.row] for a in legal
        }
        for action in plays:
            if action not in offered:
                choices = listed(self.rules.term(a) for a in ACTIONS.values() if a in offered)
                raise IllegalAction(
                    "not_offered",
                    f"these rules never let {quoted(hand)} {self.rules.term(action)}: "
                    f"use {choices}",
                )
        if early_surrender and self.rules.surrender != "early":
            raise IllegalAction(
                "not_offered", 'these rules have no early surrender: it needs surrender="early"'
            )
        early = self.early_surrender
        if early_surrender is not None:
            early = early.union(places) if early_surrender else early.difference(places)
        changes = {cell: plays + self.cells.get(cell, ()) for cell in places}
        return evolve(self, cells={**self.cells, **changes}, early_surrender=early)

    def _cells_at(self, hand: RowLike, dealer: str | int) -> list[Cell]:
        try:
            if not (rows := rows_named(self.rules, hand)):
                raise no_such_row(self.rules, hand)
            return [Cell(row, read_column(self.rules, dealer)) for row in rows]
        except Unfit as error:
            raise InvalidRules("unknown_cell", str(error)) from None

    def __str__(self) -> str:
        return as_text(self)

    def __repr__(self) -> str:
        return f"<Chart for {self.rules.name!r}: {len(self.cells)} cells>"

    def _repr_html_(self) -> str:
        return as_html(self)

    def to_html(self) -> str:
        """The chart in colour, as a fragment that needs no style sheet."""
        return as_html(self)

    def to_csv(self) -> str:
        """The plays as one table, for editing in a spreadsheet. The rules are not in it."""
        return as_csv(self)

    def to_json(self) -> str:
        """The whole chart with its rules, in a versioned format. ``parse`` gives it back."""
        return as_json(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a ``.json``, ``.csv``, ``.html`` or ``.txt`` file. ``load`` reads the first two."""
        write_file(self, path)

    @staticmethod
    def load(path: str | os.PathLike[str], rules: TableRules | None = None) -> "Chart":
        """Read a JSON or CSV chart from a file, as ``parse`` does from text."""
        return _chart_of(*read_file(path, rules))

    @staticmethod
    def parse(text: str | bytes, rules: TableRules | None = None) -> "Chart":
        """Read a JSON or CSV chart. CSV needs ``rules``; JSON keeps those that it was saved with.

        A table may be written as people publish one, and a ``UserWarning`` says what had to be
        assumed. Raises ``InvalidRecord`` for a chart that is damaged, incomplete or too new.
        """
        return _chart_of(*read_text(text, rules))


def _hand_in_turn(view: View) -> HandState:
    """A state with all that a row goes by: the cards, and whether the hand has doubled."""
    hand = judge_of(view.rules).empty_hand
    for card in filter(None, view.hand.cards):
        hand = hand.after[CODES[card]]
    return hand.doubled if view.hand.doubles else hand


def _chart_of(rules: TableRules, entries: Mapping[Cell, Entry]) -> Chart:
    return Chart(
        rules=rules,
        cells={cell: entry.actions for cell, entry in entries.items()},
        early_surrender=[cell for cell, entry in entries.items() if entry.early],
    )
