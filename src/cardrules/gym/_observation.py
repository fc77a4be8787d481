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


_PHASES = {TurnKind[phase.name]: phase for phase in Phase if phase is not Phase.OVER}
_RANK_INDEXES = {rank: index for index, rank in enumerate(Rank)}


def _cards_until_aces_settle(rules: TableRules) -> int:
    """The hand size from which aces stop changing in value, or 0 if they never change."""
    return max([*rules.ace_points, 3 if rules.two_aces_total else 0])


def _is_wide(rules: TableRules) -> bool:
    return bool(rules.max_raise or _cards_until_aces_settle(rules) or rules.switch_second_cards)


def observation_type(rules: TableRules) -> type[Any]:
    if rules.switch_second_cards:
        return SwitchObservation
    return WideObservation if _is_wide(rules) else Observation


def offers_in(rules: TableRules) -> list[Phase]:
    """The phases in which ``ACCEPT`` is an answer."""
    fields = {
        Phase.RAISE: rules.max_raise,
        Phase.SWITCH: rules.switch_second_cards,
        Phase.REDRAW: rules.redraw_on,
    }
    return [phase for phase in fields if fields[phase]]


def _low_value(rules: TableRules, card: Card | None) -> int:
    return rules.points_of(card)[0] if card else 0


def _counts_as_ace(rules: TableRules, card: Card | None) -> bool:
    has_own_points = any(each.card == card and each.points for each in rules.custom_cards)
    return card is not None and card.rank is Rank.ACE and not has_own_points


def observe(
    view: View, raised: Container[int]
) -> Observation | WideObservation | SwitchObservation:
    """Build the observation. ``raised`` holds the indexes of the boxes that have raised."""
    turn, dealer = view.turn, view.dealer
    box = turn.box if turn else len(view.boxes) - 1
    hands = view.boxes[box].hands
    hand = turn.hand if turn else hands[-1]
    paired = hand.cards[0] if Action.SPLIT in view.legal_actions else None
    seen = Observation(
        phase=int(_PHASES[turn.kind] if turn else Phase.OVER),
        total=hand.total,
        soft=int(hand.soft),
        cards=len(hand.cards),
        pair=_low_value(view.rules, paired),
        doubles=hand.doubles,
        free=int(hand.free_stake > 0),
        hands=len(hands),
        dealer_total=dealer.total,
        dealer_soft=int(dealer.soft),
    )
    if not _is_wide(view.rules):
        return seen
    may_change = len(hand.cards) < _cards_until_aces_settle(view.rules)
    aces = sum(_counts_as_ace(view.rules, card) for card in hand.cards) if may_change else 0
    wide = WideObservation(*seen, int(box in raised), aces)
    if not view.rules.switch_second_cards:
        return wide
    other, offered = view.boxes[1 - box].hands[-1], seen.phase == Phase.SWITCH
    second, others = (_low_value(view.rules, it.cards[1]) if offered else 0 for it in (hand, other))
    return SwitchObservation(*wide, box, other.total, int(other.soft), second, others)


def observation_space(rules: TableRules) -> spaces.Space[Any]:
    values = [*(rules.points[rank] for rank in rules.ranks), *rules.ace_points.values()]
    values += [rules.points_of(each.card) for each in rules.custom_cards if each.copies]
    lowest_card = min(0, *map(min, values))
    most_cards, lowest_total = _longest_and_lowest(rules, lowest_card)
    highest_card, settled = max(0, *map(max, values)), _cards_until_aces_settle(rules)
    highest_total = max(
        max(rules.target, highest_card) + highest_card,
        settled * highest_card,  # Until then, one card can raise what every ace counts.
        rules.two_aces_total or 0,
    )
    highest: tuple[int, ...] = Observation(
        phase=int(max([Phase.OVER, *offers_in(rules)])),
        total=highest_total,
        soft=1,
        cards=most_cards,
        pair=highest_card,
        doubles=rules.max_doubles,
        free=1,
        hands=rules.max_hands,
        dealer_total=highest_total,
        dealer_soft=1,
    )
    below_zero = {"total": lowest_total, "dealer_total": lowest_total, "pair": lowest_card}
    lowest = tuple(below_zero.get(name, 0) for name in Observation._fields)
    if _is_wide(rules):
        lowest += (0, 0)
        highest += (int(rules.max_raise > 0), max(settled - 1, 0))
    if rules.switch_second_cards:
        lowest += (0, lowest_total, 0, lowest_card, lowest_card)
        highest += (1, highest_total, 1, highest_card, highest_card)
    ends = zip(lowest, highest, strict=True)
    return spaces.Tuple(spaces.Discrete(most - least + 1, start=least) for least, most in ends)


def _longest_and_lowest(rules: TableRules, lowest_card: int) -> tuple[int, int]:
    """Bounds on a hand's cards and on its total, allowing for cards worth 0 or less."""
    held = ((rules.points_of(each.card)[0], each.copies) for each in rules.custom_cards)
    non_positive = [points for points, copies in held if points <= 0 for _ in range(copies)]
    if limit := rules.max_hand_cards:
        cards = limit if non_positive else min(limit, rules.target + 1)
        return cards, cards * lowest_card
    decks = rules.decks or 1  # An infinite deck with such cards has max_hand_cards.
    lowest_total = sum(non_positive) * decks
    return len(non_positive) * decks - lowest_total + rules.target + 1, lowest_total


def unseen_by_rank(view: View) -> NDArray[np.int64]:
    """Count the unseen cards: ace to king, and then each custom card."""
    counts, unseen = [0] * len(_RANK_INDEXES), view.unseen
    for card, copies in unseen.items():
        if card.label is None:
            counts[_RANK_INDEXES[card.rank]] += copies
    counts += [unseen.get(each.card, 0) for each in view.rules.custom_cards]
    return np.array(counts, dtype=np.int64)


def unseen_space(rules: TableRules) -> spaces.MultiDiscrete:
    in_a_deck = [*map(rules.ranks.count, Rank), *(each.copies for each in rules.custom_cards)]
    return spaces.MultiDiscrete([copies * (rules.decks or 1) + 1 for copies in in_a_deck])
