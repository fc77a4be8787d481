"""What the reader had to assume."""

from collections import defaultdict
from collections.abc import Iterable

from cardrules._values.wording import listed

_MOST_NAMED = 5


class Assumptions:
    """Gathers each assumption once, with all the places where it was made."""

    def __init__(self) -> None:
        self._places: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)

    def add(self, assumed: str, place: str, fix: str) -> None:
        self._places[assumed, fix][place] = None

    def messages(self) -> list[str]:
        return [
            f"{assumed} ({first_few(places)}): {fix}"
            for (assumed, fix), places in self._places.items()
        ]


def first_few(names: Iterable[str]) -> str:
    every = list(names)
    more = [f"{len(every) - _MOST_NAMED} more"] if len(every) > _MOST_NAMED else []
    return listed(every[:_MOST_NAMED] + more, "and")
