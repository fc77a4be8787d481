"""The branches that follow from a split: two hands, three, and so on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from cardrules.analysis._model.arrays import Indexes
from cardrules.analysis._outcomes.ways import (
    Branch,
    FullShoe,
    HandWalker,
    HandWays,
    both,
    either,
    grouped,
)
from cardrules.analysis._play.splits import Split

NEGLIGIBLE = 1e-15
"""A chance below this is lost in the rounding of the others."""


class _Waiting(NamedTuple):
    """A split hand that has one card."""

    later: bool
    kinds: tuple[int, ...]
    """What that card may be, as indexes among the split's kinds."""


class SplitBranches:
    """The hands that one split can make against one column."""

    def __init__(self, shoe: FullShoe, split: Split, walker: HandWalker, moves: Indexes) -> None:
        self._full_shoe, self._split = shoe, split
        self._pair_value = shoe.one_card[shoe.game.groups.value_of_kind[split.kinds[0]]]
        self._same_stakes = np.array_equal(*split.starts)
        self._hands = cache(self._played)
        self._walker, self._moves = walker, moves

    def branches(
        self, start: Branch, plan: Sequence[int], firsts: tuple[int, ...], seconds: tuple[int, ...]
    ) -> Iterator[Branch]:
        """``firsts`` and ``seconds`` are what the pair's cards may be, among the split's kinds."""
        kinds, one_card = self._split.kinds, self._full_shoe.one_card
        pair = (either(one_card[kinds[at]] for at in indexes) for indexes in (firsts, seconds))
        waiting = _Waiting(False, firsts), _Waiting(True, seconds)
        chance_left = self._full_shoe.chance_of(reduce(both, pair, start.known))
        for branch in self._by_hands(start, plan, waiting):
            if chance_left < NEGLIGIBLE:
                return
            chance_left -= self._full_shoe.chance_of(branch.ways())
            if branch.boxes:
                yield branch

    def _by_hands(
        self, start: Branch, plan: Sequence[int], first_two: tuple[_Waiting, ...]
    ) -> Iterator[Branch]:
        new_hand = _Waiting(True, tuple(range(len(self._split.kinds))))
        known = both(start.known, self._pair_value)
        under_way: Counter[tuple[tuple[HandWays, ...], tuple[_Waiting, ...]]]
        under_way = Counter([((), first_two)])
        while under_way:
            known = both(known, self._pair_value)
            boxes: Counter[tuple[HandWays, ...]] = Counter()
            splitting, under_way = under_way, Counter()
            for (played, waiting), orders in splitting.items():
                hands = len(played) + len(waiting)
                for index, hand in enumerate(waiting):
                    if splits_again := hands < plan[hand.later]:
                        under_way[played, (hand, new_hand, *waiting[index + 1 :])] += orders
                    later = hand.later and not self._same_stakes
                    ways = self._hands(_Waiting(later, hand.kinds), splits_again)
                    played = tuple(sorted((*played, ways), key=id))
                if all(len(ways.sets) for ways in played):
                    boxes[played] += orders
            yield start._replace(known=known, boxes=boxes)

    def _played(self, hand: _Waiting, splits_again: bool) -> HandWays:
        """Play a hand from its second card, which does not match if the hand would be resplit."""
        shoe, pair_kinds = self._full_shoe, self._split.kinds
        excluded = pair_kinds if splits_again else []
        firsts = {first: shoe.kind_alone(pair_kinds[first]) for first in hand.kinds}
        starts = grouped(
            (int(start), both(ways, shoe.one_card[second]))
            for first, ways in firsts.items()
            for second, start in zip(
                shoe.game.groups.kinds, self._split.starts[int(hand.later), first], strict=True
            )
            if second not in excluded
        )
        seconds = either([{0: 1}, *(both(shoe.one_card[kind], {0: -1}) for kind in excluded)])
        in_all = both(either(firsts.values()), seconds)
        return HandWays(shoe, self._walker.by_finish(starts, self._moves), in_all)
