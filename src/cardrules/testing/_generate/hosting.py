"""The calls of the "hosting" feature: choosing good ones and bad ones."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from attrs import evolve

from cardrules import (
    InvalidRules,
    Table,
    TableRules,
    buy_in,
    change_rules,
    default_action,
    leave,
    play,
    reseed,
    withdraw,
)
from cardrules.testing._call import Call, call_of
from cardrules.testing._generate.choosing import PLAYERS, Choose, most_boxes
from cardrules.testing._invariants.transition import is_stacked
from cardrules.testing._referee.layout import smallest_bet

_BUY_INS_IN_BETS = (1, 3, 25, 1000)


def choose_hosting(choose: Choose, table: Table) -> Call:
    """A call that is accepted at this table, in mid-round or between rounds."""
    seated = list(table.bankrolls)
    if table.turn:
        leaver = choose([table.turn.player, choose(seated), choose(seated), *table.leaving])
        return choose([call_of(leave, leaver), _choose_buy_in(choose, table, choose(PLAYERS))])
    calls = [call_of(reseed, choose(range(1000))), _choose_buy_in(choose, table, choose(PLAYERS))]
    # A stacked shoe has no burnt card and no cut card to change.
    rules = table.rules if is_stacked(table) else choose(_with_the_same_cards(table.rules))
    calls += [call_of(change_rules, rules, keep_shoe=True)] * 3
    if seated:
        player = choose(seated)
        calls.append(call_of(leave, player))
        if (has := table.bankrolls[player]) > 0:
            calls += [call_of(withdraw, player, part) for part in (Fraction(has, 2), has)]
    return choose(calls)


def _choose_buy_in(choose: Choose, table: Table, player: str) -> Call:
    amount = smallest_bet(table.rules, table.rules.min_bet) * choose(_BUY_INS_IN_BETS)
    return call_of(buy_in, player, amount, now=True)


def choose_interruption(choose: Choose, table: Table) -> Call | None:
    """Now and then, a call before a play: most often, money for a player who is short of it."""
    turn = table.turn
    if turn and table.funds_checked and table.bankrolls[turn.player] < turn.hand.stake:
        return choose([None, None, None, _choose_buy_in(choose, table, turn.player)])
    one_in = 4 if table.leaving else 25
    return None if choose(range(one_in)) else choose_hosting(choose, table)


@lru_cache(maxsize=16)
def _with_the_same_cards(rules: TableRules) -> list[TableRules]:
    """These rules, and others that burn or cut the shoe differently and deal as many boxes."""
    others = [rules]
    for burnt, penetration in (0, rules.penetration), (2, rules.penetration), (1, 1), (0, "1/10"):
        with suppress(InvalidRules):
            others.append(evolve(rules, burn_cards=burnt, penetration=penetration))
    return [other for other in others if most_boxes(other) == most_boxes(rules)]


def bad_hosting_calls(table: Table) -> Iterator[Call]:
    """Calls that must be refused at this table."""
    rules, player = table.rules, next(iter(table.bankrolls), PLAYERS[0])
    yield call_of(leave, "nobody")
    yield call_of(buy_in, player, -1, now=True)
    if table.turn:
        yield call_of(withdraw, player, 1)
        yield call_of(reseed, 0)
        yield call_of(change_rules, rules, keep_shoe=True)
        yield from (call_of(play, default_action(table), player=gone) for gone in table.leaving)
        return
    yield call_of(withdraw, player, -1)
    if table.funds_checked:
        yield call_of(withdraw, player, table.bankrolls.get(player, 0) + 1)
    with suppress(InvalidRules):
        yield call_of(change_rules, evolve(rules, decks=(rules.decks or 0) + 1), keep_shoe=True)
