"""What a cell means, given its row, the rules and the rest of the file."""

import re
from collections import defaultdict
from collections.abc import Collection
from statistics import mode

from cardrules._judging.deck import deck_of
from cardrules._rules.scoring import points_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.errors import BadValue
from cardrules._values.wording import quoted
from cardrules.analysis._chart.cells import Cell, Row, choices_by_row, without_dead_fallbacks
from cardrules.analysis._chart.csv_format import HIT_OR_STAND, lacks_fallback
from cardrules.analysis._chart.notation import DASH, EARLY, Entry, entry_text
from cardrules.analysis._chart.reading import plays
from cardrules.analysis._chart.reading.layout import DIGITS_ADVICE

LOOKALIKES = ("sr", "s/p")
"""``to_csv`` means "stand" by these, and other charts mean "surrender" and "split"."""


class Dialect:
    """How one file spells its plays, judged from all of its cells."""

    def __init__(
        self, rules: TableRules, texts: Collection[tuple[Cell, str]], own_layout: bool
    ) -> None:
        self.rules, self.own_layout = rules, own_layout
        by_row: defaultdict[Row, list[str]] = defaultdict(list)
        for cell, text in texts:
            by_row[cell.row].append("P" if text.lower() in plays.YES else text)
        letters = {row: set(map(plays.letters_of, by_row[row])) for row in by_row}
        self.is_unedited = own_layout and all(self._is_own(cell.row, text) for cell, text in texts)
        self._writes_ds = any("DS" in each for each in letters.values())
        self._splits = any("P" in each for each in letters.values())
        self._always_split = {row for row in letters if letters[row] - {"R", "RP"} == {"P"}}
        # The highest hard total shows how the file spells "stand".
        hard = sorted((row for row in by_row if row.kind == "hard"), key=lambda row: row.value)
        stands = [
            text for row in hard[-1:] for text in by_row[row] if plays.letters_of(text) == "S"
        ]
        self._stand = mode(stands or ["S"])

    def entry(self, cell: Cell, text: str) -> Entry:
        row, letters = cell.row, plays.letters_of(text)
        is_literal = self.is_unedited or (letters and text.endswith(DASH))
        if is_literal and (entry := _letter_by_letter(row, text)):
            return entry
        if row.kind == "pair" and (answer := plays.SPLIT_ANSWERS.get(text.lower())) is not None:
            return Entry(self._split_settled(row, text, answer), early=False)
        if letters is None:
            if re.fullmatch(r"-?[0-9]+(?:[.,]0+)?", text):
                raise BadValue(f"the plays are digits, such as {quoted(text)}, {DIGITS_ADVICE}")
            raise BadValue(
                f"{quoted(text)} is not a play: use H (hit), S (stand), D (double), P (split) "
                "and R (surrender), in order of preference, as in 'Dh'"
            )
        self._refuse_if_ambiguous(row, text)
        actions = self._split_settled(row, text, self._in_order(row, text, letters))
        if lacks_fallback(self.rules, row, actions) and not text.endswith(DASH):
            actions = (*actions, self._fallback(row, actions))
        return Entry(actions, early=letters.startswith(EARLY))

    def _is_own(self, row: Row, text: str) -> bool:
        """Whether ``to_csv`` could have written this, in any release."""
        entry = _letter_by_letter(row, text)
        if not entry or text not in (entry_text(entry), entry_text(entry) + DASH):
            return False
        return text.endswith(DASH) or not lacks_fallback(self.rules, row, entry.actions)

    def _refuse_if_ambiguous(self, row: Row, text: str) -> None:
        has_choice = any(legal >= HIT_OR_STAND for legal in choices_by_row(self.rules)[row])
        if text == DASH and has_choice and row.kind != "pair":
            raise BadValue("'-' could mean hit or stand: write H or S")
        if self.own_layout and text.lower() in LOOKALIKES:
            raise _two_meanings(text, Action.STAND, plays.actions_of(text[-1].upper())[0])
        if text.upper() == "S" and self._stand.upper() != "S":
            raise BadValue(
                f"S may mean split or surrender, since the chart writes {quoted(self._stand)} to "
                "stand: write that, or P to split, or R to surrender"
            )
        if text.upper() == "S" and row.kind == "pair" and not self._splits and self._is_safe(row):
            raise BadValue(
                "S may mean split, since the chart has no P: write P to split, or 'stand'"
            )

    def _is_safe(self, pair: Row) -> bool:
        """Whether no card can bust the pair, so that it has no reason to stand."""
        deck = deck_of(self.rules)
        highest = max(points_of(self.rules, deck.faces[code])[0] for code in deck.distinct)
        return 2 * pair.value + highest <= self.rules.target

    def _in_order(self, row: Row, text: str, letters: str) -> tuple[Action, ...]:
        """The order of preference. In "H/D" the double comes first, or it would never be played."""
        actions = plays.actions_of(letters)
        offered = frozenset[Action]().union(*choices_by_row(self.rules)[row])
        if len(actions) < 2 or actions[0] not in HIT_OR_STAND & offered:
            return actions
        if len(actions) > 2 or actions[1] in HIT_OR_STAND or len(plays.words_of(text)) < 2:
            raise _two_meanings(text, *actions[:2])
        return actions[::-1]

    def _split_settled(
        self, row: Row, text: str, actions: tuple[Action, ...]
    ) -> tuple[Action, ...]:
        """Printed charts mean "split if you may double afterwards" by "Ph" and by "Y/N"."""
        if Action.SPLIT in actions and row.kind != "pair":
            raise BadValue(
                f"{quoted(text)} splits, which only a pair can: write H or S, or label it a pair"
            )
        is_conditional = Action.SPLIT in actions[:-1] or text.lower() == "y/n"
        if not is_conditional or self.rules.double_after_split:
            return without_dead_fallbacks(row, actions)
        if not self._splits:
            raise BadValue(
                f"{quoted(text)} may mean a split only where a split hand can double, but the "
                "chart has no plain P: write P to split, or the other play alone"
            )
        return tuple(action for action in actions if action is not Action.SPLIT)

    def _fallback(self, row: Row, actions: tuple[Action, ...]) -> Action:
        """The play when a bare D or R is not allowed."""
        if row in self._always_split:
            return Action.SPLIT
        if actions[-1] is Action.DOUBLE and self._writes_ds:
            return Action.HIT
        total = row.value * (2 if row.kind == "pair" else 1)
        stands_from = self.rules.dealer_stands_on + (row.kind == "soft")
        return Action.STAND if total >= stands_from else Action.HIT


def _letter_by_letter(row: Row, text: str) -> Entry | None:
    """The cell in ``to_csv``'s notation, in which each letter is one action."""
    match = re.fullmatch(r"(E?[HSDR]*(P?))-?", text.upper().replace("/", ""))
    if not match or (match[2] and row.kind != "pair"):
        return None
    return Entry(plays.actions_of(match[1]), early=match[1].startswith(EARLY))


def _two_meanings(text: str, first: Action, second: Action) -> BadValue:
    return BadValue(f"{quoted(text)} could mean {first} or {second}: write '{first}' or '{second}'")
