"""Reading the bets on a coup, and checking them against the rules and the bankrolls."""

from collections.abc import Mapping
from math import lcm
from typing import TypeAlias

from cardrules._rules.baccarat.rules import BaccaratRules
from cardrules._seats.cashier import Seats, check_funds, check_stake, only_bettor
from cardrules._seats.limits import check_denominator, size_of
from cardrules._seats.players import by_name
from cardrules._values.errors import InvalidBet
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import AmountLike, Money, to_amount
from cardrules._values.wording import naming, quoted, suggestion

BetsLike: TypeAlias = Mapping[str, Mapping[str, AmountLike]] | Mapping[str, AmountLike] | None
Bets: TypeAlias = Mapping[str, Mapping[str, Money]]

MAX_BETS_SIZE = 30_000_000
"""The share of a save for a coup's bets and results, which is about 10,000 bets."""
_SIZE_OF_A_RESULT = 3000


def checked_bets(rules: BaccaratRules, seats: Seats, given: object) -> Bets:
    """Each bettor's stakes, in the order of the rules' wagers."""
    if given is None:
        return FrozenMap()
    if not isinstance(given, Mapping) or any(
        _is_blackjack_bet(rules, seats, *each) for each in given.items()
    ):
        way_out = f"pass {{player: {{{quoted(rules.wagers[0].name)}: 10}}}}"
        raise InvalidBet("invalid_bets", f"{quoted(given)} does not say what is bet on: {way_out}")
    if given and not any(isinstance(each, Mapping) for each in given.values()):
        given = {only_bettor(seats, given): given}
    bets = {player: stakes_of(rules, player, each) for player, each in by_name(given).items()}
    size = sum((size_of(name) + _SIZE_OF_A_RESULT) * len(each) for name, each in bets.items())
    if size > MAX_BETS_SIZE:
        raise InvalidBet(
            "too_many_bets", "these are too many bets to save: deal them at two tables"
        )
    for player, stakes in bets.items():
        if seats.funds_checked:
            check_funds(seats, player, sum(stakes.values()), rules.chip)
        amounts = seats.bankrolls.get(player, 0), *stakes.values()
        check_denominator(player, lcm(*(amount.denominator for amount in amounts)))
    return FrozenMap((player, stakes) for player, stakes in bets.items() if stakes)


def _is_blackjack_bet(rules: BaccaratRules, seats: Seats, key: object, value: object) -> bool:
    """Whether this is a player with a bare amount, as a blackjack table would take it."""
    return not isinstance(value, Mapping) and key in seats.bankrolls and key not in rules.pay_tables


def stakes_of(rules: BaccaratRules, player: str | None, given: object) -> Mapping[str, Money]:
    offered, stakes = rules.pay_tables, {}
    for name, amount in by_name(given).items():
        if name not in offered:
            cause = f"this table has no wager {quoted(name)}: {suggestion(name, offered)}"
            raise InvalidBet("unknown_wager", naming(player, cause), player=player, wager=name)
        stakes[name] = to_amount(amount, f"the bet on {quoted(name)}", player)
        check_stake(rules, player, name, stakes[name], *rules.limits_of(offered[name]))
    return FrozenMap((name, stakes[name]) for name in offered if name in stakes)
