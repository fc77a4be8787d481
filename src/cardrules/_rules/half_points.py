"""Guards against totals that are given in whole points to rules that count in halves."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from cardrules._values.errors import Problem
from cardrules._values.wording import points_in_words

if TYPE_CHECKING:
    from cardrules._rules.table_rules import TableRules

# Each of these lies near the target in any real game, so one that could be doubled is suspect.
HIGH_TOTALS = ("dealer_stands_on", "min_stand_total", "banker_min_stand_total", "banker_stops_on")


class _Halves(int):
    """A total that is known to count halves. It stays known through ``attrs.evolve``."""

    __slots__ = ()


def as_counted(values: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of some rules, with their totals marked as being in the right unit."""
    totals = HIGH_TOTALS if values.get("half_points") is True else ()
    return {
        name: _Halves(value) if name in totals and type(value) is int else value
        for name, value in values.items()
    }


def known_totals(rules: TableRules) -> dict[str, int]:
    """The totals whose unit is beyond doubt, in halves: those marked, and text such as "2½"."""
    known: dict[str, int] = {}
    for name in HIGH_TOTALS if rules.half_points is True else ():
        total = getattr(rules, name)
        if isinstance(total, _Halves):
            known[name] = total
        elif isinstance(total, str) and (text := re.fullmatch(r"(?=.)([0-9]{,2})(½|\.5)?", total)):
            known[name] = 2 * int(text[1] or 0) + bool(text[2])
    return known


def low_totals(rules: TableRules) -> dict[str, str]:
    """The totals that look like whole points, each with the text that says it beyond doubt."""
    totals = {name: getattr(rules, name) for name in HIGH_TOTALS if rules.half_points}
    return {
        name: points_in_words(total, in_halves=True)
        for name, total in totals.items()
        if total and 2 * total <= rules.target
    }


def whole_point_totals(rules: TableRules, known: Mapping[str, int]) -> Iterator[Problem]:
    for name, text in low_totals(rules).items():
        if name not in known:
            total = getattr(rules, name)
            yield Problem(
                name,
                f"these rules count halves, so {total} is {text} points: for {total} points, "
                f'write {name}={2 * total}; for {text}, write {name}="{text}"',
            )
