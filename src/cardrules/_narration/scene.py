"""The table as it stood at one event, and the words for what is on it."""

from collections.abc import Sequence
from functools import lru_cache

from cardrules._engine.state.event_reader import EventReader, TrackedHand
from cardrules._engine.views.view import View, first_banker, first_rules
from cardrules._judging.facts import is_kind_of_natural, is_natural, tier
from cardrules._judging.judge import DealerState, HandState, judge_of
from cardrules._narration.speech import Speaker
from cardrules._rules.hand_class import HandClass
from cardrules._rules.scoring import total_in_words
from cardrules._values.action import Action
from cardrules._values.language import Language, Message
from cardrules.events import Event


class Scene(EventReader, Speaker):
    """A view's round, read up to one event, with the words for what is then on the table."""

    def __init__(self, view: View, so_far: Sequence[Event], language: Language) -> None:
        EventReader.__init__(self, so_far, len(view.boxes), view._carried)
        Speaker.__init__(self, language, view.player)
        self.rules, self.banker = first_rules(view), first_banker(view)
        self.owners = [box.owner for box in view.boxes]
        self.earlier_events = [*so_far]
        self._judge = judge_of(self.rules)

    def about_the_bank(self, house: Message, named: Message, you: Message, **values: object) -> str:
        """Say the variant for whoever holds the bank."""
        values["player"] = None if self.banker == self.viewer else self.banker
        return self.language.fill((house,) if self.banker is None else (named, you), values)

    def term(self, word: str | HandClass) -> str:
        return self.rules.term(word, self.language)

    def judged(self, hand: TrackedHand, *, as_if_dealt: bool = False) -> HandState | DealerState:
        """A hand or the dealer's, by those of its cards that have been seen."""
        judge, cards = self._judge, map(self.cards.__getitem__, hand.card_ids)
        altered = hand.altered and not as_if_dealt
        if hand is not self.dealer:
            doubles = hand.actions.count(Action.DOUBLE)
            return judge.hand_of(cards, split=hand.split, doubles=doubles, altered=altered)
        return judge.dealer_of(judge.deck.codes_of(cards), altered=altered)

    def total(self, hand: TrackedHand) -> str:
        return total_in_words(self.rules, self.judged(hand).total)

    def worth(self, hand: TrackedHand) -> str:
        """Such as "soft 17" or "17 (five-card trick)"."""
        return _worth(self.judged(hand), self.language)

    def making(self, hand: TrackedHand) -> str | None:
        """What a hand comes to, if it has enough cards to be played and they can all be seen."""
        if len(hand.card_ids) < self.rules.cards_dealt or not self.is_seen(hand):
            return None
        if self.is_full(hand):
            return self.say("{total} with the most cards allowed", total=self.worth(hand))
        return self.worth(hand)

    def is_seen(self, hand: TrackedHand) -> bool:
        return all(map(self.cards.__getitem__, hand.card_ids))

    def is_full(self, hand: TrackedHand) -> bool:
        return len(hand.card_ids) == self.rules.max_hand_cards and not self.judged(hand).bust

    def natural_missed(self, hand: TrackedHand) -> str | None:
        """The table's word for the natural that its cards would be, had they been dealt to it."""
        if not (hand.altered and self.is_seen(hand)):
            return None
        rules, dealt = self.rules, self.judged(hand, as_if_dealt=True).facts
        if not is_natural(rules, dealt):
            return None
        best = rules.ranking[tier(rules, dealt)]
        return self.term(best if is_kind_of_natural(rules, best) else "natural")

    def rank(self, hand: TrackedHand) -> str:
        """What a hand is compared by: its class, or else its total."""
        judged = self.judged(hand)
        if judged.hand_class:
            return self.term(judged.hand_class)
        return total_in_words(self.rules, judged.total)

    def hand_name(self, player: str, box: int, hand_index: int | None = None) -> str | None:
        """Name a hand for this player, such as "box 2, hand 1", unless it is their only one."""
        owner = self.owners[box]
        box_number = box + 1 if self.owners.count(owner) > 1 else None
        number = hand_index + 1 if hand_index is not None and self.boxes[box][1:] else None
        if player != owner:
            return self.about(
                owner,
                "{player}'s box {box}, hand {number}",
                "{player}'s box {box}",
                "{player}'s hand {number}",
                "{player}'s hand",
                "your box {box}, hand {number}",
                "your box {box}",
                "your hand {number}",
                "your hand",
                box=box_number,
                number=number,
            )
        if not (box_number or number):
            return None
        return self.say(
            "box {box}, hand {number}", "box {box}", "hand {number}", box=box_number, number=number
        )


@lru_cache(maxsize=1024)
def _worth(judged: HandState | DealerState, language: Language) -> str:
    rules = judged.judge.rules
    total = total_in_words(rules, judged.total)
    if judged.hand_class is None:
        may_change = judged.soft and judged.total < rules.target
        return language.say("soft {total}", total=total) if may_change else total
    name = rules.term(judged.hand_class, language)
    return total if name == total else language.say("{total} ({hand})", total=total, hand=name)
