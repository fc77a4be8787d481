"""The odds of each way that the dealer can end, for many shoes at once.

All orders of the same cards are equally likely. So the dealer's state machine is walked once, to
count the orders in which each set of cards is a finished hand, and a shoe's odds are those counts
times the chance of one order.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, reduce
from itertools import accumulate, compress, pairwise
from operator import imul, itemgetter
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

_HANDS_PER_BLOCK = 64
_MOST_SHOES_PER_BATCH = 512
"""The chances of a block of hands in a batch of shoes fit in the processor's cache."""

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
        odds[self._commonest] = 1 - odds.sum(axis=0)
        return odds.transpose(1, 2, 0)

    def plays_like(self, other: "Dealer") -> bool:
        """Say whether the two have the same odds from every shoe."""
        return self._commonest == other._commonest and self._endings.key == other._endings.key

    def natural_odds(self, shoes: Counts) -> Floats:
        """``[shoe, up, ending]`` for the naturals alone, at a small part of the cost."""
        return self._naturals.odds(shoes).transpose(1, 2, 0)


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
    hands, codes = shown, [groups.example[value] for value in groups.values]
    while hands:
        longer: dict[DealerCards, Floats] = {}
        for (state, counts), orders in hands.items():
            if not takes_a_card(state):
                finished[state, counts] = orders
                continue
            for value, code in enumerate(codes):
                after = state.after[code], with_one_more(counts, value)
                so_far = longer.get(after)
                longer[after] = orders if so_far is None else so_far + orders
            check_size(len(finished) + len(longer), MAX_DEALER_HANDS, "hands for the dealer")
        hands = longer
    return finished


class _EndingChances:
    """Adds up the chances of the ``finished`` hands, for each ending."""

    def __init__(self, groups: Groups, shown: Iterable[DealerCards], finished: _ByEnding) -> None:
        hands = [hand for each in finished for hand in each]
        self._orders = np.array([orders for each in finished for orders in each.values()])
        # The face-up cards come last, to divide by their own chance.
        cards = np.array([counts for _, counts in (*hands, *shown)], np.int32)
        self._ups, self._endings = len(cards) - len(hands), len(finished)
        self._shown = slice(len(hands), None)
        self._most_cards = int(cards.sum(axis=1).max())
        self._product = RowProducts(np.column_stack([cards.sum(axis=1), cards]).astype(np.int32))
        self._taken = groups.taken
        steps = _HANDS_PER_BLOCK * self._ups
        self._batch = min(_MOST_SHOES_PER_BATCH, STEPS_PER_MATRIX_PRODUCT // steps) or 1
        self._blocks = [
            (ending, slice(start, min(start + _HANDS_PER_BLOCK, stop)))
            for ending, (first, stop) in enumerate(pairwise([0, *accumulate(map(len, finished))]))
            for start in range(first, stop, _HANDS_PER_BLOCK)
        ]
        """Each holds some hands with one ending."""
        self.key = self._taken, [*map(len, finished)], cards.tobytes(), self._orders.tobytes()

    def odds(self, shoes: Counts) -> Floats:
        """``[ending, shoe, up]``"""
        odds = np.zeros((self._endings, len(shoes), self._ups))
        factors, picks = self._factors(shoes)
        for start in range(0, len(shoes), self._batch):
            some = slice(start, start + self._batch)
            chances_of = self._product.rows_of(factors.take(picks[:, some], axis=1))
            for ending, hands in self._blocks:
                odds[ending, some] += chances_of(hands).T @ self._orders[hands]
            odds[:, some] = share(odds[:, some], chances_of(self._shown).T)
        return odds

    def _factors(self, shoes: Counts) -> tuple[Floats, Indexes]:
        """Return a table of falling factorials, by cards drawn, and each shoe's indexes into it.

        A shoe's first index is for the reciprocal of its size's. The others are for its values.
        """
        counts = np.vstack([shoes.sum(axis=1), shoes.T])
        most = counts.max(axis=1, keepdims=True, initial=1)
        fewer = most - counts
        width = fewer.max(initial=0) + 1
        left = most - np.arange(width) - self._taken * np.arange(self._most_cards)[:, None, None]
        # The scale cancels out. It keeps the products of a long hand within range.
        steps = np.maximum(left, 0) / most[0]
        steps[:, 0] = share(np.ones(1), steps[:, 0])
        factors = np.vstack([np.ones((1, *steps.shape[1:])), steps.cumprod(axis=0)])
        return factors.reshape(len(factors), -1), fewer + width * np.arange(len(counts))[:, None]


class RowProducts:
    """For each row of ``picks``, the product over ``i`` of ``factors[picks[i], i]``.

    Many rows share their left or right half, so each distinct half is multiplied out once.
    """

    def __init__(self, picks: Counts, first: int = 0) -> None:
        self._halves: list[tuple[Callable[[NDArray[Any]], NDArray[Any]], Indexes]] = []
        """For each: what gives its distinct products, and which of them each row has."""
        width = picks.shape[1]
        for start, stop in pairwise(sorted({0, max(width // 3, 1), width})):
            if stop - start == 1:
                column = itemgetter(np.s_[:, first + start])
                self._halves.append((column, picks[:, start].astype(np.intp)))
            else:
                distinct, indexes = distinct_rows(picks[:, start:stop])
                half = RowProducts(picks[distinct, start:stop], first + start)
                self._halves.append((half.of, indexes))

    def of(self, factors: NDArray[Any]) -> NDArray[Any]:
        return self.rows_of(factors)(slice(None))

    def rows_of(self, factors: NDArray[Any]) -> Callable[[slice], NDArray[Any]]:
        """Return a function that multiplies out some of the rows."""
        halves = [(products_of(factors), indexes) for products_of, indexes in self._halves]
        return lambda rows: reduce(imul, [half.take(at[rows], axis=0) for half, at in halves])


@lru_cache(maxsize=64)
def dealer_for(
    judge: Judge, groups: Groups, endings: Endings, ups: Sequence[tuple[int, ...]]
) -> Dealer:
    """Return the dealer for ``ups``, the sets of face-up cards, given as values."""
    shown = []
    for up in ups:
        hand: DealerCards = judge.empty_dealer, (0,) * len(groups.values)
        for value in up:
            hand = _after(groups, hand, value)
        shown.append(hand)
    orders_of = {hand: np.array([hand == each for each in shown], float) for hand in shown}
    finished: list[dict[DealerCards, Floats]] = [{} for _ in endings.all]
    for hand, orders in finished_hands(groups, orders_of).items():
        finished[endings.index_of[hand[0].ending]][hand] = orders
    return Dealer(groups, endings, shown, finished)
