"""A wager on a coup: the cards that it looks at, and the lines that pay."""

from collections.abc import Iterable
from typing import Any

from attrs import field, frozen

from cardrules._rules.conditions import CLASHES, name_first
from cardrules._rules.fields import RuleValue, about, takes_amount_or_none, takes_totals_or_none
from cardrules._rules.side_bet import Line, crossed_limits, never_wins
from cardrules._values.kinds import Amount, Entries, OrNone, Text, Totals
from cardrules._values.money import Money
from cardrules._values.wording import quoted

ALL, TIE = "all", "tie"


@frozen(kw_only=True, repr=False, cache_hash=True, field_transformer=name_first)
class CoupLine(Line):
    """One row of a ``PayTable``. A coup matches it if it meets every condition that is set."""

    winner: str | None = field(
        default=None, metadata=about(OrNone(Text(), "any"), 'The hand that wins, or "tie".')
    )
    wins_by: tuple[int, ...] | None = field(
        default=None,
        converter=takes_totals_or_none,
        metadata=about(OrNone(Totals(), "any"), "The winning total is higher by one of these."),
    )

    def __attrs_post_init__(self) -> None:
        self._check(f"pay line {quoted(self.name)}", CLASHES)


def _takes_lines(value: Iterable[CoupLine]) -> Any:
    return value


@frozen(kw_only=True, repr=False, cache_hash=True)
class PayTable(RuleValue):
    """A wager, for ``BaccaratRules``. It pays the best line that matches, or else loses."""

    name: str = field(metadata=about(Text(), "The name that bets and results go by."))
    looks_at: str = field(
        default=ALL,
        metadata=about(
            Text(),
            'The cards that its lines ask about: a hand\'s name, or "all" as they were dealt.',
        ),
    )
    lines: tuple[CoupLine, ...] = field(
        converter=_takes_lines, metadata=about(Entries(CoupLine, {}, least=1), "What it pays.")
    )
    min_bet: Money | None = field(
        default=None,
        converter=takes_amount_or_none,
        metadata=about(OrNone(Amount(), "table"), "The smallest bet, if not the table's."),
    )
    max_bet: Money | None = field(
        default=None,
        converter=takes_amount_or_none,
        metadata=about(OrNone(Amount(), "table"), "The largest bet, if not the table's."),
    )

    def __attrs_post_init__(self) -> None:
        self._check(f"wager {quoted(self.name)}", [crossed_limits, lambda it: never_wins(it.lines)])
