"""A game as a value, a new table and its calls, and the shorter games that are like it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cardrules import Bet, IllegalAction, InvalidBet, Table, deal, default_action, play, withdraw
from cardrules.testing._call import Call, call_of


class Game(NamedTuple):
    table: Table
    code: str
    """What makes the new table."""
    calls: tuple[Call, ...] = ()
    probe: str | None = None
    """The machine's chore that follows the calls."""
    cut: bool = False
    """Calls were taken out, so some of the rest may no longer be legal."""

    def then(self, call: Call) -> "Game":
        return self._replace(calls=(*self.calls, call))

    @property
    def length(self) -> tuple[int, int]:
        return len(self.calls), len(repr(self.calls))


def simpler_games(game: Game) -> Iterator[Game]:
    return (game._replace(calls=calls, cut=True) for calls in _simpler(game.calls))


def _simpler(calls: tuple[Call, ...]) -> Iterator[tuple[Call, ...]]:
    yield from (calls[start:] for start in reversed(range(1, len(calls) + 1)))
    for place, call in enumerate(calls):
        if call.function is deal:
            first = call.arguments[0][0]
            if call.arguments[0] != (plain := (Bet(first.player, first.amount),)):
                yield *calls[:place], call_of(deal, plain), *calls[place + 1 :]
    for size in (16, 8, 4, 2, 1):
        for start in range(0, len(calls) - size, max(size // 2, 1)):
            yield calls[:start] + calls[start + size :]


def calls_that_fit(calls: tuple[Call, ...], present: Callable[[], Table]) -> Iterator[Call]:
    """Those that the present table accepts. One that must wait for a round's end gets it."""
    for call in calls:
        while True:
            table = present()
            call = _fitted(call, table)
            refusal = _refusal(call, table)
            if refusal != "round_in_progress" or not table.turn:
                break
            yield call_of(play, default_action(table), player=table.turn.player)
        if not refusal:
            yield call


def _fitted(call: Call, table: Table) -> Call:
    """The call with the table's step, or for no more money than the player has."""
    if "step" in call.keywords:
        return call_of(call.function, *call.arguments, **{**call.keywords, "step": table.step})
    if call.function is withdraw:
        player, amount = call.arguments
        return call_of(withdraw, player, min(amount, table.bankrolls.get(player, 0)))
    return call


def _refusal(call: Call, table: Table) -> str | None:
    try:
        call(table)
    except (IllegalAction, InvalidBet) as error:
        return error.code
    except Exception:  # The machine stacks the cards that it lacks, and reports a crash.
        return None
    return None
