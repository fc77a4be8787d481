"""What a hand may do. An action is open exactly when there is no objection to it."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from cardrules._judging.dealer import offers_early_surrender
from cardrules._judging.facts import (
    Facts,
    empty_hand,
    has_hit,
    is_natural,
    pairs_as,
    takes_no_more,
)
from cardrules._rules.scoring import total_in_words
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.wording import listed


class Situation(NamedTuple):
    """All that a hand's actions depend on besides the hand itself."""

    room_to_split: bool
    ace_up: bool


MOST_OPEN = Situation(room_to_split=True, ace_up=False)
"""The situation in which a hand may do the most."""


class Objection(NamedTuple):
    """Why not, as a code and the words that follow "cannot hit"."""

    code: str
    cause: str
    limit: int | str | tuple[int, ...] | None = None
    """The rule's value, where the words need it."""


def has_room_to_split(rules: TableRules, hands_in_box: int) -> bool:
    return hands_in_box < rules.max_hands


def ends_by_itself(rules: TableRules, facts: Facts) -> bool:
    """Whether the hand is over, whatever actions would be open to it."""
    if facts.surrendered or takes_no_more(rules, facts):
        return True
    if facts.first_ace and facts.card_count > 1:
        return True
    if facts.card_count < 2 or facts.score.total != rules.target:
        return False
    return rules.auto_stand == "any_21" or (rules.auto_stand == "hard_21" and not facts.score.soft)


def open_actions(rules: TableRules, facts: Facts, situation: Situation) -> tuple[Action, ...]:
    """The actions that the rules allow, ignoring funds. Empty once the hand has ended."""
    if ends_by_itself(rules, facts):
        return ()
    return tuple(action for action in _CHECKS if not objection(rules, facts, situation, action))


@lru_cache(maxsize=32)
def offered_actions(rules: TableRules) -> tuple[Action, ...]:
    """The actions that these rules allow to some hand."""
    any_hand = rules, empty_hand(rules), MOST_OPEN
    return tuple(action for action in _CHECKS if objection(*any_hand, action) is not _NOT_OFFERED)


def objection(
    rules: TableRules, facts: Facts, situation: Situation, action: Action
) -> Objection | None:
    return _CHECKS[action](rules, facts, situation)


def free_actions(rules: TableRules, facts: Facts) -> tuple[Action, ...]:
    """Which of doubling and splitting the house would put up the stake for."""
    free = []
    if facts.card_count == 2 and not facts.score.soft and facts.score.total in rules.free_double_on:
        free.append(Action.DOUBLE)
    if facts.pair in {pairs_as(rules, rank) for rank in rules.free_split_on}:
        free.append(Action.SPLIT)
    return tuple(free)


def asks_early_surrender(rules: TableRules, facts: Facts, *, ace_up: bool, peek_due: bool) -> bool:
    return (
        offers_early_surrender(rules, peek_due)
        and not is_natural(rules, facts)
        and not _refuse_surrender(rules, facts, Situation(room_to_split=False, ace_up=ace_up))
    )


def redraw_objection(rules: TableRules, facts: Facts) -> Objection | None:
    """Why a box that has yet to play may not exchange its two cards."""
    total = facts.score.total
    if ends_by_itself(rules, facts):
        return Objection("hand_over", "now: the hand is over")
    if facts.card_count != 2 or facts.score.soft or total not in rules.redraw_on:
        shown = f"{'soft ' if facts.score.soft else ''}{total_in_words(rules, total)}"
        needed = listed(total_in_words(rules, each) for each in rules.redraw_on)
        cause = f"on {shown}: this table needs a hard {needed}"
        return Objection("redraw_on", cause, rules.redraw_on)
    return None


def banker_actions(rules: TableRules, bank: Facts) -> tuple[Action, ...]:
    """What a choosing banker may do with the bank's hand. Nothing once it has stopped."""
    stops = rules.banker_stops_on is not None and bank.score.total >= rules.banker_stops_on
    if stops or takes_no_more(rules, bank):
        return ()
    return tuple(action for action in BANK_ACTIONS if not banker_objection(rules, bank, action))


def banker_objection(rules: TableRules, bank: Facts, action: Action) -> Objection | None:
    total, least = bank.score.total, rules.banker_min_stand_total
    if action is Action.ACCEPT and not rules.banker_compares_early:
        return _NOT_OFFERED
    if action in (Action.STAND, Action.ACCEPT) and least and total < least:
        return _too_low_to_stand(rules, "banker_min_stand_total", total, least)
    return None


def _too_low_to_stand(rules: TableRules, code: str, total: int, least: int) -> Objection:
    shown, needed = total_in_words(rules, total), total_in_words(rules, least)
    return Objection(code, f"on {shown}: this table needs {needed}", least)


def _refuse_hit(rules: TableRules, facts: Facts, _: Situation) -> Objection | None:
    if facts.doubles and not rules.hit_after_double:
        return Objection("hit_after_double", "now: a doubled hand gets one card only")
    if facts.split and not rules.hit_after_split:
        return Objection("hit_after_split", "after a split: each hand gets one card only")
    if facts.split_aces and not rules.hit_split_aces:
        return Objection("hit_split_aces", "on split aces: each gets one card only")
    return None


def _refuse_stand(rules: TableRules, facts: Facts, situation: Situation) -> Objection | None:
    total, least = facts.score.total, rules.min_stand_total
    if least and total < least and not _refuse_hit(rules, facts, situation):
        return _too_low_to_stand(rules, "min_stand_total", total, least)
    return None


def _refuse_double(rules: TableRules, facts: Facts, _: Situation) -> Objection | None:
    total, most = facts.score.total, rules.double_max_cards
    if not rules.max_doubles or rules.double_on == ():
        return _NOT_OFFERED
    if facts.doubles >= rules.max_doubles:
        cause = f"again: this table allows {rules.max_doubles} per hand"
        return Objection("max_doubles", cause, rules.max_doubles)
    if most is not None and facts.card_count > most:
        return Objection("double_max_cards", f"on more than {most} cards", most)
    if not rules.double_after_hit and has_hit(rules, facts):
        return Objection("double_after_hit", f"once the hand has taken a {rules.term('hit')}")
    if facts.split and not rules.double_after_split:
        return Objection("double_after_split", "after a split")
    if facts.split_aces and not rules.double_split_aces:
        return Objection("double_split_aces", "on split aces")
    if rules.double_on is not None and total not in rules.double_on:
        needed = listed(total_in_words(rules, each) for each in rules.double_on)
        cause = f"on {total_in_words(rules, total)}: this table needs {needed}"
        return Objection("double_on", cause, rules.double_on)
    return None


def _refuse_split(rules: TableRules, facts: Facts, situation: Situation) -> Objection | None:
    if rules.max_hands == 1:
        return _NOT_OFFERED
    if facts.card_count != 2 or facts.pair is None:
        cause = f"this hand: it takes two cards of one {rules.split_on}"
        cause += " that count alike" if rules.custom_cards and rules.split_on == "rank" else ""
        return Objection("not_a_pair", cause, rules.split_on)
    if not situation.room_to_split:
        cause = f"again: this table allows {rules.max_hands} hands on a box"
        return Objection("max_hands", cause, rules.max_hands)
    if facts.split_aces and not rules.resplit_aces:
        return Objection("resplit_aces", "aces again")
    return None


def _refuse_surrender(rules: TableRules, facts: Facts, situation: Situation) -> Objection | None:
    most = rules.surrender_max_cards
    if rules.surrender == "none":
        return _NOT_OFFERED
    if situation.ace_up and not rules.surrender_against_ace:
        return Objection("surrender_against_ace", "against an ace")
    if facts.doubles:
        rescue = rules.surrender_after_double
        return None if rescue else Objection("surrender_after_double", "after doubling")
    if facts.split and not rules.surrender_after_split:
        return Objection("surrender_after_split", "after a split")
    if most is not None and facts.card_count > most:
        return Objection("surrender_max_cards", f"on more than {most} cards", most)
    return None


_NOT_OFFERED = Objection("not_offered", "at this table")

_CHECKS: dict[Action, Callable[[TableRules, Facts, Situation], Objection | None]] = {
    Action.HIT: _refuse_hit,
    Action.STAND: _refuse_stand,
    Action.DOUBLE: _refuse_double,
    Action.SPLIT: _refuse_split,
    Action.SURRENDER: _refuse_surrender,
}
PLAYING_ACTIONS = tuple(_CHECKS)
BANK_ACTIONS = (Action.HIT, Action.STAND, Action.ACCEPT)
