"""The players' money: a plain ``dict``, until there are too many players to copy at every call."""

from collections.abc import ItemsView, Iterator, MutableMapping
from itertools import starmap
from typing import TypeAlias

from cardrules._seats.limits import MAX_SEATS_SIZE, size_of_seat
from cardrules._values.errors import InvalidBet
from cardrules._values.money import Money

FEW = 256


class SharedBankrolls(MutableMapping[str, Money]):
    """A copy-on-write ``dict``: its copies share all but their latest changes."""

    def __init__(self, shared: dict[str, Money], size: int) -> None:
        self.size = size
        """What the seats take in a save."""
        self._shared = shared
        self._changed: dict[str, Money] = {}
        self._gone: frozenset[str] = frozenset()
        """Those who were deleted from ``_shared``. One who came back sits after the others."""

    def copy(self) -> "SharedBankrolls":
        if len(self._changed) + len(self._gone) > FEW:
            return SharedBankrolls(self._whole(), self.size)
        twin = SharedBankrolls(self._shared, self.size)
        twin._changed, twin._gone = self._changed.copy(), self._gone
        return twin

    def __getitem__(self, player: str) -> Money:
        if player in self._changed or player in self._gone:
            return self._changed[player]
        return self._shared[player]

    def __setitem__(self, player: str, amount: Money) -> None:
        self.size += size_of_seat(player, amount) - self._size_of(player)
        self._changed[player] = amount

    def __delitem__(self, player: str) -> None:
        self.size -= self._size_of(player)
        self._changed.pop(player, None)
        self._gone |= {player}

    def __iter__(self) -> Iterator[str]:
        return iter(self._whole())

    def __len__(self) -> int:
        staying = len(self._shared) - sum(player in self._shared for player in self._gone)
        return staying + sum(p not in self._shared or p in self._gone for p in self._changed)

    def items(self) -> ItemsView[str, Money]:
        return self._whole().items()

    def __repr__(self) -> str:
        return repr(self._whole())

    def _size_of(self, player: str) -> int:
        return size_of_seat(player, self[player]) if player in self else 0

    def _whole(self) -> dict[str, Money]:
        whole = self._shared.copy()
        for player in self._gone:
            whole.pop(player, None)
        whole.update(self._changed)
        return whole


Bankrolls: TypeAlias = dict[str, Money] | SharedBankrolls


def quick_to_copy(bankrolls: Bankrolls) -> Bankrolls:
    if type(bankrolls) is not dict or len(bankrolls) <= FEW:
        return bankrolls
    return SharedBankrolls(bankrolls, size=sum(starmap(size_of_seat, bankrolls.items())))


def checked_bankrolls(bankrolls: Bankrolls) -> Bankrolls:
    """The bankrolls after a player was seated, unless they are now too many to save."""
    bankrolls = quick_to_copy(bankrolls)
    if isinstance(bankrolls, SharedBankrolls) and bankrolls.size > MAX_SEATS_SIZE:
        raise InvalidBet(
            "too_many_players",
            f"{len(bankrolls):,} players with these names and amounts are too many to save: "
            "cash some out, or open another table",
        )
    return bankrolls
