"""Card counting as data: tags, a bet ramp, and plays that change with the count."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from math import floor, lcm
from typing import Any, TypeVar

from attrs import field, frozen
from attrs.converters import optional

from cardrules._baccarat import judging as baccarat
from cardrules._baccarat.table import View as BaccaratView
from cardrules._engine.views.view import View
from cardrules._judging.deck import deck_of
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._shoe.deck import Deck
from cardrules._text.families import AnyRules
from cardrules._values.action import Action, to_action
from cardrules._values.cards import Card, Rank, to_rank
from cardrules._values.errors import BadValue, InvalidRules
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money, RatioLike, exact_ratio, simplest, whole_number
from cardrules._values.wording import quoted
from cardrules.simulation._counts.unseen import unseen_by_counter

T = TypeVar("T")

MAX_COUNT = 20
"""A true count is kept within this distance of zero."""
TRUE_COUNTS = range(-MAX_COUNT, MAX_COUNT + 1)
MAX_RUNNING = 200
"""A running count is kept within this distance of where it starts."""
MAX_INITIAL = 1000
FINEST_INDEX = 100
"""An index is a whole number of hundredths."""
MAX_TAG = 1000
MAX_TAG_DENOMINATOR = 1_000_000
MAX_ITEMS = 10_000
"""The most items in any list or mapping that a counting system is given."""

_PICTURES = (Rank.JACK, Rank.QUEEN, Rank.KING)


def invalid_counting(message: str) -> InvalidRules:
    return InvalidRules("invalid_counting", message)


def _limited(items: Iterable[T], name: str) -> tuple[T, ...]:
    """Read the items, stopping at the limit, since there may be no end to them."""
    if len(read := tuple(islice(items, MAX_ITEMS + 1))) > MAX_ITEMS:
        raise invalid_counting(f"{name} has more than {MAX_ITEMS:,} items: give fewer")
    return read


def _pairs(mapping: object, name: str, wanted: str) -> tuple[tuple[Any, Any], ...]:
    if not isinstance(mapping, Mapping):
        raise invalid_counting(f"{name} must map {wanted}, not {quoted(mapping)}")
    return _limited(mapping.items(), name)


def _count(value: RatioLike) -> Money:
    with suppress(BadValue):
        if FINEST_INDEX % (count := simplest(exact_ratio(value))).denominator == 0:
            return count
    raise invalid_counting(
        f"{quoted(value)} is not a count: use a number with at most two decimals, like 3 or 1.5"
    )


def _takes_at_most(value: int) -> int:
    if isinstance(count := _count(value), Fraction):
        raise invalid_counting(
            f"at_most takes the count rounded down, so it is a whole number: write below={value}"
        )
    return count


def _takes_initial(value: int) -> int:
    if (count := whole_number(value)) is None or abs(count) > MAX_INITIAL:
        raise invalid_counting(
            f"initial_running_count must be a whole number from {-MAX_INITIAL} to {MAX_INITIAL}, "
            f"like -20, not {quoted(value)}"
        )
    return count


def _takes_deck_part(value: RatioLike) -> Money:
    if (part := _number(value, "decks_to_nearest")) not in (1, 0.5, 0.25):
        raise invalid_counting(f"decks_to_nearest must be 1, 0.5 or 0.25, not {quoted(value)}")
    return part


def _takes_side_bets_from(counts: Mapping[str, RatioLike]) -> Mapping[str, Money]:
    pairs = _pairs(counts, "side_bets_from", 'names to counts, like {"lucky_ladies": 7}')
    return FrozenMap((str(name), _count(count)) for name, count in pairs)


def _number(value: object, purpose: str) -> Money:
    try:
        return simplest(exact_ratio(value))
    except BadValue as fault:
        raise invalid_counting(f"{purpose}: {fault}") from None


def _takes_tags(tags: Mapping[str, RatioLike] | Mapping[Rank, RatioLike]) -> Mapping[Rank, Money]:
    read = {
        rank: _number(tag, f"the tag of {name}")
        for name, tag in _pairs(tags, "tags", 'ranks to numbers, like {"5": 1}')
        for rank in _ranks_named(name)
    }
    too_fine = lcm(*(tag.denominator for tag in read.values())) > MAX_TAG_DENOMINATOR
    if too_fine or not all(-MAX_TAG <= tag <= MAX_TAG for tag in read.values()):
        raise invalid_counting(
            f"tags must be from {-MAX_TAG} to {MAX_TAG}, with at most six decimals"
        )
    if not any(rank in read for rank in _PICTURES):  # Counters say "ten" for every ten-value.
        read |= dict.fromkeys(_PICTURES, read.get(Rank.TEN, 0))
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
    pairs = _pairs(ramp, "ramp", "counts to multiples, like {2: 4}")
    read = {_count(count): _number(multiple, "ramp") for count, multiple in pairs}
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
    return tuple(map(to_action, _limited(actions, "actions") if several else [actions]))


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
    at_least: Money | None = field(default=None, kw_only=True, converter=optional(_count))
    at_most: int | None = field(default=None, kw_only=True, converter=optional(_takes_at_most))
    """This goes by the count rounded down, so ``at_most=-2`` is ``below=-1``."""
    below: Money | None = field(default=None, kw_only=True, converter=optional(_count))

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
    given = _limited(deviations, "deviations") if isinstance(deviations, Iterable) else None
    if given is None or not all(isinstance(deviation, Deviation) for deviation in given):
        raise invalid_counting(f"deviations must be a list of Deviation, not {quoted(deviations)}")
    return given


@frozen(kw_only=True, cache_hash=True)
class Counting:
    """A counting system. Its *count* is the true count, the running count per unseen deck.

    With an ``initial_running_count`` it is the running count itself.
    """

    tags: Mapping[Rank, Money] = field(converter=_takes_tags)
    """What a rank, or a range like ``"2-6"``, adds to the running count. Any other adds 0.

    A ten's tag covers the jack, queen and king too, unless one of them is named.
    """
    ramp: Mapping[Money, Money] = field(default=FrozenMap[Money, Money](), converter=_takes_ramp)
    """The multiple of the bet from each count up. Below the lowest it is 1."""
    deviations: tuple[Deviation, ...] = field(default=(), converter=_takes_deviations)
    """Changes to the chart. Where several apply to a cell, the first is preferred."""
    insure_from: Money | None = field(default=None, converter=optional(_count))
    """The lowest count at which to insure. ``None`` leaves insurance to the strategy."""
    play_from: Money | None = field(default=None, converter=optional(_count))
    """The lowest count at which to bet. Other rounds are watched. ``None`` plays them all."""
    side_bets_from: Mapping[str, Money] = field(
        default=FrozenMap[str, Money](), converter=_takes_side_bets_from
    )
    """The lowest count at which to place a side bet, by name. Any other is always placed."""
    initial_running_count: int | None = field(default=None, converter=optional(_takes_initial))
    """Play by the running count, which each shuffle sets to this: -20 for KO with six decks."""
    decks_to_nearest: Money | None = field(default=None, converter=optional(_takes_deck_part))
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
                    f"{float(index):g} is not a {count_name(self)}: "
                    f"use a number from {counts[0]} to {counts[-1]}"
                    + ("" if running else ", or set initial_running_count for a running count")
                )

    def running_count(self, view: View | BaccaratView) -> Money:
        """The tags of the cards that this view has seen, plus any ``initial_running_count``.

        It starts again as soon as a shuffle is due, since the next bet is on the new shoe.
        """
        unseen, deck = unseen_by_counter(view), deck_for(view.rules)
        seen = self._tags_of(Counter(deck.cards_of(deck.cards))) - self._tags_of(unseen)
        return simplest((self.initial_running_count or 0) + seen)

    def true_count(self, view: View | BaccaratView) -> float:
        """The count by which ``simulate`` would bet and play at this view, not rounded.

        A system with an ``initial_running_count`` never divides, so this is its running count.
        """
        if self.initial_running_count is None:
            unseen = unseen_by_counter(view)
            count: Money = -self._tags_of(unseen) / self._decks(sum(unseen.values()), view.rules)
        else:
            count = self.running_count(view)
        counts = whole_counts(self)
        return float(max(counts[0], min(count, counts[-1])))

    def _tags_of(self, cards: Mapping[Card, int]) -> Money:
        return sum(self.tags[card.rank] * copies for card, copies in cards.items())

    def _decks(self, cards: int, rules: AnyRules) -> Fraction:
        """How many decks so many cards are taken for, which is never none."""
        decks = Fraction(max(cards, 1) * (rules.decks or 1), len(deck_for(rules).cards))
        if part := self.decks_to_nearest:
            return Fraction(max(floor(decks / part + Fraction(1, 2)), 1) * part)
        return decks


def require_counting(counting: object) -> Counting:
    if not isinstance(counting, Counting):
        raise invalid_counting(f"counting must be a Counting, like HI_LO, not {quoted(counting)}")
    return counting


def require_tags(rules: TableRules, counting: Counting) -> Counting:
    """Refuse a count that could never move with this deck."""
    deck, tags = deck_of(require_rules(rules)), require_counting(counting).tags
    if len({tags[card.rank] for card in deck.cards_of(deck.cards)}) == 1:
        raise invalid_counting("every card of this deck has the same tag: make some tags differ")
    return counting


def count_name(counting: Counting | None) -> str:
    running = counting and counting.initial_running_count is not None
    return "running count" if running else "true count"


def whole_counts(counting: Counting) -> range:
    """The range of whole counts. A count outside it is treated as the nearer end."""
    start = counting.initial_running_count
    return TRUE_COUNTS if start is None else range(start - MAX_RUNNING, start + MAX_RUNNING + 1)


def indices_of(counting: Counting) -> list[Money]:
    """Every count at which the system changes a bet or a play."""
    named = [*counting.ramp, *counting.side_bets_from.values()]
    bounds = [bound for d in counting.deviations for bound in (d.at_least, d.at_most, d.below)]
    optional = [counting.insure_from, counting.play_from, *bounds]
    return named + [index for index in optional if index is not None]


def deck_for(rules: AnyRules) -> Deck:
    return deck_of(rules) if isinstance(rules, TableRules) else baccarat.deck_of(rules)


def card_tags(rules: AnyRules, counting: Counting) -> list[Money]:
    """Each card's tag, by its code. A custom card has the tag of its face."""
    return [counting.tags[card.rank] for card in deck_for(rules).faces]


def bet_multiple(counting: Counting, count: Money) -> Money:
    """The multiple of the bet at this count, or 0 for a round that is sat out."""
    if counting.play_from is not None and count < counting.play_from:
        return 0
    return [1, *(multiple for least, multiple in counting.ramp.items() if least <= count)][-1]


HI_LO = Counting(tags={"2-6": 1, "10-A": -1})
"""Hi-Lo's tags, with a flat bet and no deviations."""
