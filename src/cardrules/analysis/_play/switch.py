"""Two linked boxes whose second cards may be switched.

Each box is played for its own cards, the dealer's and the two that the other box starts with.
What the other box draws is then as good as unseen, so each is a lone box dealt from a shoe that
lacks two cards, and the value is exact.
"""

from itertools import combinations_with_replacement

import numpy as np

from cardrules._judging.judge import HandState
from cardrules._rules.table_rules import TableRules
from cardrules.analysis._chart.cells import Grid
from cardrules.analysis._chart.offers import switch_value
from cardrules.analysis._model.arrays import Flags, Floats
from cardrules.analysis._model.game import StakedHand
from cardrules.analysis._model.limits import MAX_POSITIONS_IN_ALL, check_size, unsupported
from cardrules.analysis._play.deals import Deals
from cardrules.analysis._play.decisions import Decisions
from cardrules.analysis._play.hands import ReachableHands
from cardrules.analysis._play.round import Round


def check_no_raise_before_switch(rules: TableRules) -> None:
    if rules.switch_second_cards and rules.max_raise:
        cause = "the analyser does not support max_raise together with switch_second_cards"
        raise unsupported("unsupported_field", cause)


def result_with_switch(played: Round, chart: Grid | None) -> float:
    """Return each box's expected result, if the chart or else the best play decides to switch."""
    shoe, groups = played.shoe, played.shoe.game.groups
    check_no_raise_before_switch(shoe.game.rules)
    kinds = groups.kinds_in(shoe.cards)
    others = list(combinations_with_replacement(range(len(kinds)), 2))
    check_size(len(others) * played.deals.positions(), MAX_POSITIONS_IN_ALL, "positions for a pair")

    # Each is by the box's two cards, the other box's two, and the column.
    chances, kept, altered = np.zeros((3, *[len(kinds)] * 4, len(shoe.ups)))
    empty = StakedHand(shoe.game.judge.empty_altered_hand)
    other_chances = played.chances.reshape(chances.shape[2:])
    for one, other in others:
        if not other_chances[one, other].any():
            continue
        held = played.deals.held[one * len(kinds) + other]
        deals = Deals(shoe.without(held), empty, like=played.deals)
        first, second = np.array([[*map(kinds.index, opening)] for opening in deals.openings]).T
        values = Decisions(deals, chart).values
        unswitched = _with_naturals(deals, values)
        for beside in ((one, other), (other, one)):
            chances[first, second, *beside] = deals.chances * other_chances[beside]
            altered[first, second, *beside] = values
            kept[first, second, *beside] = unswitched

    # To switch is to swap the axes of the two second cards.
    keeping, switching = _of_both(kept), _of_both(altered).swapaxes(1, 3)
    accepted = switching > keeping if chart is None else _charted(played, kinds, chart)
    playing = np.sum(chances * np.where(accepted, switching, keeping)) / 2
    return float(playing + np.sum(played.chances * played.ended_by_natural()))


def _with_naturals(deals: Deals, values: Floats) -> Floats:
    """Return the values without a switch, which differ only where two cards are a natural."""
    game = deals.shoe.game
    dealt = [game.after(StakedHand(game.judge.empty_hand), opening) for opening in deals.openings]
    values = values.copy()
    if naturals := [opening for opening, state in enumerate(dealt) if state.hand.natural]:
        states = [dealt[opening] for opening in naturals]
        standing = ReachableHands(deals.shoe, states, deals.held[naturals])
        values[naturals] = standing.play().values[standing.starts]
    return values


def _of_both(values: Floats) -> Floats:
    return values + values.transpose(2, 3, 0, 1, 4)


def _charted(played: Round, kinds: list[int], chart: Grid) -> Flags:
    game = played.shoe.game

    def sums(empty: HandState) -> Floats:
        hands = [game.after(StakedHand(empty), two).hand for two in played.deals.openings]
        values = [[switch_value(chart, hand, up) for up in played.shoe.ups] for hand in hands]
        return _of_both(np.reshape(values, (len(kinds), len(kinds), 1, 1, -1)))

    return sums(game.judge.empty_altered_hand).swapaxes(1, 3) > sums(game.judge.empty_hand)
