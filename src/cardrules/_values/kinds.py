"""The kinds of value that a rule can have.

Each kind's ``check`` takes a Python value and returns its canonical form, or raises ``BadValue``.
Rules files and the rule reference are driven by the same kinds, so they cannot drift.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any, TypeGuard

from cardrules._values.cards import RANKS, Card, Rank, Suit, to_card, to_rank, to_suit
from cardrules._values.errors import BadValue, InvalidCard
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money, exact_amount, exact_ratio, format_money, whole_number
from cardrules._values.wording import listed, quoted, suggestion

MAX_NAME_LENGTH = 200
MAX_TOTAL = 100
MAX_ENTRIES = 64
MAX_GAPS = 3
MAX_ACE_CARDS = 10

STANDARD_POINTS: Mapping[Rank, tuple[int, ...]] = FrozenMap(
    {rank: (min(face, 10),) for face, rank in enumerate(RANKS, 1)} | {Rank.ACE: (1, 11)}
)


class Kind(ABC):
    @abstractmethod
    def check(self, value: object) -> object: ...


class OrNone(Kind):
    """A kind that may also be ``None``, for which ``word`` is the plain English."""

    def __init__(self, kind: Kind, word: str = "none") -> None:
        self.kind = kind
        self.word = word

    def check(self, value: object) -> object:
        try:
            return None if value is None else self.kind.check(value)
        except BadValue as fault:
            meaning = "" if self.word == "none" else f", for {self.word}"
            raise BadValue(f"{fault} (it may also be None{meaning})") from None


class Flag(Kind):
    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise BadValue(f"must be true or false, not {quoted(value)}")
        return value


class Whole(Kind):
    def __init__(self, least: int, most: int) -> None:
        self.least = least
        self.most = most

    def check(self, value: object) -> int:
        if (number := whole_number(value)) is not None and self.least <= number <= self.most:
            return number
        cause = f"must be a whole number from {self.least} to {self.most}, not {quoted(value)}"
        if isinstance(value, float | Fraction) and 0 < value < self.most and value % 1 == 0.5:
            cause += (
                "; for a half in a total or in points, set half_points=True and double every total "
                f"and every rank's points, so that this is {int(2 * value)}"
            )
        raise BadValue(cause)


class Ratio(Kind):
    def check(self, value: object) -> Fraction:
        ratio = exact_ratio(value)
        if ratio <= 0:
            raise BadValue(f'must be more than 0, like "3:2", not {quoted(value)}')
        return ratio


class Payout(Ratio):
    """A ratio, or 0 or ``"push"`` for the stake back, or as low as -1 for a loss."""

    def check(self, value: object) -> Fraction:
        ratio = Fraction(0) if value == "push" else exact_ratio(value)
        if ratio < -1:
            way_out = 'write "-1:2" to lose half of it, or "push" to get it back'
            raise BadValue(f"{quoted(value)} would lose more than the stake: {way_out}")
        return ratio


class Share(Kind):
    def check(self, value: object) -> Fraction:
        with suppress(BadValue):
            if isinstance(value, str) and value.rstrip().endswith("%"):
                share = exact_ratio(exact_ratio(value.rstrip().removesuffix("%")) / 100)
            else:
                share = exact_ratio(value)
            if 0 <= share <= 1:
                return share
        raise BadValue(f'must be from 0 to 1, like 0.75, "3/4" or "75%", not {quoted(value)}')


class Amount(Kind):
    def check(self, value: object) -> Money:
        amount = exact_amount(value)
        if amount <= 0:
            raise BadValue(f"must be more than 0, not {format_money(amount)}")
        return amount


class Choice(Kind):
    def __init__(self, *options: str) -> None:
        self.options = options

    def check(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise BadValue(f"{quoted(value)} is not a choice: {suggestion(value, self.options)}")
        return self.options[self.options.index(value)]


class Text(Kind):
    def check(self, value: object) -> str:
        if not isinstance(value, str) or not value.strip() or len(value) > MAX_NAME_LENGTH:
            raise BadValue(
                f"must be text of 1 to {MAX_NAME_LENGTH} characters, not {quoted(value)}"
            )
        if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", value):
            raise BadValue(f"must be one line without control characters, not {quoted(value)}")
        return str(value)


class Totals(Kind):
    """A set of totals, kept sorted."""

    def __init__(self, least: int = 1) -> None:
        self.least = least

    def check(self, value: object) -> tuple[int, ...]:
        totals = _items(value, MAX_TOTAL, "totals, like [9, 10, 11]")
        try:
            return tuple(sorted({Whole(self.least, MAX_TOTAL).check(total) for total in totals}))
        except BadValue as fault:
            raise BadValue(f"{fault}: list the totals, like [9, 10, 11]") from None


class Ranks(Kind):
    """Ranks in any order, kept sorted: a list, one text, or a mapping of rank to count."""

    def __init__(self, least: int, most: int, *, repeats: bool = True) -> None:
        self.least = least
        self.most = most
        self.repeats = repeats

    def check(self, value: object) -> tuple[Rank, ...]:
        if isinstance(value, str):
            value = value.replace(",", " ").split(maxsplit=self.most)
        elif isinstance(value, Mapping):
            count = Whole(0, self.most)
            value = [rank for rank, n in _by_rank(value).items() for _ in range(count.check(n))]
        ranks = [_rank(item) for item in _items(value, self.most, 'ranks, like ["A", "7", "K"]')]
        if len(ranks) < self.least:
            raise BadValue(f"needs at least {self.least} ranks, and has {len(ranks)}")
        return tuple(sorted(ranks if self.repeats else set(ranks), key=RANKS.index))


class RanksAndCards(Kind):
    """Ranks like ``"7"`` and cards like ``"AS"`` or ``"AH:golden"``, kept sorted."""

    def check(self, value: object) -> tuple[Rank | Card, ...]:
        if isinstance(value, Mapping):
            raise BadValue('must list a rank once for each card, like ["7", "7"]')
        if isinstance(value, str | Card) or whole_number(value) is not None:
            value = value.replace(",", " ").split() if _has_no_label(value) else [value]
        items = _items(value, MAX_TOTAL, 'ranks or cards, like ["7", "AS"]')
        if not items:
            raise BadValue('needs a rank or a card, like ["7", "AS"]')
        return tuple(sorted(map(self._one, items), key=str))

    def _one(self, item: Any) -> Rank | Card:
        with suppress(InvalidCard):
            return to_rank(item)
        try:
            card = to_card(item)
        except InvalidCard:
            cause = 'is no rank like "7", card like "AS" or custom card like "AH:golden"'
            raise BadValue(f"{quoted(item)} {cause}") from None
        return Card(card.rank, card.suit, label=card.label)


class SuitCondition(Kind):
    """``"same"``, or one suit."""

    def check(self, value: object) -> Suit | str:
        if not isinstance(value, str):
            raise BadValue(f'must be "same" or a suit, not {quoted(value)}')
        try:
            return "same" if value == "same" else to_suit(value)
        except InvalidCard as error:
            raise BadValue(f'{error}, or "same"') from None


class Points(Kind):
    """Each rank's value or two values. A rank that is left out keeps its standard points."""

    def check(self, value: object) -> Mapping[Rank, tuple[int, ...]]:
        if value is STANDARD_POINTS:
            return STANDARD_POINTS
        if not isinstance(value, Mapping):
            raise BadValue(
                f"must map ranks to points, {_like('A', '[1, 11]')}, not {quoted(value)}"
            )
        given = {
            rank: _point_values(each, 1, most_values=2) for rank, each in _by_rank(value).items()
        }
        by_rank = FrozenMap({**STANDARD_POINTS, **given})
        # The ways to count a hand grow exponentially with the gaps between a rank's two values.
        if len({values[-1] - values[0] for values in by_rank.values()} - {0}) > MAX_GAPS:
            raise BadValue(
                f"two-valued ranks may have at most {MAX_GAPS} different gaps: use fewer"
            )
        return by_rank


class AcePoints(Kind):
    """An ace's values, by the number of cards from which they apply, kept sorted."""

    def check(self, value: object) -> Mapping[int, tuple[int, ...]]:
        if not isinstance(value, Mapping):
            example = _like("3", "[1, 10]")
            raise BadValue(f"must map numbers of cards to points, {example}, not {quoted(value)}")
        by_count = {}
        for key in _items(value, MAX_ACE_CARDS, "numbers of cards"):
            count = _number_in_key(key, Whole(2, MAX_ACE_CARDS))
            if count in by_count:
                raise BadValue(f"a hand of {count} cards is given twice: keep one")
            by_count[count] = _point_values(value[key], 1, most_values=3)
        return FrozenMap(sorted(by_count.items()))


class RankPoints(Kind):
    """Each rank's one value, which may be 0. Every rank is needed, unless it is ``inherited``."""

    def __init__(self, inherited: Mapping[Rank, int] = FrozenMap()) -> None:
        self.inherited = inherited

    def check(self, value: object) -> Mapping[Rank, int]:
        if not isinstance(value, Mapping):
            raise BadValue(f"must map ranks to points, {_like('K', '0')}, not {quoted(value)}")
        given = {rank: Whole(0, MAX_TOTAL).check(each) for rank, each in _by_rank(value).items()}
        if len(points := {**self.inherited, **given}) < len(RANKS):
            raise BadValue('needs every rank: to change one, write {**rules.points, "A": 14}')
        return FrozenMap((rank, points[rank]) for rank in RANKS)


class TotalsByTotal(Kind):
    """A table with a set of totals in each row, kept sorted. Empty rows are left out."""

    def check(self, value: object) -> Mapping[int, tuple[int, ...]]:
        if not isinstance(value, Mapping):
            raise BadValue(f"must map totals to lists, {_like('6', '[6, 7]')}, not {quoted(value)}")
        rows: dict[int, tuple[int, ...]] = {}
        for key in _items(value, MAX_TOTAL, "rows"):
            if (total := _number_in_key(key, Whole(0, MAX_TOTAL))) in rows:
                raise BadValue(f"the total {total} is given twice: keep one")
            rows[total] = Totals(least=0).check(value[key])
        return FrozenMap(sorted(row for row in rows.items() if row[1]))


class TwoNames(Kind):
    """Two different names, neither of them one of some reserved words."""

    def __init__(self, *reserved: str) -> None:
        self.reserved = reserved

    def check(self, value: object) -> tuple[str, ...]:
        names = tuple(map(Text().check, _items(value, 2, 'names, like ["player", "banker"]')))
        if len(set(names) - set(self.reserved)) != 2:
            raise BadValue(f"needs two different names, other than {listed(self.reserved, 'and')}")
        return names


class LabelledCard(Kind):
    def check(self, value: object) -> Card:
        try:
            card = to_card(value)  # type: ignore[arg-type]  # It refuses other types itself.
        except InvalidCard as error:
            raise BadValue(f'{error}, and then a label, like "JS:joker"') from None
        if card.label is None:
            raise BadValue(
                f'needs a label, to tell it from the ordinary card: write "{card}:joker"'
            )
        return card


class CardValues(Kind):
    """A custom card's value or values, kept sorted."""

    def check(self, value: object) -> tuple[int, ...]:
        return _point_values(value, least=-MAX_TOTAL, most_values=2 * MAX_TOTAL + 1)


class Terms(Kind):
    """A mapping of our words to the table's own, kept sorted."""

    def check(self, value: object) -> Mapping[str, str]:
        if not isinstance(value, Mapping):
            example = _like("hit", '"twist"')
            raise BadValue(f"must map words to words, {example}, not {quoted(value)}")
        text = Text()
        words = _items(value, 3 * MAX_ENTRIES, "terms")
        return FrozenMap(sorted((text.check(word), text.check(value[word])) for word in words))


class Entries(Kind):
    """A list of named values of one class. A ready-made one may be given by its name."""

    def __init__(
        self, of: type, ready_made: Mapping[str, object], least: int = 0, most: int = MAX_ENTRIES
    ) -> None:
        self.of = of
        self.ready_made = ready_made
        self.least = least
        self.most = most

    def check(self, value: object) -> tuple[object, ...]:
        items = _items(value, self.most, f"{self.of.__name__} values")
        if isinstance(value, set | frozenset):
            raise BadValue("must be a list or a tuple, because a set has no order")
        if len(items) < self.least:
            raise BadValue(f"needs at least {self.least} {self.of.__name__}")
        return tuple(self._entry(item) for item in items)

    def _entry(self, item: object) -> object:
        if isinstance(item, self.of):
            return item
        if not isinstance(item, str) or not self.ready_made:
            raise BadValue(f"{quoted(item)} is not a {self.of.__name__}")
        if item not in self.ready_made:
            raise BadValue(f"{quoted(item)} is not ready-made: {suggestion(item, self.ready_made)}")
        return self.ready_made[item]


def _point_values(points: object, least: int, most_values: int) -> tuple[int, ...]:
    """A card's one value, or its list of values, kept sorted."""
    is_list = isinstance(points, Iterable) and whole_number(points) is None
    values = _items(points, most_values, "values for a card") if is_list else [points]
    if not values:
        raise BadValue("a card needs at least one value, like 10 or [1, 11]")
    return tuple(sorted({Whole(least, MAX_TOTAL).check(value) for value in values}))


def _number_in_key(key: object, kind: Whole) -> int:
    """A file's keys are always text."""
    is_digits = isinstance(key, str) and key.isdecimal() and len(key) < 5
    return kind.check(int(str(key)) if is_digits else key)


def _like(key: str, value: str) -> str:
    return f'like {{"{key}": {value}}} or, in TOML, {{ {key} = {value} }}'


def _items(value: object, most: int, what: str) -> list[object]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise BadValue(f"must be a list of {what}, not {quoted(value)}")
    items = list(islice(value, most + 1))
    if len(items) > most:
        raise BadValue(f"may hold at most {most} {what}")
    return items


def _has_no_label(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and ":" not in value


def _rank(value: object) -> Rank:
    try:
        return to_rank(value)  # type: ignore[arg-type]  # It refuses other types itself.
    except InvalidCard as error:
        raise BadValue(str(error)) from None


def _by_rank(mapping: Mapping[object, object]) -> dict[Rank, object]:
    by_rank: dict[Rank, object] = {}
    for key, value in mapping.items():
        if (rank := _rank(key)) in by_rank:
            raise BadValue(f"the rank {rank} is given twice: keep one")
        by_rank[rank] = value
    return by_rank
