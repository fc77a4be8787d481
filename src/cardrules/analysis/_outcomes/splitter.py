"""The branches that follow from a split: two hands, three, and so on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from cardrules._judging.judge import Memo
from cardrules.analysis._model.arrays import Indexes
from cardrules.analysis._outcomes.branch import Branch
from cardrules.analysis._outcomes.ways import HandWays, Supply, Walker, both, either, gathered
from cardrules.analysis._play.splits import Split

NEGLIGIBLE = 1e-15
"""A chance below this is lost in the rounding of the others."""


class _Waiting(NamedTuple):
    """A split hand that has one card."""

    later: bool
    kinds: tuple[int, ...]
    """What that card may be, as places among the split's kinds."""


class Splitter:
    """The hands that one split can make against one column."""

    def __init__(self, supply: Supply, split: Split, walker: Walker, moves: Indexes) -> None:
        self._supply, self._split = supply, split
        self._pair_value = supply.one_card[supply.game.groups.value_of_kind[split.kinds[0]]]
        self._same_stakes = np.array_equal(*split.starts)
        self._hands: Memo[tuple[_Waiting, bool], HandWays] = Memo(lambda key: self._played(*key))
        self._walker, self._moves = walker, moves

    def branches(
        self, start: Branch, plan: Sequence[int], firsts: tuple[int, ...], seconds: tuple[int, ...]
    ) -> Iterator[Branch]:
        """``firsts`` and ``seconds`` are what the pair's cards may be, among the split's kinds."""
        kinds, one_card = self._split.kinds, self._supply.one_card
        pair = (either(one_card[kinds[at]] for at in places) for places in (firsts, seconds))
        waiting = _Waiting(False, firsts), _Waiting(True, seconds)
        chance_left = self._supply.chance_of(reduce(both, pair, start.known))
        for branch in self._by_hands(start, plan, waiting):
            if chance_left < NEGLIGIBLE:
                return
            chance_left -= self._supply.chance_of(branch.ways())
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
                for place, hand in enumerate(waiting):
                    if splits_again := hands < plan[hand.later]:
                        under_way[played, (hand, new_hand, *waiting[place + 1 :])] += orders
                    later = hand.later and not self._same_stakes
                    ways = self._hands[_Waiting(later, hand.kinds), splits_again]
                    played = tuple(sorted((*played, ways), key=id))
                if all(len(ways.sets) for ways in played):
                    boxes[played] += orders
            yield start._replace(known=known, boxes=boxes)

    def _played(self, hand: _Waiting, splits_again: bool) -> HandWays:
        """The hand from its second card on. If it would split again, that card does not match."""
        supply, pair_kinds = self._supply, self._split.kinds
        barred = pair_kinds if splits_again else []
        firsts = {first: supply.kind_alone(pair_kinds[first]) for first in hand.kinds}
        starts = gathered(
            (int(start), both(ways, supply.one_card[second]))
            for first, ways in firsts.items()
            for second, start in zip(
                supply.game.groups.kinds, self._split.starts[int(hand.later), first], strict=True
            )
            if second not in barred
        )
        seconds = either([{0: 1}, *(both(supply.one_card[kind], {0: -1}) for kind in barred)])
        in_all = both(either(firsts.values()), seconds)
        return HandWays(supply, self._walker.by_finish(starts, self._moves), in_all)
