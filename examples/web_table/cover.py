"""Whether bets are covered. A table never changes, so the way to ask is to try a deal on it."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial

from cardrules import InvalidBet, Table, buy_in, deal, format_money

from .slips import Slip, bets_of
from .wording import Refused, shortfall_text

STAND_IN = "a name that is too long for any seat"
CENT = Fraction(1, 100)


def fault_in(table: Table, slips: dict[str, Slip], step: int | None = None) -> InvalidBet | None:
    """Why these bets could not be dealt, if they could not. A stale or untimely trial raises."""
    try:
        deal(table, bets_of(slips, [*table.bankrolls]), step=step)
    except InvalidBet as error:
        return error
    return None


def bank_is_spent(table: Table, slips: dict[str, Slip]) -> bool:
    """Whether the banker could not cover one more least bet."""
    if table.banker is None:
        return False
    least = format_money(max(table.rules.min_bet, table.rules.chip or CENT))
    fault = fault_in(buy_in(table, STAND_IN, 10**6), slips | {STAND_IN: Slip(least)})
    return fault is not None and fault.code == "bank_too_small"


def check_slip(table: Table, slips: dict[str, Slip], player: str, step: int) -> None:
    """Refuse this player's slip, unless it can be dealt with the others, which came first."""
    if (fault := fault_in(table, slips, step)) is None:
        return
    if fault.code not in ("insufficient_funds", "bank_too_small"):
        raise fault
    # The error's own limit is for one stake on one box, which may be that of a later seat.
    slip, most = slips[player], partial(_most, table, slips, player)
    several = slip.boxes * table.rules.boxes_per_bet > 1
    limits = {"on each box" if several else "": most(lambda new: replace(slip, amount=new))}
    for name in slip.side:
        limits[f"on {table.rules.term(name)}"] = most(partial(slip.with_side_bet, name))
    for owner in slip.behind:
        limits[f"behind {owner}"] = most(partial(slip.with_back_bet, owner))
    raise Refused(shortfall_text(fault, limits, table.rules), fault.code)


def _most(
    table: Table, slips: dict[str, Slip], player: str, resized: Callable[[str], Slip]
) -> Fraction | None:
    """The most that would do for one amount on a slip, with the rest as they are."""
    chip = Fraction(table.rules.chip or CENT)

    def fault_with(chips: int) -> InvalidBet | None:
        return fault_in(table, slips | {player: resized(format_money(chips * chip))})

    def is_too_much(chips: int) -> bool:
        return (fault := fault_with(chips)) is not None and fault.code != "below_minimum"

    chips = bisect_left(range(1, table.bankrolls[player] // chip + 1), True, key=is_too_much)
    return None if fault_with(chips) else chips * chip
