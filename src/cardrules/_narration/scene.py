"""The table as it stood at one event, and the words for what is on it."""

from collections import Counter
from collections.abc import Iterable

from cardrules._engine.story import Story, ToldHand
from cardrules._engine.view import View, rules_of_round
from cardrules._judging.facts import tier
from cardrules._judging.judge import DealerState, HandState, judge_of
from cardrules._values.action import Action
from cardrules._values.cards import CODES, Card
from cardrules._values.wording import listed
from cardrules.events import Event


class Scene(Story):
    """A view's story, which can be moved on one event at a time."""

    def __init__(self, view: View, so_far: Iterable[Event]) -> None:
        super().__init__((), len(view.boxes))
        self.viewer = view.player
        self.rules = rules_of_round(view)
        self.owners = [box.owner for box in view.boxes]
        self._boxes_owned = Counter(self.owners)
        for event in so_far:
            self.move_past(event)

    def move_past(self, event: Event) -> None:
        super().follow(event)

    def judged(self, hand: ToldHand) -> HandState | DealerState:
        """A hand or the dealer's, by those of its cards that have been seen."""
        judge, cards = judge_of(self.rules), self.cards_of(hand)
        if hand is not self.dealer:
            return judge.hand_of(cards, split=hand.split, doubles=hand.actions.count(Action.DOUBLE))
        dealer = judge.empty_dealer
        for card in filter(None, cards):
            dealer = dealer.after[CODES[card]]
        return dealer

    def total(self, hand: ToldHand) -> str:
        return str(self.judged(hand).total)

    def class_of(self, hand: ToldHand) -> str | None:
        """The table's word for the class that a hand ranks by, if it has one."""
        ranking, place = self.rules.ranking, tier(self.rules, self.judged(hand).facts)
        return self.rules.term(ranking[place]) if place < len(ranking) else None

    def rank(self, hand: ToldHand) -> str:
        """What a hand is compared by: its class, or else its total."""
        return self.class_of(hand) or self.total(hand)

    def does(self, player: str, verb: str) -> str:
        """Such as "ann wins", or for the viewer "You win"."""
        return f"You {verb}" if player == self.viewer else f"{player} {verb}s"

    def place(self, player: str, box: int, hand_index: int | None = None) -> str:
        """As much of "box 2, hand 1" as tells it from the player's others, which may be nothing."""
        parts, owner = [], self.owners[box]
        if self._boxes_owned[owner] > 1:
            parts.append(f"box {box + 1}")
        if hand_index is not None and len(self.boxes[box]) > 1:
            parts.append(f"hand {hand_index + 1}")
        if player == owner:
            return ", ".join(parts)
        whose = "your" if owner == self.viewer else f"{owner}'s"
        return f"{whose} {', '.join(parts) or 'hand'}"


def named(cards: Iterable[Card | None]) -> str:
    """Cards in words, which suit a screen reader as well as a chat."""
    names = (f"the {c.rank.name.lower()} of {c.suit}" if c else "a card face down" for c in cards)
    return listed(names, "and")
