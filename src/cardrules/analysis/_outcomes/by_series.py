"""A branch's odds as a series, where its hands can take too many sets of cards to list.

From an infinite deck the hands would be independent, given the dealer's ending, and their odds
would just be multiplied. A real shoe deals exactly like a weighted mixture of infinite decks, if
their proportions may be complex numbers: it is Pólya's urn with negative counts, whose mixture is
Dirichlet's. That mixture is summed by Gauss's rule on Smolyak's sparse grid. Each level of the grid
is a term of the series, and is smaller than the last by a factor that grows with the shoe.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import comb, perm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardrules._values.money import Money
from cardrules.analysis._model.arrays import Counts, Floats, matrix_product, sum_by
from cardrules.analysis._model.dealer import RowProducts, finished_hands
from cardrules.analysis._model.game import Game
from cardrules.analysis._outcomes.by_listing import NetOdds, added_up
from cardrules.analysis._outcomes.ways import Branch, FullShoe, HandWays

REMAINDER = 1e-10
"""The series ends once its next term, going by the last two, would change the odds by less."""
MOST_LEVELS = 8
MOST_DECKS = 300_000
"""This limits one level of the grid."""
_DECKS_PER_BATCH = 256

Complexes = NDArray[np.complex128]
_Box = tuple[HandWays, ...]


class SeriesTooSlow(Exception):
    """The shoe is too small for the terms to shrink quickly."""


def odds_by_series(shoe: FullShoe, branch: Branch) -> NetOdds:
    mixture = _Mixture(shoe, branch)
    axes = len(mixture.axes)
    sums = [mixture.sum_on(0)]
    odds, terms = sums[0], list[float]()
    while axes and (len(terms) < 2 or terms[-1] ** 2 > REMAINDER * max(terms[-2:])):
        sums.append(mixture.sum_on(len(sums)))
        # This is Smolyak's combination of the levels so far.
        signed = (((-1) ** n * comb(axes - 1, n), each) for n, each in enumerate(reversed(sums)))
        last, odds = odds, added_up((net, k * each[net]) for k, each in signed for net in each)
        terms.append(sum(np.abs(odds[net] - last[net]).sum() for net in odds))
    return odds


class _Axis(NamedTuple):
    """One dimension of the grid: a group's share of itself and the groups after it."""

    group: int
    cards: int
    others: int


class _Mixture:
    """The infinite decks that stand for the shoe, once the branch's known cards have left it."""

    def __init__(self, shoe: FullShoe, branch: Branch) -> None:
        game, groups = shoe.game, shoe.game.groups
        values = len(groups.values)
        self._branch = branch
        self._sums = cache(lambda one, other: _Sums(self._nets(one), self._nets(other)))
        self._hands = list(dict.fromkeys(hand for box in branch.boxes for hand in box))
        known = shoe.unpacked(branch.known)
        known_values = np.where(np.arange(len(shoe.cards)) < values, known.min(axis=0), 0)
        self._chance = float(groups.chances(shoe.cards, known_values[None])[0])
        self._cards = np.maximum(shoe.cards - groups.taken * known_values, 0)
        self._known_ways = np.array([list(branch.known.values())], float)

        dealer, self._dealer_ways = _dealer_ways(game, branch.up)
        # Half of all hands bust, so the commonest ending gets the chance that the others leave.
        self._commonest = int(np.count_nonzero(self._dealer_ways, axis=1).argmax())
        listed = self._dealer_ways[self._commonest] == 0
        self._endings = np.flatnonzero(self._dealer_ways.any(axis=1))
        self._dealer_ways = self._dealer_ways[:, listed]
        dealer = np.pad(dealer[listed], ((0, 0), (0, len(shoe.cards) - values)))

        parts = [known - known_values, dealer, *(hand.sets for hand in self._hands)]
        self._bounds = np.cumsum([len(part) for part in parts])[:-1]
        sets: Counts = np.concatenate(parts).astype(np.int32)
        self._drawn = np.flatnonzero(sets.any(axis=0) | (np.arange(len(shoe.cards)) < values))
        self._product, self._most_alike = RowProducts(sets[:, self._drawn]), int(sets.max())

        # The commonest value comes last, so that every axis leaves many cards.
        self._partitions = [sorted(groups.values, key=lambda value: int(self._cards[value]))]
        self._partitions += [kinds for kinds in shoe.kinds_of.values() if kinds]
        self.axes = [
            axis for partition in self._partitions for axis in self._axes(partition) if groups.taken
        ]
        # A level is true to runs of so many draws, which mean nothing if the cards are fewer.
        sizes = (axis.cards + axis.others for axis in self.axes if axis.group in groups.values)
        self._highest_level = min([MOST_LEVELS, *((size - 1) // 2 for size in sizes)])

    def _axes(self, partition: list[int]) -> Iterator[_Axis]:
        left = int(self._cards[partition].sum())
        for group in partition:
            if group in self._drawn and (cards := int(self._cards[group])):
                left -= cards
                if left:
                    yield _Axis(group, cards, left)

    def sum_on(self, level: int) -> NetOdds:
        """Return the sum over all products of the axes' rules whose levels add up to ``level``."""
        too_many = self.axes and comb(2 * len(self.axes) + level - 1, level) > MOST_DECKS
        if too_many or level > self._highest_level:
            raise SeriesTooSlow
        shares, weights = _grid([(axis.cards, axis.others) for axis in self.axes], level)
        decks = self._proportions(shares)
        joint: dict[_Box, Floats] = {}
        for start in range(0, len(weights), _DECKS_PER_BATCH):
            some = slice(start, start + _DECKS_PER_BATCH)
            for box, odds in self._joint_odds(decks[:, some], weights[some]):
                joint[box] = joint[box] + odds if box in joint else odds
        every_ending = self._chance * np.eye(len(self._branch.endings))[self._endings]
        return added_up(
            (net, odds @ every_ending)
            for box, orders in self._branch.boxes.items()
            for net, odds in self._sums(*_halves(box)).of_joint(orders * joint[box])
        )

    def _proportions(self, shares: Complexes) -> Complexes:
        """``[group drawn, deck]``: a value's share of the deck, or a kind's share of its value."""
        by_group = dict(zip((axis.group for axis in self.axes), shares, strict=True))
        decks = np.zeros((len(self._cards), shares.shape[1]), complex)
        for partition in self._partitions:
            rest, left = np.ones(shares.shape[1], complex), int(self._cards[partition].sum())
            for group in partition:
                if group in self._drawn and (cards := int(self._cards[group])):
                    decks[group] = rest * by_group.get(group, cards / left)
                    rest, left = rest - decks[group], left - cards
        return decks[self._drawn]

    def _joint_odds(self, decks: Complexes, weights: Complexes) -> Iterator[tuple[_Box, Floats]]:
        """``[net of one half, net of the other, ending]`` for each box, summed over the decks."""
        powers = np.ones((self._most_alike + 1, *decks.shape), complex)
        for power in range(self._most_alike):
            powers[power + 1] = powers[power] * decks
        chances: Complexes = self._product.of(powers)
        known, dealer, *hands = np.split(chances, self._bounds)
        endings = _times(self._dealer_ways, dealer)
        endings[self._commonest] = 1 - endings.sum(axis=0)
        shared = np.multiply(endings[self._endings], weights) * _times(self._known_ways, known)
        played: dict[_Box, Complexes] = {
            (hand,): _times(
                hand.nets_reached[:, self._endings].reshape(-1, len(hand.ways)),
                _times(hand.ways, of_sets),
            ).reshape(len(hand.nets), *shared.shape)
            for hand, of_sets in zip(self._hands, hands, strict=True)
        }

        # Only each half of a box is multiplied out. One matrix product joins and sums them.
        for box in self._branch.boxes:
            one, other = _halves(box)
            left = (self._together(one, played) * shared).conj().view(float).swapaxes(0, 1)
            right = self._together(other, played).view(float).transpose(1, 2, 0)
            yield box, np.dstack(list(map(matrix_product, left, right)))

    def _together(self, box: _Box, known: dict[_Box, Complexes]) -> Complexes:
        """``[net, ending, deck]``"""
        if box not in known:
            most, last = box[:-1], box[-1:]
            chances = self._together(most, known), known[last]
            known[box] = self._sums(most, last).of_independent(*chances)
        return known[box]

    def _nets(self, box: _Box) -> list[Money]:
        return box[0].nets if len(box) == 1 else self._sums(box[:-1], box[-1:]).nets


class _Sums:
    """The nets that two groups of hands can make between them."""

    def __init__(self, ones: Sequence[Money], others: Sequence[Money]) -> None:
        sums = [[one + other for other in others] for one in ones]
        self.nets = sorted({net for row in sums for net in row})
        index = {net: at for at, net in enumerate(self.nets)}
        self._indexes = np.array([[index[net] for net in row] for row in sums])

    def of_independent(self, ones: Complexes, others: Complexes) -> Complexes:
        """Return the chances of the sums. Every array has the nets as its first axis."""
        chances = np.zeros((len(self.nets), *ones.shape[1:]), complex)
        for (one, other), index in np.ndenumerate(self._indexes):
            chances[index] += ones[one] * others[other]
        return chances

    def of_joint(self, joint: Floats) -> Iterator[tuple[Money, Floats]]:
        """``joint`` is ``[one, other, ending]``."""
        odds = sum_by(self._indexes.ravel(), joint.reshape(self._indexes.size, -1), len(self.nets))
        return zip(self.nets, odds, strict=True)


@lru_cache(maxsize=128)
def _dealer_ways(game: Game, up: tuple[int, ...]) -> tuple[Counts, Floats]:
    """Return the sets of values that the dealer can add, and their orders by ``[ending, set]``."""
    state = game.judge.dealer_of(bytes(game.groups.example[value] for value in up))
    finished = finished_hands(game.groups, {(state, (0,) * len(game.groups.values)): np.ones(1)})
    orders = np.zeros((len(game.endings.all), len(finished)))
    for index, ((last, _), (ways,)) in enumerate(finished.items()):
        orders[game.endings.index_of[last.ending], index] = ways
    return np.array([counts for _, counts in finished], np.int32), orders


def _times(ways: Floats, chances: Complexes) -> Complexes:
    """A matrix product that does not make the ways complex first."""
    return matrix_product(ways, chances.view(float)).view(complex)


def _halves(box: _Box) -> tuple[_Box, _Box]:
    return box[: len(box) // 2], box[len(box) // 2 :]


def _grid(axes: Sequence[tuple[int, int]], level: int) -> tuple[Complexes, Complexes]:
    """Return the shares by ``[axis, deck]``, and each deck's weight."""
    if not axes:
        return np.zeros((0, 1), complex), np.ones(1, complex)
    rules = [[_quadrature_rule(*axis, each) for each in range(level + 1)] for axis in axes]
    picks = _picks(tuple(tuple(len(shares) for shares, _ in axis) for axis in rules), level)
    shares, weights = np.array(
        [np.concatenate(axis, axis=1)[:, picked] for axis, picked in zip(rules, picks, strict=True)]
    ).swapaxes(0, 1)
    # Decks come in conjugate pairs, whose odds have the same real part. One stands for both.
    side = np.sign(shares.imag[(shares.imag != 0).argmax(axis=0), np.arange(len(picks.T))])
    return shares[:, side >= 0], (weights.prod(axis=0) * (1 + side))[side >= 0]


@lru_cache(maxsize=64)
def _picks(sizes: tuple[tuple[int, ...], ...], level: int) -> NDArray[np.int8]:
    """``[axis, deck]``: a index among the axis's points of all levels, which number ``sizes``."""
    by_level = [np.zeros((0, int(used == 0)), np.int8) for used in range(level + 1)]
    for axis in sizes:
        points = np.split(np.arange(sum(axis), dtype=np.int8), np.cumsum(axis)[:-1])
        by_level = [
            np.hstack([_crossed(by_level[used - own], points[own]) for own in range(used + 1)])
            for used in range(level + 1)
        ]
    return by_level[level]


def _crossed(picks: NDArray[np.int8], points: NDArray[np.int8]) -> NDArray[np.int8]:
    return np.vstack([np.repeat(picks, len(points), axis=1), np.tile(points, picks.shape[1])])


@lru_cache(maxsize=4096)
def _quadrature_rule(cards: int, others: int, level: int) -> tuple[Complexes, Complexes]:
    """Return shares and weights that give the true chance of up to ``2 * level + 1`` draws."""
    draws, size = 2 * level + 1, cards + others
    mean = Fraction(cards, size)
    spread = Fraction(float(mean * (1 - mean) / size) ** 0.5)
    runs = [Fraction(perm(cards, run), perm(size, run) or 1) for run in range(draws + 1)]
    moments = np.empty(draws + 1)
    for n in range(draws + 1):
        central = sum(comb(n, k) * runs[k] * (-mean) ** (n - k) for k in range(n + 1))
        moments[n] = central / spread**n
    if (points := level + 1) <= min(cards, others) or not level:
        hankel = np.array([moments[row : row + points] for row in range(points)])
        offsets = np.roots([1, *np.linalg.solve(hankel, -moments[points:])[::-1]]).astype(complex)
    else:
        # Gauss's points merge when the cards are fewer than they. Twice as many on a circle serve.
        upper = np.exp(1j * np.pi * (np.arange(points) + 0.5) / points)
        offsets = np.concatenate([upper, upper.conj()]) * points**0.5
    weights = np.linalg.solve(np.vander(offsets, increasing=True).T, moments[: len(offsets)])
    return float(mean) + float(spread) * offsets, weights
