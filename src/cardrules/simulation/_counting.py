"""Card counting as data: tags, a bet ramp, and plays that change with the true count."""

import warnings
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import lcm

from attrs import field, frozen

from cardrules._values.action import Action, to_action
from cardrules._values.cards import CARDS, Rank, to_rank
from cardrules._values.errors import InvalidRules, Unfit
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money, RatioLike, exact_ratio, simplest, whole_number
from cardrules._values.wording import quoted
from cardrules.analysis._chart import Chart
from cardrules.simulation._deviations import deviated

MAX_COUNT = 20
"""A true count further from zero than this is taken as this."""
TRUE_COUNTS = range(-MAX_COUNT, MAX_COUNT + 1)
MAX_TAG = 1000
MAX_TAG_DENOMINATOR = 1_000_000

_PICTURES = (Rank.JACK, Rank.QUEEN, Rank.KING)


def _invalid(message: str) -> InvalidRules:
    return InvalidRules("invalid_counting", message)


def _true_count(value: object) -> int:
    if (count := whole_number(value)) is None or count not in TRUE_COUNTS:
        raise _invalid(
            f"{quoted(value)} is not a true count: "
            f"use a whole number from {-MAX_COUNT} to {MAX_COUNT}"
        )
    return count


def _takes_true_count_or_none(value: int | None) -> int | None:
    return None if value is None else _true_count(value)


def _number(value: object, purpose: str) -> Money:
    try:
        return simplest(exact_ratio(value))
    except Unfit as unfit:
        raise _invalid(f"{purpose}: {unfit}") from None


def _takes_tags(tags: Mapping[str, RatioLike] | Mapping[Rank, RatioLike]) -> Mapping[Rank, Money]:
    if not isinstance(tags, Mapping):
        raise _invalid(f'tags must map ranks to numbers, like {{"5": 1}}, not {quoted(tags)}')
    read = {
        rank: _number(tag, f"the tag of {name}")
        for name, tag in tags.items()
        for rank in _ranks_named(name)
    }
    too_fine = lcm(*(tag.denominator for tag in read.values())) > MAX_TAG_DENOMINATOR
    if too_fine or not all(-MAX_TAG <= tag <= MAX_TAG for tag in read.values()):
        raise _invalid(f"tags must be from {-MAX_TAG} to {MAX_TAG}, with at most six decimals")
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
        raise _invalid(f'{quoted(name)} runs downwards: put the lower rank first, like "10-K"')
    return onward[: onward.index(to_rank(last)) + 1]


def _takes_ramp(ramp: Mapping[int, RatioLike]) -> Mapping[int, Money]:
    if not isinstance(ramp, Mapping):
        raise _invalid(f"ramp must map true counts to multiples, like {{2: 4}}, not {quoted(ramp)}")
    read = {_true_count(count): _number(step, "ramp") for count, step in ramp.items()}
    if any(multiple <= 0 for multiple in read.values()):
        raise _invalid("a ramp's multiples must be more than 0: every round is played")
    return FrozenMap(sorted(read.items()))


def _takes_label(label: str | int) -> str:
    return str(label)


def _takes_actions(actions: str | Iterable[str]) -> tuple[Action, ...]:
    several = isinstance(actions, Iterable) and not isinstance(actions, str)
    return tuple(map(to_action, actions)) if several else (to_action(actions),)


@frozen
class Deviation:
    """A change to one cell of the chart at some true counts.

    ``Deviation("hard 12", "3", "stand", at_least=2)`` stands on 12 against a 3 from a count of 2.
    A total includes any pair that the chart does not split, so ``"hard 10"`` includes 5-5.
    """

    hand: str = field(converter=_takes_label)
    """As for ``Chart.with_cell``: ``"hard 16"``, ``"soft 19"``, ``"pair A"``, ``"hard 13-16"``."""
    dealer: str = field(converter=_takes_label)
    """The chart's column: ``"A"``, ``"10"``; ``"any"`` where no card is up."""
    actions: tuple[Action, ...] = field(converter=_takes_actions)
    """One action, or several in order of preference. They are tried before the cell's own."""
    at_least: int | None = field(default=None, kw_only=True, converter=_takes_true_count_or_none)
    at_most: int | None = field(default=None, kw_only=True, converter=_takes_true_count_or_none)

    def __attrs_post_init__(self) -> None:
        if not any(_applies(self, count) for count in TRUE_COUNTS):
            raise _invalid(f"at_least, {self.at_least}, is above at_most: change one of them")


def _takes_deviations(deviations: Iterable[Deviation]) -> tuple[Deviation, ...]:
    given = tuple(deviations) if isinstance(deviations, Iterable) else None
    if given is None or not all(isinstance(deviation, Deviation) for deviation in given):
        raise _invalid(f"deviations must be a list of Deviation, not {quoted(deviations)}")
    return given


@frozen(kw_only=True)
class Counting:
    """A counting system. The true count is the running count per unseen deck, rounded down."""

    tags: Mapping[Rank, Money] = field(converter=_takes_tags)
    """What a rank, or a range like ``"10-K"``, adds to the running count. Any other adds 0."""
    ramp: Mapping[int, Money] = field(default=FrozenMap[int, Money](), converter=_takes_ramp)
    """The multiple of the bet from each true count up. Below the lowest it is 1."""
    deviations: tuple[Deviation, ...] = field(default=(), converter=_takes_deviations)
    """Changes to the chart. Where several apply to a cell, the first is preferred."""
    insure_from: int | None = field(default=None, converter=_takes_true_count_or_none)
    """The lowest true count at which to insure. ``None`` leaves insurance to the strategy."""


HI_LO = Counting(tags={"2-6": 1, "10-A": -1})
"""Hi-Lo's tags, with a flat bet and no deviations."""


def whole_tags(counting: Counting) -> tuple[list[int], int]:
    """Each card's tag by code, as numerators over one denominator."""
    denominator = lcm(*(tag.denominator for tag in counting.tags.values()))
    return [int(counting.tags[card.rank] * denominator) for card in CARDS], denominator


def true_count(unseen_tags: int, unseen_cards: int, deck_size: int, denominator: int) -> int:
    """The true count, from the sum of the whole tags of the unseen cards. The kernel calls it too.

    Counting what is left, not what is gone, centres an unbalanced count as well.
    """
    count = -unseen_tags * deck_size // (max(unseen_cards, 1) * denominator)
    return max(-MAX_COUNT, min(count, MAX_COUNT))


def bet_at(counting: Counting | None, bet: Money, count: int) -> Money:
    steps = counting.ramp.items() if counting else ()
    multiples = [1, *(multiple for least, multiple in steps if least <= count)]
    return simplest(Fraction(bet) * multiples[-1])


@lru_cache(maxsize=16)
def charts_by_count(chart: Chart, counting: Counting | None) -> tuple[Chart, ...]:
    """The chart in force at each of ``TRUE_COUNTS``."""
    deviations = counting.deviations if counting else ()
    in_force = [tuple(d for d in deviations if _applies(d, count)) for count in TRUE_COUNTS]
    charts = {changes: deviated(chart, changes) for changes in set(in_force)}
    return tuple(charts[changes] for changes in in_force)


def _applies(deviation: Deviation, count: int) -> bool:
    least, most = deviation.at_least, deviation.at_most
    return (least is None or least <= count) and (most is None or count <= most)
