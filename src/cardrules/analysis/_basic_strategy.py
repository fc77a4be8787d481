"""The chart that plays a game best by totals.

A cell stands for many hands, which may not agree on the best action. They vote with what each
action is worth to them, weighted by how often they are met. The first vote assumes the best later
play. Each further vote assumes the chart that the last one gave, until the chart stays the same.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from cardrules._judging.allowed_actions import MOST_OPEN
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.action import Action
from cardrules.analysis._arrays import Floats, share, sum_by
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.cells import Cell, Row, column_of, columns_of, row_of, rows_of
from cardrules.analysis._game import game_of
from cardrules.analysis._hands import Play, ReachableHands
from cardrules.analysis._round import Deals
from cardrules.analysis._shoe import NO_OTHER_HANDS
from cardrules.analysis._spots import ACTIONS, MOVES

_SURE = (Action.HIT, Action.STAND, Action.SPLIT)
"""Actions that need no fallback. A pair that cannot be split is looked up by its total."""
_MOST_VOTES = 4
_RARELY = 1e-6
"""The weight of a move that is not made, so that the hands after a mistake get advice too."""


def basic_strategy(rules: TableRules) -> Chart:
    """The chart of the best plays by total, for one box off the top of a full shoe.

    Raises ``UnsupportedRules`` where ``house_edge`` does.
    """
    require_rules(rules)
    return _best_chart(rules)


@lru_cache(maxsize=16)
def _best_chart(rules: TableRules) -> Chart:
    deals = Deals(game_of(rules))
    chart = _vote(deals, None)
    for _ in range(_MOST_VOTES - 1):
        before, chart = chart, _vote(deals, chart)
        if chart == before:
            break
    return chart


def _vote(deals: Deals, chart: Chart | None) -> Chart:
    rules = deals.shoe.game.rules
    ballot = _Ballot(rules, deals.shoe.ups)
    play = deals.hands.play(chart)
    opening_values = play.values[deals.hands.starts]
    unsplit = deals.chances.copy()
    for split, openings in deals.splits.items():
        split_play = split.hands.play(chart)
        choices = deals.pair_values(play, split, split_play)
        rows = [row_of(rules, deals.spots[opening].hand, can_split=True) for opening in openings]
        ballot.add(rows, choices, deals.chances[openings])
        splits = choices.argmax(axis=2) == ACTIONS.index(Action.SPLIT)
        opening_values[openings] = choices.max(axis=2)
        unsplit[openings] *= np.where(splits, _RARELY, 1)
        how_often = np.sum(deals.chances[openings] * np.where(splits, 1, _RARELY), axis=0)
        seconds = split.second_cards(NO_OTHER_HANDS).reshape(-1, len(how_often))
        starts = np.tile(seconds * how_often / len(split.kinds), (2, 1))
        ballot.add_hands(split.hands, split_play, starts)
    ballot.add_hands(deals.hands, play, unsplit)
    return Chart(
        rules=rules,
        cells=ballot.cells(),
        early_surrender=_early_surrenders(deals, opening_values + deals.ended_by_natural()),
    )


def _early_surrenders(deals: Deals, playing_on: Floats) -> frozenset[Cell]:
    rules = deals.shoe.game.rules
    surrendering = deals.early_surrender_values()
    gains: dict[Cell, float] = {}
    for opening, column in np.argwhere(np.isfinite(surrendering)):
        hand = deals.spots[opening].hand
        row = row_of(rules, hand, Action.SPLIT in hand.actions[MOST_OPEN])
        cell = Cell(row, column_of(rules, deals.shoe.ups[column]))
        gain = surrendering[opening, column] - playing_on[opening, column]
        gains[cell] = gains.get(cell, 0) + gain * deals.chances[opening, column]
    return frozenset(cell for cell, gain in gains.items() if gain > 0)


class _Ballot:
    """For each cell and each two actions, what the first is worth where both are legal."""

    def __init__(self, rules: TableRules, ups: Sequence[bytes]) -> None:
        self._rules = rules
        self._rows = {row: place for place, row in enumerate(rows_of(rules))}
        self._columns = [column_of(rules, up) for up in ups]
        # The row after the last takes the hands that have no choice to make.
        shape = len(self._rows) + 1, len(ups), len(ACTIONS), len(ACTIONS)
        self._worth, self._voters = np.zeros(shape), np.zeros(shape)

    def add_hands(self, hands: ReachableHands, play: Play, starts: Floats) -> None:
        made = np.where(np.eye(len(MOVES))[play.moves], 1, _RARELY)
        reach = hands.reach(starts, made)
        # Hands in one spot have the same legal actions, so they can vote together.
        spots = len(hands.spots.all)
        legal = hands.spots.legal[:, hands.shoe.ace_up]
        worth = np.where(legal[hands.spot], play.move_values, 0) * reach[:, :, None]
        weights = sum_by(hands.spot, reach, spots)
        values = np.full((*weights.shape, len(ACTIONS)), -np.inf)
        means = share(sum_by(hands.spot, worth, spots), weights[:, :, None])
        values[:, :, : len(MOVES)] = np.where(legal, means, -np.inf)
        rows = [row_of(self._rules, spot.hand, can_split=False) for spot in hands.spots.all]
        self.add(rows, values, weights)

    def add(self, rows: Sequence[Row], values: Floats, weights: Floats) -> None:
        """``values`` is ``[voter, column, action]``, and minus infinity where it is not legal."""
        places = np.array([self._rows.get(row, len(self._rows)) for row in rows])
        legal = np.isfinite(values)
        both_legal = legal[..., None] * legal[..., None, :].astype(float)
        worth = np.where(legal, values, 0) * weights[..., None]
        self._voters += sum_by(places, both_legal, len(self._voters))
        self._worth += sum_by(places, worth[..., None] * both_legal, len(self._worth))

    def cells(self) -> dict[Cell, tuple[Action, ...]]:
        cells = {}
        for label in columns_of(self._rules):
            columns = [column == label for column in self._columns]
            worth, voters = (sums[:, columns].sum(axis=1) for sums in (self._worth, self._voters))
            for row, place in self._rows.items():
                cells[Cell(row, label)] = _ranked(worth[place] - worth[place].T, voters[place])
        return cells


def _ranked(gains: Floats, voters: Floats) -> tuple[Action, ...]:
    """The actions from best to worst, less those that would never be reached."""
    left = [action for action in range(len(ACTIONS)) if voters[action, action]]
    ranked = []
    while left:
        best = max(left, key=lambda action: min(gains[action, other] for other in left))
        ranked.append(ACTIONS[best])
        left.remove(best)
        if ACTIONS[best] in _SURE:
            left = [other for other in left if voters[other, best] < voters[other, other]]
    return tuple(ranked)
