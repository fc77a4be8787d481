"""Who wins a hand or an insurance bet, when that is certain, and what it pays."""

from fractions import Fraction
from typing import NamedTuple

from cardrules._judging.dealer import Ending
from cardrules._judging.facts import Facts, best_pay, is_bust, is_kind_of_natural, is_natural, tier
from cardrules._rules.hand_class import NATURAL, HandClass
from cardrules._rules.side_bet import PayLine
from cardrules._rules.table_rules import TableRules, Ties
from cardrules._values.cards import Rank
from cardrules._values.money import Money, round_down, simplest, times
from cardrules._values.outcome import Outcome, Reason

HALF = Fraction(1, 2)


class Verdict(NamedTuple):
    """How a wager ends."""

    outcome: Outcome
    reason: Reason
    per_real: Money
    """The bettor's net result for each unit of their own money."""
    per_free: Money = 0
    """The same for each unit that the house put up."""
    hand_class: HandClass | None = None
    pay_lines: tuple[PayLine, ...] = ()
    capped: bool = False
    """The loss counts toward the bettor's opening bet on the box, and stops there."""


VOID = Verdict(Outcome.VOID, Reason.SHOE_EMPTY, 0)
_SURRENDERED = Verdict(Outcome.SURRENDER, Reason.SURRENDERED, -HALF)
SPARED = Verdict(Outcome.PUSH, Reason.ORIGINAL_BET_ONLY, 0)


def win(ratio: Money, reason: Reason, hand_class: HandClass | None = None) -> Verdict:
    return Verdict(Outcome.WIN, reason, simplest(ratio), simplest(ratio), hand_class)


def loss(reason: Reason) -> Verdict:
    return Verdict(Outcome.LOSE, reason, -1)


def certain_verdict(rules: TableRules, hand: Facts, natural_possible: bool) -> Verdict | None:
    """The verdict on a finished hand, if no hand that the dealer may yet have could change it."""
    if hand.surrendered:
        return None if natural_possible and rules.surrender != "early" else _SURRENDERED
    if is_bust(rules, hand):
        may_be_spared = rules.dealer_natural_takes == "original" and (hand.split or hand.doubles)
        return None if natural_possible and may_be_spared else loss(Reason.BUST)
    index = tier(rules, hand)
    if index == len(rules.ranking):
        return None
    for rival_index, rival in enumerate(rules.ranking[: index + 1]):
        if not rival.dealer_too or (not natural_possible and _is_always_natural(rules, rival)):
            continue
        if rival_index < index or _possible_ties(rules, hand, rival, natural_possible) != {
            "player"
        }:
            return None
    return _winning(rules, hand, Reason.HAND_CLASS)


def final_verdict(rules: TableRules, hand: Facts, dealer: Ending) -> Verdict:
    """The verdict on a hand against the dealer's last hand."""
    verdict = _compared(rules, hand, dealer)
    if verdict.outcome is not Outcome.LOSE:
        return verdict
    collects = dealer.tier < len(rules.ranking) and verdict.reason is not Reason.BUST
    multiple = rules.collected_by(rules.ranking[dealer.tier]) if collects else 1
    return verdict._replace(per_real=-multiple, capped=caps_losses(rules, dealer))


def caps_losses(rules: TableRules, dealer: Ending) -> bool:
    """Whether this dealer's hand takes no more than each bettor's opening bet on a box."""
    return rules.dealer_natural_takes == "original" and dealer.natural


def most_insurance(rules: TableRules, opening_bet: Money, funds: Money | None = None) -> Money:
    """What a bettor may insure for, with these funds or with no limit to them."""
    half = times(opening_bet, HALF)
    return round_down(half if funds is None else min(half, funds), rules.chip)


def insurance_verdict(rules: TableRules, dealer_natural: bool) -> Verdict:
    if dealer_natural:
        return win(rules.insurance_pays, Reason.DEALER_NATURAL)
    return loss(Reason.NO_DEALER_NATURAL)


def _compared(rules: TableRules, hand: Facts, dealer: Ending) -> Verdict:
    if hand.surrendered:
        taken = dealer.natural and rules.surrender != "early"
        return loss(Reason.DEALER_NATURAL) if taken else _SURRENDERED
    if is_bust(rules, hand):
        return loss(Reason.BUST)
    index = tier(rules, hand)
    plain = index == len(rules.ranking)
    if dealer.bust:
        if plain and dealer.total == rules.dealer_pushes_on:
            return Verdict(Outcome.PUSH, Reason.DEALER_PUSHES, 0)
        return _winning(rules, hand, Reason.DEALER_BUST)
    if index < dealer.tier:
        return _winning(rules, hand, Reason.HAND_CLASS)
    if index > dealer.tier:
        return loss(Reason.DEALER_NATURAL if dealer.natural else Reason.DEALER_CLASS)
    if plain and hand.score.total > dealer.total:
        return _winning(rules, hand, Reason.HIGHER_TOTAL)
    if plain and hand.score.total < dealer.total:
        return loss(Reason.LOWER_TOTAL)
    match _ties(rules, two_naturals=dealer.natural and is_natural(rules, hand)):
        case "player":
            return _winning(rules, hand, Reason.TIE)
        case "dealer":
            return loss(Reason.TIE)
        case "push":
            return Verdict(Outcome.PUSH, Reason.TIE, 0)


def _winning(rules: TableRules, hand: Facts, reason: Reason) -> Verdict:
    ratio, hand_class = best_pay(rules, hand)
    return win(ratio, reason, hand_class)


def _is_always_natural(rules: TableRules, hand_class: HandClass) -> bool:
    odd_aces = any(each.card.rank is Rank.ACE and each.points for each in rules.custom_cards)
    return hand_class == NATURAL or (is_kind_of_natural(rules, hand_class) and not odd_aces)


def _ties(rules: TableRules, *, two_naturals: bool) -> Ties:
    return (rules.natural_ties if two_naturals else None) or rules.ties


def _possible_ties(
    rules: TableRules, hand: Facts, shared: HandClass, natural_possible: bool
) -> set[Ties]:
    """Who might take the tie, were the dealer to make the hand's own class."""
    ties = {_ties(rules, two_naturals=natural_possible and is_natural(rules, hand))}
    if shared != NATURAL:
        ties.add(_ties(rules, two_naturals=False))
    return ties
