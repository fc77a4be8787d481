"""The ``shoe=`` argument: how many of each card are left."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any, NamedTuple, TypeAlias

from cardrules._judging.deck import deck_of
from cardrules._rules.table_rules import TableRules
from cardrules._shoe.deck import Deck
from cardrules._values.cards import RANKS, SUITS, Card, Rank, to_rank
from cardrules._values.errors import InvalidCard, UnsupportedRules
from cardrules._values.money import whole_number
from cardrules._values.wording import quoted

ShoeLike: TypeAlias = Mapping[Any, int]
"""Its keys are ranks or cards, or their names."""

MOST_OF_A_CARD = 1_000_000
"""This is the limit for an infinite deck, whose counts are only proportions."""
_MOST_IN_ALL = 10**9


class CardsLeft(NamedTuple):
    counts: tuple[int, ...]
    """They are indexed by a card's code."""
    burn: int
    """How many of them are discarded unseen before the deal."""


class _Key(NamedTuple):
    """A key of ``shoe``, and the cards that it stands for."""

    codes: tuple[int, ...]
    name: Card | Rank
    in_full_shoe: int


_Entry: TypeAlias = tuple[_Key, int]


def cards_left(rules: TableRules, shoe: ShoeLike | None) -> CardsLeft:
    return read_shoe(deck_of(rules), rules.points, shoe)


def read_shoe(deck: Deck, points: Mapping[Rank, object], shoe: ShoeLike | None) -> CardsLeft:
    """Read ``shoe``, which has none of a card that it does not name. ``None`` is the full shoe."""
    if shoe is None:
        return CardsLeft(deck.counts, deck.burn)
    if not isinstance(shoe, Mapping):
        raise _invalid(f"shoe is a {type(shoe).__name__}")
    entries = []
    for key, (_, count) in zip(_keys(deck, points, *shoe), shoe.items(), strict=True):
        number = count if type(count) is int else whole_number(count)
        if number is None or number < 0:
            raise _invalid(f"{quoted(count)} is not a number of cards, for {key.name}")
        most = MOST_OF_A_CARD * len(key.codes) if deck.infinite else key.in_full_shoe
        if number > most:
            raise InvalidCard(
                "impossible_shoe",
                f"shoe has {quoted(number)} of {key.name}, and these rules' shoe holds {most:,}: "
                "lower the number, name each rank apart, or change the rules' decks or ranks",
            )
        if number:
            entries.append((key, number))
    if not entries:
        raise _invalid("shoe holds no cards")
    return CardsLeft(
        _spread(deck, _in_whole_cards(deck, entries) if deck.infinite else entries), burn=0
    )


@contextmanager
def naming_the_shoe(shoe: ShoeLike | None) -> Iterator[None]:
    """Advise adding cards to a ``shoe`` that is too small, since it cannot be simulated."""
    try:
        yield
    except UnsupportedRules as refusal:
        if shoe is None or refusal.code != "shoe_too_short":
            raise
        message = "shoe is too small, and could run out in this round: add cards"
        raise UnsupportedRules(refusal.code, message) from None


@lru_cache(maxsize=8, typed=True)
def _keys(deck: Deck, points: Mapping[Rank, object], *names: object) -> list[_Key]:
    """This is cached, since a counter asks about the same keys before every round."""
    given = Counter(map(_rank_or_card, names))
    standard = [key for key in given if not _is_custom(key)]
    named_ranks = {key.rank if isinstance(key, Card) else key for key in standard}
    keys = []
    for key, times in given.items():
        if times > 1:
            raise _invalid(f"shoe names {key} twice")
        if isinstance(key, Card) and key.rank in given and not _is_custom(key):
            raise _invalid(f"shoe counts {key} both as a card and under its rank")
        codes = tuple(_codes_meant(deck, points, key, named_ranks))
        keys.append(_Key(codes=codes, name=key, in_full_shoe=sum(deck.counts[c] for c in codes)))
    return keys


def _is_custom(key: Card | Rank) -> bool:
    """A custom card is named by itself, since a rank stands only for standard cards."""
    return isinstance(key, Card) and key.label is not None


def _rank_or_card(name: Any) -> Card | Rank:
    if isinstance(name, Card):
        return Card(name.rank, name.suit, label=name.label)
    for read in (to_rank, Card.parse):
        try:
            return read(name)
        except InvalidCard:
            continue
    raise _invalid(f"{quoted(name)} is neither a rank nor a card")


def _codes_meant(
    deck: Deck, points: Mapping[Rank, object], key: Card | Rank, named_ranks: set[Rank]
) -> list[int]:
    if isinstance(key, Card):
        return [code] if deck.counts[code := deck.code_of[key]] else []
    ranks = {c: deck.faces[c].rank for c in deck.distinct if not _is_custom(deck.faces[c])}
    own = [code for code, rank in ranks.items() if rank is key]
    alike = [code for code, rank in ranks.items() if points[rank] == points[key]]
    # People count all ten-values as tens.
    stands_for_all = named_ranks & {ranks[code] for code in alike} <= {key}
    return alike if key is Rank.TEN and stands_for_all else own


def _in_whole_cards(deck: Deck, entries: list[_Entry]) -> list[_Entry]:
    """Return the same proportions, in numbers that leave no odd card."""
    shares = (
        Fraction(number * deck.counts[code], key.in_full_shoe)
        for key, number in entries
        for code in key.codes
    )
    times = lcm(*(share.denominator for share in shares))
    if times * sum(number for _, number in entries) > _MOST_IN_ALL:
        message = "shoe's ranks cannot be shared evenly among their suits: name each card instead"
        raise InvalidCard("invalid_shoe", message)
    return [(key, number * times) for key, number in entries]


def _spread(deck: Deck, entries: list[_Entry]) -> tuple[int, ...]:
    """Share out each entry as in the full shoe. Odd cards go to each suit and rank in turn."""
    counts = [0] * len(deck.counts)
    odd_of_rank, odd_of_suit = [0] * len(RANKS), [0] * len(SUITS)

    def odd_so_far(code: int) -> tuple[int, int]:
        return odd_of_suit[code % len(SUITS)], odd_of_rank[code // len(SUITS)]

    for (codes, _, in_full_shoe), number in sorted(entries):
        odd, short = number, []
        for code in codes:
            counts[code], rest = divmod(number * deck.counts[code], in_full_shoe)
            odd -= counts[code]
            if rest:
                short.append(code)
        for _ in range(odd):
            short.remove(code := min(short, key=odd_so_far))
            counts[code] += 1
            odd_of_suit[code % len(SUITS)] += 1
            odd_of_rank[code // len(SUITS)] += 1
    return tuple(counts)


def _invalid(cause: str) -> InvalidCard:
    return InvalidCard(
        "invalid_shoe",
        f'{cause}: map each rank or card to the number left, like {{"A": 3, "2": 4}} or '
        "view.unseen",
    )
