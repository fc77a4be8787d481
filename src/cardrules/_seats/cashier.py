"""Checking a stake, and moving money in and out of a bankroll."""

from typing import Protocol

from cardrules._rules.side_bet import INSURANCE, MAIN
from cardrules._seats.bankrolls import Bankrolls, checked_bankrolls
from cardrules._seats.limits import check_denominator
from cardrules._seats.players import DEFAULT_PLAYER, to_player
from cardrules._values.errors import IllegalAction, InvalidBet
from cardrules._values.money import AmountLike, Money, format_money, round_down, simplest, to_amount
from cardrules._values.wording import naming, quoted
from cardrules.events import BoughtIn, CashedOut, Withdrew


class Seats(Protocol):
    """The money at a table. The functions here change it, so give them a call's own copy."""

    funds_checked: bool
    bankrolls: Bankrolls


class HasChip(Protocol):
    """The rules of any game."""

    @property
    def chip(self) -> Money | None: ...


def credit(seats: Seats, player: str, amount: Money) -> None:
    balance = seats.bankrolls.get(player, 0) + amount
    seats.bankrolls[player] = balance if type(balance) is int else simplest(balance)


def require_checked_funds(seats: Seats, player: str) -> None:
    """Someone who buys in expects a limit."""
    if not seats.funds_checked:
        raise IllegalAction(
            "funds_not_checked",
            "this table checks no funds, so a buy-in would limit nothing: "
            "open it with new_table(rules, bankrolls={})",
            player=to_player(player),
        )


def read_buy_in(player: str, amount: AmountLike) -> BoughtIn:
    player = to_player(player)
    return BoughtIn(player, to_amount(amount, "a buy-in", player))


def read_withdrawal(seats: Seats, player: str, amount: AmountLike) -> Withdrew:
    player = to_player(player)
    money, has = to_amount(amount, "a withdrawal", player), bankroll_of(seats, player)
    if seats.funds_checked and money > has:
        raise _short_of_funds(player, money, has, "asks for {} and has {}: withdraw less")
    return Withdrew(player, money)


def transfer(seats: Seats, change: BoughtIn | Withdrew | CashedOut) -> None:
    if isinstance(change, CashedOut):
        del seats.bankrolls[change.player]
        return
    credit(seats, change.player, change.amount if isinstance(change, BoughtIn) else -change.amount)
    check_denominator(change.player, seats.bankrolls[change.player].denominator)
    if isinstance(change, BoughtIn):
        seats.bankrolls = checked_bankrolls(seats.bankrolls)


def only_bettor(seats: Seats, bets: object, banker: str | None = None) -> str:
    """Whose bet it is, when the bets name no player."""
    player = DEFAULT_PLAYER
    if len(seats.bankrolls) == 1 + (banker is not None):
        player = next(name for name in seats.bankrolls if name != banker)
    if seats.funds_checked and player not in seats.bankrolls:
        raise InvalidBet(
            "unknown_player",
            f"whose bet is {quoted(bets)}? With {len(seats.bankrolls)} players at the table, "
            "pass {player: bet} for players who have bought in",
            player=player,
        )
    return player


def check_funds(seats: Seats, player: str, cost: Money, chip: Money | None) -> None:
    """Refuse a player's bets if together they cost more than the bankroll."""
    if cost > seats.bankrolls.get(player, 0):
        words = "bets {} in all and has {}: bet less, or buy in"
        raise _short_of_funds(player, cost, bankroll_of(seats, player), words, chip)


def _short_of_funds(
    player: str, amount: Money, has: Money, words: str, chip: Money | None = None
) -> InvalidBet:
    message = f"{quoted(player)} {words.format(format_money(amount), format_money(has))}"
    details = {"player": player, "action": None, "amount": amount, "limit": round_down(has, chip)}
    return InvalidBet("insufficient_funds", message, **details)


def bankroll_of(seats: Seats, player: str) -> Money:
    try:
        return seats.bankrolls[player]
    except KeyError:
        way_out = "check the name" + (", or seat them with buy_in" if seats.funds_checked else "")
        message = f"{quoted(player)} is not at this table: {way_out}"
        raise InvalidBet("unknown_player", message, player=player) from None


def check_stake(
    rules: HasChip,
    player: str | None,
    wager: str,
    amount: Money,
    least: Money,
    most: Money | None,
) -> None:
    if amount < least:
        code, limit, fault = "below_minimum", least, "is too low: bet at least"
    elif most is not None and amount > most:
        code, limit, fault = "above_maximum", most, "is too high: bet at most"
    elif (chip := rules.chip) is not None and amount % chip:
        code, limit, fault = "not_in_chips", chip, "cannot be made in chips: stake a multiple of"
    else:
        return
    bet = "a bet" if wager == MAIN else f"{'an' if wager == INSURANCE else 'a'} {wager} bet"
    message = naming(player, f"{bet} of {format_money(amount)} {fault} {format_money(limit)}")
    details = {"player": player, "wager": wager, "amount": amount, "limit": limit}
    raise InvalidBet(code, message, **details)._under(rules)
