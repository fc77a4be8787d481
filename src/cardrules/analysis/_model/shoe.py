"""The cards that can still come, under each set of face-up cards that is being considered."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardrules._judging.dealer import Showing
from cardrules.analysis._model.arrays import Counts, Floats, Indexes, distinct_rows, share
from cardrules.analysis._model.dealer import KnownOdds, dealer_for
from cardrules.analysis._model.game import Game, StakedHand
from cardrules.analysis._model.known_cards import KnownCards
from cardrules.analysis._model.known_dealer import dealer_with
from cardrules.analysis._model.limits import shoe_too_short


class Elsewhere(NamedTuple):
    """Cards of a split pair that lie in the box's other hands. Each count is one *case*."""

    counts: Sequence[int]
    kinds: Sequence[int]
    """The kinds that they may be, all of one value."""
    known: tuple[int, ...] = ()
    """The kinds of those that the player has seen. Each of the others may be of any of them."""


NO_OTHER_HANDS = Elsewhere((0,), ())


class Known(NamedTuple):
    """What stands in for the face-up cards after an effect."""

    cards: KnownCards
    showing: Showing


class ShoeComposition:
    """``cards`` still holds the dealer's face-up cards; each of ``ups`` is one *column*.

    The hidden cards of the dealer count as still in the shoe, which changes no odds. Where effects
    have made more ``known`` than the face-up cards, there is one column, and it is empty.
    """

    def __init__(
        self, game: Game, cards: Counts, ups: Sequence[bytes], known: Known | None = None
    ) -> None:
        groups = game.groups
        self.game = game
        self.cards = cards
        self.ups = ups
        self.known = known
        self.showing = [known.showing] if known else [game.judge.showing[up] for up in ups]
        self.ace_up = np.array([showing.ace_up for showing in self.showing], np.intp)
        self.natural_ends_round = np.array([s.natural_known for s in self.showing])
        """By column: whether the players only get to play when the dealer has no natural."""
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
        self._known_odds = KnownOdds(self._dealer)

    def without(self, held: Counts) -> "ShoeComposition":
        """The same columns, with these cards gone. The two shoes share what they work out."""
        shoe = ShoeComposition(self.game, np.maximum(self.cards - held, 0), self.ups, self.known)
        shoe._known_odds = self._known_odds
        return shoe

    def learn_from(self, similar: "ShoeComposition") -> None:
        """Take over the dealer's odds that it has worked out, unless they fill much memory."""
        if similar._dealer is self._dealer and similar._known_odds.is_small():
            self._known_odds = similar._known_odds

    def lasts(self, points_drawn: int, burnt: int = 0) -> bool:
        """Whether the dealer is sure to finish, if the player's cards add up to this much."""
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

    def chances(
        self, held: Counts, drawn: Indexes, elsewhere: Elsewhere = NO_OTHER_HANDS
    ) -> Floats:
        """``[hand, case, column]``: the chance that each hand's next card is of its group."""
        groups = self.game.groups
        held = held + groups.held(elsewhere.known) if elsewhere.known else held
        gone = groups.taken * (np.array(elsewhere.counts, float)[:, None] - len(elsewhere.known))
        left = self._left[drawn] - held[np.arange(len(held)), drawn][:, None]
        part = np.zeros_like(left)
        if kinds := list(elsewhere.kinds):
            # The cards elsewhere thin out each kind that they may be in proportion to its size.
            pool = self._left[kinds].sum(axis=0) - held[:, kinds].sum(axis=1)[:, None]
            part = share(left, pool) * np.isin(drawn, kinds)[:, None]
            part[drawn == groups.value_of_kind[kinds[0]]] = 1
        size = self._size - held[:, : len(groups.values)].sum(axis=1)[:, None, None] - gone
        return share(np.maximum(left[:, None] - part[:, None] * gone, 0), size)

    def matching_chances(self, elsewhere: Elsewhere) -> Floats:
        """``[case, column]``: the chance that a split hand's second card matches its first."""
        gone = self.game.groups.taken * (np.array(elsewhere.counts, float)[:, None] + 1)
        matching = self._left[list(elsewhere.kinds)].sum(axis=0)
        return share(np.maximum(matching - gone, 0), self._size - gone)

    def dealer_odds(self, held: Counts, elsewhere: Elsewhere = NO_OTHER_HANDS) -> Floats:
        """``[hand, case, column, ending]``"""
        shoes, places = self._shoes_left(held, elsewhere)
        return self._by_column(self._known_odds.of(shoes)).take(places, axis=0)

    def natural_odds(self, held: Counts, elsewhere: Elsewhere = NO_OTHER_HANDS) -> Floats:
        """``[hand, case, column, ending]``, for the endings that are naturals."""
        shoes, places = self._shoes_left(held, elsewhere)
        return self._by_column(self._dealer.natural_odds(shoes)).take(places, axis=0)

    def ended_by_natural(self, spots: Sequence[StakedHand], held: Counts) -> Floats:
        """``[hand, column]``: the part of the value from rounds that end before the play."""
        results = np.array([self.game.results[spot] for spot in spots]) * self.game.endings.natural
        values: Floats = np.einsum("hce,he->hc", self.dealer_odds(held)[:, 0], results)
        return np.where(self.natural_ends_round, values, 0)

    def _by_column(self, odds: Floats) -> Floats:
        """The dealer has one column for face-up cards that differ only to a player."""
        is_same = self._dealer_column == list(range(odds.shape[1]))
        return odds if is_same else odds.take(self._dealer_column, axis=1)

    def _shoes_left(self, held: Counts, elsewhere: Elsewhere) -> tuple[Counts, Indexes]:
        """The distinct shoes that are left, by value, and which one each hand and case leaves."""
        groups = self.game.groups
        values = len(groups.values)
        shoes = np.repeat((self.cards - held)[:, None, :values], len(elsewhere.counts), axis=1)
        if elsewhere.kinds:
            value = groups.value_of_kind[elsewhere.kinds[0]]
            shoes[:, :, value] -= groups.taken * np.array(elsewhere.counts, np.int32)
        shoes = np.maximum(shoes, 0).reshape(-1, values)
        distinct, places = distinct_rows(shoes)
        return shoes[distinct], places.reshape(len(held), len(elsewhere.counts))
