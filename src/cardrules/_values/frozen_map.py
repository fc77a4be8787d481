"""A mapping that is immutable, hashable and picklable."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping
from typing import NoReturn, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class FrozenMap(Mapping[K, V]):
    """Keeps its order, and equals any mapping with the same items."""

    __slots__ = ("_items",)
    _items: Mapping[K, V]

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]] = ()) -> None:
        object.__setattr__(self, "_items", dict(items))

    @staticmethod
    def around(items: Mapping[K, V]) -> "FrozenMap[K, V]":
        """Wrap a mapping without copying it. The caller must never change it again."""
        frozen: FrozenMap[K, V] = object.__new__(FrozenMap)
        object.__setattr__(frozen, "_items", items)
        return frozen

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def items(self) -> ItemsView[K, V]:
        return self._items.items()

    def __eq__(self, other: object) -> bool:
        return self._items == (other._items if isinstance(other, FrozenMap) else other)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)

    def __reduce__(self) -> tuple[object, ...]:
        return FrozenMap, (self._items,)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a FrozenMap cannot be changed")


def items_in_order(mapping: Mapping[K, V]) -> tuple[tuple[K, V], ...]:
    """An equality key for a mapping whose order matters."""
    return tuple(mapping.items())
