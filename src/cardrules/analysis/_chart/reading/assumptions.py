"""Collects the reader's warnings, for what it passed over or could not be sure of."""

from collections import defaultdict
from collections.abc import Iterable

from cardrules._rules.table_rules import TableRules
from cardrules._values.wording import listed, quoted

_MAX_NAMED = 5


class Assumptions:
    """Gathers each assumption once, with all the places where it was made."""

    def __init__(self) -> None:
        self._places: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)

    def add(self, assumed: str, place: str, fix: str) -> None:
        self._places[assumed, fix][place] = None

    def never_asked(self, rules: TableRules, label: str) -> None:
        fix = f"take them out, or check that this is a chart for {quoted(rules.name)}"
        self.add("rows that these rules never ask about are passed over", quoted(label), fix)

    def messages(self) -> list[str]:
        return [
            f"{assumed} ({first_few(places)}): {fix}"
            for (assumed, fix), places in self._places.items()
        ]


def first_few(names: Iterable[str]) -> str:
    every = list(names)
    more = [f"{len(every) - _MAX_NAMED} more"] if len(every) > _MAX_NAMED else []
    return listed(every[:_MAX_NAMED] + more, "and")
