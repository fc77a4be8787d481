"""``review_rules``, and the findings that the fields show by themselves."""

from collections import Counter
from collections.abc import Iterator

from cardrules._judging.judge import Judge
from cardrules._review.class_pays import unpaid_classes
from cardrules._review.line_pays import unpaid_lines
from cardrules._review.supply import playable_codes
from cardrules._rules.conditions import CONDITIONS
from cardrules._rules.fields import changed_fields
from cardrules._rules.hand_class import HAND_CLASSES, NATURAL
from cardrules._rules.scoring import card_values, total_in_words, two_cards_make_target
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._text.toml_values import inline
from cardrules._values.cards import SUITS
from cardrules._values.errors import Problem
from cardrules._values.kinds import STANDARD_POINTS
from cardrules._values.money import format_ratio
from cardrules._values.wording import counted, quoted
from cardrules.presets import BLACKJACK

_NEED_NATURALS = "natural_pays", "natural_collects", "insurance"
_NEED_A_CHOICE = "banker_min_stand_total", "banker_stops_on", "banker_compares_early"


def review_rules(rules: TableRules) -> tuple[Problem, ...]:
    """``(field, message)`` pairs for rules that are valid and probably not what was meant.

    Such as a deck of one suit, a class that hides the natural's pay, or a bonus that can never be
    paid. Later releases may find more.
    """
    require_rules(rules)
    return tuple(finding for check in _CHECKS for finding in check(rules))


def _deck_of_one_suit(rules: TableRules) -> Iterator[Problem]:
    if set(Counter(rules.ranks).values()) == {1}:
        size, suits = len(rules.ranks), len(SUITS)
        full_deck = inline({str(rank): suits for rank in rules.ranks})
        deck = "apart from custom cards, a deck" if rules.custom_cards else "a deck"
        yield Problem(
            "ranks",
            f"{deck} is {counted(size, 'card')}, all {SUITS[0]}, because each rank is listed once: "
            f"for {size * suits} cards in four suits, write ranks = {full_deck}",
        )


def _natural_left_out(rules: TableRules) -> Iterator[Problem]:
    if NATURAL in rules.ranking:
        return
    idle = [name for name in _NEED_NATURALS if _is_changed(rules, name)]
    only_ready_made = rules.ranking and all(each in HAND_CLASSES.values() for each in rules.ranking)
    if (idle or only_ready_made) and two_cards_make_target(rules):
        effect = "".join(f", and {name} does nothing" for name in idle)
        yield Problem("ranking", f'there are no naturals{effect}: put "natural" first in it')


def _is_changed(rules: TableRules, field: str) -> bool:
    return bool(getattr(rules, field) != getattr(BLACKJACK, field))


def _natural_pays_less_than_a_win(rules: TableRules) -> Iterator[Problem]:
    if NATURAL in rules.ranking and (pays := rules.natural_pays) < rules.win_pays:
        reverse = f'the winnings come first, as in "{format_ratio(1 / pays)}"'
        way_out = reverse if pays < 1 else "raise it, or lower win_pays"
        yield Problem(
            "natural_pays", f"{format_ratio(pays)} is less than any other win pays: {way_out}"
        )


def _redouble_out_of_reach(rules: TableRules) -> Iterator[Problem]:
    if rules.max_doubles > 1 and rules.double_max_cards == rules.cards_dealt:
        yield Problem(
            "max_doubles",
            "no hand can double twice, because only two cards may double: "
            "raise double_max_cards too",
        )


def _banker_without_a_choice(rules: TableRules) -> Iterator[Problem]:
    for field in _NEED_A_CHOICE:
        if _is_changed(rules, field) and not rules.banker_chooses:
            yield Problem(field, "does nothing while a banker draws by rule: set banker_chooses")


def _first_ace_never_alone(rules: TableRules) -> Iterator[Problem]:
    if rules.first_ace_gets_one_card and rules.cards_dealt != 1:
        yield Problem(
            "first_ace_gets_one_card",
            "does nothing in a two-card deal: set cards_dealt to 1, or for split aces see "
            "hit_split_aces",
        )


def _redraw_out_of_reach(rules: TableRules) -> Iterator[Problem]:
    if not rules.redraw_on:
        return
    judge = Judge(rules)
    codes = playable_codes(judge)
    firsts = {judge.empty_hand.after[code] for code in codes}
    if not any(first.after[code].may_redraw for first in firsts for code in codes):
        yield Problem(
            "redraw_on",
            "no hand can redraw: list hard totals that two cards make, and that do not end a hand",
        )


def _points_not_in_halves(rules: TableRules) -> Iterator[Problem]:
    pips = [rank for rank in rules.ranks if rank.isdigit()]
    if rules.half_points and pips and all(rules.points[r] == STANDARD_POINTS[r] for r in pips):
        yield Problem(
            "points",
            "each number card counts half its face value: with half_points, Python counts points "
            "in halves too, so double them",
        )


def _target_out_of_reach(rules: TableRules) -> Iterator[Problem]:
    values = card_values(rules).union(*rules.ace_points.values())
    if rules.half_points and rules.target % 2 and not any(value % 2 for value in values):
        yield Problem(
            "points",
            f"no card counts a half, so no hand makes {total_in_words(rules, rules.target)}: "
            "give a rank a half, as in points = { J = 0.5 }",
        )


def _class_of_another_target(rules: TableRules) -> Iterator[Problem]:
    for entry in rules.ranking:
        total_alone = changed_fields(entry).keys() & CONDITIONS == {"total"}
        if entry.ends_hand and total_alone and entry.total and entry.total < rules.target:
            total, target = (total_in_words(rules, each) for each in (entry.total, rules.target))
            yield Problem(
                "ranking",
                f"{quoted(entry.name)} ends every hand of {total}, short of {target}: "
                "if it stands for the target, change its total",
            )


_CHECKS = (
    _deck_of_one_suit,
    _natural_left_out,
    _natural_pays_less_than_a_win,
    _redouble_out_of_reach,
    _banker_without_a_choice,
    _first_ace_never_alone,
    _redraw_out_of_reach,
    _points_not_in_halves,
    _target_out_of_reach,
    _class_of_another_target,
    unpaid_classes,
    unpaid_lines,
)
