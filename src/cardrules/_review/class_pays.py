"""Hand classes whose pay is hidden or out of reach, found by walking every hand that play makes."""

from collections.abc import Iterable, Iterator
from math import inf

from cardrules._judging.allowed_actions import MOST_OPEN
from cardrules._judging.facts import (
    Facts,
    all_classes,
    best_pay,
    matching_places,
    takes_no_more,
    tier,
)
from cardrules._judging.judge import DealerState, HandState, Judge
from cardrules._review.supply import TOO_FEW_CARDS, Supply, playable_codes
from cardrules._rules.hand_class import NATURAL, HandClass
from cardrules._rules.scoring import counts_as_ace, no_cards, points_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.errors import Problem
from cardrules._values.money import format_ratio
from cardrules._values.wording import listed, quoted

MAX_HANDS_WALKED = 10_000
MAX_DRAWS_WALKED = 130_000
"""Fewer hands are walked where there are many kinds of card to draw."""

_OUT_OF_REACH = (
    "no hand can end with those cards; see what ends a hand sooner, or keeps it from standing"
)
_NO_SUCH_CARDS = "see the deck's cards and what ends a hand sooner, or remove it"


class _Draws:
    """The cards worth trying next: one of each rank and points, unless a suit may matter."""

    def __init__(self, judge: Judge) -> None:
        rules, self._all = judge.rules, playable_codes(judge)
        cards = zip(judge.deck.cards_of(self._all), self._all, strict=True)
        by_kind = {(c.rank, points_of(rules, c), counts_as_ace(rules, c)): n for c, n in cards}
        self._suitless = list(by_kind.values())
        self.most_hands = min(MAX_HANDS_WALKED, MAX_DRAWS_WALKED // len(self._suitless))

    def after(self, hand: Facts) -> list[int]:
        return self._all if any(pattern.suit for _, pattern in hand.patterns) else self._suitless


def unpaid_classes(rules: TableRules) -> Iterator[Problem]:
    judge = Judge(rules)  # Not the shared one, which would keep every hand that is walked.
    supply, draws = Supply(judge), _Draws(judge)
    hands = _final_hands(judge, draws)
    holders: list[list[Facts]] = [[] for _ in all_classes(rules)]
    for hand in hands or ():
        for place in matching_places(rules, hand):
            holders[place].append(hand)
    for place, hand_class in enumerate(all_classes(rules)):
        field = "ranking" if place < len(rules.ranking) else "bonuses"
        name = quoted(hand_class.name)
        if hand_class.ranks and not supply.holds(hand_class.ranks, hand_class.suit):
            yield Problem(field, f"{name} is never paid: {TOO_FEW_CARDS}")
        elif hands is None or not holders[place]:
            by_dealer = field == "ranking" and hand_class.dealer_too
            if hands is not None and not by_dealer:
                yield Problem(field, f"{name} is never paid: {_OUT_OF_REACH}")
            elif rules.custom_cards or rules.max_hand_cards:  # Else the rules have checked it.
                if _may_be_made(judge, draws, place, by_dealer=by_dealer):
                    continue
                yield Problem(field, f"no hand can be {name}: {_NO_SUCH_CARDS}")
        elif len(holders[place]) == sum(hand.card_count > 1 for hand in hands):
            yield Problem(field, f"every hand is {name}: give it ranks, a total or min_cards")
        elif field == "ranking":
            yield from _hidden_rank(rules, place, holders[place])
        else:
            yield from _outpaid_bonus(rules, hand_class, holders[place])


def _hidden_rank(rules: TableRules, place: int, hands: list[Facts]) -> Iterator[Problem]:
    hand_class = rules.ranking[place]
    pays = rules.pay_for(hand_class)
    hidden = [hand for hand in hands if tier(rules, hand) < place]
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
        yield Problem(
            "bonuses",
            f"{quoted(bonus.name)} is never paid: such a hand gets {format_ratio(least)} anyway, "
            f"as {winner}; make it pay more, or remove it",
        )


def _names(classes: Iterable[HandClass]) -> str:
    return listed(sorted({quoted(hand_class.name) for hand_class in classes})[:3])


def _final_hands(judge: Judge, draws: _Draws) -> list[Facts] | None:
    """Every hand that a player can end with and not bust, or ``None`` if there are too many."""
    if no_cards(judge.rules).all_raises and not judge.rules.max_hand_cards:
        return None  # A card subtracts, so totals fall without end.
    waiting = [judge.empty_hand]
    if judge.rules.max_hands > 1:
        waiting.append(judge.empty_split_hand)
    if judge.offers_new_cards:
        waiting.append(judge.empty_altered_hand)
    seen, final = set(waiting), []
    for hand in waiting:
        if len(seen) > draws.most_hands:
            return None
        is_dealt = hand.facts.card_count >= (2 if hand.facts.split else judge.rules.cards_dealt)
        actions = hand.actions[MOST_OPEN] if is_dealt else (Action.HIT,)
        if hand.ended or Action.STAND in actions:
            final.append(hand.facts)
        drawing = [hand] * (Action.HIT in actions)
        if Action.DOUBLE in actions:
            drawing.append(hand.doubled)
        for after in (each.after[code] for each in drawing for code in draws.after(each.facts)):
            if not after.bust and after not in seen:
                seen.add(after)
                waiting.append(after)
    return final


def _may_be_made(judge: Judge, draws: _Draws, place: int, *, by_dealer: bool) -> bool:
    """False only if no cards would make this class, however long a hand drew."""
    rules = judge.rules
    wanted = all_classes(rules)[place]
    most_cards = len(wanted.ranks or ()) or wanted.max_cards or inf
    waiting: list[HandState | DealerState] = [
        judge.dealer_of(b"") if by_dealer else judge.empty_hand
    ]
    seen = set(waiting)
    for hand in waiting:
        facts = hand.facts
        if len(seen) > draws.most_hands or place in matching_places(rules, facts):
            return True
        if facts.card_count < 2 or not (
            facts.card_count >= most_cards or takes_no_more(rules, facts)
        ):
            for after in (hand.after[code] for code in draws.after(facts)):
                if not after.bust and after not in seen:
                    seen.add(after)
                    waiting.append(after)
    return False
