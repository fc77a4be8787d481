"""Finds hand classes that are never paid, or always, by walking every hand that play can make."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from math import inf
from typing import Any, TypeVar

from cardrules._judging.allowed_actions import MOST_OPEN
from cardrules._judging.facts import (
    Facts,
    all_classes,
    best_pay,
    matching_classes,
    suits_matter,
    takes_no_more,
    tier,
)
from cardrules._judging.judge import DealerState, HandState, Judge
from cardrules._review.implied import Span, implied
from cardrules._review.supply import TOO_FEW_CARDS, Supply, playable_codes
from cardrules._rules.hand_class import NATURAL, HandClass
from cardrules._rules.scoring import counts_as_ace, no_cards, points_of
from cardrules._rules.table_rules import TableRules
from cardrules._text.paytable import paying_bonuses
from cardrules._values.action import Action
from cardrules._values.errors import Problem
from cardrules._values.money import format_ratio
from cardrules._values.wording import listed, quoted

MAX_HANDS_WALKED = 10_000
MAX_STEPS = 250_000
"""The most work in all walks together. A card drawn is a step, and so is each pattern it meets."""

_OUT_OF_REACH = (
    "no hand can end with those cards; see what ends a hand sooner, or keeps it from standing"
)
_NO_SUCH_CARDS = "see the deck's cards and what ends a hand sooner, or remove it"


_Hand = TypeVar("_Hand", HandState, DealerState)


class _TooManyHands(Exception):
    """The walk was given up, so it proves nothing."""


class _Walker:
    """Visits the different hands that can be drawn under one set of rules."""

    def __init__(self, judge: Judge) -> None:
        self.judge, self.rules = judge, judge.rules
        self._codes = playable_codes(judge)
        by_kind = {
            (card.rank, points_of(self.rules, card), counts_as_ace(self.rules, card)): code
            for card, code in zip(judge.deck.cards_of(self._codes), self._codes, strict=True)
        }
        self._one_of_each_kind = list(by_kind.values())
        self._steps = 0

    def walk(self, first: list[_Hand], drawing: Callable[[_Hand], list[_Hand]]) -> Iterator[_Hand]:
        """Each hand that is not bust. ``drawing`` gives the forms in which a hand takes a card."""
        hands, seen = list(first), set(first)
        for hand in hands:
            if len(seen) > MAX_HANDS_WALKED or self._steps > MAX_STEPS:
                raise _TooManyHands
            yield hand
            for each in drawing(hand):
                by_suit = suits_matter(self.rules, each.facts)
                for code in self._codes if by_suit else self._one_of_each_kind:
                    self._steps += 1 + len(each.facts.patterns)
                    if not (after := each.after[code]).bust and after not in seen:
                        seen.add(after)
                        hands.append(after)

    def final_hands(self) -> list[Facts] | None:
        """Every hand that a player can end with and not bust, or ``None`` if there are too many."""
        judge, rules = self.judge, self.rules
        if no_cards(rules).all_extras and not rules.max_hand_cards:
            return None  # A card subtracts, so totals fall without end.

        def actions(hand: HandState) -> tuple[Action, ...]:
            is_dealt = hand.facts.card_count >= (2 if hand.facts.split else rules.cards_dealt)
            return hand.actions[MOST_OPEN] if is_dealt else (Action.HIT,)

        def drawing(hand: HandState) -> list[HandState]:
            hit = [hand] if Action.HIT in actions(hand) else []
            return [*hit, hand.doubled] if Action.DOUBLE in actions(hand) else hit

        first = [judge.empty_hand]
        first += [judge.empty_split_hand] if rules.max_hands > 1 else []
        first += [judge.empty_altered_hand] if judge.offers_new_cards else []
        with suppress(_TooManyHands):
            hands = self.walk(first, drawing)
            return [hand.facts for hand in hands if hand.ended or Action.STAND in actions(hand)]
        return None

    def may_be_made(self, index: int, *, by_dealer: bool) -> bool:
        """False only if no cards would make this class, however long a hand drew."""
        first: Any = self.judge.dealer_of(b"") if by_dealer else self.judge.empty_hand
        wanted = all_classes(self.rules)[index]
        most_cards = wanted.card_counts[1] or inf

        def drawing(hand: Any) -> list[Any]:
            count = hand.facts.card_count
            is_over = count >= 2 and (count >= most_cards or takes_no_more(self.rules, hand.facts))
            return [] if is_over else [hand]

        with suppress(_TooManyHands):
            hands = self.walk([first], drawing)
            return any(index in matching_classes(self.rules, hand.facts) for hand in hands)
        return True


def unpaid_classes(rules: TableRules) -> Iterator[Problem]:
    judge = Judge(rules)  # The shared judge would keep every hand that is walked.
    supply, walker = Supply(judge), _Walker(judge)
    hands = walker.final_hands()
    # TableRules refuses a class that no cards make, but does not allow for these two rules.
    is_unchecked = rules.custom_cards or rules.max_hand_cards
    holders: list[list[Facts]] = [[] for _ in all_classes(rules)]
    for hand in hands or ():
        for index in matching_classes(rules, hand):
            holders[index].append(hand)
    for index, hand_class in enumerate(all_classes(rules)):
        field = "ranking" if index < len(rules.ranking) else "bonuses"
        name = quoted(hand_class.name)
        if not supply.holds(implied(rules, hand_class, Span())):
            yield Problem(field, f"{name} is never paid: {TOO_FEW_CARDS}")
        elif hands is None and field == "bonuses" and hand_class not in paying_bonuses(rules):
            yield _outpaid(hand_class, f"a plain win gets {format_ratio(rules.win_pays)} anyway")
        elif hands is None or not holders[index]:
            by_dealer = field == "ranking" and hand_class.dealer_too
            if hands is not None and not by_dealer:
                yield Problem(field, f"{name} is never paid: {_OUT_OF_REACH}")
            elif is_unchecked and not walker.may_be_made(index, by_dealer=by_dealer):
                yield Problem(field, f"no hand can be {name}: {_NO_SUCH_CARDS}")
        elif len(holders[index]) == sum(hand.card_count > 1 for hand in hands):
            yield Problem(field, f"every hand is {name}: give it ranks, a total or min_cards")
        elif field == "ranking":
            yield from _outranked_class(rules, index, holders[index])
        else:
            yield from _outpaid_bonus(rules, hand_class, holders[index])


def _outranked_class(rules: TableRules, index: int, hands: list[Facts]) -> Iterator[Problem]:
    hand_class = rules.ranking[index]
    pays = rules.pay_for(hand_class)
    hidden = [hand for hand in hands if tier(rules, hand) < index]
    underpaid = [hand for hand in hidden if best_pay(rules, hand)[0] < pays]
    name = quoted(hand_class.name)
    if hand_class == NATURAL and underpaid:
        above = _names(rules.ranking[tier(rules, hand)] for hand in underpaid)
        yield Problem(
            "ranking",
            f"a natural that is also {above} is paid as that, and not {format_ratio(pays)}: "
            'put "natural" first',
        )
    elif len(hidden) == len(hands):
        above = _names(rules.ranking[tier(rules, hand)] for hand in hidden)
        yield Problem(
            "ranking",
            f"{name} is never paid: such a hand always ranks as {above}; "
            f"put {name} before that, or remove it",
        )


def _outpaid_bonus(rules: TableRules, bonus: HandClass, hands: list[Facts]) -> Iterator[Problem]:
    paid = [best_pay(rules, hand) for hand in hands]
    if all(hand_class != bonus for _, hand_class in paid):
        least, instead = min(paid, key=lambda pay: pay[0])
        winner = quoted(instead.name) if instead else "a plain win"
        yield _outpaid(bonus, f"such a hand gets {format_ratio(least)} anyway, as {winner}")


def _outpaid(bonus: HandClass, cause: str) -> Problem:
    way_out = "make it pay more, or remove it"
    return Problem("bonuses", f"{quoted(bonus.name)} is never paid: {cause}; {way_out}")


def _names(classes: Iterable[HandClass]) -> str:
    return listed(sorted({quoted(hand_class.name) for hand_class in classes})[:3])
