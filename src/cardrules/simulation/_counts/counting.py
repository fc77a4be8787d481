"""Card counting as data: tags, a bet ramp, and plays that change with the count."""

import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from math import lcm
from typing import Any

from attrs import field, frozen

from cardrules._judging.deck import deck_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action, to_action
from cardrules._values.cards import Rank, to_rank
from cardrules._values.errors import InvalidRules, Unfit
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import (
    Money,
    RatioLike,
    exact_ratio,
    format_money,
    simplest,
    whole_number,
)
from cardrules._values.wording import quoted

MAX_COUNT = 20
"""A true count further from zero than this is taken as this."""
TRUE_COUNTS = range(-MAX_COUNT, MAX_COUNT + 1)
MAX_RUN = 200
"""The same for a running count, from where it starts."""
MAX_INITIAL = 1000
FINEST_INDEX = 100
"""An index is a whole number of hundredths."""
MAX_TAG = 1000
MAX_TAG_DENOMINATOR = 1_000_000

_PICTURES = (Rank.JACK, Rank.QUEEN, Rank.KING)


def invalid_counting(message: str) -> InvalidRules:
    return InvalidRules("invalid_counting", message)


def _count(value: object) -> Money:
    with suppress(Unfit):
        if FINEST_INDEX % (count := simplest(exact_ratio(value))).denominator == 0:
            return count
    raise invalid_counting(
        f"{quoted(value)} is not a count: use a number with at most two decimals, like 3 or 1.5"
    )


def _takes_count_or_none(value: RatioLike | None) -> Money | None:
    return None if value is None else _count(value)


def _takes_at_most(value: int | None) -> int | None:
    if isinstance(count := _takes_count_or_none(value), Fraction):
        raise invalid_counting(
            f"at_most takes the count rounded down, so it is a whole number: write below={value}"
        )
    return count


def _takes_initial_count(value: int | None) -> int | None:
    if value is not None and ((count := whole_number(value)) is None or abs(count) > MAX_INITIAL):
        raise invalid_counting(
            f"initial_running_count must be a whole number from {-MAX_INITIAL} to {MAX_INITIAL}, "
            f"like -20, not {quoted(value)}"
        )
    return whole_number(value)


def _takes_deck_part(value: RatioLike | None) -> Money | None:
    part = None if value is None else _number(value, "decks_to_nearest")
    if part not in (None, 1, 0.5, 0.25):
        raise invalid_counting(f"decks_to_nearest must be 1, 0.5 or 0.25, not {quoted(value)}")
    return part


def _takes_side_bets_from(counts: Mapping[str, RatioLike]) -> Mapping[str, Money]:
    if not isinstance(counts, Mapping) or not all(isinstance(name, str) for name in counts):
        raise invalid_counting(
            'side_bets_from must map names to counts, like {"lucky_ladies": 7}, '
            f"not {quoted(counts)}"
        )
    return FrozenMap((name, _count(count)) for name, count in counts.items())


def _number(value: object, purpose: str) -> Money:
    try:
        return simplest(exact_ratio(value))
    except Unfit as unfit:
        raise invalid_counting(f"{purpose}: {unfit}") from None


def _takes_tags(tags: Mapping[str, RatioLike] | Mapping[Rank, RatioLike]) -> Mapping[Rank, Money]:
    if not isinstance(tags, Mapping):
        raise invalid_counting(
            f'tags must map ranks to numbers, like {{"5": 1}}, not {quoted(tags)}'
        )
    read = {
        rank: _number(tag, f"the tag of {name}")
        for name, tag in tags.items()
        for rank in _ranks_named(name)
    }
    too_fine = lcm(*(tag.denominator for tag in read.values())) > MAX_TAG_DENOMINATOR
    if too_fine or not all(-MAX_TAG <= tag <= MAX_TAG for tag in read.values()):
        raise invalid_counting(
            f"tags must be from {-MAX_TAG} to {MAX_TAG}, with at most six decimals"
        )
    if read.get(Rank.TEN) and (untagged := [rank for rank in _PICTURES if rank not in read]):
        warnings.warn(
            f"the tens have a tag, but {', '.join(untagged)} will count as 0: "
            'write "10-K" for all the ten-values, or give those ranks a tag of 0',
            stacklevel=3,
        )
    return FrozenMap((rank, read.get(rank, 0)) for rank in Rank)


def _ranks_named(name: str) -> list[Rank]:
    """One rank, or a range such as ``"2-6"``. An ace may start a range or end it."""
    first, dash, last = name.partition("-") if isinstance(name, str) else ("", "", "")
    if not (first and dash and last):
        return [to_rank(whole_number(name) or name)]
    ranks = [*Rank, Rank.ACE]
    onward = ranks[ranks.index(to_rank(first)) :]
    if to_rank(last) not in onward:
        raise invalid_counting(
            f'{quoted(name)} runs downwards: put the lower rank first, like "10-K"'
        )
    return onward[: onward.index(to_rank(last)) + 1]


def _takes_ramp(ramp: Mapping[Any, RatioLike]) -> Mapping[Money, Money]:
    if not isinstance(ramp, Mapping):
        raise invalid_counting(
            f"ramp must map counts to multiples, like {{2: 4}}, not {quoted(ramp)}"
        )
    read = {_count(count): _number(step, "ramp") for count, step in ramp.items()}
    if len(read) < len(ramp):
        raise invalid_counting("the ramp names a count twice: give each once")
    if any(multiple <= 0 for multiple in read.values()):
        raise invalid_counting(
            "a ramp's multiples must be more than 0: to sit out below a count, set play_from to it"
        )
    return FrozenMap(sorted(read.items()))


def _takes_label(label: str | int) -> str:
    return str(label)


def _takes_actions(actions: str | Iterable[str]) -> tuple[Action, ...]:
    several = isinstance(actions, Iterable) and not isinstance(actions, str)
    return tuple(map(to_action, actions)) if several else (to_action(actions),)


@frozen
class Deviation:
    """A change to one cell of the chart at some counts.

    ``Deviation("hard 12", "3", "stand", at_least=2)`` stands on 12 against a 3 from a count of 2.
    A total includes any pair that the chart does not split, so ``"hard 10"`` includes 5-5.
    """

    hand: str = field(converter=_takes_label)
    """As for ``Chart.with_cell``: ``"hard 16"``, ``"soft 19"``, ``"pair A"``, ``"hard 13-16"``."""
    dealer: str = field(converter=_takes_label)
    """The chart's column: ``"A"``, ``"10"``; ``"any"`` where no card is up."""
    actions: tuple[Action, ...] = field(converter=_takes_actions)
    """One action, or several in order of preference. They are tried before the cell's own."""
    at_least: Money | None = field(default=None, kw_only=True, converter=_takes_count_or_none)
    at_most: int | None = field(default=None, kw_only=True, converter=_takes_at_most)
    """Of the count rounded down, so ``at_most=-2`` is ``below=-1``."""
    below: Money | None = field(default=None, kw_only=True, converter=_takes_count_or_none)

    def __attrs_post_init__(self) -> None:
        if self.at_least is not None and not applies(self, self.at_least):
            limit = "above at_most" if self.below is None else "not under below"
            raise invalid_counting(
                f"at_least, {float(self.at_least):g}, is {limit}: change one of them"
            )


def applies(deviation: Deviation, count: Money) -> bool:
    least, most, below = deviation.at_least, deviation.at_most, deviation.below
    return (
        (least is None or least <= count)
        and (most is None or count < most + 1)
        and (below is None or count < below)
    )


def _takes_deviations(deviations: Iterable[Deviation]) -> tuple[Deviation, ...]:
    given = tuple(deviations) if isinstance(deviations, Iterable) else None
    if given is None or not all(isinstance(deviation, Deviation) for deviation in given):
        raise invalid_counting(f"deviations must be a list of Deviation, not {quoted(deviations)}")
    return given


@frozen(kw_only=True, cache_hash=True)
class Counting:
    """A counting system. Its *count* is the true count, the running count per unseen deck.

    With an ``initial_running_count`` it is the running count itself.
    """

    tags: Mapping[Rank, Money] = field(converter=_takes_tags)
    """What a rank, or a range like ``"10-K"``, adds to the running count. Any other adds 0."""
    ramp: Mapping[Money, Money] = field(default=FrozenMap[Money, Money](), converter=_takes_ramp)
    """The multiple of the bet from each count up. Below the lowest it is 1."""
    deviations: tuple[Deviation, ...] = field(default=(), converter=_takes_deviations)
    """Changes to the chart. Where several apply to a cell, the first is preferred."""
    insure_from: Money | None = field(default=None, converter=_takes_count_or_none)
    """The lowest count at which to insure. ``None`` leaves insurance to the strategy."""
    play_from: Money | None = field(default=None, converter=_takes_count_or_none)
    """The lowest count at which to bet. Other rounds are watched. ``None`` plays them all."""
    side_bets_from: Mapping[str, Money] = field(
        default=FrozenMap[str, Money](), converter=_takes_side_bets_from
    )
    """The lowest count at which to place a side bet, by name. Any other is always placed."""
    initial_running_count: int | None = field(default=None, converter=_takes_initial_count)
    """Play by the running count, which each shuffle sets to this: -20 for KO with six decks."""
    decks_to_nearest: Money | None = field(default=None, converter=_takes_deck_part)
    """Estimate the unseen decks to the nearest 1, 0.5 or 0.25. ``None`` knows them exactly."""

    def __attrs_post_init__(self) -> None:
        running, counts = self.initial_running_count is not None, whole_counts(self)
        if running and self.decks_to_nearest:
            raise invalid_counting(
                "a running count is not divided by the decks left: "
                "leave out decks_to_nearest or initial_running_count"
            )
        for index in indices_of(self):
            if not counts[0] <= index <= counts[-1]:
                raise invalid_counting(
                    f"{format_money(index)} is not a {count_name(self)}: "
                    f"use a number from {counts[0]} to {counts[-1]}"
                    + ("" if running else ", or set initial_running_count for a running count")
                )


def require_counting(counting: object) -> Counting:
    if not isinstance(counting, Counting):
        raise invalid_counting(f"counting must be a Counting, like HI_LO, not {quoted(counting)}")
    return counting


def count_name(counting: Counting | None) -> str:
    return (
        "running count" if counting and counting.initial_running_count is not None else "true count"
    )


def whole_counts(counting: Counting) -> range:
    """The counts that are told apart. One beyond them is taken as the nearest."""
    start = counting.initial_running_count
    return TRUE_COUNTS if start is None else range(start - MAX_RUN, start + MAX_RUN + 1)


def indices_of(counting: Counting) -> list[Money]:
    """Every count that it names."""
    named = [*counting.ramp, *counting.side_bets_from.values()]
    bounds = [bound for d in counting.deviations for bound in (d.at_least, d.at_most, d.below)]
    optional = [counting.insure_from, counting.play_from, *bounds]
    return named + [index for index in optional if index is not None]


def card_tags(rules: TableRules, counting: Counting) -> list[Money]:
    """By the card's code. A custom card has the tag of its face."""
    return [counting.tags[card.rank] for card in deck_of(rules).faces]


def bet_multiple(counting: Counting, count: Money) -> Money:
    """0 for a round that is sat out."""
    if counting.play_from is not None and count < counting.play_from:
        return 0
    return [1, *(multiple for least, multiple in counting.ramp.items() if least <= count)][-1]


HI_LO = Counting(tags={"2-6": 1, "10-A": -1})
"""Hi-Lo's tags, with a flat bet and no deviations."""
