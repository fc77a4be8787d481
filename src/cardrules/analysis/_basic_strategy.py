"""The chart that plays a game best by totals.

A cell stands for many hands, which may not agree on the best action. They vote with what each
action is worth to them, weighted by how often they are met. The first vote assumes the best later
play. Each further vote assumes the chart that the last one gave, until the chart stays the same.
The worths are exact, split hands' too, so then no change of one cell improves the chart.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np
from attrs import evolve

from cardrules._judging.allowed_actions import MOST_OPEN
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.action import Action
from cardrules.analysis._arrays import Flags, Floats, Indexes, pick, share, sum_by
from cardrules.analysis._cards_left import CardsLeft, ShoeLike, cards_left
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.cells import Cell, Row, column_of, columns_of, row_of, rows_of
from cardrules.analysis._game import game_of
from cardrules.analysis._hands import ReachableHands
from cardrules.analysis._preferences import LEGAL_SETS, RARELY, best_orders, place_of_set
from cardrules.analysis._round import Deals
from cardrules.analysis._splits import ALWAYS_RESPLIT, Split
from cardrules.analysis._spots import ACTIONS, MOVES

_MOST_VOTES = 8
"""Two are usual."""


def basic_strategy(rules: TableRules, *, shoe: ShoeLike | None = None) -> Chart:
    """The chart of the best plays by total, for one box off the top of a full shoe.

    With ``shoe``, as for ``house_edge``, it is for those cards. A cell that they cannot lead to
    is as for the full shoe.

    Raises ``UnsupportedRules`` where ``house_edge`` does.
    """
    require_rules(rules)
    full, left = cards_left(rules, None), cards_left(rules, shoe)
    chart = _best_chart(rules, left)
    if left == full or len(chart.cells) == len(rows_of(rules)) * len(columns_of(rules)):
        return chart
    return evolve(chart, cells={**_best_chart(rules, full).cells, **chart.cells})


@lru_cache(maxsize=16)
def _best_chart(rules: TableRules, left: CardsLeft) -> Chart:
    deals = Deals(game_of(rules), left)
    charts = [_vote(deals, None)]
    while (voted := _vote(deals, charts[-1])) not in charts and len(charts) < _MOST_VOTES:
        charts.append(voted)
    return voted if voted == charts[-1] else _best_columns(deals, charts)


def _best_columns(deals: Deals, charts: Sequence[Chart]) -> Chart:
    """Each column from the chart that is best in it.

    Votes can go round in a circle where a hand meets one cell twice, as when a card turns an ace
    low and leaves a soft total as it was.
    """
    rules = charts[0].rules
    labels = np.array([column_of(rules, up) for up in deals.shoe.ups])
    worth = np.array([np.sum(deals.chances * deals.values(chart), axis=0) for chart in charts])
    best = {label: charts[worth[:, labels == label].sum(axis=1).argmax()] for label in labels}
    return Chart(
        rules=rules,
        cells={cell: best[cell.dealer].cells.get(cell, ()) for cell in charts[0].cells},
        early_surrender=[c for c in charts[0].cells if c in best[c.dealer].early_surrender],
    )


def _vote(deals: Deals, chart: Chart | None) -> Chart:
    rules = deals.shoe.game.rules
    play = deals.hands.play(chart)
    splitting, split_worth = {}, {}
    for split in deals.splits:
        splitting[split], split_worth[split] = _after_splitting(deals, split, chart)
    options = deals.options(play, splitting)
    chosen = deals.choices(options, chart)
    playing_on = pick(options, chosen) + deals.ended_by_natural()
    met = deals.chances * np.where(deals.early_surrenders(playing_on, chart), RARELY, 1)
    first_made = _how_often_made(chosen, len(ACTIONS))

    ballot = _Ballot(rules, deals.shoe.ups)
    made = _how_often_made(play.moves, len(MOVES))
    made[deals.hands.starts] = first_made[:, :, : len(MOVES)]
    reach = deals.hands.reach(met[:, None], made)
    for split, openings in deals.splits.items():
        rows = [row_of(rules, deals.spots[opening].hand, can_split=True) for opening in openings]
        legal = np.isfinite(options[openings])
        ballot.add(rows, legal, np.where(legal, options[openings], 0) * met[openings, :, None])
        # A pair goes by its total only if the player cannot afford to split it.
        reach[deals.hands.starts[openings]] *= RARELY
        splits = met[openings] * first_made[openings, :, ACTIONS.index(Action.SPLIT)]
        often = share(splits.sum(axis=0), deals.chances[openings].sum(axis=0))
        ballot.add_spots(split.hands, split_worth[split] * often[:, None])
    ballot.add_spots(deals.hands, _worth_by_spot(deals.hands, play.move_values[:, None], reach))
    cells = ballot.cells(only_met=deals.left != cards_left(rules, None))
    return Chart(rules=rules, cells=cells, early_surrender=_early_surrenders(deals, playing_on))


def _after_splitting(deals: Deals, split: Split, chart: Chart | None) -> tuple[Floats, Floats]:
    """The value of splitting each of its openings, and ``_worth_by_spot`` if they all are split.

    A pair's cell also answers the pairs that follow, so to split is to split them all.
    """
    hands, openings = split.hands, deals.splits[split]
    moves = hands.moves_of(chart) if chart else hands.play().moves
    move_values, _ = hands.move_values(moves, split.elsewhere)
    values = split.values_from(pick(move_values[hands.starts], moves[hands.starts, None]))

    pairs = np.array(deals.openings)[openings]
    first_cards = (pairs[:, :, None] == split.kinds).mean(axis=1).T @ deals.chances[openings]
    starts = split.starts_met()[ALWAYS_RESPLIT] * first_cards[:, None, None]
    made = _how_often_made(moves, len(MOVES))
    reach = hands.reach(starts.reshape(-1, *starts.shape[-2:]), made, split.elsewhere)
    return (
        deals.split_values(split, values)[..., ALWAYS_RESPLIT].mean(axis=0),
        _worth_by_spot(hands, move_values, reach),
    )


def _how_often_made(chosen: Indexes, choices: int) -> Floats:
    return np.where(np.eye(choices)[chosen], 1, RARELY)


def _worth_by_spot(hands: ReachableHands, move_values: Floats, reach: Floats) -> Floats:
    """``[spot, column, move]``: a move's value times how often it could be made."""
    worth = np.einsum("hkcm,hkc->hcm", np.where(np.isfinite(move_values), move_values, 0), reach)
    return sum_by(hands.spot, worth, len(hands.spots.all))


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
    """For each cell, what each action is worth to the hands with each set of legal actions."""

    def __init__(self, rules: TableRules, ups: Sequence[bytes]) -> None:
        self._rules = rules
        self._rows = {row: place for place, row in enumerate(rows_of(rules))}
        labels = columns_of(rules)
        self._cells = [Cell(row, label) for row in self._rows for label in labels]
        # Minus one marks the face-up cards against which no hand is played.
        places = {label: place for place, label in enumerate(labels)}
        self._columns = np.array([places.get(column_of(rules, up), -1) for up in ups])
        self._width = len(labels)
        self._worth = np.zeros((len(self._cells), len(LEGAL_SETS), len(ACTIONS)))
        self._has_voters = np.zeros(self._worth.shape[:2], np.bool_)

    def add_spots(self, hands: ReachableHands, worth: Floats) -> None:
        """Hands in one spot have the same row and legal moves, so they vote together."""
        rows = [row_of(self._rules, spot.hand, can_split=False) for spot in hands.spots.all]
        no_split = (0, 0), (0, 0), (0, len(ACTIONS) - len(MOVES))
        legal = hands.spots.legal[:, hands.shoe.ace_up]
        self.add(rows, np.pad(legal, no_split), np.pad(worth, no_split))

    def add(self, rows: Sequence[Row], legal: Flags, worth: Floats) -> None:
        """Both arrays are ``[voter, column, action]``."""
        places = np.array([self._rows.get(row, -1) for row in rows])[:, None]
        asked = (places >= 0) & (self._columns >= 0)
        where = (places * self._width + self._columns)[asked], place_of_set(legal[asked])
        np.add.at(self._worth, where, worth[asked])
        self._has_voters[where] = True

    def cells(self, *, only_met: bool) -> dict[Cell, tuple[Action, ...]]:
        cells = zip(self._cells, best_orders(self._worth, self._has_voters), strict=True)
        return dict(compress(cells, map(np.any, self._worth)) if only_met else cells)
