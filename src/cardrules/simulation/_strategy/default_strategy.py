"""The strategy for a run that names none. There is one for any valid rules."""

from collections.abc import Callable, Collection, Hashable, Iterable
from functools import lru_cache
from typing import TypeAlias

from cardrules import View
from cardrules._engine.views.view import face_up_dealer_cards, has_effects
from cardrules._judging.dealer import Showing
from cardrules._judging.judge import DealerState, HandState, Memo, judge_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action, TurnKind
from cardrules._values.errors import UnsupportedRules
from cardrules.analysis import basic_strategy
from cardrules.simulation._strategy.infinite_deck import ACTIONS, HandValues, InfiniteDeck
from cardrules.simulation._strategy.numbering import TooLargeForKernel, trimmed

Strategy: TypeAlias = Callable[[View], Action]


def default_strategy(rules: TableRules) -> tuple[Strategy, str]:
    """Return the best strategy that can be worked out for these rules, and its name."""
    try:
        return basic_strategy(rules), "basic strategy"
    except UnsupportedRules:
        pass
    try:
        return infinite_deck_strategy(rules), "basic strategy for an infinite deck"
    except TooLargeForKernel as reason:
        return like_the_dealer, f"drawing as the dealer does, a poor one, because {reason}"


def like_the_dealer(view: View) -> Action:
    return _as_the_dealer(view.rules, view.hand.total, view.legal_actions)


def _as_the_dealer(rules: TableRules, total: int, legal: Collection[Action]) -> Action:
    draws = total < rules.dealer_stands_on
    preferred = Action.DECLINE, Action.HIT if draws else Action.STAND, Action.STAND, Action.HIT
    return next(action for action in preferred if action in legal)


@lru_cache(maxsize=8)
def infinite_deck_strategy(rules: TableRules) -> "InfiniteDeckStrategy":
    return InfiniteDeckStrategy(rules)


class InfiniteDeckStrategy:
    """A ``Playbook`` that takes whatever is worth most on an infinite deck. It never insures."""

    def __init__(self, rules: TableRules) -> None:
        self.judge = judge_of(rules)
        deck = InfiniteDeck(self.judge)
        self._known = deck.numbers
        self._number: Memo[HandState, int] = Memo(lambda hand: deck.numbers[trimmed(hand)])
        self._values: Memo[tuple[DealerState, Showing], HandValues] = Memo(deck.hand_values)

    def __reduce__(self) -> tuple[object, ...]:
        return infinite_deck_strategy, (self.judge.rules,)

    def __call__(self, view: View) -> Action:
        try:
            return self._answer(view)
        except LookupError:
            if has_effects(view):  # They can make a position that no deal leads to.
                return like_the_dealer(view)
            raise

    def _answer(self, view: View) -> Action:
        assert view.turn
        held, up_codes = view.hand, self.judge.deck.codes_of(face_up_dealer_cards(view))
        altered = held.altered and self.judge.offers_new_cards
        hand = self.judge.hand_of(
            held.cards, split=held.from_split, doubles=held.doubles, altered=altered
        )
        match view.turn.kind:
            case TurnKind.PLAY:
                return self.choose(hand, up_codes, view.legal_actions)
            case TurnKind.EARLY_SURRENDER:
                accepts = self.surrenders_early(hand, up_codes)
            case TurnKind.RAISE:
                accepts = self.raises(hand, up_codes)
            case TurnKind.REDRAW:
                accepts = hand.may_redraw and self.redraws(hand, up_codes)
            case TurnKind.SWITCH:
                accepts = self._switches(view, view.turn.box, up_codes)
            case _:
                accepts = False
        return view.legal_actions[0] if accepts else Action.DECLINE

    def column(self, up_codes: bytes) -> Hashable:
        return self.judge.dealer_of(up_codes)

    def choose(self, hand: HandState, up_codes: bytes, legal: Collection[Action]) -> Action:
        if trimmed(hand) not in self._known:  # Negative cards have made it very long.
            return _as_the_dealer(self.judge.rules, hand.total, legal)
        value = self._against(up_codes).of_actions[self._number[hand]]
        return max(legal, key=lambda action: value[ACTIONS.index(action)])

    def surrenders_early(self, hand: HandState, up_codes: bytes) -> bool:
        value = self._against(up_codes).before_the_peek
        return bool(value[self._number[hand.surrendered]] > value[self._number[hand]])

    def raises(self, hand: HandState, up_codes: bytes) -> bool:
        return self._once_dealt(hand, up_codes) > 0

    def redraws(self, hand: HandState, up_codes: bytes) -> bool:
        values = self._against(up_codes)
        return bool(values.of_redrawing > values.played[self._number[hand]])

    def switch_value(self, hand: HandState, up_codes: bytes) -> float:
        values = self._against(up_codes)
        played = float(values.played[self._number[hand]])
        return max(played, values.of_redrawing) if hand.may_redraw else played

    def _switches(self, view: View, box: int, up_codes: bytes) -> bool:
        one, other = (linked.hands[0].cards for linked in view.boxes[box : box + 2])
        kept = [self.judge.hand_of(cards) for cards in (one, other)]
        exchanged = (one[0], other[1]), (other[0], one[1])
        switched = [self.judge.hand_of(cards, altered=True) for cards in exchanged]
        before, after = (sum(self.switch_value(h, up_codes) for h in p) for p in (kept, switched))
        return after > before

    def _once_dealt(self, hand: HandState, up_codes: bytes) -> float:
        """The hand's mean value, over whatever the deal has yet to show."""
        rules, codes = self.judge.rules, self.judge.deck.distinct
        if len(up_codes) < rules.dealer_up_cards:
            return self._mean(self._once_dealt(hand, up_codes + bytes([code])) for code in codes)
        value = self._against(up_codes).before_the_peek
        if rules.cards_dealt == 1:
            return float(value[self._number[hand]])
        return self._mean(value[self._number[hand.after[code]]] for code in codes)

    def _mean(self, by_card: Iterable[float]) -> float:
        deck = self.judge.deck
        weighted = zip(by_card, deck.distinct, strict=True)
        return float(sum(value * deck.counts[code] for value, code in weighted)) / len(deck.cards)

    def _against(self, up_codes: bytes) -> HandValues:
        return self._values[self.judge.dealer_of(up_codes), self.judge.showing[up_codes]]
