"""One box's round off the top of a shoe: its deal, and what comes before the play."""

from collections import Counter
from itertools import combinations_with_replacement, product
from math import factorial, prod

import numpy as np

from cardrules._judging.allowed_actions import asks_early_surrender
from cardrules.analysis._chart.cells import Grid, surrenders_early
from cardrules.analysis._chart.offers import raises
from cardrules.analysis._model.arrays import Counts, Flags, Floats
from cardrules.analysis._model.cards_left import CardsLeft
from cardrules.analysis._model.checks import check_cards_to_deal, check_shoe_lasts
from cardrules.analysis._model.game import Game, StakedHand, StakeInBets
from cardrules.analysis._model.shoe import ShoeComposition
from cardrules.analysis._play.deals import Deals

_OPENING_BET = StakeInBets()


class Round:
    """Every opening against every set of face-up cards, from ``cards``.

    At a raise, ``first`` is the kind of the box's card and ``shown`` holds that of the dealer's,
    if it is face up. Both are still in ``cards``.
    """

    def __init__(
        self,
        game: Game,
        cards: Counts,
        stake: StakeInBets = _OPENING_BET,
        first: int | None = None,
        shown: tuple[int, ...] = (),
    ) -> None:
        check_cards_to_deal(game, cards)
        groups, to_show = game.groups, game.rules.dealer_up_cards - len(shown)
        kinds = [kind for kind in groups.kinds if cards[kind] > 0]
        self._game = game
        if game.rules.max_raise:  # It is offered between the dealer's two cards.
            later_ups = list(product(kinds, repeat=to_show))
        else:
            later_ups = list(combinations_with_replacement(kinds, to_show))
        ups = [bytes(groups.example[kind] for kind in shown + up) for up in later_ups]
        self.shoe = ShoeComposition(game, cards, ups)
        self.deals = Deals(self.shoe, StakedHand(game.judge.empty_hand, stake), first=first)

        known = [*shown] if first is None else [*shown, first]
        unknown = cards - groups.taken * groups.one_card[known].sum(axis=0, dtype=np.int32)
        self.up_chances: Floats = np.array([self._chance_of(up, unknown) for up in later_ups])
        self.chances: Floats = self.up_chances * self.deals.chances
        """``[opening, column]``"""

    def values(self, chart: Grid | None) -> Floats:
        """``[opening, column]``: the expected result of the whole round, for each bet staked."""
        playing_on = self.deals.values(chart) + self.ended_by_natural()
        surrenders = self.early_surrenders(playing_on, chart)
        return np.where(surrenders, self.early_surrender_values(), playing_on)

    def shares(self, chart: Grid | None) -> Floats:
        """``[opening, column]``: each one's part in the expected result, with the raise."""
        values = self.values(chart)
        return self.chances * values * self.stakes(values, chart)

    def stakes(self, values: Floats, chart: Grid | None) -> Floats:
        """``[opening, column]``: the bets staked once the chart, or else the best play, has raised.

        A raise multiplies every result, so the best is the most or nothing.
        """
        raised = np.zeros(values.shape, np.bool_)
        for (first_card, up), places in self.raise_offers().items():
            gain = np.sum(self.chances[places] * values[places])
            raised[places] = raises(chart, first_card.hand, up) if chart else gain > 0
        return 1.0 + self._game.rules.max_raise * raised

    def raise_offers(self) -> dict[tuple[StakedHand, bytes], Flags]:
        """What a player can see at the raise, and the ``[opening, column]`` that may follow."""
        if not self._game.rules.max_raise:
            return {}
        empty, example = self._game.judge.empty_hand, self._game.groups.example
        firsts = [StakedHand(empty.after[example[kinds[0]]]) for kinds in self.deals.openings]
        ups = [up[:1] for up in self.shoe.ups]
        openings = {first: np.array([each == first for each in firsts]) for first in set(firsts)}
        columns = {up: np.array([each == up for each in ups]) for up in set(ups)}
        return {
            (first, up): np.outer(openings[first], columns[up])
            for first, up in product(dict.fromkeys(firsts), dict.fromkeys(ups))
        }

    def early_surrenders(self, playing_on: Floats, chart: Grid | None) -> Flags:
        """``[opening, column]``: whether the chart, or else the best play, gives up at once."""
        values = self.early_surrender_values()
        if chart is None:
            return values > playing_on
        surrenders = np.isfinite(values)
        for opening, column in np.argwhere(surrenders):
            hand, up = self.deals.spots[opening].hand, self.shoe.ups[column]
            surrenders[opening, column] = surrenders_early(chart, hand, up)
        return surrenders

    def ended_by_natural(self) -> Floats:
        """``[opening, column]``: the part of the value from rounds that end before the play."""
        return self.shoe.ended_by_natural(self.deals.spots, self.deals.held)

    def early_surrender_values(self) -> Floats:
        """``[opening, column]``, and minus infinity where it is not offered."""
        rules, values = self._game.rules, np.full(self.chances.shape, -np.inf)
        asking = [at for at, seen in enumerate(self.shoe.showing) if seen.offers_early_surrender]
        for (opening, spot), column in product(enumerate(self.deals.spots), asking):
            is_settled = spot.hand.ended and spot.hand.certain[True]
            ace_up = self.shoe.showing[column].ace_up
            if not is_settled and asks_early_surrender(
                rules, spot.hand.facts, ace_up=ace_up, peek_due=True
            ):
                values[opening, column] = self._game.against_natural(spot.surrendered())
        return values

    def _chance_of(self, up: tuple[int, ...], cards: Counts) -> float:
        """The chance that the face-up cards are of these kinds, in any order that is not minded."""
        groups = self._game.groups
        orders = factorial(len(up)) / prod(map(factorial, Counter(up).values()))
        return (1 if self._game.rules.max_raise else orders) * prod(
            (int(cards[kind]) - groups.taken * up[:place].count(kind))
            / (groups.size(cards) - groups.taken * place)
            for place, kind in enumerate(up)
        )


def round_from(game: Game, left: CardsLeft) -> Round:
    """The first round from these cards, which must last for every box of a bet."""
    counts = {code: copies for code, copies in enumerate(left.counts) if copies}
    played = Round(game, game.groups.count(counts))
    check_shoe_lasts(played.shoe, game.rules.boxes_per_bet * played.deals.most_points(), left.burn)
    return played
