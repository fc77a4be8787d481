"""A referee for a round in which the host applies effects.

A player who has seen a card still knows it after it moves. So here each card is a separate object,
and ``id`` tells it from its copies.
"""

from collections.abc import Sequence
from typing import Any

from cardrules import Card, events
from cardrules.effects import (
    DealerCard,
    Discard,
    HandCard,
    Insert,
    Place,
    Replace,
    Reveal,
    Swap,
)
from cardrules.testing._referee.hand_rules import ends_by_itself
from cardrules.testing._referee.model import CardEffect, RefereedBox, RefereedHand, TimedEffect
from cardrules.testing._referee.referee import Referee
from cardrules.testing._referee.side_bets import groups_in


class EffectsReferee(Referee):
    def expect(self, effects: Sequence[TimedEffect]) -> None:
        """Set the round's effects. Call this before ``run``."""
        self._effects = list(effects)
        self._known: dict[str | None, dict[int, Card]] = {
            viewer: {} for viewer in (None, *self.cashier.bankrolls)
        }
        self.revealed: list[events.CardRevealed] = []

    def known_to(self, viewer: str | None) -> dict[int, Card]:
        """Each card that the viewer has seen in this round, by its ``id``."""
        known = self._known[viewer]
        known.update((id(card), card) for card in self.visible_to(viewer).cards)
        return known

    def _apply_due_effect(self) -> CardEffect | None:
        if not self._effects or self._effects[0].after != self.calls_made:
            return None
        effect = self._effects.pop(0).effect
        if all(self._exists(place, isinstance(effect, Insert)) for place in places_in(effect)):
            self._apply(effect)
        else:
            self.objection = f"{effect} was allowed to reach a card that is not there"
        return effect

    def _exists(self, place: Place, is_new: bool) -> bool:
        if isinstance(place, HandCard):
            hands = self.boxes[place.box].hands if place.box < len(self.boxes) else []
            if place.hand_index >= len(hands):
                return False
        return index_of(place) < len(self._row_of(place)) + is_new

    def _apply(self, effect: CardEffect) -> None:
        for viewer in self._known:
            self.known_to(viewer)  # Record what they see before any card moves.
        places = places_in(effect)
        for place in places:
            if isinstance(place, HandCard) and self._hand_at(place)[1].settled:
                self.objection = f"{effect} was allowed to reach a hand that is settled"
        if isinstance(effect, Reveal):
            self._show(effect.place, effect.to)
            return
        for place in () if isinstance(effect, Insert) else places:
            if isinstance(place, HandCard) and self._hides_a_side_bets_card(place):
                self._show(place, None)
        if isinstance(effect, Discard | Insert):
            self._shift(effect.place, 1 if isinstance(effect, Insert) else -1)
        move_cards(effect, [self._row_of(place) for place in places])
        for place in () if isinstance(effect, Discard) else places:
            self._show_the_new_card(place)
        for place in places:
            self._rejudge(place)
        if self.deal_is_done:
            self.cashier.settle_what_is_certain()

    def _hand_at(self, place: HandCard) -> tuple[RefereedBox, RefereedHand]:
        box = self.boxes[place.box]
        return box, box.hands[place.hand_index]

    def _row_of(self, place: Place) -> list[Card]:
        if isinstance(place, HandCard):
            return self._hand_at(place)[1].cards
        return self.dealer if isinstance(place, DealerCard) else self.shoe

    def _show(self, place: Place, player: str | None) -> None:
        card = self._row_of(place)[index_of(place)]
        self.revealed.append(events.CardRevealed(player, place, card))
        for viewer, known in self._known.items():
            if player in (None, viewer):
                known[id(card)] = card

    def _hides_a_side_bets_card(self, place: HandCard) -> bool:
        box, hand = self._hand_at(place)
        placed = {name for linked in self.cashier.linked_to(box) for name in linked.side}
        return place.index in hand.face_down and any(
            bet.name in placed and groups_in(bet) - {"dealer_hand", "final_hand"}
            for bet in self.rules.side_bets
        )

    def _shift(self, place: Place, by: int) -> None:
        """Each card goes on lying as it did, and a new one lies like its neighbour."""
        neighbour = min(index := index_of(place), len(self._row_of(place)) - 1)
        if isinstance(place, DealerCard):
            self.cashier.dealer_up_cards += by * (neighbour < self.cashier.dealer_up_cards)
        elif isinstance(place, HandCard):
            hand = self._hand_at(place)[1]
            down = [n in hand.face_down for n in range(len(hand.cards))]
            down[index : index + (by < 0)] = [down[neighbour]] * (by > 0)
            hand.face_down = [n for n, is_down in enumerate(down) if is_down]

    def _show_the_new_card(self, place: Place) -> None:
        if isinstance(place, HandCard):
            box, hand = self._hand_at(place)
            if place.index not in hand.face_down:
                self._show(place, None)
            elif box.seen_by_owner:
                self._show(place, box.bet.player)
        elif isinstance(place, DealerCard) and place.index < len(self.cashier.dealer_face_up):
            self._show(place, None)

    def _rejudge(self, place: Place) -> None:
        if isinstance(place, DealerCard):
            self.cashier.dealer_altered, self.cashier.dealer_natural = True, False
            self.cashier.settle_insurance()
        elif isinstance(place, HandCard):
            hand = self._hand_at(place)[1]
            hand.altered = True
            is_over = ends_by_itself(self.rules, hand)
            if hand.had_its_turn and is_over:
                hand.face_down.clear()
            elif not hand.had_its_turn:
                waits = hand.face_down or hand.is_owed_a_card or self.rules.switch_second_cards
                hand.state = "finished" if is_over and not waits else "playing"


def places_in(effect: CardEffect) -> tuple[Place, ...]:
    return (effect.one, effect.other) if isinstance(effect, Swap) else (effect.place,)


def index_of(place: Place) -> int:
    return place.index if isinstance(place, HandCard | DealerCard) else place.depth


def move_cards(effect: CardEffect, rows: Sequence[list[Any]]) -> None:
    """Apply the effect to ``rows``, which has the hand or the shoe for each of its places."""
    match effect:
        case Swap(one, other):
            (left, right), a, b = rows, index_of(one), index_of(other)
            left[a], right[b] = right[b], left[a]
        case Replace(place, card):
            rows[0][index_of(place)] = card
        case Insert(place, card):
            rows[0].insert(index_of(place), card)
        case Discard(place):
            del rows[0][index_of(place)]
