"""Choosing the host's calls, which change the seats, the money, the rules and the shoe."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from attrs import evolve

from cardrules import (
    IllegalAction,
    InvalidBet,
    InvalidRules,
    ShoeExhausted,
    Table,
    TableRules,
    buy_in,
    cash_out,
    change_rules,
    leave,
    rebet,
    reseed,
    withdraw,
)
from cardrules.testing._call import Call, call_of
from cardrules.testing._generate.random_calls import PLAYERS, Choose, choose_banker, most_boxes
from cardrules.testing._invariants.readings import is_stacked
from cardrules.testing._referee.model import smallest_bet

_BUY_INS_IN_BETS = (1, 3, 25, 1000)


def choose_between_rounds(choose: Choose, table: Table, *, bankers: bool) -> Call:
    """Choose one of the calls between rounds that every machine meets."""
    amount = smallest_bet(table.rules, table.rules.min_bet) * 3
    calls = [call_of(buy_in, player, amount) for player in PLAYERS[:2] if table.funds_checked]
    calls += [call_of(cash_out, player) for player in list(table.bankrolls)[-2:]]
    calls += [call_of(change_rules, table.rules)]
    calls += [choose_banker(choose, table)] * 2 if bankers else []
    with suppress(IllegalAction, InvalidBet):  # The last bets may be gone, or unaffordable now.
        with suppress(ShoeExhausted):
            rebet(table)
        calls += [call_of(rebet)] * 3
    return choose(calls)


def choose_hosting(choose: Choose, table: Table) -> Call:
    """Choose a call of the "hosting" feature that the table accepts, in mid-round or not."""
    seated = list(table.bankrolls)
    calls = [_choose_buy_in(choose, table, choose(PLAYERS))] if table.funds_checked else []
    if table.turn:
        leaver = choose([table.turn.player, choose(seated), choose(seated), *table.leaving])
        return choose([call_of(leave, leaver), *calls])
    calls.append(call_of(reseed, choose(range(1000))))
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
