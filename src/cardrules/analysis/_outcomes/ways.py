"""Sets of cards, each with the number of orders in which it can be drawn."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np

from cardrules._values.money import Money
from cardrules.analysis._model.arrays import Counts, Flags, Floats, Indexes
from cardrules.analysis._model.game import Game, StakedHand
from cardrules.analysis._model.limits import MAX_PLAYER_HANDS, check_size
from cardrules.analysis._model.states import finish_of
from cardrules.analysis._play.hands import ReachableHands

Ways: TypeAlias = Mapping[int, int]
"""A key is a set of cards, with its counts packed so that two sets are joined by adding.

Some ways are negative, as in "any card, less those that match the pair".
"""

Key = TypeVar("Key")

_COUNT = np.dtype("<u2")


def both(first: Ways, second: Ways) -> Ways:
    """Return the ways to draw one and then the other."""
    return either(
        {cards + more: ways * times for more, times in second.items()}
        for cards, ways in first.items()
    )


def either(choices: Iterable[Ways]) -> Ways:
    total: defaultdict[int, int] = defaultdict(int)
    for choice in choices:
        for cards, ways in choice.items():
            total[cards] += ways
    return {cards: ways for cards, ways in total.items() if ways}


def grouped(keyed: Iterable[tuple[Key, Ways]]) -> dict[Key, Ways]:
    by_key: defaultdict[Key, list[Ways]] = defaultdict(list)
    for key, ways in keyed:
        by_key[key].append(ways)
    return {key: either(choices) for key, choices in by_key.items()}


class FullShoe:
    """The shoe that the round is dealt from."""

    def __init__(self, game: Game, cards: Counts) -> None:
        groups = game.groups
        self.game, self.cards = game, cards
        self.kinds_of = {
            value: [kind for kind in groups.kinds_within(value) if cards[kind]]
            for value in groups.values
        }
        """The kinds that each value is divided into, if any."""
        self.one_card: dict[int, Ways] = defaultdict(dict)
        """The ways to draw a card of each group."""
        for value, kinds in self.kinds_of.items():
            any_kind = _packed(value)
            self.one_card[value] = {any_kind: 1}
            for kind in kinds[:-1]:
                self.one_card[kind] = {any_kind + _packed(kind): 1}
            # The last is any kind less the others, so kinds cancel out wherever they fare alike.
            for last in kinds[-1:]:
                others = {any_kind + _packed(kind): -1 for kind in kinds[:-1]}
                self.one_card[last] = {any_kind: 1, **others}

    def kind_alone(self, kind: int) -> Ways:
        """Return the ways for a card to be of this kind, where its value is counted elsewhere."""
        value = _packed(self.game.groups.value_of_kind[kind])
        return {cards - value: ways for cards, ways in self.one_card[kind].items()}

    def unpacked(self, sets: Iterable[int]) -> Counts:
        """Return the counts by ``[set, group]``."""
        size = len(self.cards) * _COUNT.itemsize
        data = b"".join(cards.to_bytes(size, "little") for cards in sets)
        return np.frombuffer(data, _COUNT).reshape(-1, len(self.cards)).astype(np.int32)

    def chance_of(self, ways: Ways) -> float:
        return float(
            self.game.groups.chances(self.cards, self.unpacked(ways)) @ list(ways.values())
        )


def _packed(group: int) -> int:
    return 1 << 8 * _COUNT.itemsize * group


class HandWays:
    """The ways in which one hand comes to each finish."""

    def __init__(
        self, shoe: FullShoe, by_finish: Mapping[StakedHand, Ways], in_all: Ways | None = None
    ) -> None:
        """``in_all`` is the ways to any finish, where that is briefer than their sum."""
        self.finishes = list(by_finish)
        sets = list(dict.fromkeys(cards for ways in by_finish.values() for cards in ways))
        index = {cards: at for at, cards in enumerate(sets)}
        self.sets = shoe.unpacked(sets)
        self.ways = np.zeros((len(by_finish), len(sets)))
        """``[finish, set]``"""
        for row, ways in zip(self.ways, by_finish.values(), strict=True):
            row[[index[cards] for cards in ways]] = list(ways.values())
        self.to_any_finish = either(by_finish.values()) if in_all is None else in_all
        results = [[net for _, net in shoe.game.settled[finish]] for finish in self.finishes]
        self.nets: list[Money] = sorted({net for nets in results for net in nets})
        nets, by_ending = np.array(self.nets, object), np.array(results, object).T
        self.nets_reached: Floats = np.equal.outer(nets, by_ending).astype(float)
        """``[net, ending, finish]``: 1 where that is the result."""


class Branch(NamedTuple):
    """Rounds with one number of hands, against face-up cards of the same values."""

    up: tuple[int, ...]
    """The values of the face-up cards."""
    known: Ways
    """The cards that no hand counts: those, any discards, and the first cards of split hands."""
    boxes: Mapping[tuple[HandWays, ...], int]
    """The hands that the box may hold, and in how many orders they can come about."""
    endings: Flags
    """The dealer's endings with which the round goes this way."""
    bets: int
    """The stake after the raise, which multiplies every result."""

    def ways(self) -> Ways:
        """Return the ways into the branch, whatever comes of its hands."""
        return either(
            reduce(both, (hand.to_any_finish for hand in hands), both(self.known, {0: orders}))
            for hands, orders in self.boxes.items()
        )


class HandWalker:
    """Follows a way of playing through some reachable hands."""

    def __init__(self, shoe: FullShoe, hands: ReachableHands) -> None:
        self._full_shoe, self._states = shoe, hands.states
        self._state: list[int] = hands.state.tolist()
        self._draws: defaultdict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        for hand, move, group, after in np.transpose(hands.draws).tolist():
            self._draws[hand, move].append((group, after))

    def by_finish(self, starts: Mapping[int, Ways], moves: Indexes) -> dict[StakedHand, Ways]:
        """``starts`` has the ways to be dealt each first hand, and ``moves`` is by hand.

        Bust hands are not listed. A hand that draws counts as bust, and each card that does not
        bust it takes its own ways back out of that count.
        """
        made, one_card = moves.tolist(), self._full_shoe.one_card
        ends: dict[tuple[int, int], dict[int, int]] = defaultdict(lambda: defaultdict(int))
        layer, sets = starts, 0
        while layer:
            longer: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
            for hand, reached in layer.items():
                check_size(sets := sets + len(reached), MAX_PLAYER_HANDS, "sets of cards to list")
                ending_here = ends[self._state[hand], made[hand]]
                for cards, ways in reached.items():
                    if not ways:
                        continue
                    ending_here[cards] += ways
                    for group, after in self._draws.get((hand, made[hand]), ()):
                        for card, sign in one_card[group].items():
                            longer[after][cards + card] += sign * ways
                            ending_here[cards + card] -= sign * ways
            layer = longer
        return self._merged(ends)

    def _merged(self, ends: Mapping[tuple[int, int], Ways]) -> dict[StakedHand, Ways]:
        """Merge the finishes that are staked and settled alike."""
        game = self._full_shoe.game
        alike: dict[object, tuple[StakedHand, list[Ways]]] = {}
        for (state, move), ways in ends.items():
            finish = finish_of(game, self._states.all[state], move)
            paid = tuple((id(verdict.hand_class), net) for verdict, net in game.settled[finish])
            alike.setdefault((finish.stake.real, paid), (finish, []))[1].append(ways)
        return {finish: either(ways) for finish, ways in alike.values()}
