"""The value of splitting a pair.

A pair is split again whenever the rules allow, and each hand is played by its own cards and the
dealer's. For that play the value is exact. Cards that another hand draws later are as good as
unseen, so a hand's value depends only on the second cards that decided how many hands there are:
so many that matched the pair, and so many that did not. "Did not match" is "any card" less
"matched", which leaves a sum over the number of the pair's cards that are out of the shoe.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from cardrules._judging.allowed_actions import MOST_OPEN, has_room_to_split
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules.analysis._arrays import Floats, Indexes
from cardrules.analysis._game import StakedHand
from cardrules.analysis._hands import ReachableHands
from cardrules.analysis._limits import MAX_HANDS, check_size, unsupported
from cardrules.analysis._shoe import Elsewhere, ShoeComposition


class Split:
    """A split of ``pair``, whose two cards are still in ``shoe``. ``code`` is one of them."""

    def __init__(
        self, shoe: ShoeComposition, pair: StakedHand, code: int, hands_in_box: int = 1
    ) -> None:
        game, groups = shoe.game, shoe.game.groups
        check_size(game.rules.max_hands, MAX_HANDS, "hands on a box")
        lone = game.judge.empty_split_hand
        examples = groups.example
        self._shoe = shoe
        self.kinds = [k for k in groups.kinds if lone.after[code].after[examples[k]].facts.pair]
        """The kinds that the pair's cards may be."""
        resplits = {
            Action.SPLIT in lone.after[examples[first]].after[examples[second]].actions[MOST_OPEN]
            for first, second in product(self.kinds, repeat=2)
        }
        if len(resplits) > 1 or len({groups.value_of[examples[kind]] for kind in self.kinds}) > 1:
            raise unsupported(
                "uneven_pair",
                "a hand class that ends the hand, or that the dealer can hold, tells apart "
                "cards that may be split together",
            )
        self._weights = _weights(game.rules, hands_in_box + 1, any(resplits))
        self._most_hands = game.rules.max_hands - hands_in_box + 1 if any(resplits) else 2

        added = pair.stake.matched(free=Action.SPLIT in pair.hand.free_actions)
        if not game.caps_losses:
            added = added._replace(allowance=pair.stake.allowance)  # So that equal hands merge.
        starts = list(product((pair.stake, added), self.kinds, groups.kinds))
        self.hands = ReachableHands(
            shoe,
            [
                StakedHand(lone.after[examples[a]].after[examples[b]], stake)
                for stake, a, b in starts
            ],
            groups.taken
            * np.array([groups.one_card[a] + groups.one_card[b] for _, a, b in starts]),
        )

    def values(self, moves: Indexes) -> "SplitValues":
        shoe, weights = self._shoe, self._weights
        cases = weights.shape[-1]
        elsewhere = Elsewhere(range(1, cases + 1), self.kinds)
        second = self.second_cards(elsewhere)
        values = self.hands.start_values(moves, elsewhere).reshape(2, *second.shape) * second
        matches = np.isin(shoe.game.groups.kinds, self.kinds)
        # The chance that the next 0, 1, 2... cards all match the pair.
        runs = np.ones((len(self.kinds), cases, len(shoe.ups)))
        np.cumprod(second[:, matches, :-1].sum(axis=1), axis=1, out=runs[:, 1:])
        by_second = np.stack([values.sum(axis=2), values[:, :, ~matches].sum(axis=2)], axis=1)
        first, later = np.einsum("hsn,hsknc,knc->hkc", weights, by_second, runs)
        return SplitValues(
            dict(zip(self.kinds, first, strict=True)), dict(zip(self.kinds, later, strict=True))
        )

    def most_points(self) -> int:
        """The most that the cards of all the hands can add up to."""
        return self._most_hands * self.hands.most_points()

    def second_cards(self, elsewhere: Elsewhere) -> Floats:
        """``[first, second, case, column]``: the chance of each second card."""
        groups = self._shoe.game.groups
        firsts, seconds = np.array(list(product(self.kinds, groups.kinds))).T
        chances = self._shoe.chances(groups.taken * groups.one_card[firsts], seconds, elsewhere)
        return chances.reshape(len(self.kinds), len(groups.kinds), *chances.shape[1:])


class SplitValues(NamedTuple):
    """Values by column, for each kind of card that the hands may start from."""

    first_hand: dict[int, Floats]
    later_hands: dict[int, Floats]

    def of(self, first: int, second: int) -> Floats:
        return self.first_hand[first] + self.later_hands[second]


@lru_cache(maxsize=64)
def _weights(rules: TableRules, hands_in_box: int, resplits: bool) -> Floats:
    """``[hand, second, n]``: how much each value counts with n more matching cards out.

    ``hand`` is the first or a later one. ``second`` is any card, or one that does not match.
    """
    first_hand, later_hand = any_card, no_match = 0, 1
    weights = np.zeros((2, 2, 2 * MAX_HANDS))

    def deal_second_card(weight: Floats, hands: int, waiting: int, hand: int) -> None:
        if not waiting:
            return
        if resplits and has_room_to_split(rules, hands):
            matched = np.roll(weight, 1)
            weights[hand, no_match] += weight
            deal_second_card(matched, hands + 1, waiting + 1, hand)
            deal_second_card(weight - matched, hands, waiting - 1, later_hand)
        else:
            weights[hand, any_card] += weight
            deal_second_card(weight, hands, waiting - 1, later_hand)

    deal_second_card(np.eye(2 * MAX_HANDS)[0], hands_in_box, 2, first_hand)
    return weights[:, :, : np.flatnonzero(weights.any(axis=(0, 1))).max() + 1]
