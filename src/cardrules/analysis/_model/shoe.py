"""The cards that can still come, for each set of the dealer's face-up cards."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardrules._judging.dealer import Showing
from cardrules.analysis._model.arrays import Counts, Floats, Indexes, distinct_rows, share
from cardrules.analysis._model.dealer import DealerOddsCache, dealer_for
from cardrules.analysis._model.game import Game, StakedHand
from cardrules.analysis._model.known_cards import KnownCards
from cardrules.analysis._model.known_dealer import dealer_with
from cardrules.analysis._model.limits import shoe_too_short


class OtherHands(NamedTuple):
    """Cards of a split pair that lie in the box's other hands. Each count is one case."""

    counts: Sequence[int]
    kinds: Sequence[int]
    """The kinds that they may be, all of one value."""
    known: tuple[int, ...] = ()
    """The kinds of those that the player has seen. Each of the others may be of any of them."""


NO_OTHER_HANDS = OtherHands((0,), ())


class EffectsKnown(NamedTuple):
    """After an effect, this takes the place of the face-up cards."""

    cards: KnownCards
    showing: Showing


class ShoeComposition:
    """``cards`` still holds the dealer's face-up cards; each of ``ups`` is one *column*.

    The dealer's hidden cards count as still in the shoe, which changes no odds. If an effect has
    made more cards ``known``, there is one column, and it is empty.
    """

    def __init__(
        self, game: Game, cards: Counts, ups: Sequence[bytes], known: EffectsKnown | None = None
    ) -> None:
        groups = game.groups
        self.game = game
        self.cards = cards
        self.ups = ups
        self.known = known
        self.showing = [known.showing] if known else [game.judge.showing[up] for up in ups]
        self.ace_up = np.array([showing.ace_up for showing in self.showing], np.intp)
        self.natural_ends_round = np.array([s.natural_known for s in self.showing])
        """It says for each column whether a dealer's natural is found before the play."""
        possible = np.array([showing.natural_possible for showing in self.showing])
        self.plays_into_natural = possible & ~self.natural_ends_round
        self._left = np.array([cards - groups.taken * groups.count(up) for up in ups], float).T
        self._size = groups.size(cards) - groups.taken * len(ups[0])
        up_values = [tuple(sorted(groups.value_of[code] for code in up)) for up in ups]
        distinct = tuple(dict.fromkeys(up_values))
        if known:
            self._dealer = dealer_with(game, known.cards)
        else:
            self._dealer = dealer_for(game.judge, groups, game.endings, distinct)
        self._dealer_column = [distinct.index(values) for values in up_values]
        self._odds_cache = DealerOddsCache(self._dealer)

    def without(self, held: Counts) -> "ShoeComposition":
        """Return the shoe with these cards gone. The two share their cache of odds."""
        shoe = ShoeComposition(self.game, np.maximum(self.cards - held, 0), self.ups, self.known)
        shoe._odds_cache = self._odds_cache
        return shoe

    def reuse_odds_of(self, similar: "ShoeComposition") -> None:
        """Take over another shoe's cache of the dealer's odds, unless it fills much memory."""
        if similar._dealer is self._dealer and similar._odds_cache.is_small():
            self._odds_cache = similar._odds_cache

    def lasts(self, points_drawn: int, burnt: int = 0) -> bool:
        """Say whether the dealer is sure to finish, if the player's cards add up to this much."""
        game = self.game
        if game.judge.deck.infinite:
            return True
        if self.known:
            burnt += len(self.known.cards.elsewhere)
            values = (game.groups.value_of[code] for code in self.known.cards.codes())
            points_drawn -= sum(game.points[value] for value in values)
        points = np.sort(np.repeat(game.points, self.cards[: len(game.points)]))
        in_play = points[: max(len(points) - burnt, 0)]
        return bool(in_play.sum() > points_drawn + game.endings.most_points_drawn_to)

    def check_lasts(self, points_drawn: int, burnt: int = 0) -> None:
        if not self.lasts(points_drawn, burnt):
            raise shoe_too_short()

    def chances(self, held: Counts, drawn: Indexes, others: OtherHands = NO_OTHER_HANDS) -> Floats:
        """``[hand, case, column]``: the chance that each hand's next card is of its group."""
        groups = self.game.groups
        held = held + groups.held(others.known) if others.known else held
        gone = groups.taken * (np.array(others.counts, float)[:, None] - len(others.known))
        left = self._left[drawn] - held[np.arange(len(held)), drawn][:, None]
        part = np.zeros_like(left)
        if kinds := list(others.kinds):
            # The other hands' cards thin out each kind that they may be in proportion to its size.
            pool = self._left[kinds].sum(axis=0) - held[:, kinds].sum(axis=1)[:, None]
            part = share(left, pool) * np.isin(drawn, kinds)[:, None]
            part[drawn == groups.value_of_kind[kinds[0]]] = 1
        size = self._size - held[:, : len(groups.values)].sum(axis=1)[:, None, None] - gone
        return share(np.maximum(left[:, None] - part[:, None] * gone, 0), size)

    def matching_chances(self, others: OtherHands) -> Floats:
        """``[case, column]``: the chance that a split hand's second card matches its first."""
        gone = self.game.groups.taken * (np.array(others.counts, float)[:, None] + 1)
        matching = self._left[list(others.kinds)].sum(axis=0)
        return share(np.maximum(matching - gone, 0), self._size - gone)

    def dealer_odds(self, held: Counts, others: OtherHands = NO_OTHER_HANDS) -> Floats:
        """``[hand, case, column, ending]``: the chance of each ending."""
        shoes, indexes = self._shoes_left(held, others)
        return self._by_column(self._odds_cache.of(shoes)).take(indexes, axis=0)

    def natural_odds(self, held: Counts, others: OtherHands = NO_OTHER_HANDS) -> Floats:
        """``[hand, case, column, ending]``, for the endings that are naturals."""
        shoes, indexes = self._shoes_left(held, others)
        return self._by_column(self._dealer.natural_odds(shoes)).take(indexes, axis=0)

    def ended_by_natural(self, states: Sequence[StakedHand], held: Counts) -> Floats:
        """``[hand, column]``: the part of the value from rounds that end before the play."""
        results = (
            np.array([self.game.results[state] for state in states]) * self.game.endings.natural
        )
        values: Floats = np.einsum("hce,he->hc", self.dealer_odds(held)[:, 0], results)
        return np.where(self.natural_ends_round, values, 0)

    def _by_column(self, odds: Floats) -> Floats:
        """The dealer has one column for face-up cards that differ only to a player."""
        return odds if odds.shape[1] == len(self.ups) else odds.take(self._dealer_column, axis=1)

    def _shoes_left(self, held: Counts, others: OtherHands) -> tuple[Counts, Indexes]:
        """Return the distinct shoes that are left, and which one each hand and case leaves."""
        groups = self.game.groups
        values = len(groups.values)
        shoes = np.repeat((self.cards - held)[:, None, :values], len(others.counts), axis=1)
        if others.kinds:
            value = groups.value_of_kind[others.kinds[0]]
            shoes[:, :, value] -= groups.taken * np.array(others.counts, np.int32)
        shoes = np.maximum(shoes, 0).reshape(-1, values)
        distinct, indexes = distinct_rows(shoes)
        return shoes[distinct], indexes.reshape(len(held), len(others.counts))
