"""Conditions on cards: the one vocabulary of hand classes, bonuses and side bets.

This says what can be asked. ``_judging/matching.py`` decides whether some cards meet it.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from attrs import field, frozen

from cardrules._rules.fields import RuleValue, about, takes_ranks_or_none
from cardrules._values.cards import RANKS, Card, Rank, Suit
from cardrules._values.errors import Problem
from cardrules._values.kinds import (
    MAX_TOTAL,
    Choice,
    Flag,
    OrNone,
    Ranks,
    RanksAndCards,
    SuitCondition,
    Text,
    Whole,
)
from cardrules._values.wording import quoted

_COUNT = OrNone(Whole(1, MAX_TOTAL), "any")
_TOTAL = OrNone(Whole(0, 3 * MAX_TOTAL), "any")
_YES_OR_NO = OrNone(Flag(), "any")


def _takes_cards(value: Iterable[Card | str | int] | None) -> Any:
    return value


@frozen(kw_only=True, repr=False)
class Conditions(RuleValue):
    """Cards match if they meet every condition that is set. ``False`` means "not".

    This is the base of ``HandClass``, ``PayLine`` and ``Also``, which are what rules hold.
    """

    min_cards: int | None = field(default=None, metadata=about(_COUNT, "The fewest cards."))
    max_cards: int | None = field(default=None, metadata=about(_COUNT, "The most cards."))
    total: int | None = field(
        default=None, metadata=about(_TOTAL, "The total, counted as in a hand.")
    )
    min_total: int | None = field(default=None, metadata=about(_TOTAL, "The lowest total."))
    max_total: int | None = field(default=None, metadata=about(_TOTAL, "The highest total."))
    aces_low: bool = field(
        default=False,
        metadata=about(Flag(), "In those totals, an ace or any other card counts its lowest."),
    )
    ranks: tuple[Rank, ...] | None = field(
        default=None,
        converter=takes_ranks_or_none,
        metadata=about(OrNone(Ranks(1, MAX_TOTAL), "any"), "Exactly these ranks, in any order."),
    )
    suit: str | None = field(
        default=None,
        metadata=about(
            OrNone(SuitCondition(), "any"), 'Every card is of this suit, or the "same".'
        ),
    )
    only_ranks: tuple[Rank, ...] | None = field(
        default=None,
        converter=takes_ranks_or_none,
        metadata=about(
            OrNone(Ranks(1, 52, repeats=False), "any"), "Every card is one of these ranks."
        ),
    )
    contains: tuple[Rank | Card, ...] | None = field(
        default=None,
        converter=_takes_cards,
        metadata=about(
            OrNone(RanksAndCards(), "any"),
            'A different card for each of these: a rank like "7", a card like "AS", or a custom '
            'card like "AH:golden".',
        ),
    )
    colour: Literal["red", "black"] | None = field(
        default=None,
        metadata=about(OrNone(Choice("red", "black"), "any"), "Every card is of this colour."),
    )
    same_rank: bool | None = field(default=None, metadata=about(_YES_OR_NO, "All of one rank."))
    same_suit: bool | None = field(default=None, metadata=about(_YES_OR_NO, "All of one suit."))
    same_colour: bool | None = field(
        default=None, metadata=about(_YES_OR_NO, "All red or all black.")
    )
    straight: bool | None = field(
        default=None,
        metadata=about(_YES_OR_NO, "The ranks make one run, with the ace high or low."),
    )
    soft: bool | None = field(
        default=None, metadata=about(_YES_OR_NO, "A card counts its higher value.")
    )
    bust: bool | None = field(
        default=None, metadata=about(_YES_OR_NO, "The total is over the target.")
    )
    natural: bool | None = field(default=None, metadata=about(_YES_OR_NO, "They are a natural."))
    first: int | None = field(
        default=None,
        metadata=about(
            _COUNT, "There are at least so many cards, and only those first ones are looked at."
        ),
    )

    @property
    def card_counts(self) -> tuple[int, int | None]:
        """The fewest and the most cards that can be looked at and match."""
        exactly = [count for count in (len(self.ranks or ()), self.first) if count]
        least = max([self.min_cards or 1, len(self.contains or ()), *exactly])
        most = [self.max_cards, *exactly, 2 if self.natural else None]
        return least, min(filter(None, most), default=None)

    def allows_count(self, count: int) -> bool:
        return (self.min_cards or 0) <= count <= (self.max_cards or count)

    def allows_total(self, total: int) -> bool:
        """``total`` must have been counted as ``aces_low`` says."""
        too_low = self.min_total is not None and total < self.min_total
        too_high = self.max_total is not None and total > self.max_total
        return self.total in (None, total) and not too_low and not too_high

    @property
    def asks_for_a_total(self) -> bool:
        return (self.total, self.min_total, self.max_total) != (None, None, None)

    @property
    def asks_about_suits(self) -> bool:
        """Whether two cards of one rank and the same points may be told apart."""
        names_a_card = any(isinstance(each, Card) for each in self.contains or ())
        asked = self.suit, self.colour, self.same_suit, self.same_colour
        return names_a_card or asked != (None,) * len(asked)

    @property
    def asks_about_faces(self) -> bool:
        """Whether more matters than the number of cards and what they count."""
        asked = self.ranks, self.only_ranks, self.contains, self.same_rank, self.straight
        return self.asks_about_suits or asked != (None,) * len(asked)


CONDITIONS = tuple(each.name for each in Conditions.__attrs_attrs__)


def name_first(_: type, fields: list[Any]) -> list[Any]:
    """Order a subclass's fields as people write them: what it is and pays, then the conditions."""
    return sorted(fields, key=lambda each: each.name not in ("name", "pays", "looks_at"))


@frozen(kw_only=True, repr=False, cache_hash=True, field_transformer=name_first)
class Also(Conditions):
    """Conditions on other cards than the wager's own, for a pay line's ``also``."""

    looks_at: str = field(
        metadata=about(Text(), "Which cards, in the words of a wager's looks_at.")
    )

    def __attrs_post_init__(self) -> None:
        self._check(f"the conditions on {quoted(self.looks_at)}", CLASHES)


def is_straight(ranks: Sequence[Rank]) -> bool:
    ace_low = {RANKS.index(rank) for rank in ranks}
    ace_high = {index or len(RANKS) for index in ace_low}
    return len(ace_low) == len(ranks) and any(
        max(indexes) - min(indexes) == len(ranks) - 1 for indexes in (ace_low, ace_high)
    )


def colour_of(suit: Suit) -> str:
    return "red" if suit.is_red else "black"


def _no_number_of_cards_fits(wanted: Conditions) -> Iterator[Problem]:
    least, most = wanted.min_cards, wanted.max_cards
    if least and most and least > most:
        yield Problem("min_cards", f"{least} is above max_cards, {most}: change one of them")
    elif wanted.ranks and not wanted.allows_count(count := len(wanted.ranks)):
        yield Problem("ranks", f"{count} ranks do not fit min_cards and max_cards: drop those")
    elif (most := wanted.card_counts[1]) and (least := wanted.card_counts[0]) > most:
        cause = f"needs {least} cards, and another condition allows {most}: change one of them"
        yield Problem(
            "first" if wanted.first else "natural" if wanted.natural else "contains", cause
        )


def _no_total_fits(wanted: Conditions) -> Iterator[Problem]:
    if wanted.total is not None and not wanted.allows_total(wanted.total):
        yield Problem("total", "is outside min_total and max_total: drop those")
    elif (
        wanted.min_total is not None
        and wanted.total is None
        and not wanted.allows_total(wanted.min_total)
    ):
        yield Problem("min_total", "is above max_total: change one of them")
    if wanted.aces_low and not wanted.asks_for_a_total:
        yield Problem("aces_low", "says how a total is counted: set total, min_total or max_total")


def _no_faces_fit(wanted: Conditions) -> Iterator[Problem]:
    ranks, one_of_two = wanted.ranks or (), "drop one of the two conditions"
    if ranks and wanted.only_ranks:
        yield Problem("only_ranks", "cannot go with ranks, which names every card: keep one")
    if wanted.same_rank and (wanted.straight or len(set(ranks)) > 1):
        yield Problem("same_rank", "cannot hold for different ranks: make it a line of its own")
    if wanted.same_rank is False and len(set(ranks)) == 1:
        yield Problem("same_rank", f"cannot be false for these ranks: {one_of_two}")
    if ranks and wanted.straight not in (None, is_straight(ranks)):
        yield Problem("straight", f"cannot hold for these ranks: {one_of_two}")
    if wanted.suit and wanted.same_suit is False:
        yield Problem("same_suit", f"cannot be false with a suit: {one_of_two}")
    if wanted.same_colour is False and (wanted.suit or wanted.same_suit or wanted.colour):
        yield Problem("same_colour", f"cannot be false for one suit or colour: {one_of_two}")
    if isinstance(wanted.suit, Suit) and wanted.colour not in (None, colour_of(wanted.suit)):
        yield Problem("colour", f"is not that of {wanted.suit}: {one_of_two}")


CLASHES = _no_number_of_cards_fits, _no_total_fits, _no_faces_fit
"""The checks that find conditions which no cards can meet together."""
