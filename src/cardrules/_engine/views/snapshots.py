"""Building hands, boxes and turns from the working state, whole or as one player sees them."""

from functools import lru_cache
from typing import Any

from attrs import evolve

from cardrules._engine.round.cards_in_play import dealer_up_codes
from cardrules._engine.state.bet import NO_STAKES
from cardrules._engine.state.hands import Box, DealerHand, Hand, Turn
from cardrules._engine.state.state import LiveHand, State
from cardrules._judging.judge import DealerState, Judge
from cardrules._values.action import TurnKind
from cardrules._values.cards import Card
from cardrules._values.frozen_map import FrozenMap

_BANK = TurnKind.BANK


def whole_hand(hand: LiveHand) -> Hand[Any]:
    stakes, judged = hand.stakes, hand.state
    owner = stakes[0]
    behind = FrozenMap((s.player, s.real) for s in stakes[1:]) if len(stakes) > 1 else NO_STAKES
    facts = judged.facts
    return Hand(
        hand.cards,
        judged.total,
        judged.soft,
        judged.bust,
        owner.real,
        owner.free,
        behind,
        facts.doubles,
        facts.split,
        judged.half_points,
        facts.altered,
    )


def seen_hand(hand: LiveHand, viewer: str | None) -> Hand[Card | None]:
    if not hand.hidden or (hand.looked_at and hand.stakes[0].player == viewer):
        return whole_hand(hand)
    cards = tuple(None if place in hand.hidden else card for place, card in enumerate(hand.cards))
    return hand_seen_as(hand, cards)


def hand_seen_as(hand: LiveHand, cards: tuple[Card | None, ...]) -> Hand[Card | None]:
    seen = hand.state.judge.hand_of(cards)
    return evolve(whole_hand(hand), cards=cards, total=seen.total, soft=seen.soft, bust=seen.bust)


def whole_dealer(state: State) -> DealerHand[Any]:
    return _dealer_hand(state.dealer.judge.deck.cards_of(state.dealer_codes), state.dealer)


def seen_dealer(state: State) -> DealerHand[Card | None]:
    if not state.dealer_face_down:
        return whole_dealer(state)
    return _showing(state.judge, dealer_up_codes(state), state.dealer_face_down)


@lru_cache(maxsize=64)  # Every view of a round in progress has one of a few.
def _showing(judge: Judge, up_codes: bytes, face_down: int) -> DealerHand[Card | None]:
    cards = judge.deck.cards_of(up_codes) + (None,) * face_down
    return _dealer_hand(cards, judge.dealer_of(up_codes))


def dealer_seen_as(state: State, cards: tuple[Card | None, ...]) -> DealerHand[Card | None]:
    judge = state.dealer.judge
    seen = judge.dealer_of(judge.deck.codes_of(cards), altered=state.dealer.facts.altered)
    return _dealer_hand(cards, seen)


def _dealer_hand(cards: tuple[Card | None, ...], seen: DealerState) -> DealerHand[Any]:
    return DealerHand(cards, seen.total, seen.soft, seen.bust, seen.half_points, seen.facts.altered)


def bank_as_a_hand(bank: DealerHand[Any]) -> Hand[Any]:
    counted, no_stake = (bank.cards, bank.total, bank.soft, bank.bust), (0, 0, NO_STAKES)
    return Hand(*counted, *no_stake, 0, False, bank.half_points, bank.altered)


def boxes_of(state: State, hands: list[Hand[Any]]) -> tuple[Box[Any], ...]:
    """Group the snapshots of ``state.hands`` by box."""
    groups: list[tuple[Hand[Any], ...]] = [()] * len(state.bets)
    for place, live in enumerate(state.hands):
        groups[live.box] += (hands[place],)
    return tuple([Box(bet.player, bet, groups[box]) for box, bet in enumerate(state.bets)])


def turn_of(state: State, hands: list[Hand[Any]] | None = None) -> Turn[Any] | None:
    """The turn, with its hand whole or taken from the given snapshots."""
    if (asked := state.asked) is None:
        return None
    live = state.hands[asked.place]
    if asked.kind is _BANK:
        hand = bank_as_a_hand(whole_dealer(state))
    else:
        hand = hands[asked.place] if hands else whole_hand(live)
    return Turn(asked.player, asked.kind, live.box, live.index, hand)
