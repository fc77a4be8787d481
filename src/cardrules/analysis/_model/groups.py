"""The cards, in groups that the rules cannot tell apart.

Cards that lead an empty hand to the same facts stay alike in any hand. A hand or a shoe is a count
for each group: the values first, then the kinds within them.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping

import numpy as np

from cardrules._judging.judge import Judge
from cardrules._rules.scoring import points_of
from cardrules._values.cards import CARDS
from cardrules.analysis._model.arrays import Counts, Floats, share


class Groups:
    """The groups of one game, each known by its index. Its shoe lacks the ``extra_cards``."""

    def __init__(self, judge: Judge, extra_cards: frozenset[int] = frozenset()) -> None:
        def to_dealer(code: int) -> Hashable:
            return judge.empty_dealer.after[code]

        def to_anyone(code: int) -> Hashable:
            hands = judge.empty_hand.after[code].facts, judge.empty_split_hand.after[code].facts
            splits = judge.rules.max_hands > 1
            facts = (hand if splits else hand._replace(pair=None) for hand in hands)
            return to_dealer(code), points_of(judge.rules, judge.deck.faces[code]), *facts

        # Every suit is included, because a stacked shoe may deal one that the deck lacks.
        ranks = set(judge.rules.ranks)
        codes = [code for code, card in enumerate(CARDS) if card.rank in ranks]
        codes += sorted({*judge.deck.distinct, *extra_cards}.difference(codes))
        values, kinds = _partition(codes, to_dealer), _partition(codes, to_anyone)
        members = list(dict.fromkeys(values + kinds))

        self.values = range(len(values))
        self.kinds = [members.index(kind) for kind in kinds]
        self.example = [group[0] for group in members]
        """The code of one card in each group."""
        self.value_of = {code: index for index, value in enumerate(values) for code in value}
        self.kind_of = {code: members.index(kind) for kind in kinds for code in kind}
        self.value_of_kind = {kind: self.value_of[self.example[kind]] for kind in self.kinds}
        self._kinds_within = [
            [kind for kind, its in self.value_of_kind.items() if kind != value == its]
            for value in self.values
        ]
        self.one_card = np.array(
            [[set(drawn) <= set(group) for group in members] for drawn in members], np.int32
        )
        """``one_card[group]`` counts one card of that group."""
        self.taken = 0 if judge.deck.infinite else 1
        """A draw takes this many cards out of the shoe."""

    def count(self, codes: bytes | Mapping[int, int]) -> Counts:
        counts = np.zeros(len(self.example), np.int32)
        for code, copies in Counter(codes).items():
            counts += self.one_card[self.kind_of[code]] * copies
        return counts

    def held(self, drawn: Iterable[int]) -> Counts:
        """Return what leaves the shoe when one card of each of these groups is drawn."""
        counts: Counts = self.taken * self.one_card[list(drawn)].sum(axis=0, dtype=np.int32)
        return counts

    def size(self, counts: Counts) -> int:
        return int(counts[: len(self.values)].sum())

    def kinds_in(self, cards: Counts) -> list[int]:
        return [kind for kind in self.kinds if cards[kind] > 0]

    def kinds_within(self, value: int) -> list[int]:
        """Return the kinds into which a value is divided, if it is."""
        return self._kinds_within[value]

    def chances(self, cards: Counts, sets: Counts) -> Floats:
        """Return the chance of drawing each set from ``cards``, in one given order."""
        chances = np.ones(len(sets))
        for groups in filter(None, [list(self.values), *map(self.kinds_within, self.values)]):
            drawn, size = sets[:, groups], int(cards[groups].sum())
            in_all = drawn.sum(axis=1)
            gone = self.taken * np.arange(in_all.max(initial=0))
            # Dividing every factor by the size keeps the products of many cards within range.
            left = np.maximum(np.append(cards[groups], size)[:, None] - gone, 0) / max(size, 1)
            orders = np.hstack([np.ones((len(left), 1)), left.cumprod(axis=1)])
            chances *= share(orders[np.arange(len(groups)), drawn].prod(axis=1), orders[-1, in_all])
        return chances


def _partition(codes: list[int], key: Callable[[int], Hashable]) -> list[tuple[int, ...]]:
    groups: dict[Hashable, list[int]] = {}
    for code in codes:
        groups.setdefault(key(code), []).append(code)
    return [tuple(group) for group in groups.values()]
