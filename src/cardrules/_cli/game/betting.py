"""Gathering a round's bets seat by seat.

Whether bets would be taken is found by dealing them and throwing that table away, so the library
stays the only judge of limits and cover.
"""

from collections.abc import Sequence
from contextlib import suppress

from attrs import Factory, define

from cardrules import Bet, InvalidBet, ShoeExhausted, Table, deal, new_table
from cardrules._cli.common.answers import smallest_bet
from cardrules._cli.game.seats import computers_at, people_at

_BETS_IN_A_COMPUTERS_BANKROLL = 100
_RICH_BETTOR_IN_SMALLEST_BETS = 1000


@define
class Betting:
    """People bet first, so that a computer never takes the box or the cover that they wanted."""

    _placed: dict[str, list[Bet]] = Factory(dict)
    """The bets for the next round. Someone who sits it out has an empty list."""
    _last: dict[str, list[Bet]] = Factory(dict)

    def next_bettor(self, table: Table) -> str | None:
        bettors = (name for name in people_at(table) if name != table.banker)
        return next((name for name in bettors if name not in self._placed), None)

    def last_bets(self, table: Table, player: str) -> list[Bet]:
        """The player's last bets or, if there are none, the smallest bet."""
        placed = table.boxes[:: table.rules.boxes_per_bet]
        on_the_table = [box.bet for box in placed if box.owner == player]
        last = [Bet(player, bet.amount, side=bet.side) for bet in on_the_table]
        return last or self._last.get(player) or [Bet(player, smallest_bet(table.rules))]

    def why_not(self, table: Table, player: str) -> InvalidBet | None:
        """Why the player cannot make even the smallest bet, after those who have bet."""
        return _refusal_of(table, [*self._all_placed(), Bet(player, smallest_bet(table.rules))])

    def place(self, table: Table, player: str, bets: list[Bet]) -> None:
        if bets:
            if refusal := _refusal_of(table, [*self._all_placed(), *bets]):
                raise refusal
            self._last[player] = bets
        self._placed[player] = bets

    def close(self, table: Table) -> list[Bet]:
        """Add the computers' bets, and return everyone's in the order of the seats."""
        bets = self._all_placed()
        self.reset()
        least = smallest_bet(table.rules)
        for name in (name for name in computers_at(table) if name != table.banker):
            units = max(table.bankrolls[name] // (_BETS_IN_A_COMPUTERS_BANKROLL * least), 1)
            tries = Bet(name, units * least), Bet(name, least)
            bets += [bet for bet in tries if not _refusal_of(table, [*bets, bet])][:1]
        seats = {name: seat for seat, name in enumerate(table.bankrolls)}
        return sorted(bets, key=lambda bet: seats.get(bet.player, 0))

    def reset(self) -> None:
        self._placed.clear()

    def _all_placed(self) -> list[Bet]:
        return [bet for bets in self._placed.values() for bet in bets]


def _refusal_of(table: Table, bets: Sequence[Bet]) -> InvalidBet | None:
    try:
        with suppress(ShoeExhausted):  # That is no fault of the bets.
            deal(table, bets)
    except InvalidBet as refusal:
        return refusal
    return None


def can_bet(table: Table, player: str) -> bool:
    """Whether the player could cover the smallest bet against the house."""
    alone = new_table(table.rules, seed=0, bankrolls={player: max(table.bankrolls[player], 0)})
    return _is_covered(table, alone, player)


def can_bank(table: Table, player: str) -> bool:
    """Whether the player could cover the smallest bet as banker."""
    plenty = _RICH_BETTOR_IN_SMALLEST_BETS * smallest_bet(table.rules)
    funds = {"banker": max(table.bankrolls[player], 0), "bettor": plenty}
    trial = new_table(table.rules, seed=0, bankrolls=funds, banker="banker")
    return _is_covered(table, trial, "bettor")


def next_banker(table: Table) -> str | None:
    """The first player after the banker who could hold the bank, or else the house."""
    seats = list(table.bankrolls)
    seat = seats.index(table.banker) if table.banker else 0
    return next((name for name in seats[seat + 1 :] + seats[:seat] if can_bank(table, name)), None)


def _is_covered(table: Table, trial: Table, bettor: str) -> bool:
    if not table.funds_checked:
        return True
    refusal = _refusal_of(trial, [Bet(bettor, smallest_bet(table.rules))])
    return refusal is None or refusal.code not in ("insufficient_funds", "bank_too_small")
