"""The cards that can still come, for each set of the dealer's face-up cards."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardrules._judging.dealer import Showing
from cardrules.analysis._model.arrays import Counts, Floats, Indexes, share
from cardrules.analysis._model.dealer import dealer_for
from cardrules.analysis._model.game import Game, StakedHand
from cardrules.analysis._model.known_cards import KnownCards
from cardrules.analysis._model.known_dealer import dealer_with
from cardrules.analysis._model.limits import shoe_too_short
from cardrules.analysis._model.odds_cache import cache_for

_ODDS_PER_BATCH = 30_000
"""This many fit in the processor's cache."""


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
        # The dealer has one column for face-up cards that differ only to a player.
        alike = [
            (tuple(sorted(groups.value_of[code] for code in up)), seen.natural_known)
            for up, seen in zip(ups, self.showing, strict=True)
        ]
        distinct = list(dict.fromkeys(alike))
        up_values, natural_known = zip(*distinct, strict=True)
        if known:
            self._dealer = dealer_with(game, known.cards)
        else:
            self._dealer = dealer_for(game.judge, groups, game.endings, up_values)
        self._dealer_column = np.array(list(map(distinct.index, alike)))
        self._is_played = 1.0 - np.outer(natural_known, game.endings.natural)
        self._odds_cache = cache_for(self._dealer)

    def without(self, held: Counts) -> "ShoeComposition":
        """Return the shoe with these cards gone. The two share their cache of odds."""
        shoe = ShoeComposition(self.game, np.maximum(self.cards - held, 0), self.ups, self.known)
        shoe._odds_cache = self._odds_cache
        return shoe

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

    def chances(
        self,
        held: Counts,
        drawn: Indexes,
        others: OtherHands = NO_OTHER_HANDS,
        hands: Indexes | None = None,
    ) -> Floats:
        """``[draw, case, column]``: the chance that a hand's next card is of the group ``drawn``.

        ``hands`` says which row of ``held`` makes each draw. By default each makes one.
        """
        groups = self.game.groups
        hands = np.arange(len(held)) if hands is None else hands
        held = held + groups.held(others.known) if others.known else held
        gone = groups.taken * (np.array(others.counts, float)[:, None] - len(others.known))
        left = (self._left[drawn] - held[hands, drawn][:, None])[:, None]
        if kinds := list(others.kinds):
            # The other hands' cards thin out each kind that they may be in proportion to its size.
            left = np.repeat(left, len(gone), axis=1)
            is_value = drawn == groups.value_of_kind[kinds[0]]
            left[is_value] -= gone
            if (is_kind := (drawn[:, None] == kinds).any(axis=1) & ~is_value).any():
                in_hand = held[hands[is_kind]][:, kinds].sum(axis=1)[:, None, None]
                pool = self._left[kinds].sum(axis=0) - in_hand
                left[is_kind] -= share(left[is_kind], pool) * gone
        size = self._size - held[:, : len(groups.values)].sum(axis=1)[hands, None, None] - gone
        return share(np.maximum(left, 0, out=left), size)

    def matching_chances(self, others: OtherHands) -> Floats:
        """``[case, column]``: the chance that a split hand's second card matches its first."""
        gone = self.game.groups.taken * (np.array(others.counts, float)[:, None] + 1)
        matching = self._left[list(others.kinds)].sum(axis=0)
        return share(np.maximum(matching - gone, 0), self._size - gone)

    def dealer_odds(self, held: Counts) -> Floats:
        """``[hand, column, ending]``: the chance of each ending."""
        indexes = self._odds_cache.find(self._shoes_left(held))
        return self._odds_cache.odds[indexes][:, self._dealer_column]

    def natural_odds(self, held: Counts) -> Floats:
        """``[hand, column, ending]``, for the endings that are naturals."""
        return self._dealer.natural_odds(self._shoes_left(held))[:, self._dealer_column]

    def values_of(self, results: Floats, held: Counts, others: OtherHands) -> Floats:
        """``[hand, case, column, move]``, from the ``results`` by ``[hand, move, ending]``.

        A round that a natural ends before the play counts as 0.
        """
        cache, cases = self._odds_cache, len(others.counts)
        indexes = cache.find(self._shoes_left(held, others)).reshape(len(held), cases)
        values = np.empty((len(held), cases, len(self.ups), results.shape[1]))
        step = max(_ODDS_PER_BATCH // (cases * cache.odds[0].size), 1)
        for some in (slice(start, start + step) for start in range(0, len(held), step)):
            odds = cache.odds.take(indexes[some], axis=0)
            odds *= self._is_played
            means = odds.reshape(len(odds), -1, odds.shape[3]) @ results[some].swapaxes(1, 2)
            means = means.reshape(*odds.shape[:3], -1)
            means.take(self._dealer_column, axis=2, out=values[some], mode="clip")
        return values

    def ended_by_natural(self, states: Sequence[StakedHand], held: Counts) -> Floats:
        """``[hand, column]``: the part of the value from rounds that end before the play."""
        results = np.array([self.game.results[state] for state in states])
        naturals = results[:, self.game.endings.natural]
        values: Floats = np.einsum("hce,he->hc", self.natural_odds(held), naturals)
        return np.where(self.natural_ends_round, values, 0)

    def _shoes_left(self, held: Counts, others: OtherHands = NO_OTHER_HANDS) -> Counts:
        """Return the values that are left, with a row for each hand in each case."""
        groups = self.game.groups
        values = len(groups.values)
        shoes = np.repeat((self.cards - held)[:, None, :values], len(others.counts), axis=1)
        if others.kinds:
            value = groups.value_of_kind[others.kinds[0]]
            shoes[:, :, value] -= groups.taken * np.array(others.counts, np.int32)
        return np.maximum(shoes, 0).reshape(-1, values)
