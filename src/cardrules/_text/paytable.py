"""The pay table, as rows for a screen."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardrules._rules.hand_class import NATURAL, HandClass
from cardrules._rules.side_bet import INSURANCE, Line
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.action import Action
from cardrules._values.language import Language, LanguageLike, language_of
from cardrules._values.money import format_ratio


class PayRow(NamedTuple):
    """One row of a pay table, such as ``("blackjack", "3:2")``."""

    hand: str
    ratio: str


def paytable(rules: TableRules, language: LanguageLike = "en") -> tuple[PayRow, ...]:
    """Rows of ``(hand, ratio)``, both as text and in the table's own terms.

    The ranking comes first, then the bonuses, a plain win, insurance, and each side bet's lines.
    Last is each class with which the dealer collects a multiple, as a loss such as ``"-2:1"``.
    A line that returns the stake is ``"push"``, and one that loses half of it is ``"-1:2"``.
    """
    return tuple(_rows(require_rules(rules), language_of(language)))


def _rows(rules: TableRules, language: Language) -> Iterator[PayRow]:
    classes, say = players_ranking(rules) + paying_bonuses(rules), language.say
    for hand_class in classes:
        yield PayRow(rules.term(hand_class, language), format_ratio(rules.pay_for(hand_class)))
    yield PayRow(say("any other win") if classes else say("any win"), format_ratio(rules.win_pays))
    if sells_insurance(rules):
        word = rules.term(Action.INSURE if Action.INSURE in rules.terms else INSURANCE, language)
        yield PayRow(word, format_ratio(rules.insurance_pays))
    for bet in rules.side_bets:
        yield from rows_of_lines(rules.term(bet.name, language), bet.lines, language)
    for hand_class in rules.ranking:
        if (multiple := rules.collected_by(hand_class)) > 1:
            hand = rules.term(hand_class, language)
            if hand_class.dealer_only:
                yield PayRow(say("losing to {hand}", hand=hand), format_ratio(-multiple))
            else:
                yield PayRow(
                    say("losing to the dealer's {hand}", hand=hand), format_ratio(-multiple)
                )


def rows_of_lines(wager: str, lines: Iterable[Line], language: Language) -> Iterator[PayRow]:
    """Lines with one name and one pay are ways to make the same hand, and share a row."""
    for name, pays in dict.fromkeys((line.name, line.pays) for line in lines):
        hand = language.say("{name}: {text}", name=wager, text=language.name(name))
        yield PayRow(hand, format_ratio(pays) if pays else language.say("push"))


def players_ranking(rules: TableRules) -> tuple[HandClass, ...]:
    return tuple(hand_class for hand_class in rules.ranking if not hand_class.dealer_only)


def paying_bonuses(rules: TableRules) -> tuple[HandClass, ...]:
    """The bonuses, less any that is too low ever to raise what a win is paid."""
    least = min([rules.win_pays, *map(rules.pay_for, players_ranking(rules))])
    return tuple(bonus for bonus in rules.bonuses if bonus.pays > least)


def sells_insurance(rules: TableRules) -> bool:
    return rules.insurance and NATURAL in rules.ranking
