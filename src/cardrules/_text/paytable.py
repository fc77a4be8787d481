"""The pay table, as rows for a screen."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from cardrules._rules.hand_class import NATURAL, HandClass
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.action import Action
from cardrules._values.money import format_ratio


class PayRow(NamedTuple):
    """One row of a pay table, such as ``("blackjack", "3:2")``."""

    hand: str
    ratio: str


def paytable(rules: TableRules) -> tuple[PayRow, ...]:
    """Rows of ``(hand, ratio)``, both as text and in the table's own terms.

    The ranking comes first, then the bonuses, a plain win, insurance, and each side bet's lines.
    Last is each class with which the dealer collects a multiple, as a loss such as ``"-2:1"``.
    A line that returns the stake is ``"push"``, and one that loses half of it is ``"-1:2"``.
    """
    return pay_rows(_payouts(require_rules(rules)))


def pay_rows(rows: Iterable[tuple[str, Fraction]]) -> tuple[PayRow, ...]:
    return tuple(PayRow(hand, format_ratio(pays) if pays else "push") for hand, pays in rows)


def _payouts(rules: TableRules) -> Iterator[tuple[str, Fraction]]:
    classes = players_ranking(rules) + paying_bonuses(rules)
    for hand_class in classes:
        yield rules.term(hand_class), rules.pay_for(hand_class)
    yield "any other win" if classes else "any win", rules.win_pays
    if sells_insurance(rules):
        yield rules.terms.get(Action.INSURE, "insurance"), rules.insurance_pays
    for bet in rules.side_bets:
        for line in bet.lines:
            yield f"{rules.term(bet.name)}: {line.name}", line.pays
    for hand_class in rules.ranking:
        if (multiple := rules.collected_by(hand_class)) > 1:
            whose = "" if hand_class.dealer_only else "the dealer's "
            yield f"losing to {whose}{rules.term(hand_class)}", Fraction(-multiple)


def players_ranking(rules: TableRules) -> tuple[HandClass, ...]:
    return tuple(hand_class for hand_class in rules.ranking if not hand_class.dealer_only)


def paying_bonuses(rules: TableRules) -> tuple[HandClass, ...]:
    """The bonuses, less any that is too low ever to raise what a win is paid."""
    least = min([rules.win_pays, *map(rules.pay_for, players_ranking(rules))])
    return tuple(bonus for bonus in rules.bonuses if bonus.pays > least)


def sells_insurance(rules: TableRules) -> bool:
    return rules.insurance and NATURAL in rules.ranking
