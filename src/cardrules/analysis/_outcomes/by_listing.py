"""A branch's odds, by listing every set of cards that its hands can take between them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple, TypeAlias

import numpy as np

from cardrules._values.money import Money
from cardrules.analysis._model.arrays import (
    Counts,
    Floats,
    Indexes,
    distinct_numbers,
    matrix_product,
)
from cardrules.analysis._model.dealer import dealer_for
from cardrules.analysis._model.game import StakedHand
from cardrules.analysis._model.limits import check_size
from cardrules.analysis._outcomes.ways import Branch, FullShoe, HandWays, Ways, both, either

NetOdds: TypeAlias = dict[Money, Floats]
"""``[ending]`` for each net result: the chance of both."""

MOST_PAIRS = 2_000_000
"""This limits the sets of cards that some hands can take, times those of the next hand."""


class FinishOdds(NamedTuple):
    finish: StakedHand
    bets: int
    hands: Floats
    """``[ending]``: how many come to it in a round, on average."""


def added_up(parts: Iterable[tuple[Money, Floats]]) -> NetOdds:
    total: NetOdds = {}
    for net, odds in parts:
        total[net] = total[net] + odds if net in total else odds
    return total


def odds_by_listing(shoe: FullShoe, branch: Branch) -> NetOdds:
    return added_up(
        (net, orders * odds)
        for hands, orders in branch.boxes.items()
        for net, odds in _box_odds(shoe, branch, hands).items()
    )


def finish_odds(shoe: FullShoe, branches: Iterable[Branch]) -> Iterator[FinishOdds]:
    beside: dict[HandWays, tuple[Branch, list[Ways]]] = {}
    for branch in branches:
        for hands, orders in branch.boxes.items():
            for hand, copies in Counter(hands).items():
                others = (Counter(hands) - Counter([hand])).elements()
                known = both(branch.known, {0: orders * copies})
                ways = reduce(both, (other.to_any_finish for other in others), known)
                beside.setdefault(hand, (branch, []))[1].append(ways)
    for hand, (branch, known_ways) in beside.items():
        odds = matrix_product(
            hand.ways, _ending_odds(shoe, branch.up, either(known_ways), hand.sets)
        )
        for finish, by_ending in zip(hand.finishes, odds * branch.endings, strict=True):
            yield FinishOdds(finish, branch.bets, by_ending)


def _box_odds(shoe: FullShoe, branch: Branch, hands: Sequence[HandWays]) -> NetOdds:
    sets = shoe.unpacked([0])
    steps: list[Indexes] = []
    for hand in hands:
        sets, leads_to = _joined(sets, hand.sets)
        steps.append(leads_to)
    # From the last hand back to the first: the odds of what is still to come, by [ending, set].
    to_come: NetOdds = {0: _ending_odds(shoe, branch.up, branch.known, sets).T}
    for hand, leads_to in zip(reversed(hands), reversed(steps), strict=True):
        ways = np.einsum("nef,fs->ens", hand.nets_reached, hand.ways)
        to_come = added_up(
            (later + net, part)
            for later, odds in to_come.items()
            for net, part in zip(hand.nets, _one_hand_back(odds, leads_to, ways), strict=True)
        )
    return {net: odds[:, 0] for net, odds in to_come.items()}


def _one_hand_back(odds: Floats, leads_to: Indexes, ways: Floats) -> Floats:
    """``[net, ending, set before]``, from ``[ending, set after]`` and ``[ending, net, set]``."""
    by_ending = zip(ways, odds, strict=True)
    return np.stack([matrix_product(each, after.take(leads_to)) for each, after in by_ending], 1)


def _joined(sets: Counts, more: Counts) -> tuple[Counts, Indexes]:
    """Return the distinct unions, and which of them each ``[more, set]`` is."""
    check_size(len(sets) * len(more), MOST_PAIRS, "ways for split hands to fall together")
    # As the digits of one number, sets are joined by adding, and sorted many times as quickly.
    # When the number would overflow, it is replaced by its rank among the others.
    keys, size = np.zeros((len(more), len(sets)), np.int64), 1
    bases = (sets.max(axis=0) + more.max(axis=0) + 1).tolist()
    groups = [group for group, base in enumerate(bases) if base > 1]
    while True:
        digits = np.zeros(len(bases), np.int64)
        while groups and size * bases[groups[-1]] * keys.size < 2**62:
            digits[groups[-1]] = size
            size *= bases[groups.pop()]
        example, ranks = distinct_numbers((keys + (more @ digits)[:, None] + sets @ digits).ravel())
        keys, size = ranks.reshape(keys.shape), len(example)
        if not groups:
            return more[example // len(sets)] + sets[example % len(sets)], keys


def _ending_odds(shoe: FullShoe, up: tuple[int, ...], known: Ways, sets: Counts) -> Floats:
    """``[set, ending]``: the chance of the known cards, one order of the set, and the ending."""
    game, groups = shoe.game, shoe.game.groups
    values = len(groups.values)
    known_sets = shoe.unpacked(known)
    chances = np.array([groups.chances(shoe.cards, sets + cards) for cards in known_sets])
    drawn, indexes = _joined(sets[:, :values], known_sets[:, :values])
    # The dealer's odds are asked of a shoe with the face-up cards still in.
    shoes = shoe.cards[:values] - groups.taken * (drawn - np.bincount(up, minlength=values))
    dealer = dealer_for(game.judge, groups, game.endings, (up,))
    odds = dealer.odds(np.maximum(shoes, 0).astype(np.int32))[:, 0]
    weighted: Floats = np.einsum("k,ks,kse->se", list(known.values()), chances, odds[indexes])
    return weighted
