"""How large a table may grow, so that every table can be saved.

A save holds the seats, the shoe and the calls since the last deal. Each has its own share of the
size that ``loads`` accepts, and a call that would take it past that share is refused.
"""

from collections.abc import Iterable
from functools import lru_cache

from cardrules._engine.state.calls import Call, ChangeRules
from cardrules._rules.plain_data import plain_fields
from cardrules._rules.table_rules import TableRules
from cardrules._values.errors import IllegalAction, InvalidBet
from cardrules._values.money import Money
from cardrules._values.wording import quoted
from cardrules.events import Event, RulesChanged

MAX_CALLS = 40_000
MAX_CALLS_SIZE = 20_000_000
MAX_SEATS_SIZE = 30_000_000
MAX_SHOE_SIZE = 12_000_000
MAX_DENOMINATOR_DIGITS = 3000
"""A save holds 4,000, which leaves room for what the rules' ratios add in one round."""

_TOO_FINE: int = 10**MAX_DENOMINATOR_DIGITS


def size_of(value: object) -> int:
    """A generous estimate of the characters that a value takes in a save.

    Text is escaped there, and a quote, comma or bracket counts against a lower limit of its own.
    """
    text = ascii(value)
    return 3 * len(text) + 5 * sum(map(text.count, '<",[]{}'))


def size_of_seat(player: str, bankroll: Money) -> int:
    return 2 * size_of((player, player, bankroll))


def size_of_calls(calls: Iterable[Call], events: Iterable[Event]) -> int:
    size = sum(size_of(event) for event in events if type(event) is not RulesChanged)
    for call in calls:
        size += _size_of_new_rules(call.rules) if type(call) is ChangeRules else 200 + size_of(call)
    return size


@lru_cache(maxsize=8)
def _size_of_new_rules(rules: TableRules) -> int:
    """They are saved with their call, with its event, and with the event of the next change."""
    return 3 * size_of(plain_fields(rules))


def too_many_calls() -> IllegalAction:
    return IllegalAction(
        "too_many_calls",
        "this round has had as many calls as a save can hold: finish it with default_action",
    )


def check_denominator(player: str, denominator: int) -> None:
    """Refuse to let a bankroll be counted in parts this small."""
    if denominator >= _TOO_FINE:
        raise InvalidBet(
            "invalid_amount",
            f"the bankroll of {quoted(player)} would become a fraction of over "
            f"{MAX_DENOMINATOR_DIGITS:,} digits: cash them out, and go on in round amounts",
            player=player,
        )
