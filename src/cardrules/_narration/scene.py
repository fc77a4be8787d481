"""The table as it stood at one event, and the words for what is on it."""

from collections import Counter
from collections.abc import Iterable

from cardrules._engine.story import Story, ToldHand
from cardrules._engine.view import View, banker_of_round, rules_of_round
from cardrules._judging.facts import tier
from cardrules._judging.judge import DealerState, HandState, judge_of
from cardrules._rules.hand_class import HandClass
from cardrules._rules.scoring import total_in_words
from cardrules._values.action import Action
from cardrules._values.cards import Card
from cardrules._values.wording import capitalised, listed
from cardrules.events import Event

_IRREGULAR = {"have": "has", "do": "does"}


class Scene(Story):
    """A view's story, which can be moved on one event at a time."""

    def __init__(self, view: View, so_far: Iterable[Event]) -> None:
        super().__init__((), len(view.boxes))
        self.viewer = view.player
        self.rules = rules_of_round(view)
        self.banker = banker_of_round(view)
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
            doubles = hand.actions.count(Action.DOUBLE)
            return judge.hand_of(cards, split=hand.split, doubles=doubles, altered=hand.altered)
        return judge.dealer_of(judge.deck.codes_of(cards), altered=hand.altered)

    def total(self, hand: ToldHand) -> str:
        return total_in_words(self.rules, self.judged(hand).total)

    def ranked_as(self, hand: ToldHand) -> HandClass | None:
        ranking, place = self.rules.ranking, tier(self.rules, self.judged(hand).facts)
        return ranking[place] if place < len(ranking) else None

    def class_of(self, hand: ToldHand) -> str | None:
        """The table's word for the class that a hand ranks by, if it has one."""
        hand_class = self.ranked_as(hand)
        return self.rules.term(hand_class) if hand_class else None

    def rank(self, hand: ToldHand) -> str:
        """What a hand is compared by: its class, or else its total."""
        return self.class_of(hand) or self.total(hand)

    def does(self, player: str, verb: str) -> str:
        """Such as "ann wins", or for the viewer "You win"."""
        return f"You {verb}" if player == self.viewer else f"{player} {verb}s"

    def bank_does(self, verb: str, *, opening: bool = False) -> str:
        """Such as "the dealer busts", "bo busts" or "you bust", perhaps ``opening`` a sentence."""
        who = self.banker
        if who is None or who == self.viewer:
            who = "the dealer" if who is None else "you"
            who = capitalised(who) if opening else who
        return f"{who} {self.as_the_bank(verb)}"

    def as_the_bank(self, verb: str) -> str:
        """The form of a verb that goes with whoever holds the bank."""
        if self.banker is not None and self.banker == self.viewer:
            return verb
        return _IRREGULAR.get(verb, f"{verb}s")

    @property
    def banks(self) -> str:
        """Such as "the dealer's", "bo's" or "your"."""
        return "the dealer's" if self.banker is None else self.whose(self.banker)

    @property
    def banks_rank(self) -> str:
        """Such as "the dealer's 20". A class that only the bank can make needs no owner."""
        hand_class = self.ranked_as(self.dealer)
        owner = "the" if hand_class and hand_class.dealer_only else self.banks
        return f"{owner} {self.rank(self.dealer)}"

    def whose(self, player: str) -> str:
        return "your" if player == self.viewer else f"{player}'s"

    def place(self, player: str, box: int, hand_index: int | None = None) -> str:
        """As much of "box 2, hand 1" as tells it from the player's others, which may be nothing."""
        parts, owner = [], self.owners[box]
        if self._boxes_owned[owner] > 1:
            parts.append(f"box {box + 1}")
        if hand_index is not None and len(self.boxes[box]) > 1:
            parts.append(f"hand {hand_index + 1}")
        if player == owner:
            return ", ".join(parts)
        return f"{self.whose(owner)} {', '.join(parts) or 'hand'}"


def named(cards: Iterable[Card | None]) -> str:
    """Cards in words, which suit a screen reader as well as a chat."""
    names = (f"the {c.rank.name.lower()} of {c.suit}" if c else "a card face down" for c in cards)
    return listed(names, "and")
