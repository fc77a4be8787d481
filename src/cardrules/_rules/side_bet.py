"""Side bets as data: the cards that one looks at, and a table of patterns that pay."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from attrs import field, frozen

from cardrules._rules.card_pattern import MAX_PATTERN_CARDS, impossible_card_count, is_straight
from cardrules._rules.fields import (
    RuleValue,
    about,
    takes_amount,
    takes_amount_or_none,
    takes_ranks_or_none,
    takes_ratio,
)
from cardrules._rules.hand_class import CARD_COUNT
from cardrules._rules.kinds import (
    MAX_TOTAL,
    Amount,
    Choice,
    Entries,
    Flag,
    OrNone,
    Ranks,
    Ratio,
    SuitCondition,
    Text,
    Whole,
)
from cardrules._values.cards import Rank
from cardrules._values.errors import Problem
from cardrules._values.money import Money, format_money
from cardrules._values.wording import quoted

if TYPE_CHECKING:
    from cardrules._rules.table_rules import TableRules

MAIN = "main"
INSURANCE = "insurance"

CARDS_LOOKED_AT = {
    "first_two": 2,
    "first_two_and_up_card": 3,
    "each_with_up_card": 2,
    "dealer_hand": None,
}


@frozen(kw_only=True, repr=False)
class PayLine(RuleValue):
    """One row of a side bet's pay table. Cards match it if they meet every condition set."""

    name: str = field(metadata=about(Text(), "What the pattern is called."))
    pays: Fraction = field(converter=takes_ratio, metadata=about(Ratio(), "What it pays."))
    min_cards: int | None = field(default=None, metadata=about(CARD_COUNT, "The fewest cards."))
    max_cards: int | None = field(default=None, metadata=about(CARD_COUNT, "The most cards."))
    total: int | None = field(
        default=None,
        metadata=about(OrNone(Whole(2, 3 * MAX_TOTAL), "any"), "The total, counted as in a hand."),
    )
    ranks: tuple[Rank, ...] | None = field(
        default=None,
        converter=takes_ranks_or_none,
        metadata=about(
            OrNone(Ranks(2, MAX_PATTERN_CARDS), "any"), "Exactly these ranks, in any order."
        ),
    )
    suit: str | None = field(
        default=None, metadata=about(OrNone(SuitCondition(), "any"), '"same", or one suit.')
    )
    same_rank: bool = field(default=False, metadata=about(Flag(), "All of one rank."))
    same_colour: bool = field(default=False, metadata=about(Flag(), "All red or all black."))
    straight: bool = field(
        default=False, metadata=about(Flag(), "Ranks in a row, with the ace high or low.")
    )
    bust: bool = field(default=False, metadata=about(Flag(), "The total is over the target."))
    dealer_natural: bool = field(
        default=False, metadata=about(Flag(), "The dealer has a natural as well.")
    )

    def __attrs_post_init__(self) -> None:
        self._check(f"pay line {quoted(self.name)}", [impossible_card_count, _clashing_conditions])


def _clashing_conditions(line: PayLine) -> Iterator[Problem]:
    if line.same_rank and (line.straight or len(set(line.ranks or ())) > 1):
        yield Problem("same_rank", "cannot hold for different ranks: make it a line of its own")
    if line.straight and line.ranks and not is_straight(line.ranks):
        yield Problem("straight", "cannot hold for these ranks: drop one of the two conditions")


def _takes_lines(value: Iterable[PayLine]) -> Any:
    return value


@frozen(kw_only=True, repr=False)
class SideBet(RuleValue):
    """A side bet, for ``TableRules.side_bets``. The best line that the cards match is paid."""

    name: str = field(metadata=about(Text(), "The name that bets and results go by."))
    looks_at: Literal["first_two", "first_two_and_up_card", "each_with_up_card", "dealer_hand"] = (
        field(
            default="first_two",
            metadata=about(
                Choice(*CARDS_LOOKED_AT),
                "The box's first two cards; those and the dealer's up card; each of the two "
                "paired with the up card, where the pays add; or the dealer's last hand.",
            ),
        )
    )
    lines: tuple[PayLine, ...] = field(
        converter=_takes_lines, metadata=about(Entries(PayLine, {}, least=1), "The pay table.")
    )
    min_bet: Money = field(
        default=1, converter=takes_amount, metadata=about(Amount(), "The smallest bet.")
    )
    max_bet: Money | None = field(
        default=None,
        converter=takes_amount_or_none,
        metadata=about(OrNone(Amount(), "unlimited"), "The largest bet."),
    )

    def __attrs_post_init__(self) -> None:
        checks = _reserved_name, crossed_limits, _wrong_number_of_cards
        self._check(f"side bet {quoted(self.name)}", checks)


def crossed_limits(limits: "SideBet | TableRules") -> Iterator[Problem]:
    least, most = limits.min_bet, limits.max_bet
    if most is not None and least > most:
        yield Problem(
            "min_bet",
            f"{format_money(least)} is above max_bet, {format_money(most)}: change one of them",
        )


def _reserved_name(bet: SideBet) -> Iterator[Problem]:
    if bet.name in (MAIN, INSURANCE):
        yield Problem("name", f"{bet.name!r} already names a wager: choose another")


def _wrong_number_of_cards(bet: SideBet) -> Iterator[Problem]:
    if (count := CARDS_LOOKED_AT[bet.looks_at]) is None:
        return
    for line in bet.lines:
        least, most = (len(line.ranks),) * 2 if line.ranks else (line.min_cards, line.max_cards)
        if not (least or 0) <= count <= (most or count):
            yield Problem(
                "lines",
                f"{quoted(line.name)} can never match the {count} cards of {bet.looks_at!r}: "
                "change its ranks or its number of cards",
            )
