"""Building hands, boxes and turns from the working state, whole or as one player sees them."""

from functools import lru_cache
from typing import Any

from attrs import asdict, evolve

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
    stakes, judged = hand.stakes, hand.judged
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
        hand.face_down,
    )


def seen_hand(hand: LiveHand, viewer: str | None) -> Hand[Card | None]:
    if not hand.face_down or (hand.looked_at and hand.stakes[0].player == viewer):
        return whole_hand(hand)
    cards = tuple(
        None if index in hand.face_down else card for index, card in enumerate(hand.cards)
    )
    return hand_seen_as(hand, cards)


def hand_seen_as(hand: LiveHand, cards: tuple[Card | None, ...]) -> Hand[Card | None]:
    seen = hand.judged.judge.hand_of(cards)
    return evolve(whole_hand(hand), cards=cards, total=seen.total, soft=seen.soft, bust=seen.bust)


def whole_dealer(state: State) -> DealerHand[Any]:
    cards = state.dealer.judge.deck.cards_of(state.dealer_codes)
    return _dealer_hand(cards, state.dealer, state.dealer_face_down)


def seen_dealer(state: State) -> DealerHand[Card | None]:
    if not state.dealer_face_down:
        return whole_dealer(state)
    return _showing(state.judge, dealer_up_codes(state), state.dealer_face_down)


@lru_cache(maxsize=64)  # Every view of a round in progress has one of a few.
def _showing(judge: Judge, up_codes: bytes, face_down: int) -> DealerHand[Card | None]:
    cards = judge.deck.cards_of(up_codes) + (None,) * face_down
    return _dealer_hand(cards, judge.dealer_of(up_codes), face_down)


def dealer_seen_as(state: State, cards: tuple[Card | None, ...]) -> DealerHand[Card | None]:
    judge = state.dealer.judge
    seen = judge.dealer_of(judge.deck.codes_of(cards), altered=state.dealer.facts.altered)
    return _dealer_hand(cards, seen, state.dealer_face_down)


def _dealer_hand(
    cards: tuple[Card | None, ...], seen: DealerState, face_down: int
) -> DealerHand[Any]:
    return DealerHand(
        cards=cards,
        total=seen.total,
        soft=seen.soft,
        bust=seen.bust,
        half_points=seen.half_points,
        altered=seen.facts.altered,
        face_down=tuple(range(len(cards) - face_down, len(cards))),
    )


def bank_as_a_hand(bank: DealerHand[Any]) -> Hand[Any]:
    parts = asdict(bank, recurse=False)
    return Hand(**parts, stake=0, free_stake=0, behind=NO_STAKES, doubles=0, from_split=False)


def boxes_of(state: State, hands: list[Hand[Any]]) -> tuple[Box[Any], ...]:
    """Group the snapshots of ``state.hands`` by box."""
    groups: list[tuple[Hand[Any], ...]] = [()] * len(state.bets)
    for live, hand in zip(state.hands, hands, strict=True):
        groups[live.box] += (hand,)
    parts = zip(state.bets, groups, state.journal.wagers(len(groups)), strict=True)
    return tuple([Box(bet.player, bet, group, wagers) for bet, group, wagers in parts])


def turn_of(state: State, hands: list[Hand[Any]] | None = None) -> Turn[Any] | None:
    """The turn, with its hand whole or taken from the given snapshots."""
    if (question := state.question) is None:
        return None
    live = state.hands[question.hand_number]
    if question.kind is _BANK:
        hand = bank_as_a_hand(whole_dealer(state))
    else:
        hand = hands[question.hand_number] if hands else whole_hand(live)
    return Turn(question.player, question.kind, live.box, live.index, hand)
