"""Whether cards meet some ``Conditions``.

Conditions on the cards' faces are a *pattern*, which is matched one card at a time. What is left of
it after each card is as small as it can be, so that hands which are alike share one state.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeAlias

from attrs import frozen

from cardrules._rules.conditions import Conditions, colour_of, is_straight
from cardrules._values.cards import Card, Rank


class Count(NamedTuple):
    """What some cards add up to, by the rules of their game."""

    cards: int
    total: int
    lowest_total: int
    bust: bool
    natural: bool


def matches(
    wanted: Conditions, cards: Sequence[Card], count: Callable[[Sequence[Card]], Count]
) -> bool:
    """Whether these cards, in this order, meet every condition."""
    if wanted.first:
        cards = cards[: wanted.first]
    if not count_fits(wanted, count(cards)):
        return False
    pattern = pattern_of(wanted)
    for card in cards:
        if (rest := pattern_after(pattern, card)) is None:
            return False
        pattern = rest
    return is_met(pattern)


def count_fits(wanted: Conditions, count: Count) -> bool:
    """Whether the conditions that are not about faces hold."""
    return (
        wanted.first in (None, count.cards)
        and wanted.allows_count(count.cards)
        and wanted.allows_total(count.lowest_total if wanted.aces_low else count.total)
        and wanted.soft in (None, count.total > count.lowest_total)
        and wanted.bust in (None, count.bust)
        and wanted.natural in (None, count.natural)
    )


class _Part(Hashable, Protocol):
    """What one condition still asks of the cards to come."""

    @property
    def is_met(self) -> bool:
        """Whether it holds if no more cards come."""

    def after(self, card: Card) -> "_Part | bool":
        """What it asks after this card, or its answer if no later card can change that."""


Pattern: TypeAlias = tuple[_Part, ...]


@lru_cache(maxsize=4096)
def pattern_of(wanted: Conditions) -> Pattern:
    return tuple(_parts_of(wanted))


def pattern_after(pattern: Pattern, card: Card) -> Pattern | None:
    """What is left to match after this card, or ``None`` if the pattern can no longer be met."""
    parts = [part.after(card) for part in pattern]
    return None if False in parts else tuple(part for part in parts if not isinstance(part, bool))


def is_met(pattern: Pattern) -> bool:
    return all(part.is_met for part in pattern)


def _parts_of(wanted: Conditions) -> Iterator[_Part]:
    if wanted.ranks:
        yield _Exactly(wanted.ranks)
    if wanted.contains:
        yield _Contains(wanted.contains)
    if wanted.only_ranks:
        yield _Every("rank", wanted.only_ranks)
    if wanted.suit:
        yield _Same("suit", True) if wanted.suit == "same" else _Every("suit", (wanted.suit,))
    if wanted.colour:
        yield _Every("colour", (wanted.colour,))
    alike = {"rank": wanted.same_rank, "suit": wanted.same_suit, "colour": wanted.same_colour}
    yield from (_Same(feature, same) for feature, same in alike.items() if same is not None)
    if wanted.straight is not None:
        yield _Straight(wanted.straight)


def _feature(name: str, card: Card) -> str:
    return card.rank if name == "rank" else card.suit if name == "suit" else colour_of(card.suit)


def _without(items: tuple[Rank | Card, ...], item: Rank | Card) -> tuple[Rank | Card, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


@frozen
class _Exactly:
    ranks: tuple[Rank | Card, ...]

    @property
    def is_met(self) -> bool:
        return not self.ranks

    def after(self, card: Card) -> _Part | bool:
        return card.rank in self.ranks and _Exactly(_without(self.ranks, card.rank))


@frozen
class _Contains:
    missing: tuple[Rank | Card, ...]
    is_met = False

    def after(self, card: Card) -> _Part | bool:
        # The card fills the narrowest need that it can, since more cards can fill a wider one.
        for need in card, Card(card.rank, card.suit), card.rank:
            if need in self.missing:
                return _Contains(_without(self.missing, need)) if len(self.missing) > 1 else True
        return self


@frozen
class _Every:
    feature: str
    allowed: tuple[str, ...]
    is_met = True

    def after(self, card: Card) -> _Part | bool:
        return _feature(self.feature, card) in self.allowed and self


@frozen
class _Same:
    """All cards share a feature, or with ``wanted`` false, some two differ in it."""

    feature: str
    wanted: bool
    so_far: str | None = None

    @property
    def is_met(self) -> bool:
        return self.wanted

    def after(self, card: Card) -> _Part | bool:
        if self.so_far in (None, value := _feature(self.feature, card)):
            return _Same(self.feature, self.wanted, value)
        return not self.wanted


@frozen
class _Straight:
    wanted: bool
    ranks: frozenset[Rank] = frozenset()

    @property
    def is_met(self) -> bool:
        return self.wanted == bool(self.ranks and is_straight([*self.ranks]))

    def after(self, card: Card) -> _Part | bool:
        if card.rank in self.ranks:
            return not self.wanted
        return _Straight(self.wanted, self.ranks | {card.rank})
