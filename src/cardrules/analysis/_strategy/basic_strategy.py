"""The chart that plays a game best by totals, found by policy iteration.

A cell stands for many hands, which may not agree on the best action. So it goes by each action's
value to them, weighted by how often they are met. The first pass assumes the best later play, and
each further pass assumes the last chart, until the chart stays the same.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import cast

import numpy as np
from attrs import evolve

from cardrules._judging.judge import HandState
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.action import TurnKind
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.cells import Cell, Grid, column_of, columns_of, early_cell, rows_of
from cardrules.analysis._chart.offers import PER_BET, offer_cell, shape_of
from cardrules.analysis._model.arrays import Flags, Floats, Indexes, pick, share, sum_by
from cardrules.analysis._model.cards_left import CardsLeft, ShoeLike, cards_left, naming_the_shoe
from cardrules.analysis._model.game import StakedHand, game_of
from cardrules.analysis._model.states import ACTIONS, HIT, MOVES, SPLIT
from cardrules.analysis._play.deals import Deals
from cardrules.analysis._play.decisions import Decisions
from cardrules.analysis._play.hands import Play, ReachableHands
from cardrules.analysis._play.resplits import ALWAYS_RESPLIT
from cardrules.analysis._play.round import Round, round_from
from cardrules.analysis._play.splits import Split
from cardrules.analysis._strategy.cell_totals import CellTotals
from cardrules.analysis._strategy.preferences import RARELY

CellOf = Callable[[TableRules, HandState, bytes], Cell]

_MOST_PASSES = 8
"""Two passes are usually enough."""


def basic_strategy(rules: TableRules, *, shoe: ShoeLike | None = None) -> Chart:
    """Return the chart of the best plays by total, for one box off the top of a full shoe.

    With ``shoe``, as for ``house_edge``, it is for those cards. A cell that they cannot lead to
    is as for the full shoe.

    With a switch, the plays are those of a lone box, and the switch goes by their values.

    Raises ``UnsupportedRules`` for rules whose plays it cannot value exactly.
    """
    require_rules(rules)
    full, left = cards_left(rules, None), cards_left(rules, shoe)
    with naming_the_shoe(shoe):
        chart = _best_chart(rules, left)
    if left == full or len(chart.cells) == len(rows_of(rules)) * len(columns_of(rules)):
        return chart
    usual = _best_chart(rules, full)
    switch_values = {**usual.switch_values, **chart.switch_values}
    return evolve(chart, cells={**usual.cells, **chart.cells}, switch_values=switch_values)


@lru_cache(maxsize=32)
def _best_chart(rules: TableRules, left: CardsLeft) -> Chart:
    played = round_from(game_of(rules), left)
    only_met = left != cards_left(rules, None)
    charts = [_improved(played, None, only_met)]
    while (new := _improved(played, charts[-1], only_met)) not in charts and len(
        charts
    ) < _MOST_PASSES:
        charts.append(new)
    chart = new if new == charts[-1] else _best_columns(played, charts)
    if rules.switch_second_cards:
        return evolve(chart, switch_values=_switch_values(played, chart))
    return chart


def _best_columns(played: Round, charts: Sequence[Chart]) -> Chart:
    """Take each column from the chart that is best in it.

    The passes can go round in a circle where a hand meets one cell twice, as when a card turns an
    ace low and leaves a soft total as it was.
    """
    rules = charts[0].rules
    labels = np.array([column_of(rules, up) for up in played.shoe.ups])
    worth = np.array([played.shares(chart).sum(axis=0) for chart in charts])
    best = {label: charts[worth[:, labels == label].sum(axis=1).argmax()] for label in labels}
    chart = Chart(
        rules=rules,
        cells={cell: best[cell.dealer].cells.get(cell, ()) for cell in charts[0].cells},
        early_surrender=[c for at in best for c in best[at].early_surrender if c.dealer == at],
        redraws=[cell for at in best for cell in best[at].redraws if cell.dealer == at],
    )
    return evolve(
        chart, raises=_raises(played, played.values(Decisions(played.deals, chart)).values)
    )


def _improved(played: Round, chart: Chart | None, only_met: bool) -> Chart:
    rules, deals = played.shoe.game.rules, played.deals
    evaluated = _Evaluation(deals, chart)
    playing_on, surrenders, values, bets = played.values(evaluated)
    staked, surrendering = played.chances * bets, played.early_surrender_values()
    met = staked * np.where(surrenders, RARELY, 1)
    totals = CellTotals(rules, played.shoe.ups)
    evaluated.add_to(totals, met)
    return Chart(
        rules=rules,
        cells=totals.cells(only_met=only_met),
        early_surrender=_gaining(deals, early_cell, surrendering - playing_on, staked),
        raises=_raises(played, values),
        redraws=_gaining(deals, offer_cell, evaluated.redrawing - evaluated.keeping, met),
    )


class _Evaluation(Decisions):
    """Decisions that also record what each action is worth to each cell's hands."""

    def _split_values(self) -> dict[Split, Floats]:
        deals = self.deals
        found = {
            split: _after_splitting(deals, split, self.chart, self.play) for split in deals.splits
        }
        self._split_worth = {split: worth for split, (_, worth) in found.items()}
        return {split: values for split, (values, _) in found.items()}

    def _check_splits(self) -> None:
        """A chart can say to split a pair even where not every resplit can be valued."""

    def add_to(self, totals: CellTotals, dealt: Floats) -> None:
        """``dealt`` is ``[opening, column]``: how often each is dealt, times its stake."""
        deals, hands, options = self.deals, self.deals.hands, self.options
        for new, openings in deals.after_redraw.items():
            redrawn = dealt[openings] * np.where(self.redraws[openings], 1, RARELY)
            cast("_Evaluation", self.after_redraw[new]).add_to(
                totals, new.chances * redrawn.sum(axis=0)
            )
        met = dealt * np.where(self.redraws, RARELY, 1)
        first_made = _how_often_made(self.chosen, len(ACTIONS))
        hits = (met * first_made[:, :, HIT])[deals.hit_from]
        met[deals.made_by_hit] = hits * deals.second_chances[deals.made_by_hit]

        made = _how_often_made(self.play.moves, len(MOVES))
        made[hands.starts] = first_made[:, :, : len(MOVES)]
        reach = hands.reach(met[:, None], made)
        for split, openings in deals.splits.items():
            legal = np.isfinite(options[openings])
            worth = np.where(legal, options[openings], 0) * met[openings, :, None]
            totals.add_pairs([deals.states[opening].hand for opening in openings], legal, worth)
            # A pair goes by its total only if the player cannot afford to split it.
            reach[hands.starts[openings]] *= RARELY
            splits = met[openings] * first_made[openings, :, SPLIT]
            often = share(splits.sum(axis=0), deals.card_chances[openings].sum(axis=0))
            totals.add_states(split.hands, self._split_worth[split] * often[:, None])
        self.play.move_values[hands.starts] = options[:, :, : len(MOVES)]
        totals.add_states(hands, _worth_by_state(hands, self.play.move_values[:, None], reach))


def _after_splitting(
    deals: Deals, split: Split, chart: Grid | None, play: Play
) -> tuple[Floats, Floats]:
    """Return the value of splitting each opening, and ``_worth_by_state`` if all are split.

    A pair's cell also answers the pairs that follow, so to split is to split them all.
    """
    hands, openings = split.hands, deals.splits[split]
    moves = hands.moves_of(chart) if chart else split.best_moves()
    move_values, _ = hands.move_values(moves, split.others)
    values = split.mean_values(moves, pick(move_values[hands.starts], moves[hands.starts, None]))

    pairs = np.array([deals.openings[opening] for opening in openings])
    first_cards = (pairs[:, :, None] == split.kinds).mean(axis=1).T @ deals.card_chances[openings]
    starts = split.starts_met() * first_cards[:, None, None]
    made = _how_often_made(moves, len(MOVES))
    reach = hands.reach(starts.reshape(-1, *starts.shape[-2:]), made, split.others)
    plans = np.full(len(deals.shoe.ups), ALWAYS_RESPLIT)
    unsplit = play.move_values[deals.hands.starts[openings]].max(axis=2)
    by_opening = deals.value_of_plans(split, values, plans, to_beat=unsplit)
    return by_opening, _worth_by_state(hands, move_values, reach)


def _how_often_made(chosen: Indexes, choices: int) -> Floats:
    return np.where(np.eye(choices)[chosen], 1, RARELY)


def _worth_by_state(hands: ReachableHands, move_values: Floats, reach: Floats) -> Floats:
    """``[state, column, move]``: a move's value times how often it could be made."""
    worth = np.einsum("hkcm,hkc->hcm", np.where(np.isfinite(move_values), move_values, 0), reach)
    return sum_by(hands.state, worth, len(hands.states.all))


def _gaining(deals: Deals, cell_of: CellOf, gains: Floats, met: Floats) -> list[Cell]:
    """Return the cells that gain by accepting an offer. ``gains`` is finite where it is made."""
    offered = np.isfinite(gains)
    sums = _sums_by_cell(deals, cell_of, offered, np.where(offered, gains, 0) * met)
    return [cell for cell, gain in sums.items() if gain > 0]


def _sums_by_cell(deals: Deals, cell_of: CellOf, wanted: Flags, terms: Floats) -> dict[Cell, float]:
    sums: defaultdict[Cell, float] = defaultdict(float)
    for opening, column in np.argwhere(wanted):
        cell = cell_of(deals.shoe.game.rules, deals.states[opening].hand, deals.shoe.ups[column])
        sums[cell] += terms[opening, column]
    return sums


def _raises(played: Round, values: Floats) -> list[Cell]:
    gains: defaultdict[Cell, float] = defaultdict(float)
    for (first_card, up), indexes in played.raise_offers().items():
        cell = offer_cell(played.shoe.game.rules, first_card.hand, up)
        gains[cell] += np.sum(played.chances[indexes] * values[indexes])
    return [cell for cell, gain in gains.items() if gain > 0]


def _switch_values(played: Round, chart: Chart) -> dict[Cell, int]:
    """Return what each hand other than a natural is worth by the chart, after any peek."""
    shoe = played.shoe
    deals = Deals(shoe, StakedHand(shoe.game.judge.empty_altered_hand))
    goes_on = 1 - shoe.natural_odds(deals.held).sum(axis=2) * shoe.natural_ends_round
    met = played.up_chances * deals.chances
    worth, often = (
        _sums_by_cell(deals, offer_cell, met * goes_on > 0, met * terms)
        for terms in (Decisions(deals, chart).values, goes_on)
    )
    cells = shape_of(chart.rules, TurnKind.SWITCH).cells()
    return {cell: round(PER_BET * worth[cell] / often[cell]) for cell in cells if cell in often}
