"""The judgements for one set of rules, cached as two state machines.

A ``HandState`` or ``DealerState`` is a set of facts with every answer about it. States are made
when first reached, and a game has a few hundred to a few thousand, so the caches are bounded.
"""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import TypeVar

from cardrules._judging import allowed_actions, cover, dealer, verdicts
from cardrules._judging.allowed_actions import Situation
from cardrules._judging.deck import deck_of
from cardrules._judging.facts import (
    Facts,
    after_card,
    after_double,
    after_surrender,
    empty_hand,
    is_bust,
    is_natural,
    tier,
)
from cardrules._rules.hand_class import HandClass
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.cards import Card

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A function's answers, looked up by subscript, which is quicker than a call."""

    __slots__ = ("_answer",)

    def __init__(self, answer: Callable[[K], V]) -> None:
        self._answer = answer

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self._answer(key))


class _State:
    def __init__(self, judge: "Judge", facts: Facts) -> None:
        rules = judge.rules
        self.judge = judge
        self.facts = facts
        self.total = facts.score.total
        self.half_points = rules.half_points
        self.soft = facts.score.soft
        self.bust = is_bust(rules, facts)
        self.natural = is_natural(rules, facts)

    @cached_property
    def hand_class(self) -> HandClass | None:
        """The class that it ranks by, if it has one."""
        return (*self.judge.rules.ranking, None)[tier(self.judge.rules, self.facts)]

    def __reduce__(self) -> tuple[object, ...]:
        return _state_of, (self.judge, self.facts)


class DealerState(_State):
    """The dealer's hand. ``after[code]`` is the state that a card leads to."""

    def __init__(self, judge: "Judge", facts: Facts) -> None:
        super().__init__(judge, facts)
        rules = judge.rules
        self.draws = dealer.dealer_draws(rules, facts)
        self.banker_actions = allowed_actions.banker_actions(rules, facts)
        self.ending = dealer.ending(rules, facts)
        self.after: Memo[int, DealerState] = Memo(
            lambda code: judge.dealer_states[after_card(rules, facts, judge.deck.faces[code])]
        )


class HandState(_State):
    """A player's hand. ``after[code]`` is the state that a card leads to."""

    def __init__(self, judge: "Judge", facts: Facts) -> None:
        super().__init__(judge, facts)
        rules = judge.rules
        self.ended = allowed_actions.ends_by_itself(rules, facts)
        self.free_actions = allowed_actions.free_actions(rules, facts)
        self.after: Memo[int, HandState] = Memo(
            lambda code: judge.hand_states[after_card(rules, facts, judge.deck.faces[code])]
        )
        self.actions: Memo[Situation, tuple[Action, ...]] = Memo(
            lambda situation: allowed_actions.open_actions(rules, facts, situation)
        )
        self.objections: Memo[tuple[Situation, Action], allowed_actions.Objection | None] = Memo(
            lambda asked: allowed_actions.objection(rules, facts, *asked)
        )
        self.certain: Memo[bool, verdicts.Verdict | None] = Memo(
            lambda natural_possible: verdicts.certain_verdict(rules, facts, natural_possible)
        )
        """A finished hand's verdict, if it is certain, by whether the dealer may have a natural."""
        self.against: Memo[dealer.Ending, verdicts.Verdict] = Memo(
            lambda ending: verdicts.final_verdict(rules, facts, ending)
        )

    @cached_property
    def doubled(self) -> "HandState":
        """The state after doubling, before the card comes."""
        return self.judge.hand_states[after_double(self.judge.rules, self.facts)]

    @cached_property
    def may_redraw(self) -> bool:
        """As a box's first two cards, before they are played."""
        return not allowed_actions.redraw_objection(self.judge.rules, self.facts)

    @cached_property
    def surrendered(self) -> "HandState":
        return self.judge.hand_states[after_surrender(self.facts)]


class Judge:
    """The two state machines of one set of rules. Get one from ``judge_of``."""

    def __init__(self, rules: TableRules) -> None:
        self.rules = rules
        self.deck = deck_of(rules)
        self.dealer_cards_dealt = dealer.cards_dealt_to_dealer(rules)
        self.offers_new_cards = rules.switch_second_cards or bool(rules.redraw_on)
        self.stakes_just_match = (
            cover.most_collected(rules) == rules.boxes_per_bet == 1 and not rules.max_double_bets
        )
        """Whether no action costs more than the hand's stake, and no stake can lose a multiple."""
        self.hand_states: Memo[Facts, HandState] = Memo(lambda facts: HandState(self, facts))
        self.dealer_states: Memo[Facts, DealerState] = Memo(lambda facts: DealerState(self, facts))
        self.showing: Memo[bytes, dealer.Showing] = Memo(
            lambda up_codes: dealer.showing(rules, self.deck.cards_of(up_codes))
        )
        """By the codes of the dealer's face-up cards."""
        self.situations: Memo[tuple[int, bool], Situation] = Memo(self._situation)
        """By the number of hands in the box, and whether an ace shows."""
        self.empty_hand = self.hand_states[empty_hand(rules)]
        self.empty_split_hand = self.hand_states[empty_hand(rules, split=True)]
        self.empty_altered_hand = self.hand_states[empty_hand(rules, altered=True)]
        """Where a hand starts whose cards were switched or redrawn."""
        self.empty_dealer = self.dealer_states[empty_hand(rules, dealer=True)]

    def hand_of(
        self,
        cards: Iterable[Card | None],
        *,
        split: bool = False,
        doubles: int = 0,
        altered: bool = False,
    ) -> HandState:
        """A player's hand of these cards. Hidden ones count for nothing."""
        hand = self.empty_split_hand if split else self.empty_hand
        if altered:
            hand = self.hand_states[hand.facts._replace(altered=True)]
        for card in filter(None, cards):
            hand = hand.after[self.deck.code_of[card]]
        for _ in range(doubles):
            hand = hand.doubled
        return hand

    def dealer_of(self, codes: bytes, *, altered: bool = False) -> DealerState:
        hand = self.empty_dealer
        if altered:
            hand = self.dealer_states[hand.facts._replace(altered=True)]
        for code in codes:
            hand = hand.after[code]
        return hand

    def _situation(self, key: tuple[int, bool]) -> Situation:
        hands_in_box, ace_up = key
        return Situation(allowed_actions.has_room_to_split(self.rules, hands_in_box), ace_up)

    def __reduce__(self) -> tuple[object, ...]:
        return judge_of, (self.rules,)


@lru_cache(maxsize=32)
def judge_of(rules: TableRules) -> Judge:
    return Judge(rules)


def _state_of(judge: Judge, facts: Facts) -> HandState | DealerState:
    return judge.dealer_states[facts] if facts.dealer else judge.hand_states[facts]
