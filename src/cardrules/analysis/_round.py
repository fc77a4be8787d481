"""One box's round off the top of a full shoe, and the house edge."""

from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod

import numpy as np

from cardrules._judging.allowed_actions import asks_early_surrender
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.action import Action
from cardrules._values.errors import InvalidRules
from cardrules.analysis._arrays import Floats, pick
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.cells import choose, require_fit, surrenders_early
from cardrules.analysis._checks import check_cap_is_shared_simply, check_shoe_lasts
from cardrules.analysis._game import Game, StakedHand, game_of
from cardrules.analysis._hands import Play, ReachableHands
from cardrules.analysis._shoe import ShoeComposition
from cardrules.analysis._splits import Split
from cardrules.analysis._spots import ACTIONS


def house_edge(rules: TableRules, chart: Chart | None = None) -> float:
    """What the house expects to win, as a share of the opening bet: 0.004 is 0.4%.

    It is worked out exactly, for one box off the top of a full shoe, without insurance, side bets
    or chip rounding. The player follows ``chart``, or else plays best for each hand's own cards.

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
    deals = Deals(game_of(rules))
    return -float(np.sum(deals.chances * deals.values(chart)))


class Deals:
    """Every *opening*, a pair of kinds for the box, against every set of face-up cards."""

    def __init__(self, game: Game) -> None:
        groups, judge = game.groups, game.judge
        cards = groups.count(judge.deck.cards)
        kinds = [kind for kind in groups.kinds if cards[kind]]
        self._game = game
        self._openings = list(combinations_with_replacement(kinds, 2))
        self.spots = [
            StakedHand(judge.empty_hand.after[groups.example[first]].after[groups.example[second]])
            for first, second in self._openings
        ]
        ups = list(combinations_with_replacement(kinds, game.rules.dealer_up_cards))
        self.shoe = ShoeComposition(
            game, cards, [bytes(groups.example[kind] for kind in up) for up in ups]
        )
        self._held = groups.taken * groups.one_card[self._openings].sum(axis=1, dtype=np.int32)
        self.hands = ReachableHands(self.shoe, self.spots, self._held)

        self.splits: dict[Split, list[int]] = {}
        """Each split, and the openings that may make it."""
        by_pair: dict[object, Split] = {}
        for opening, spot in enumerate(self.spots):
            if Action.SPLIT in game.opening_actions(spot, ace_up=False):
                if (pair := spot.hand.facts.pair) not in by_pair:
                    code = groups.example[self._openings[opening][0]]
                    by_pair[pair] = Split(self.shoe, spot, code)
                self.splits.setdefault(by_pair[pair], []).append(opening)
        for split in self.splits:
            check_cap_is_shared_simply(split)
        most_points = max([self.hands.most_points(), *(s.most_points() for s in self.splits)])
        check_shoe_lasts(self.shoe, most_points, judge.deck.burn)

        up_chances = np.array([self._chance_of(up) for up in ups])
        firsts, seconds = np.array(self._openings).T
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
        play = self.hands.play(chart)
        values = play.values[self.hands.starts]
        for split, openings in self.splits.items():
            choices = self.pair_values(play, split, split.hands.play(chart))
            if chart is None:
                values[openings] = choices.max(axis=2)
            else:
                chosen = np.array([self._choices_of(chart, opening) for opening in openings])
                values[openings] = pick(choices, chosen)
        values += self.ended_by_natural()
        early = self.early_surrender_values()
        if chart is None:
            return np.maximum(values, early)
        for opening, column in np.argwhere(np.isfinite(early)):
            if surrenders_early(chart, self.spots[opening].hand, self.shoe.ups[column]):
                values[opening, column] = early[opening, column]
        return values

    def pair_values(self, play: Play, split: Split, split_play: Play) -> Floats:
        """``[opening, column, action]`` for the split's openings, by ``ACTIONS``."""
        openings, values = self.splits[split], split.values(split_play.moves)
        # Either card may have come first.
        splitting = [
            (values.of(first, second) + values.of(second, first)) / 2
            for first, second in (self._openings[opening] for opening in openings)
        ]
        return np.dstack([play.move_values[self.hands.starts[openings]], np.array(splitting)])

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

    def _choices_of(self, chart: Chart, opening: int) -> list[int]:
        spot, legal = self.spots[opening], self._game.opening_actions
        return [
            ACTIONS.index(choose(chart, spot.hand, up, legal(spot, showing.ace_up)))
            for up, showing in zip(self.shoe.ups, self.shoe.showing, strict=True)
        ]

    def _chance_of(self, up: tuple[int, ...]) -> float:
        """The chance that the face-up cards are of these kinds, in any order."""
        groups, cards = self._game.groups, self.shoe.cards
        orders = factorial(len(up)) / prod(map(factorial, Counter(up).values()))
        return orders * prod(
            (int(cards[kind]) - groups.taken * up[:place].count(kind))
            / (groups.size(cards) - groups.taken * place)
            for place, kind in enumerate(up)
        )
