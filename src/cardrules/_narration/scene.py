"""The table as it stood at one event, and the words for what is on it."""

from collections import Counter
from collections.abc import Iterable

from cardrules._engine.state.event_reader import EventReader, TrackedHand
from cardrules._engine.views.view import View, first_banker, first_rules
from cardrules._judging.facts import is_kind_of_natural, is_natural, tier
from cardrules._judging.judge import DealerState, HandState, judge_of
from cardrules._narration.speech import does
from cardrules._rules.hand_class import HandClass
from cardrules._rules.scoring import total_in_words
from cardrules._values.action import Action
from cardrules._values.cards import Card
from cardrules._values.wording import capitalised
from cardrules.events import BankPassed, BoughtIn, CardDiscarded, CardReplaced, CashedOut, Event

_IRREGULAR = {"have": "has", "do": "does"}


class Scene(EventReader):
    """A view's round, read up to one event, with the words for what is then on the table."""

    def __init__(self, view: View, so_far: Iterable[Event]) -> None:
        super().__init__((), len(view.boxes), view._carried)
        self.viewer = view.player
        self.rules = first_rules(view)
        self.banker = first_banker(view)
        self.owners = [box.owner for box in view.boxes]
        self._boxes_owned = Counter(self.owners)
        self.taken_away: Card | None = None
        """The card that an effect last replaced or discarded, if the viewer knew it."""
        self.cash_outs = Counter[str | None]()
        """For each player, since sitting down. Any after the first settles a late payment."""
        for event in so_far:
            self.read(event)

    def read(self, event: Event) -> None:
        if isinstance(event, CardReplaced | CardDiscarded):
            self.taken_away = self.card_at(event.place)
        elif isinstance(event, CashedOut):
            self.cash_outs[event.player] += 1
        elif isinstance(event, BoughtIn | BankPassed):
            self.cash_outs[event.player if isinstance(event, BoughtIn) else event.after] = 0
        super().follow(event)

    def judged(self, hand: TrackedHand, *, as_if_dealt: bool = False) -> HandState | DealerState:
        """A hand or the dealer's, by those of its cards that have been seen."""
        judge, cards = judge_of(self.rules), self.cards_of(hand)
        altered = hand.altered and not as_if_dealt
        if hand is not self.dealer:
            doubles = hand.actions.count(Action.DOUBLE)
            return judge.hand_of(cards, split=hand.split, doubles=doubles, altered=altered)
        return judge.dealer_of(judge.deck.codes_of(cards), altered=altered)

    def total(self, hand: TrackedHand) -> str:
        return total_in_words(self.rules, self.judged(hand).total)

    def worth(self, hand: TrackedHand) -> str:
        total, hand_class = self.total(hand), self.class_of(hand)
        if hand_class is None:
            return f"soft {total}" if self.judged(hand).soft else total
        return total if hand_class == total else f"{total} ({hand_class})"

    def making(self, hand: TrackedHand) -> str:
        """What a hand comes to, if it has enough cards to be played and they can all be seen."""
        cards = self.cards_of(hand)
        if len(cards) < self.rules.cards_dealt or not all(cards):
            return ""
        full = " with the most cards allowed" if self.is_full(hand) else ""
        return f", making {self.worth(hand)}{full}"

    def is_full(self, hand: TrackedHand) -> bool:
        return len(hand.card_ids) == self.rules.max_hand_cards and not self.judged(hand).bust

    def natural_missed(self, hand: TrackedHand) -> str | None:
        """The table's word for the natural that its cards would be, had they been dealt to it."""
        if not (hand.altered and all(self.cards_of(hand))):
            return None
        rules, dealt = self.rules, self.judged(hand, as_if_dealt=True).facts
        if not is_natural(rules, dealt):
            return None
        best = rules.ranking[tier(rules, dealt)]
        return rules.term(best if is_kind_of_natural(rules, best) else "natural")

    def ranked_as(self, hand: TrackedHand) -> HandClass | None:
        ranking, place = self.rules.ranking, tier(self.rules, self.judged(hand).facts)
        return ranking[place] if place < len(ranking) else None

    def class_of(self, hand: TrackedHand) -> str | None:
        """The table's word for the class that a hand ranks by, if it has one."""
        hand_class = self.ranked_as(hand)
        return self.rules.term(hand_class) if hand_class else None

    def rank(self, hand: TrackedHand) -> str:
        """What a hand is compared by: its class, or else its total."""
        return self.class_of(hand) or self.total(hand)

    def does(self, player: str, verb: str) -> str:
        return does(self.viewer, player, verb)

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
    def dealers(self) -> str:
        """Such as "the dealer's", "bo's" or "your"."""
        return "the dealer's" if self.banker is None else self.whose(self.banker)

    @property
    def dealers_rank(self) -> str:
        """Such as "the dealer's 20". A class that only the bank can make needs no owner."""
        hand_class = self.ranked_as(self.dealer)
        owner = "the" if hand_class and hand_class.dealer_only else self.dealers
        return f"{owner} {self.rank(self.dealer)}"

    def whose(self, player: str) -> str:
        return "your" if player == self.viewer else f"{player}'s"

    def hand_name(self, player: str, box: int, hand_index: int | None = None) -> str:
        """Name a hand, such as "box 2, hand 1". It is empty if the player has only that one."""
        parts, owner = [], self.owners[box]
        if self._boxes_owned[owner] > 1:
            parts.append(f"box {box + 1}")
        if hand_index is not None and len(self.boxes[box]) > 1:
            parts.append(f"hand {hand_index + 1}")
        if player == owner:
            return ", ".join(parts)
        return f"{self.whose(owner)} {', '.join(parts) or 'hand'}"
