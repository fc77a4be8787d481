"""What a cell means, given its row, the rules and the rest of the file."""

import re
from collections.abc import Mapping

from attrs import frozen

from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.errors import Unfit
from cardrules._values.wording import quoted
from cardrules.analysis._chart.cells import Cell, Row, choices_by_row
from cardrules.analysis._chart.csv_format import lacks_fallback
from cardrules.analysis._chart.notation import (
    EARLY,
    NO_ENTRY,
    Entry,
    cell_label,
    entry_text,
    not_a_play,
)
from cardrules.analysis._chart.reading import plays
from cardrules.analysis._chart.reading.assumptions import Assumptions
from cardrules.analysis._chart.reading.layout import DIGITS

_PLAIN = (Action.HIT, Action.STAND)


@frozen
class Interpreter:
    rules: TableRules
    ours: bool
    """The file is laid out as ``to_csv`` writes it, so its letters are in order of preference."""
    key: Mapping[str, str]
    splitting_rows: frozenset[Row]
    """The pairs that the file never hits, stands or doubles."""
    assumptions: Assumptions

    def entry(self, cell: Cell, written: str) -> Entry:
        text = self.key.get(written.lower(), written)
        if cell.row.kind == "pair" and (answer := self._whether_to_split(cell, text)) is not None:
            return Entry(answer, early=False)
        if (letters := plays.letters_of(text)) is None:
            if re.fullmatch(r"-?[0-9]+(?:[.,]0+)?", text):
                raise Unfit(f"the plays are digits, such as {quoted(text)}, {DIGITS}")
            raise not_a_play(text)
        actions = self._in_order(cell, text, plays.actions_of(letters))
        actions = self._with_split_settled(cell, text, actions)
        # A dash after the plays, as in "D-", says that no fallback is meant.
        if lacks_fallback(self.rules, cell.row, actions) and not text.endswith(NO_ENTRY):
            actions = self._with_fallback(cell, text, actions)
        if text == NO_ENTRY and not self.ours and cell.row.kind != "pair":
            self._assume(cell, "'-' is an empty cell, in which a hand stands", "write H or S")
        return Entry(actions, letters.startswith(EARLY))

    def _assume(self, cell: Cell, assumed: str, fix: str) -> None:
        self.assumptions.add(assumed, cell_label(self.rules, cell), fix)

    def _whether_to_split(self, cell: Cell, text: str) -> tuple[Action, ...] | None:
        """A pair whose cell is empty goes by its total."""
        if text.lower() in plays.IF_DOUBLING_AFTER:
            return self._split_only_to_double(cell, text, ())
        if text.lower() in plays.YES:
            return (Action.SPLIT,)
        return () if text.lower() in plays.NO else None

    def _in_order(self, cell: Cell, text: str, actions: tuple[Action, ...]) -> tuple[Action, ...]:
        """The order of preference, where the first play as written would hide the others."""
        words = plays.words_of(text)
        usual = actions
        if len(actions) > 1 and actions[0] in _PLAIN and self._always_open(cell.row, actions[0]):
            if len(words) > 1:
                usual = tuple(sorted(actions, key=lambda action: action in _PLAIN))
            if usual == actions and not self.ours:
                self._assume(
                    cell, f"{quoted(text)} is read as {actions[0]}", "write the first choice first"
                )
        if words[:1] == [plays.SURRENDER_LOOKALIKE]:
            actions = tuple(dict.fromkeys((Action.STAND, *actions)))
        if usual[:1] == actions[:1]:
            return usual
        if self.ours:
            self._assume(
                cell,
                f"{quoted(text)} is read as {actions[0]}, as to_csv writes it, though other "
                f"charts mean {usual[0]}",
                f"write {_spelt(actions[:1])} alone, or put {_spelt(usual[:1])} first",
            )
            return actions
        self._assume(
            cell,
            f"{quoted(text)} is read as {usual[0]} where that is allowed",
            f"put {_spelt(usual[:1])} first, or write {_spelt(actions[:1])} alone to {actions[0]}",
        )
        return usual

    def _always_open(self, row: Row, action: Action) -> bool:
        return all(action in legal for legal in choices_by_row(self.rules)[row])

    def _with_split_settled(
        self, cell: Cell, text: str, actions: tuple[Action, ...]
    ) -> tuple[Action, ...]:
        if Action.SPLIT not in actions[:-1]:
            return actions
        if cell.row.kind != "pair":
            raise _only_pairs_split(text)
        at = actions.index(Action.SPLIT)
        return actions[:at] + self._split_only_to_double(cell, text, actions[at + 1 :])

    def _split_only_to_double(
        self, cell: Cell, text: str, otherwise: tuple[Action, ...]
    ) -> tuple[Action, ...]:
        """What printed charts mean by "Ph" and "Y/N"."""
        splits = self.rules.double_after_split
        self._assume(
            cell,
            f"{quoted(text)} is read as a split only if a split hand may double, which here it "
            f"{'may' if splits else 'may not'}",
            "write P, or the other play alone",
        )
        return (Action.SPLIT,) if splits else otherwise

    def _with_fallback(
        self, cell: Cell, text: str, actions: tuple[Action, ...]
    ) -> tuple[Action, ...]:
        if Action.SPLIT in actions:
            raise _only_pairs_split(text)
        row = cell.row
        total = row.value * (2 if row.kind == "pair" else 1)
        if row in self.splitting_rows:
            fallback = Action.SPLIT
        elif total >= self.rules.dealer_stands_on + (row.kind == "soft"):
            fallback = Action.STAND
        else:
            fallback = Action.HIT
        self._assume(
            cell,
            f"{quoted(text)} is read as {fallback} where it is not allowed to {actions[-1]}",
            f"write the fallback, as in {_spelt((*actions, fallback))!r}",
        )
        return (*actions, fallback)


def _spelt(actions: tuple[Action, ...]) -> str:
    return entry_text(Entry(actions, early=False))


def _only_pairs_split(text: str) -> Unfit:
    return Unfit(f"{quoted(text)} splits, which only a pair can: write H or S, or label it a pair")
