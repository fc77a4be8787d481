"""One box's round off the top of a shoe: its deal, and what comes before the play."""

from itertools import combinations_with_replacement, permutations, product
from typing import NamedTuple

import numpy as np

from cardrules._judging.allowed_actions import asks_early_surrender
from cardrules.analysis._chart.cells import Grid, surrenders_early
from cardrules.analysis._chart.offers import raises
from cardrules.analysis._model.arrays import Counts, Flags, Floats
from cardrules.analysis._model.cards_left import CardsLeft
from cardrules.analysis._model.game import Game, StakedHand, StakeInBets
from cardrules.analysis._model.shoe import ShoeComposition
from cardrules.analysis._play.deals import Deals
from cardrules.analysis._play.decisions import Decisions

_OPENING_BET = StakeInBets()


class RoundValues(NamedTuple):
    """Each array is by ``[opening, column]``, and each value is for one bet staked."""

    playing_on: Floats
    surrenders: Flags
    """It says where the player surrenders early."""
    values: Floats
    bets: Floats
    """It holds the stake after the raise."""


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
        game.check_can_deal(cards)
        groups, to_show = game.groups, game.rules.dealer_up_cards - len(shown)
        kinds = groups.kinds_in(cards)
        self._game = game
        if game.rules.max_raise:  # It is offered between the dealer's two cards.
            later_ups = list(product(kinds, repeat=to_show))
        else:
            later_ups = list(combinations_with_replacement(kinds, to_show))
        ups = [bytes(groups.example[kind] for kind in shown + up) for up in later_ups]
        self.shoe = ShoeComposition(game, cards, ups)
        self.deals = Deals(self.shoe, StakedHand(game.judge.empty_hand, stake), first=first)

        unknown = cards - groups.held(shown if first is None else (*shown, first))
        sets = np.array([groups.one_card[list(up)].sum(axis=0) for up in later_ups])
        orders = [1 if game.rules.max_raise else len(set(permutations(up))) for up in later_ups]
        self.up_chances: Floats = groups.chances(unknown, sets) * orders
        self.chances: Floats = self.up_chances * self.deals.chances
        """``[opening, column]``"""

    def values(self, decided: Decisions) -> RoundValues:
        """Add the early surrender and the raise to the play of the hands."""
        chart, playing_on = decided.chart, decided.values + self.ended_by_natural()
        surrenders = self.early_surrenders(playing_on, chart)
        values = np.where(surrenders, self.early_surrender_values(), playing_on)
        # A raise multiplies every result, so the best is the most or nothing.
        bets = np.ones(values.shape)
        for (first_card, up), indexes in self.raise_offers().items():
            gain = np.sum(self.chances[indexes] * values[indexes])
            if raises(chart, first_card.hand, up) if chart else gain > 0:
                bets[indexes] += self._game.rules.max_raise
        return RoundValues(playing_on=playing_on, surrenders=surrenders, values=values, bets=bets)

    def shares(self, chart: Grid | None) -> Floats:
        """Return the part of each ``[opening, column]`` in the round's expected result."""
        played = self.values(Decisions(self.deals, chart))
        return self.chances * played.values * played.bets

    def raise_offers(self) -> dict[tuple[StakedHand, bytes], Flags]:
        """Map the cards seen at the raise to each ``[opening, column]`` that may follow."""
        if not self._game.rules.max_raise:
            return {}
        empty = StakedHand(self._game.judge.empty_hand)
        firsts = [self._game.after(empty, opening[:1]) for opening in self.deals.openings]
        ups = [up[:1] for up in self.shoe.ups]
        return {
            (first, up): np.outer([each == first for each in firsts], [each == up for each in ups])
            for first, up in product(dict.fromkeys(firsts), dict.fromkeys(ups))
        }

    def early_surrenders(self, playing_on: Floats, chart: Grid | None) -> Flags:
        """``[opening, column]``: whether the chart, or else the best play, gives up at once."""
        return self.deals.accepts(
            self.early_surrender_values(), playing_on, chart, surrenders_early
        )

    def ended_by_natural(self) -> Floats:
        """``[opening, column]``: the part of the value from rounds that end before the play."""
        return self.shoe.ended_by_natural(self.deals.states, self.deals.held)

    def early_surrender_values(self) -> Floats:
        """``[opening, column]``, and minus infinity where it is not offered."""
        rules, values = self._game.rules, np.full(self.chances.shape, -np.inf)
        asking = [at for at, seen in enumerate(self.shoe.showing) if seen.offers_early_surrender]
        for (opening, state), column in product(enumerate(self.deals.states), asking):
            is_settled = state.hand.ended and state.hand.certain[True]
            ace_up = self.shoe.showing[column].ace_up
            if not is_settled and asks_early_surrender(
                rules, state.hand.facts, ace_up=ace_up, peek_due=True
            ):
                values[opening, column] = self._game.against_natural(state.surrendered())
        return values


def round_from(game: Game, left: CardsLeft) -> Round:
    """Return the first round from these cards, which must last for every box of a bet."""
    counts = {code: copies for code, copies in enumerate(left.counts) if copies}
    played = Round(game, game.groups.count(counts))
    played.shoe.check_lasts(game.rules.boxes_per_bet * played.deals.most_points(), left.burn)
    return played
