"""Guessing a view's hidden cards, so that they agree with how the round has gone."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import NamedTuple

from cardrules._engine.state.event_reader import EventReader, HandAtAction, TrackedHand
from cardrules._engine.views.view import View
from cardrules._judging.allowed_actions import MOST_OPEN, PLAYING_ACTIONS
from cardrules._judging.judge import Judge
from cardrules._shoe.shuffle import draw_from, random_words
from cardrules._values.action import Action, TurnKind

_GUESSING_STREAM = 2**64 - 1  # A shuffle number that no table reaches.
_TRIES_PER_HAND = 2000
_FRESH_STARTS = 5

Codes = Mapping[int, int]
"""A code for each card's id."""


class Picker:
    """Picks cards with a sample's key."""

    def __init__(self, key: bytes) -> None:
        self._words: Iterator[int] = (
            word for block in count() for word in random_words(key, _GUESSING_STREAM, block)
        )

    def pick(self, pool: bytes, number: int, replace: bool) -> tuple[bytes, bytes]:
        """That many cards or as many as there are, and what is left of the pool."""
        rest, picked = bytearray(pool), bytearray()
        while rest and len(picked) < number:
            picked += draw_from(rest, (next(self._words),), replace)
        return bytes(picked), bytes(rest)


class _Group(NamedTuple):
    """Hidden cards that must be guessed together, and the tests that they must pass."""

    cards: list[int]
    tests: list[Callable[[Codes], bool]]


def guess_hidden_cards(
    view: View, reader: EventReader, judge: Judge, unseen: bytes, picker: Picker
) -> Codes | None:
    """The round's cards, with the hidden ones guessed hand by hand."""
    deck, groups = judge.deck, _groups(view, reader, judge)
    known = {n: deck.code_of[card] for n in reader.of_the_round() if (card := reader.cards[n])}
    # Only a stacked shoe can hide cards that are not among the unseen; any card may stand in then.
    for pool, replace in [(unseen, deck.infinite)] * _FRESH_STARTS + [(deck.cards, True)]:
        codes = dict(known)
        for group in groups:
            own = reader.from_the_shoe(group.cards)
            from_outside = sorted(set(group.cards) - set(own))
            for _ in range(_TRIES_PER_HAND):
                guess, left = picker.pick(pool, len(own), replace)
                guess += picker.pick(deck.cards, len(from_outside), replace=True)[0]
                codes.update(zip(own + from_outside, guess, strict=False))
                if len(guess) == len(group.cards) and all(fits(codes) for fits in group.tests):
                    break
            else:
                break
            pool = left
        else:
            return codes
    return None


def _groups(view: View, reader: EventReader, judge: Judge) -> list[_Group]:
    groups: list[_Group] = []

    def add(card_ids: list[int], tests: list[Callable[[Codes], bool]]) -> None:
        if hidden := [card_id for card_id in card_ids if reader.cards[card_id] is None]:
            # An effect may have moved a card from one hand to another.
            for linked in [other for other in groups if not set(hidden).isdisjoint(other.cards)]:
                groups.remove(linked)
                hidden, tests = linked.cards + hidden, linked.tests + tests
            groups.append(_Group(list(dict.fromkeys(hidden)), tests))

    for hand in (hand for hands in reader.boxes for hand in hands):
        moments = [held for held in hand.played_face_down if held.action in PLAYING_ACTIONS]
        moments += [hand.at_action()] if _is_in_turn(view, reader, hand) else []
        once_held = [card_id for held in moments for card_id in held.card_ids]
        add(hand.card_ids + once_held, [partial(_had_that_choice, judge, held) for held in moments])
    peeked = reader.no_natural
    add([*reader.dealer.card_ids, *peeked], [partial(_is_no_natural, judge, peeked)])
    placed = {card_id for group in groups for card_id in group.cards}
    add([card_id for card_id in reader.of_the_round() if card_id not in placed], [])
    return groups


def _is_in_turn(view: View, reader: EventReader, hand: TrackedHand) -> bool:
    turn = view.turn
    is_played = turn is not None and turn.kind is TurnKind.PLAY
    return bool(turn and is_played and hand is reader.boxes[turn.box][turn.hand_index])


def _had_that_choice(judge: Judge, held: HandAtAction, codes: Codes) -> bool:
    cards = judge.deck.cards_of(codes[card_id] for card_id in held.card_ids)
    hand = judge.hand_of(cards, split=held.split, doubles=held.doubles, altered=held.altered)
    allowed = set(hand.actions[MOST_OPEN])
    # A hand with no choice would have been turned over, and a leaver's stands if it may.
    if allowed <= {Action.STAND} or held.action not in {None, *allowed}:
        return False
    return not (held.for_a_leaver and held.action is Action.HIT and Action.STAND in allowed)


def _is_no_natural(judge: Judge, card_ids: tuple[int, ...], codes: Codes) -> bool:
    return not judge.dealer_of(bytes(codes[card_id] for card_id in card_ids)).natural
