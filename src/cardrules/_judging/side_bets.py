"""What a side bet pays."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from cardrules._judging.matching import Count, matches
from cardrules._judging.verdicts import Verdict, loss
from cardrules._rules.conditions import Conditions
from cardrules._rules.hand_class import NATURAL
from cardrules._rules.scoring import total_of
from cardrules._rules.side_bet import PayLine, SideBet, groups_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import Card
from cardrules._values.money import simplest
from cardrules._values.outcome import Reason, outcome_of


class SideBetCards(NamedTuple):
    """All that a side bet can look at. What a bet does not look at may be left out."""

    first_cards: Sequence[Card] = ()
    """The box's first two cards as they were dealt, and its third if it has drawn one."""
    dealer: Sequence[Card] = ()
    """The dealer's hand, or just the up card."""
    dealer_natural: bool = False
    final_hand: Sequence[Card] = ()
    final_hand_natural: bool = False


def needs_dealer_hand(bet: SideBet) -> bool:
    return "dealer_hand" in groups_of(bet)


def side_verdict(rules: TableRules, bet: SideBet, seen: SideBetCards) -> Verdict:
    """The best line that matches is paid. For ``each_with_up_card``, that is once for each card."""
    if bet.looks_at == "each_with_up_card":
        hands = [(card, seen.dealer[0]) for card in seen.first_cards[:2]]
        return verdict_of_lines([_best_line(rules, bet, hand, seen) for hand in hands])
    return verdict_of_lines([_best_line(rules, bet, _cards_in(bet.looks_at, seen), seen)])


def early_side_verdict(
    rules: TableRules, bet: SideBet, seen: SideBetCards, natural_possible: bool
) -> Verdict | None:
    """The verdict before the dealer has played, if it is certain."""
    if needs_dealer_hand(bet):
        return None
    verdict = side_verdict(rules, bet, seen)
    if natural_possible and verdict != side_verdict(rules, bet, seen._replace(dealer_natural=True)):
        return None
    return verdict


def verdict_of_lines(matched: Sequence[PayLine | None]) -> Verdict:
    """What some lines pay together. With none, the stake is lost."""
    if not (lines := tuple(filter(None, matched))):
        return loss(Reason.NO_PAY_LINE)
    ratio = simplest(max(sum(line.pays for line in lines), -1))
    return Verdict(outcome_of(ratio), Reason.PAY_LINE, ratio, max(ratio, 0), pay_lines=lines)


def _best_line(
    rules: TableRules, bet: SideBet, cards: Sequence[Card], seen: SideBetCards
) -> PayLine | None:
    def holds(wanted: Conditions, group: str, cards: Sequence[Card]) -> bool:
        known = {"dealer_hand": seen.dealer_natural, "final_hand": seen.final_hand_natural}
        return matches(wanted, cards, partial(_count, rules, known.get(group, True)))

    matching = (
        line
        for line in bet.lines
        if line.dealer_natural in (None, seen.dealer_natural)
        and holds(line, bet.looks_at, cards)
        and all(holds(each, each.looks_at, _cards_in(each.looks_at, seen)) for each in line.also)
    )
    return max(matching, key=lambda line: line.pays, default=None)


def _cards_in(group: str, seen: SideBetCards) -> Sequence[Card]:
    match group:
        case "first_two":
            return seen.first_cards[:2]
        case "first_two_and_up_card":
            return (*seen.first_cards[:2], seen.dealer[0])
        case "up_card":
            return seen.dealer[:1]
        case "first_three":
            return seen.first_cards
        case "final_hand":
            return seen.final_hand
    return seen.dealer


def _count(rules: TableRules, may_be_natural: bool, cards: Sequence[Card]) -> Count:
    """A hand that was split or altered may be no natural, whatever its cards."""
    score = total_of(rules, cards)
    makes_a_natural = len(cards) == 2 and score.total == rules.target and NATURAL in rules.ranking
    return Count(
        cards=len(cards),
        total=score.total,
        lowest_total=score.hard,
        bust=score.hard > rules.target,
        natural=may_be_natural and makes_a_natural,
    )
