"""Side bets as data: the cards that one looks at, and a table of patterns that pay."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, Protocol, TypeAlias

from attrs import field, frozen

from cardrules._rules.conditions import CLASHES, Also, Conditions, name_first
from cardrules._rules.fields import (
    RuleValue,
    about,
    takes_amount,
    takes_amount_or_none,
    takes_ratio,
)
from cardrules._values.errors import Problem
from cardrules._values.kinds import (
    Amount,
    Choice,
    Entries,
    Flag,
    OrNone,
    Payout,
    Text,
)
from cardrules._values.money import Money, format_money
from cardrules._values.wording import quoted, suggestion

MAIN = "main"
INSURANCE = "insurance"

LooksAt: TypeAlias = Literal[
    "first_two",
    "first_two_and_up_card",
    "each_with_up_card",
    "dealer_hand",
    "first_three",
    "final_hand",
    "up_card",
]

CARDS_LOOKED_AT: Mapping[str, tuple[int, int | None]] = {
    "first_two": (2, 2),
    "first_two_and_up_card": (3, 3),
    "each_with_up_card": (2, 2),
    "dealer_hand": (1, None),
    "first_three": (2, 3),
    "final_hand": (1, None),
    "up_card": (1, 1),
}
"""The fewest and the most cards in each group that a side bet can look at."""
AS_DEALT = frozenset(CARDS_LOOKED_AT.keys() - {"dealer_hand", "final_hand"})
"""The groups that go by the cards of a two-card deal, whatever became of them."""
AFTER_PLAY = frozenset({"first_three", "final_hand"})
"""The groups that depend on how the box is played."""


def _takes_conditions(value: Iterable[Also]) -> Any:
    return value


@frozen(kw_only=True, repr=False, cache_hash=True, field_transformer=name_first)
class Line(Conditions):
    """One row of any pay table."""

    name: str = field(metadata=about(Text(), "What the pattern is called."))
    pays: Fraction = field(
        converter=takes_ratio,
        metadata=about(Payout(), 'What it pays. "push" returns the stake, and "-1:2" loses half.'),
    )
    also: tuple[Also, ...] = field(
        default=(),
        converter=_takes_conditions,
        metadata=about(
            Entries(Also, {}, most=8), "Conditions on other cards, which must hold too."
        ),
    )

    def __attrs_post_init__(self) -> None:
        self._check(f"pay line {quoted(self.name)}", CLASHES)


@frozen(kw_only=True, repr=False, cache_hash=True, field_transformer=name_first)
class PayLine(Line):
    """One row of a side bet's pay table. Cards match it if they meet every condition set."""

    dealer_natural: bool | None = field(
        default=None, metadata=about(OrNone(Flag(), "any"), "The dealer has a natural.")
    )


def _takes_lines(value: Iterable[PayLine]) -> Any:
    return value


@frozen(kw_only=True, repr=False, cache_hash=True)
class SideBet(RuleValue):
    """A side bet, for ``TableRules.side_bets``. The best line that the cards match is paid."""

    name: str = field(metadata=about(Text(), "The name that bets and results go by."))
    looks_at: LooksAt = field(
        default="first_two",
        metadata=about(
            Choice(*CARDS_LOOKED_AT),
            "In that order: the box's first two cards; those and the dealer's up card; each of the "
            "two with the up card, where the pays add; the dealer's last hand; the box's first "
            "three cards, if it draws; the box's first hand as it ends; or the up card alone.",
        ),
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
        checks = (
            _reserved_name,
            crossed_limits,
            _cards_that_cannot_match,
            lambda bet: never_wins(bet.lines),
        )
        self._check(f"side bet {quoted(self.name)}", checks)

    @property
    def depends_on_play(self) -> bool:
        """Whether it looks at cards that the box draws, so that strategy changes its edge."""
        return not AFTER_PLAY.isdisjoint(groups_of(self))


def conditions_in(bet: SideBet) -> Iterator[tuple[PayLine, str, Conditions]]:
    """Every set of conditions in a bet, with its line and the cards that it is on."""
    for line in bet.lines:
        yield line, bet.looks_at, line
        yield from ((line, other.looks_at, other) for other in line.also)


@lru_cache(maxsize=256)
def groups_of(bet: SideBet) -> frozenset[str]:
    """Every group of cards that some line of the bet looks at."""
    return frozenset(group for _, group, _ in conditions_in(bet))


class HasLimits(Protocol):
    @property
    def min_bet(self) -> Money | None: ...
    @property
    def max_bet(self) -> Money | None: ...


def crossed_limits(limits: HasLimits) -> Iterator[Problem]:
    least, most = limits.min_bet, limits.max_bet
    if least is not None and most is not None and least > most:
        yield Problem(
            "min_bet",
            f"{format_money(least)} is above max_bet, {format_money(most)}: change one of them",
        )


def _reserved_name(bet: SideBet) -> Iterator[Problem]:
    if bet.name in (MAIN, INSURANCE):
        yield Problem("name", f"{bet.name!r} already names a wager: choose another")


def never_wins(lines: Iterable[Line]) -> Iterator[Problem]:
    if all(line.pays <= 0 for line in lines):
        yield Problem("lines", "none of them wins: add one that pays more than 0")


def _cards_that_cannot_match(bet: SideBet) -> Iterator[Problem]:
    others = [group for group in CARDS_LOOKED_AT if group != "each_with_up_card"]
    for line, group, wanted in conditions_in(bet):
        if wanted is not line and group not in others:
            cause = f"{quoted(line.name)} cannot also look at {quoted(group)}"
            yield Problem("lines", f"{cause}: {suggestion(group, others)}")
            continue
        (least, most), (fewest, at_most) = wanted.card_counts, CARDS_LOOKED_AT[group]
        if least > (at_most or least) or (not wanted.first and fewest > (most or fewest)):
            count = at_most if fewest == at_most else f"{fewest} or {at_most}"
            yield Problem(
                "lines",
                f"{quoted(line.name)} can never match the {count} cards of {group!r}: "
                "change its ranks or its number of cards",
            )
