"""What the agent observes. All of it is read from a view, so no hidden card can get in."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from cardrules import Action, Rank, TableRules, TurnKind, View


class Phase(IntEnum):
    """What the agent is being asked."""

    PLAY = 0
    INSURANCE = 1
    EARLY_SURRENDER = 2
    OVER = 3
    RAISE = 4


class Observation(NamedTuple):
    """The hand in turn, or the last hand once the round is over. It can key a table of values."""

    phase: int
    """A ``Phase``."""
    total: int
    soft: int
    cards: int
    """How many cards the hand has."""
    pair: int
    """The low value of one card if the hand may be split now, so 1 for aces; else 0."""
    doubles: int
    free: int
    """1 if the house has put up some of the stake."""
    hands: int
    """How many hands the box has; more than 1 after a split."""
    dealer_total: int
    """The total of the dealer's face-up cards; 0 with none."""
    dealer_soft: int


class WideObservation(NamedTuple):
    """An ``Observation`` and two more fields, for rules with a raise or with aces that change."""

    phase: int
    total: int
    soft: int
    cards: int
    pair: int
    doubles: int
    free: int
    hands: int
    dealer_total: int
    dealer_soft: int
    raised: int
    """1 if the box has raised."""
    aces: int
    """The hand's aces, if the next card can change what they count; else 0."""


_PHASES = {
    TurnKind.PLAY: Phase.PLAY,
    TurnKind.INSURANCE: Phase.INSURANCE,
    TurnKind.EARLY_SURRENDER: Phase.EARLY_SURRENDER,
    TurnKind.RAISE: Phase.RAISE,
}
_RANK_PLACES = {rank: place for place, rank in enumerate(Rank)}


def _cards_until_aces_settle(rules: TableRules) -> int:
    """From so many cards, one more changes nothing that the aces count. 0 if none ever does."""
    return max([*rules.ace_points, 3 if rules.two_aces_total else 0])


def _is_wide(rules: TableRules) -> bool:
    return bool(rules.max_raise or _cards_until_aces_settle(rules))


def observe(view: View, raised: bool) -> Observation | WideObservation:
    turn, dealer, hands = view.turn, view.dealer, view.boxes[0].hands
    hand = turn.hand if turn else hands[-1]
    paired = hand.cards[0] if Action.SPLIT in view.legal_actions else None
    seen = Observation(
        int(_PHASES[turn.kind] if turn else Phase.OVER),
        hand.total,
        int(hand.soft),
        len(hand.cards),
        view.rules.points[paired.rank][0] if paired else 0,
        hand.doubles,
        int(hand.free_stake > 0),
        len(hands),
        dealer.total,
        int(dealer.soft),
    )
    if not _is_wide(view.rules):
        return seen
    may_change = len(hand.cards) < _cards_until_aces_settle(view.rules)
    aces = sum(card.rank is Rank.ACE for card in hand.cards if card) if may_change else 0
    return WideObservation(*seen, int(raised), aces)


def observation_space(rules: TableRules) -> spaces.Space[Any]:
    values = [*(rules.points[rank] for rank in rules.ranks), *rules.ace_points.values()]
    highest_card, settled = max(map(max, values)), _cards_until_aces_settle(rules)
    highest_total = max(
        max(rules.target, highest_card) + highest_card,
        settled * highest_card,  # Until then, one card can raise what every ace counts.
        rules.two_aces_total or 0,
    )
    highest: tuple[int, ...] = Observation(
        phase=int(Phase.RAISE if rules.max_raise else Phase.OVER),
        total=highest_total,
        soft=1,
        cards=rules.target + 1,
        pair=highest_card,
        doubles=rules.max_doubles,
        free=1,
        hands=rules.max_hands,
        dealer_total=highest_total,
        dealer_soft=1,
    )
    if _is_wide(rules):
        highest += (int(rules.max_raise > 0), max(settled - 1, 0))
    return spaces.Tuple(spaces.Discrete(most + 1) for most in highest)


def unseen_by_rank(view: View) -> NDArray[np.int64]:
    counts = [0] * len(_RANK_PLACES)
    for card, copies in view.unseen.items():
        counts[_RANK_PLACES[card.rank]] += copies
    return np.array(counts, dtype=np.int64)


def unseen_space(rules: TableRules) -> spaces.MultiDiscrete:
    return spaces.MultiDiscrete([rules.ranks.count(rank) * (rules.decks or 1) + 1 for rank in Rank])
