"""What the agent observes. All of it is read from a view, so no hidden card can get in."""

from collections.abc import Container
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from cardrules import Action, Card, Rank, TableRules, TurnKind, View


class Phase(IntEnum):
    """What the agent is being asked."""

    PLAY = 0
    INSURANCE = 1
    EARLY_SURRENDER = 2
    OVER = 3
    RAISE = 4
    SWITCH = 5
    REDRAW = 6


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


class SwitchObservation(NamedTuple):
    """A ``WideObservation`` and the pair's other hand, for rules with the switch."""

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
    aces: int
    box: int
    """0 or 1: which of the two holds the hand above."""
    other_total: int
    """Of the other box, or of its last hand if it has split."""
    other_soft: int
    second: int
    """The low value of the hand's second card while the switch is offered; else 0."""
    other_second: int
    """The same for the other box."""


_PHASES = {
    TurnKind.PLAY: Phase.PLAY,
    TurnKind.INSURANCE: Phase.INSURANCE,
    TurnKind.EARLY_SURRENDER: Phase.EARLY_SURRENDER,
    TurnKind.RAISE: Phase.RAISE,
    TurnKind.SWITCH: Phase.SWITCH,
    TurnKind.REDRAW: Phase.REDRAW,
}
_RANK_PLACES = {rank: place for place, rank in enumerate(Rank)}


def _cards_until_aces_settle(rules: TableRules) -> int:
    """From so many cards, one more changes nothing that the aces count. 0 if none ever does."""
    return max([*rules.ace_points, 3 if rules.two_aces_total else 0])


def _is_wide(rules: TableRules) -> bool:
    return bool(rules.max_raise or _cards_until_aces_settle(rules) or rules.switch_second_cards)


def offers_in(rules: TableRules) -> list[Phase]:
    """The phases in which ``ACCEPT`` is an answer."""
    fields = {
        Phase.RAISE: rules.max_raise,
        Phase.SWITCH: rules.switch_second_cards,
        Phase.REDRAW: rules.redraw_on,
    }
    return [phase for phase in fields if fields[phase]]


def _low_value(rules: TableRules, card: Card | None) -> int:
    return rules.points[card.rank][0] if card else 0


def observe(
    view: View, raised: Container[int]
) -> Observation | WideObservation | SwitchObservation:
    """``raised`` has the boxes that have raised."""
    turn, dealer = view.turn, view.dealer
    box = turn.box if turn else len(view.boxes) - 1
    hands = view.boxes[box].hands
    hand = turn.hand if turn else hands[-1]
    paired = hand.cards[0] if Action.SPLIT in view.legal_actions else None
    seen = Observation(
        int(_PHASES[turn.kind] if turn else Phase.OVER),
        hand.total,
        int(hand.soft),
        len(hand.cards),
        _low_value(view.rules, paired),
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
    wide = WideObservation(*seen, int(box in raised), aces)
    if not view.rules.switch_second_cards:
        return wide
    other, offered = view.boxes[1 - box].hands[-1], seen.phase == Phase.SWITCH
    second, others = (_low_value(view.rules, it.cards[1]) if offered else 0 for it in (hand, other))
    return SwitchObservation(*wide, box, other.total, int(other.soft), second, others)


def observation_space(rules: TableRules) -> spaces.Space[Any]:
    values = [*(rules.points[rank] for rank in rules.ranks), *rules.ace_points.values()]
    highest_card, settled = max(map(max, values)), _cards_until_aces_settle(rules)
    highest_total = max(
        max(rules.target, highest_card) + highest_card,
        settled * highest_card,  # Until then, one card can raise what every ace counts.
        rules.two_aces_total or 0,
    )
    highest: tuple[int, ...] = Observation(
        phase=int(max([Phase.OVER, *offers_in(rules)])),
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
    if rules.switch_second_cards:
        highest += (1, highest_total, 1, highest_card, highest_card)
    return spaces.Tuple(spaces.Discrete(most + 1) for most in highest)


def unseen_by_rank(view: View) -> NDArray[np.int64]:
    counts = [0] * len(_RANK_PLACES)
    for card, copies in view.unseen.items():
        counts[_RANK_PLACES[card.rank]] += copies
    return np.array(counts, dtype=np.int64)


def unseen_space(rules: TableRules) -> spaces.MultiDiscrete:
    return spaces.MultiDiscrete([rules.ranks.count(rank) * (rules.decks or 1) + 1 for rank in Rank])
