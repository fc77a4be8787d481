"""One box's round off the top of a full shoe, and the house edge."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain, combinations_with_replacement
from math import factorial, prod

import numpy as np

from cardrules._judging.allowed_actions import asks_early_surrender
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.action import Action
from cardrules._values.errors import InvalidRules
from cardrules.analysis._arrays import Flags, Floats, Indexes, pick
from cardrules.analysis._cards_left import CardsLeft, ShoeLike, cards_left
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.cells import choose, require_fit, surrenders_early
from cardrules.analysis._checks import (
    check_cap_is_shared_simply,
    check_cards_to_deal,
    check_shoe_lasts,
)
from cardrules.analysis._game import Game, StakedHand, game_of
from cardrules.analysis._hands import Play, ReachableHands
from cardrules.analysis._shoe import ShoeComposition
from cardrules.analysis._splits import Split, SplitValues
from cardrules.analysis._spots import ACTIONS


def house_edge(
    rules: TableRules, chart: Chart | None = None, *, shoe: ShoeLike | None = None
) -> float:
    """What the house expects to win, as a share of the opening bet: 0.004 is 0.4%.

    It is worked out exactly, for one box off the top of a full shoe, without insurance, side bets
    or chip rounding. The player follows ``chart``, or else plays best for each hand's own cards.
    ``shoe`` maps each rank or card to the number left, as ``view.unseen`` does.

    Raises ``UnsupportedRules`` for rules that it cannot answer exactly.
    """
    require_rules(rules)
    if chart is not None:
        if not isinstance(chart, Chart):
            raise InvalidRules(
                "not_a_chart",
                f"a {type(chart).__name__} is not a Chart: pass one from basic_strategy(rules), "
                "or measure another strategy with cardrules.simulation.simulate",
            )
        require_fit(chart, rules)
    deals = Deals(game_of(rules), cards_left(rules, shoe))
    return -float(np.sum(deals.chances * deals.values(chart)))


class Deals:
    """Every *opening*, a pair of kinds for the box, against every set of face-up cards."""

    def __init__(self, game: Game, left: CardsLeft | None = None) -> None:
        groups, judge = game.groups, game.judge
        self.left = left = left or cards_left(game.rules, None)
        cards = groups.count({code: copies for code, copies in enumerate(left.counts) if copies})
        check_cards_to_deal(game, cards)
        kinds = [kind for kind in groups.kinds if cards[kind]]
        self._game = game
        self.openings = list(combinations_with_replacement(kinds, 2))
        self.spots = [
            StakedHand(judge.empty_hand.after[groups.example[first]].after[groups.example[second]])
            for first, second in self.openings
        ]
        ups = list(combinations_with_replacement(kinds, game.rules.dealer_up_cards))
        self.shoe = ShoeComposition(
            game, cards, [bytes(groups.example[kind] for kind in up) for up in ups]
        )
        self._held = groups.taken * groups.one_card[self.openings].sum(axis=1, dtype=np.int32)
        self.hands = ReachableHands(self.shoe, self.spots, self._held)

        self.splits: dict[Split, list[int]] = {}
        """Each split, and the openings that may make it."""
        by_pair: dict[object, Split] = {}
        for opening, spot in enumerate(self.spots):
            if Action.SPLIT in game.opening_actions(spot, ace_up=False):
                if (pair := spot.hand.facts.pair) not in by_pair:
                    code = groups.example[self.openings[opening][0]]
                    by_pair[pair] = Split(self.shoe, spot, code)
                self.splits.setdefault(by_pair[pair], []).append(opening)
        for split in self.splits:
            check_cap_is_shared_simply(split)
        most_points = max([self.hands.most_points(), *(s.most_points() for s in self.splits)])
        check_shoe_lasts(self.shoe, most_points, left.burn)

        up_chances = np.array([self._chance_of(up) for up in ups])
        firsts, seconds = np.array(self.openings).T
        one_card = groups.taken * groups.one_card[firsts]
        self.chances: Floats = (
            up_chances
            * self.shoe.chances(0 * one_card, firsts)[:, 0]
            * self.shoe.chances(one_card, seconds)[:, 0]
            * np.where(firsts == seconds, 1, 2)[:, None]
        )
        """``[opening, column]``"""

    def values(self, chart: Chart | None) -> Floats:
        """``[opening, column]``: the expected result of the whole round."""
        splitting = {split: self._splitting(split, chart) for split in self.splits}
        options = self.options(self.hands.play(chart), splitting)
        playing_on = pick(options, self.choices(options, chart)) + self.ended_by_natural()
        surrenders = self.early_surrenders(playing_on, chart)
        return np.where(surrenders, self.early_surrender_values(), playing_on)

    def options(self, play: Play, splitting: Mapping[Split, Floats]) -> Floats:
        """``[opening, column, action]``: the value of each of ``ACTIONS``, or minus infinity."""
        split_values = np.full(self.chances.shape, -np.inf)
        for split, openings in self.splits.items():
            split_values[openings] = splitting[split]
        return np.dstack([play.move_values[self.hands.starts], split_values])

    def split_values(self, split: Split, values: SplitValues) -> Floats:
        """``[order, opening, column, plan]`` for the split's openings: either card may be first."""
        pairs = [self.openings[at] for at in self.splits[split]]
        return np.array([[values.of(a, b).T, values.of(b, a).T] for a, b in pairs]).swapaxes(0, 1)

    def choices(self, options: Floats, chart: Chart | None) -> Indexes:
        """``[opening, column]``: the first action, which is the chart's or else the best."""
        if chart is None:
            best: Indexes = options.argmax(axis=2)
            return best
        chosen = self.hands.moves_of(chart)[self.hands.starts]
        for opening in chain.from_iterable(self.splits.values()):
            spot = self.spots[opening]
            for column, showing in enumerate(self.shoe.showing):
                legal = self._game.opening_actions(spot, showing.ace_up)
                action = choose(chart, spot.hand, self.shoe.ups[column], legal)
                chosen[opening, column] = ACTIONS.index(action)
        return chosen

    def early_surrenders(self, playing_on: Floats, chart: Chart | None) -> Flags:
        """``[opening, column]``: whether the chart, or else the best play, gives up at once."""
        values = self.early_surrender_values()
        if chart is None:
            return values > playing_on
        surrenders = np.isfinite(values)
        for opening, column in np.argwhere(surrenders):
            hand, up = self.spots[opening].hand, self.shoe.ups[column]
            surrenders[opening, column] = surrenders_early(chart, hand, up)
        return surrenders

    def ended_by_natural(self) -> Floats:
        """``[opening, column]``: the part of the value from rounds that end before the play."""
        return self.shoe.ended_by_natural(self.spots, self._held)

    def early_surrender_values(self) -> Floats:
        """``[opening, column]``, and minus infinity where it is not offered."""
        values = np.full(self.chances.shape, -np.inf)
        for opening, spot in enumerate(self.spots):
            if spot.hand.ended and spot.hand.certain[True]:
                continue  # It is settled before anyone is asked.
            for column, showing in enumerate(self.shoe.showing):
                if asks_early_surrender(
                    self._game.rules,
                    spot.hand.facts,
                    ace_up=showing.ace_up,
                    peek_due=showing.peek_due,
                ):
                    values[opening, column] = self._game.against_natural(spot.surrendered())
        return values

    def _splitting(self, split: Split, chart: Chart | None) -> Floats:
        """``[opening, column]`` for the split's openings, by the chart's plan or else the best."""
        if chart is None:
            by_order = self.split_values(split, split.values(split.hands.play().moves)).max(axis=3)
        else:
            moves, plans = split.play_of(chart)
            by_order = pick(self.split_values(split, split.values(moves)), plans[None, None])
        values: Floats = by_order.mean(axis=0)
        return values

    def _chance_of(self, up: tuple[int, ...]) -> float:
        """The chance that the face-up cards are of these kinds, in any order."""
        groups, cards = self._game.groups, self.shoe.cards
        orders = factorial(len(up)) / prod(map(factorial, Counter(up).values()))
        return orders * prod(
            (int(cards[kind]) - groups.taken * up[:place].count(kind))
            / (groups.size(cards) - groups.taken * place)
            for place, kind in enumerate(up)
        )
