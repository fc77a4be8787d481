"""How large a table may grow, so that every table can be saved.

A save holds the seats, the shoe and the calls since the last deal. Each has its own share of the
size that ``loads`` accepts, and a call that would take it past that share is refused.
"""

from collections.abc import Iterable
from functools import lru_cache

from cardrules._engine.state.calls import Call, ChangeRules
from cardrules._rules.plain_data import plain_fields
from cardrules._rules.table_rules import TableRules
from cardrules._seats.limits import size_of
from cardrules._values.errors import IllegalAction
from cardrules.events import Event, RulesChanged

MAX_CALLS = 40_000
MAX_CALLS_SIZE = 20_000_000
MAX_SHOE_SIZE = 12_000_000


_size_of = lru_cache(maxsize=256)(size_of)  # A host makes the same payment in every round.


def size_of_calls(calls: Iterable[Call], events: Iterable[Event]) -> int:
    size = sum([_size_of(event) for event in events if type(event) is not RulesChanged])
    for call in calls:
        size += (
            _size_of_new_rules(call.rules) if type(call) is ChangeRules else 200 + _size_of(call)
        )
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
