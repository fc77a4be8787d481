"""``Chart``: a strategy by total, as a value that can be played, edited, shown and saved."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias

from attrs import evolve, field, frozen

from cardrules._engine.views.view import View, face_up_dealer_cards, has_effects
from cardrules._judging.deck import deck_of
from cardrules._judging.judge import HandState, judge_of
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.action import Action, TurnKind, to_action
from cardrules._values.errors import BadValue, IllegalAction, InvalidRules
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import whole_number
from cardrules._values.wording import listed, quoted
from cardrules.analysis._chart import offers
from cardrules.analysis._chart.cells import (
    Cell,
    Row,
    choices_by_row,
    choose,
    choose_after_effect,
    require_compatible,
    surrenders_early,
    without_dead_fallbacks,
)
from cardrules.analysis._chart.csv_format import as_csv
from cardrules.analysis._chart.display import as_html, as_text
from cardrules.analysis._chart.files import FilePath, files_at, read_chart, write_file
from cardrules.analysis._chart.json_format import as_json
from cardrules.analysis._chart.notation import (
    ACTIONS,
    Contents,
    read_column,
    row_label,
    rows_named,
)

RowLike: TypeAlias = Row | str | int

MAX_SWITCH_VALUE = 999_999_999


def _to_cells(cells: Mapping[Cell, Iterable[Action]]) -> Mapping[Cell, tuple[Action, ...]]:
    plays = ((_checked(cell), _plays(actions)) for cell, actions in cells.items())
    return FrozenMap(
        (cell, without_dead_fallbacks(cell.row, actions)) for cell, actions in plays if actions
    )


def _to_cell_set(cells: Iterable[Cell]) -> frozenset[Cell]:
    return frozenset(map(_checked, cells))


def _to_values(values: Mapping[Cell, int]) -> Mapping[Cell, int]:
    numbers = ((_checked(cell), _thousandths(value)) for cell, value in values.items())
    return FrozenMap((cell, number) for cell, number in numbers if number)


def _thousandths(value: object) -> int:
    if (number := whole_number(value)) is None or abs(number) > MAX_SWITCH_VALUE:
        raise InvalidRules(
            "invalid_field",
            f"{quoted(value)} is not a hand's value: use whole thousandths of a bet, like -540",
        )
    return number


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
    in a notebook. It declines insurance, and as a back bettor it follows.
    """

    rules: TableRules = field(converter=require_rules)
    cells: Mapping[Cell, tuple[Action, ...]] = field(converter=_to_cells)
    """Actions in order of preference. If none is legal the hand stands, or hits if it must."""
    early_surrender: frozenset[Cell] = field(default=frozenset[Cell](), converter=_to_cell_set)
    """The cells that surrender when asked before the dealer's peek."""
    raises: frozenset[Cell] = field(default=frozenset[Cell](), converter=_to_cell_set)
    """The first cards on which to raise the most, by the dealer's first card if that is face up."""
    redraws: frozenset[Cell] = field(default=frozenset[Cell](), converter=_to_cell_set)
    """The hands to redraw."""
    switch_values: Mapping[Cell, int] = field(default=FrozenMap[Cell, int](), converter=_to_values)
    """What two cards are worth, in thousandths of a bet. It switches if that raises their sum."""

    def __call__(self, view: View) -> Action:
        """The chart's answer to the question that this player is being asked."""
        turn = view.turn if isinstance(view, View) and view.legal_actions else None
        if turn is None:
            raise IllegalAction(
                "out_of_turn",
                "a chart answers only the player in turn: pass view_of(table, table.turn.player)",
            )
        if view.rules is not self.rules:
            require_compatible(self, view.rules)
        if turn.kind is TurnKind.BANK:
            raise IllegalAction(
                "wrong_turn_kind",
                "a chart cannot play the bank's hand: default_action(table) plays it as the house",
                player=turn.player,
                kind=turn.kind,
            )
        if turn.kind is TurnKind.FOLLOW:
            return Action.ACCEPT
        if turn.kind is TurnKind.INSURANCE or view.legal_actions == (Action.DECLINE,):
            return Action.DECLINE
        hand = _hand_in_turn(view)
        up_codes = deck_of(view.rules).codes_of(face_up_dealer_cards(view))
        match turn.kind:
            case TurnKind.PLAY if has_effects(view):
                return choose_after_effect(self, hand, up_codes, view.legal_actions)
            case TurnKind.PLAY:
                return choose(self, hand, up_codes, view.legal_actions)
            case TurnKind.EARLY_SURRENDER:
                accepts = surrenders_early(self, hand, up_codes)
                return Action.SURRENDER if accepts else Action.DECLINE
            case TurnKind.RAISE:
                accepts = offers.raises(self, hand, up_codes)
            case TurnKind.REDRAW:
                accepts = offers.redraws(self, hand, up_codes)
            case TurnKind.SWITCH:
                accepts = offers.switches(self, *_kept_and_switched(view, turn.box), up_codes)
        return Action.ACCEPT if accepts else Action.DECLINE

    def __getitem__(self, key: RowLike | tuple[RowLike, str | int]) -> tuple[Action, ...]:
        """One cell's actions: ``chart["hard 16", 10]``, or the row alone if no card is face up."""
        hand, dealer = key if isinstance(key, tuple) and not isinstance(key, Row) else (key, "")
        first, *others = self._cells_at(hand, dealer)
        if first.row.cards == 1 and [cell.row.cards for cell in others] == [None]:
            first = others.pop()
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
        cells, plays = self._cells_at(hand, dealer), _plays(actions)
        if not plays and early_surrender is None:
            raise IllegalAction("not_a_play", "there is nothing to change: name an action")
        offered = {a for at in cells for legal in choices_by_row(self.rules)[at.row] for a in legal}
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
            early = early.union(cells) if early_surrender else early.difference(cells)
        changes = {cell: plays + self.cells.get(cell, ()) for cell in cells}
        return evolve(self, cells={**self.cells, **changes}, early_surrender=early)

    def _cells_at(self, hand: RowLike, dealer: str | int) -> list[Cell]:
        try:
            rows, column = rows_named(self.rules, hand), read_column(self.rules, dealer)
        except BadValue as error:
            raise InvalidRules("unknown_cell", str(error)) from None
        return [Cell(row, column) for row in rows]

    def __str__(self) -> str:
        return as_text(self)

    def __repr__(self) -> str:
        return f"<Chart for {self.rules.name!r}: {len(self.cells)} cells>"

    def _repr_html_(self) -> str:
        return as_html(self)

    def to_text(self, *, width: int | None = None, style: Callable[[str], str] = str) -> str:
        """The chart as it prints. A table that is wider than ``width`` is cut between columns.

        ``style`` is given each cell's padded text, such as ``"Dh "``, and may add colour to it.
        """
        return as_text(self, width, style)

    def to_html(self) -> str:
        """The chart in colour, as a fragment that needs no style sheet."""
        return as_html(self)

    def to_csv(self) -> str:
        """The plays as one table, for editing in a spreadsheet. The rules are not in it."""
        return as_csv(self)

    def to_json(self) -> str:
        """The whole chart with its rules, in a versioned format. ``parse`` gives it back."""
        return as_json(self)

    def save(self, path: FilePath) -> None:
        """Write a ``.json``, ``.csv``, ``.html`` or ``.txt`` file. ``load`` reads the first two."""
        write_file(self, path)

    @staticmethod
    def load(path: FilePath | Sequence[FilePath], rules: TableRules | None = None) -> "Chart":
        """Read a chart from a file, as ``parse`` does from text, or from a list of its parts."""
        return _chart_of(read_chart(files_at(path), rules))

    @staticmethod
    def parse(text: str | bytes, rules: TableRules | None = None) -> "Chart":
        """Read a JSON or CSV chart. CSV needs ``rules``; JSON keeps those that it was saved with.

        A table may be written as people publish one. Raises ``InvalidRecord`` for a chart that is
        damaged, incomplete, ambiguous or too new.
        """
        return _chart_of(read_chart({"": text}, rules))


def _hand_in_turn(view: View) -> HandState:
    """The hand in turn, with what decides its row: its cards, and whether it has doubled."""
    hand = judge_of(view.rules).hand_of(view.hand.cards)
    return hand.doubled if view.hand.doubles else hand


def _kept_and_switched(view: View, box: int) -> tuple[list[HandState], list[HandState]]:
    judge = judge_of(view.rules)
    kept = [each.hands[0] for each in view.boxes[box : box + 2]]
    one, other = (hand.cards for hand in kept)
    switched = (one[0], other[1]), (other[0], one[1])
    return (
        [judge.hand_of(hand.cards, altered=hand.altered) for hand in kept],
        [judge.hand_of(cards, altered=True) for cards in switched],
    )


def _chart_of(contents: Contents) -> Chart:
    entries, answers = contents.entries, contents.offers

    def accepted(kind: TurnKind) -> list[Cell]:
        return [cell for cell, answer in answers.get(kind, {}).items() if answer]

    return Chart(
        rules=contents.rules,
        cells={cell: entry.actions for cell, entry in entries.items()},
        early_surrender=[cell for cell, entry in entries.items() if entry.early],
        raises=accepted(TurnKind.RAISE),
        redraws=accepted(TurnKind.REDRAW),
        switch_values=answers.get(TurnKind.SWITCH, {}),
    )
