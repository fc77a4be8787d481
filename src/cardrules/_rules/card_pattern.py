"""The conditions on cards that hand classes and side bets' pay lines have in common."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from cardrules._values.cards import RANKS, Card, Rank
from cardrules._values.errors import Problem

MAX_PATTERN_CARDS = 3


class CardConditions(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def min_cards(self) -> int | None: ...
    @property
    def max_cards(self) -> int | None: ...
    @property
    def total(self) -> int | None: ...
    @property
    def ranks(self) -> tuple[Rank, ...] | None: ...
    @property
    def suit(self) -> str | None: ...


class Pattern(NamedTuple):
    """What the conditions on ranks and suits still ask of the cards to come."""

    ranks: tuple[Rank, ...] | None
    suit: str | None
    only_ranks: tuple[Rank, ...] | None = None

    def after(self, card: Card) -> "Pattern | None":
        """What is left to match, or ``None`` if this card breaks the pattern."""
        if self.suit not in (None, "same", card.suit):
            return None
        if self.only_ranks and card.rank not in self.only_ranks:
            return None
        ranks = self.ranks
        if ranks is not None:
            if card.rank not in ranks:
                return None
            index = ranks.index(card.rank)
            ranks = ranks[:index] + ranks[index + 1 :]
        return Pattern(ranks, self.suit and card.suit, self.only_ranks)

    @property
    def complete(self) -> bool:
        return not self.ranks


def fits_count_and_total(conditions: CardConditions, count: int, total: int) -> bool:
    least, most = conditions.min_cards or 0, conditions.max_cards or count
    return least <= count <= most and conditions.total in (None, total)


def is_straight(ranks: Sequence[Rank]) -> bool:
    ace_low = {RANKS.index(rank) for rank in ranks}
    ace_high = {index or len(RANKS) for index in ace_low}
    return len(ace_low) == len(ranks) and any(
        max(indexes) - min(indexes) == len(ranks) - 1 for indexes in (ace_low, ace_high)
    )


def impossible_card_count(conditions: CardConditions) -> Iterator[Problem]:
    least, most = conditions.min_cards, conditions.max_cards
    if least and most and least > most:
        yield Problem("min_cards", f"{least} is above max_cards, {most}: change one of them")
    if conditions.ranks:
        count = len(conditions.ranks)
        if not (least or 0) <= count <= (most or count):
            yield Problem("ranks", f"{count} ranks do not fit min_cards and max_cards: drop those")
