"""The odds of each way that the dealer can end, for many shoes at once.

All orders of the same cards are equally likely. So the dealer's state machine is walked once, to
count the orders in which each set of cards is a finished hand, and a shoe's odds are those counts
times the chance of one order.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, compress, count, filterfalse, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardrules._judging.judge import DealerState, Judge
from cardrules.analysis._model.arrays import (
    STEPS_PER_MATRIX_PRODUCT,
    Counts,
    Floats,
    Indexes,
    distinct_rows,
    share,
)
from cardrules.analysis._model.groups import Groups
from cardrules.analysis._model.least_total import least_total
from cardrules.analysis._model.limits import MAX_DEALER_HANDS, MAX_JUDGED_DRAWS, check_size

_CHANCES_PER_BATCH = 100_000
"""This many fit in the processor's cache."""

DealerCards = tuple[DealerState, tuple[int, ...]]
"""A state, and the count of each value that led to it."""
_ByEnding = Sequence[dict[DealerCards, Floats]]
"""It holds each ending's hands, with the number of orders that reach them from each column."""


class Endings:
    """The dealer's final hands that a verdict tells apart: totals, then busts, then classes."""

    def __init__(self, judge: Judge, groups: Groups, altered: bool) -> None:
        states = [judge.empty_dealer] + [judge.dealer_of(b"", altered=True)] * altered
        seen = set(states)
        for drawing, state in enumerate(filter(takes_a_card, states)):
            check_size(drawing * len(groups.values), MAX_JUDGED_DRAWS, "draws for the dealer")
            drawn = dict.fromkeys(state.after[groups.example[value]] for value in groups.values)
            states += [after for after in drawn if after not in seen]
            seen.update(drawn)
            check_size(len(states), MAX_DEALER_HANDS, "hands for the dealer")
        endings = {state.ending for state in states if not takes_a_card(state)}
        # An effect may have discarded the hole card.
        endings |= {state.ending for state in states if state.facts.altered and not state.draws}
        self.all = sorted(endings, key=lambda ending: (-ending.tier, ending))
        self.index_of = {ending: index for index, ending in enumerate(self.all)}
        self.natural = np.array([ending.natural for ending in self.all])
        self.most_points_drawn_to = max(
            least_total(judge.rules, state.facts) for state in states if takes_a_card(state)
        )


class Dealer:
    """The dealer's odds under each set of face-up cards in ``shown``."""

    def __init__(
        self, groups: Groups, endings: Endings, shown: Sequence[DealerCards], finished: _ByEnding
    ) -> None:
        self.shape = len(shown), len(endings.all)
        by_ending = list(finished)
        naturals = list(compress(by_ending, endings.natural))
        # Half of all hands bust, so the commonest ending gets the chance that the others leave.
        self._commonest = int(np.argmax([len(hands) for hands in by_ending]))
        by_ending[self._commonest] = {}
        self._endings = _EndingChances(groups, shown, by_ending)
        self._naturals = _EndingChances(groups, shown, naturals)

    def odds(self, shoes: Counts) -> Floats:
        """``[shoe, up, ending]``. Each shoe counts the values, with the face-up cards still in."""
        odds = self._endings.odds(shoes)
        odds[:, :, self._commonest] = 1 - odds.sum(axis=2)
        return odds

    def natural_odds(self, shoes: Counts) -> Floats:
        """``[shoe, up, ending]`` for the naturals alone, at a small part of the cost."""
        return self._naturals.odds(shoes)


class DealerOddsCache:
    """A dealer's odds, kept by shoe: a round's hands and splits leave the same ones many times."""

    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._index_of: dict[bytes, int] = {}
        self._odds: Floats = np.empty((0, *dealer.shape))

    def is_small(self) -> bool:
        return self._odds.nbytes < 64 * 2**20

    def of(self, shoes: Counts) -> Floats:
        """``Dealer.odds`` for distinct shoes."""
        keys = np.ascontiguousarray(shoes).view(f"V{shoes.itemsize * shoes.shape[1]}")
        known, index_of, wanted = len(self._index_of), self._index_of, keys.ravel().tolist()
        index_of.update(zip(filterfalse(index_of.__contains__, wanted), count(known)))
        indexes = np.fromiter(map(index_of.__getitem__, wanted), np.intp, len(wanted))
        if len(index_of) > known:
            # In place, since a copy would double the memory.
            self._odds.resize((len(index_of), *self._dealer.shape), refcheck=False)
            self._odds[known:] = self._dealer.odds(shoes[indexes >= known])
        return self._odds.take(indexes, axis=0)


def takes_a_card(state: DealerState) -> bool:
    """A hole card is dealt even to a first card on which the dealer would stand."""
    return state.draws or state.facts.card_count < state.judge.dealer_cards_dealt


def _after(groups: Groups, hand: DealerCards, value: int) -> DealerCards:
    state, counts = hand
    return state.after[groups.example[value]], with_one_more(counts, value)


def with_one_more(counts: tuple[int, ...], value: int) -> tuple[int, ...]:
    return (*counts[:value], counts[value] + 1, *counts[value + 1 :])


def finished_hands(groups: Groups, shown: dict[DealerCards, Floats]) -> dict[DealerCards, Floats]:
    """Return each final hand, with the number of orders that reach it from each column."""
    finished = {}
    hands = shown
    while hands:
        longer: dict[DealerCards, Floats] = {}
        for hand, orders in hands.items():
            if not takes_a_card(hand[0]):
                finished[hand] = orders
                continue
            for value in groups.values:
                after = _after(groups, hand, value)
                longer[after] = longer[after] + orders if after in longer else orders
            check_size(len(finished) + len(longer), MAX_DEALER_HANDS, "hands for the dealer")
        hands = longer
    return finished


class _EndingChances:
    """Adds up the chances of the ``finished`` hands, for each ending."""

    def __init__(self, groups: Groups, shown: Iterable[DealerCards], finished: _ByEnding) -> None:
        hands = [hand for each in finished for hand in each]
        bounds = accumulate(map(len, finished), initial=0)
        self._spans = [slice(start, stop) for start, stop in pairwise(bounds)]
        self._orders = np.array([orders for each in finished for orders in each.values()])
        # The face-up cards come last, to divide by their own chance.
        cards = np.array([counts for _, counts in (*hands, *shown)], np.int32)
        self._finished, self._ups = len(hands), len(cards) - len(hands)
        self._most_cards = int(cards.sum(axis=1).max())
        self._product = RowProducts(np.column_stack([cards.sum(axis=1), cards]).astype(np.int32))
        self._taken = groups.taken
        steps = max([1, *map(len, finished)]) * self._ups
        self._batch = min(_CHANCES_PER_BATCH // len(cards), STEPS_PER_MATRIX_PRODUCT // steps) or 1

    def odds(self, shoes: Counts) -> Floats:
        odds = np.zeros((len(self._spans), len(shoes), self._ups))
        up_chances = np.empty((len(shoes), self._ups))
        factors, picks = self._factors(shoes)
        for start in range(0, len(shoes), self._batch):
            some = slice(start, start + self._batch)
            chances = self._product.of(factors.take(picks[:, some], axis=1))
            up_chances[some] = chances[self._finished :].T
            for ending, span in enumerate(self._spans):
                if span.start < span.stop:
                    np.matmul(chances[span].T, self._orders[span], out=odds[ending, some])
        return share(odds, up_chances).transpose(1, 2, 0)

    def _factors(self, shoes: Counts) -> tuple[Floats, Indexes]:
        """Return a table of falling factorials, by cards drawn, and each shoe's indexes into it.

        A shoe's first index is for the reciprocal of its size's. The others are for its values.
        """
        counts, by_value = np.unique(shoes, return_inverse=True)
        sizes, by_size = np.unique(shoes.sum(axis=1), return_inverse=True)
        # The scale cancels out. It keeps the products of a long hand within range.
        scale = sizes.max(initial=1)
        drawn = self._taken * np.arange(self._most_cards)[:, None]
        of_values = np.maximum(counts - drawn, 0) / scale
        steps = np.hstack([of_values, share(np.array(scale), sizes - drawn)])
        factors = np.vstack([np.ones(steps.shape[1]), steps.cumprod(axis=0)])
        return factors, np.vstack([len(counts) + by_size, by_value.reshape(shoes.shape).T])


class RowProducts:
    """For each row of ``picks``, the product over ``i`` of ``factors[picks[i], i]``.

    Many rows share their left or right half, so each distinct half is multiplied out once.
    """

    def __init__(self, picks: Counts, first: int = 0) -> None:
        self._first = first
        self._picks = picks[:, 0].astype(np.intp)
        self._halves = []
        if (width := picks.shape[1]) > 1:
            for start, stop in pairwise((0, max(width // 3, 1), width)):
                distinct, indexes = distinct_rows(picks[:, start:stop])
                self._halves.append(
                    (RowProducts(picks[distinct, start:stop], first + start), indexes)
                )

    def of(self, factors: NDArray[Any]) -> NDArray[Any]:
        if not self._halves:
            return factors[:, self._first].take(self._picks, axis=0)
        (left, left_indexes), (right, right_indexes) = self._halves
        products: NDArray[Any] = left.of(factors).take(left_indexes, axis=0)
        products *= right.of(factors).take(right_indexes, axis=0)
        return products


@lru_cache(maxsize=64)
def dealer_for(
    judge: Judge, groups: Groups, endings: Endings, ups: Sequence[tuple[int, ...]]
) -> Dealer:
    """Return the dealer for ``ups``, the sets of face-up cards, given as values."""
    shown: dict[DealerCards, Floats] = {}
    for up, one_order in zip(ups, np.eye(len(ups)), strict=True):
        hand: DealerCards = judge.empty_dealer, (0,) * len(groups.values)
        for value in up:
            hand = _after(groups, hand, value)
        shown[hand] = one_order
    finished: list[dict[DealerCards, Floats]] = [{} for _ in endings.all]
    for hand, orders in finished_hands(groups, shown).items():
        finished[endings.index_of[hand[0].ending]][hand] = orders
    return Dealer(groups, endings, list(shown), finished)
