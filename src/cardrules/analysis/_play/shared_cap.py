"""A split whose hands share the cap on what a natural takes.

With ``dealer_natural_takes="original"`` a natural that is found after the play takes one bet from
the box. Usually the first hand pays it. But a hand may *escape*, as a 21 that always wins does, and
then the next one pays. So each hand is valued without the cap, and the box is charged it unless
every hand escapes. The chance of that is a sum over the sets of cards that the hands can hold.
"""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from cardrules._values.errors import UnsupportedRules
from cardrules.analysis._model.arrays import Counts, Floats, Indexes, distinct_rows
from cardrules.analysis._model.limits import MAX_ESCAPES, check_size, unsupported
from cardrules.analysis._model.states import DRAWS, finish_of
from cardrules.analysis._play.resplits import plans_for
from cardrules.analysis._play.splits import Split

_COST_OF_A_STEP = 20
"""A step among the resplits takes about as long as so many sets of cards."""


def refuse_shared_cap() -> UnsupportedRules:
    return unsupported(
        "shared_cap",
        'with dealer_natural_takes="original", a split hand that does not lose to a natural '
        "changes what the other hands lose",
    )


def with_cap(
    split: Split, moves: Indexes, pair: tuple[int, ...], values: Floats, to_beat: Floats
) -> Floats:
    """``[column, plan]``: the values of splitting these two kinds, less what the cap takes.

    The best in a column is exact if it is above ``to_beat``. The others may be upper bounds.
    """
    if not split.cap_passes_on:
        return values
    values = values.copy()
    for column in np.flatnonzero(split.hands.shoe.plays_into_natural).tolist():
        cap, best_so_far = _CappedLoss(split, moves[:, column], pair, column), to_beat[column]
        for plan in np.argsort(-values[column]):
            value = values[column, plan]
            for hands in sorted({1, 2, split.most_hands}):
                if value > best_so_far:
                    value = values[column, plan] - cap.least_taken(plan, hands)
            values[column, plan], best_so_far = value, max(best_so_far, value)
    return values


class _Draw(NamedTuple):
    """One card that is split again, or with ``is_hand`` the rest of an escaping hand."""

    kind: int
    is_hand: bool = False
    resplits: bool = False
    """The hand would be split again, so its second card does not match."""


class _CardSets(NamedTuple):
    """Sets of cards, and in how many orders each can come."""

    counts: Counts
    orders: Floats

    def then(self, more: "_CardSets") -> "_CardSets":
        counts = (self.counts[:, None] + more.counts).reshape(-1, self.counts.shape[1])
        distinct, indexes = distinct_rows(counts)
        orders = np.bincount(indexes, np.outer(self.orders, more.orders).ravel(), len(distinct))
        return _CardSets(counts[distinct], np.asarray(orders, np.float64))


class _CappedLoss:
    """What a natural takes from a box that splits ``pair``, in one column."""

    def __init__(self, split: Split, moves: Indexes, pair: tuple[int, ...], column: int) -> None:
        self._split, self._moves, self._pair, self._column = split, moves, pair, column
        self._shoe = shoe = split.hands.shoe
        self._groups = groups = shoe.game.groups
        self._naturals = shoe.game.naturals
        self._pair_held = groups.held(pair)
        self._left = shoe.cards - self._pair_held - groups.taken * groups.count(shoe.ups[column])
        self._escapes = cache(self._find_escapes)
        self._cards = cache(self._cards_of)
        self._chance = cache(self._chance_of)
        self._work = 0

    def least_taken(self, plan: int, hands: int) -> float:
        """Return a lower bound on the loss, as if all hands after the first ``hands`` escaped."""
        rules, limits = self._shoe.game.rules, plans_for(self._split.most_hands)[plan]
        taken = 0.0
        for natural, ending in enumerate(self._naturals):
            escaped = self._all_escape(natural, (), self._pair, 2, limits, hands)
            multiple = rules.collected_by(rules.ranking[ending.tier])
            taken += multiple * (self._chance((), natural) - escaped)
        return float(self._split.allowance * taken)

    def _all_escape(
        self,
        natural: int,
        out: tuple[_Draw, ...],
        waiting: tuple[int, ...],
        in_box: int,
        limits: tuple[int, ...],
        to_follow: int,
    ) -> float:
        """Return the chance of ``out``, of this natural, and that the next hands all escape it."""
        self._spend(_COST_OF_A_STEP)
        if not (waiting and to_follow):
            return self._chance(tuple(sorted(out)), natural)
        resplits = in_box < limits[0]
        played = (*out, _Draw(waiting[0], is_hand=True, resplits=resplits))
        chance = self._all_escape(natural, played, waiting[1:], in_box, limits[-1:], to_follow - 1)
        for kind in self._split.kinds if resplits else ():
            matched, longer = (*out, _Draw(kind)), (waiting[0], kind, *waiting[1:])
            chance += self._all_escape(natural, matched, longer, in_box + 1, limits, to_follow)
        return chance

    def _spend(self, work: int) -> None:
        self._work += work
        check_size(self._work, MAX_ESCAPES, "ways for split hands to escape a natural")

    def _cards_of(self, draws: tuple[_Draw, ...], natural: int) -> _CardSets:
        if not draws:
            return _CardSets(0 * self._pair_held[None], np.ones(1))
        kind, is_hand, resplits = draws[-1]
        before = self._cards(draws[:-1], natural)
        more = _CardSets(self._groups.one_card[[kind]], np.ones(1))
        if is_hand:
            more = self._escapes(natural, kind, resplits)
        self._spend(len(before.orders) * len(more.orders))
        return before.then(more)

    def _find_escapes(self, natural: int, first: int, resplits: bool) -> _CardSets:
        """Return the cards with which a hand that starts with ``first`` escapes."""
        split, hands, one_card = self._split, self._split.hands, self._groups.one_card
        drawn: defaultdict[int, Counter[tuple[int, ...]]] = defaultdict(Counter)
        starts = split.starts[0, split.kinds.index(first)]
        for start, second in zip(starts, self._groups.kinds, strict=True):
            if not (resplits and second in split.kinds):
                drawn[start][(second,)] += 1
        made = hands.draws.only(hands.draws.move == self._moves[hands.draws.hand])
        for hand, _, group, after in np.transpose(made).tolist():
            for cards, orders in drawn.get(hand, {}).items():
                drawn[after][tuple(sorted((*cards, group)))] += orders
        escapes: Counter[tuple[int, ...]] = Counter()
        for hand, ways in drawn.items():
            if (move := self._moves[hand]) not in DRAWS:
                end = finish_of(self._shoe.game, hands.states.all[hands.state[hand]], move)
                if not end.hand.against[self._naturals[natural]].capped:
                    escapes.update(ways)
        counts = np.array([one_card[list(cards)].sum(axis=0) for cards in escapes], np.int32)
        return _CardSets(
            counts.reshape(-1, len(one_card)), np.array([*escapes.values()], np.float64)
        )

    def _chance_of(self, draws: tuple[_Draw, ...], natural: int) -> float:
        """Return the chance of these draws, and that the dealer then has this natural."""
        out = self._cards(draws, natural)
        if not len(out.orders):
            return 0.0
        chances = out.orders * self._groups.chances(self._left, out.counts)
        odds = self._shoe.natural_odds(self._pair_held + self._groups.taken * out.counts)
        return float(chances @ odds[:, self._column, natural])
