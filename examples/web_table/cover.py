"""Whether bets are covered. A table never changes, so the way to ask is to try a deal on it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from cardrules import InvalidBet, Table, buy_in, deal, format_money

from .language import Refused, Text, in_each_language, say
from .slips import Slip, bets_of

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
    advice = [*_ways_out(table, slips, player)] or [say("Bet less in all.")]
    rules = table.rules
    if fault.code == "bank_too_small":
        banker = fault.details["player"]
        why = say("%(banker)s's bank cannot cover that.", banker=banker)
        notice = say(
            "The bank is too small for %(name)s's bet: %(banker)s can buy more chips.",
            name=player,
            banker=banker,
        )
        raise Refused(why, *advice, code=fault.code, notice=notice)
    why = say("You cannot cover that.")
    times = max((rules.collected_by(each) for each in rules.ranking if each.dealer_too), default=1)
    if times > 1:
        why = say("You cannot cover that, as the bank may collect it %(num)s times.", num=times)
    raise Refused(why, *advice, code=fault.code)


def _ways_out(table: Table, slips: dict[str, Slip], player: str) -> Iterator[Text]:
    """The error's own limit will not do: it is for one box, which may be that of a later seat."""
    slip, most_for = slips[player], partial(_most, table, slips, player)
    if most := most_for(lambda amount: replace(slip, amount=amount)):
        if slip.boxes * table.rules.boxes_per_bet > 1:
            yield say("You can bet up to %(most)s on each box.", most=most)
        else:
            yield say("You can bet up to %(most)s.", most=most)
    for name in slip.side:
        if most := most_for(partial(slip.with_side_bet, name)):
            bet = in_each_language(partial(table.rules.term, name))
            yield say("You can bet up to %(most)s on %(side_bet)s.", most=most, side_bet=bet)
    for owner in slip.behind:
        if most := most_for(partial(slip.with_back_bet, owner)):
            yield say("You can bet up to %(most)s behind %(owner)s.", most=most, owner=owner)


def _most(
    table: Table, slips: dict[str, Slip], player: str, resized: Callable[[str], Slip]
) -> Text | None:
    """The most that would do for one amount on a slip, with the rest as they are."""
    chip = Fraction(table.rules.chip or CENT)

    def fault_with(chips: int) -> InvalidBet | None:
        return fault_in(table, slips | {player: resized(format_money(chips * chip))})

    def is_too_much(chips: int) -> bool:
        return (fault := fault_with(chips)) is not None and fault.code != "below_minimum"

    chips = bisect_left(range(1, table.bankrolls[player] // chip + 1), True, key=is_too_much)
    return None if fault_with(chips) else in_each_language(partial(format_money, chips * chip))
