"""The ``shoe=`` argument: how many of each card are left."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple, TypeAlias

from cardrules._judging.deck import deck_of
from cardrules._rules.table_rules import TableRules
from cardrules._shoe.deck import Deck
from cardrules._values.cards import Card, Rank, Suit, to_rank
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


class _Entry(NamedTuple):
    """A number of cards, to be shared among the codes that one key stands for."""

    codes: list[int]
    number: int
    in_full_shoe: int


def cards_left(rules: TableRules, shoe: ShoeLike | None) -> CardsLeft:
    """Read ``shoe``, which has none of a card that it does not name. ``None`` is the full shoe."""
    deck = deck_of(rules)
    if shoe is None:
        return CardsLeft(deck.counts, deck.burn)
    given = _read(shoe)
    standard = (key for key in given if not _is_custom(key))
    named_ranks = {key.rank if isinstance(key, Card) else key for key in standard}
    entries = []
    for key, number in given.items():
        codes = _codes_meant(rules, key, named_ranks)
        if number > (most := _most(deck, codes)):
            raise InvalidCard(
                "impossible_shoe",
                f"shoe has {quoted(number)} of {key}, and these rules' shoe holds {most:,}: "
                "lower the number, name each rank apart, or change the rules' decks or ranks",
            )
        entries += (
            [_Entry(codes, number, sum(deck.counts[code] for code in codes))] if number else []
        )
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


def _read(shoe: object) -> dict[Card | Rank, int]:
    if not isinstance(shoe, Mapping):
        raise _invalid(f"shoe is a {type(shoe).__name__}")
    given: dict[Card | Rank, int] = {}
    for name, count in shoe.items():
        key, number = _rank_or_card(name), whole_number(count)
        if number is None or number < 0:
            raise _invalid(f"{quoted(count)} is not a number of cards, for {key}")
        if key in given:
            raise _invalid(f"shoe names {key} twice")
        given[key] = number
    for key in given:
        if isinstance(key, Card) and key.rank in given and not _is_custom(key):
            raise _invalid(f"shoe counts {key} both as a card and under its rank")
    return given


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


def _codes_meant(rules: TableRules, key: Card | Rank, named_ranks: set[Rank]) -> list[int]:
    deck = deck_of(rules)
    if isinstance(key, Card):
        return [code] if deck.counts[code := deck.code_of[key]] else []
    ranks = {c: deck.faces[c].rank for c in deck.distinct if not _is_custom(deck.faces[c])}
    own = [code for code, rank in ranks.items() if rank is key]
    alike = [code for code, rank in ranks.items() if rules.points[rank] == rules.points[key]]
    # People count all ten-values as tens.
    stands_for_all = named_ranks & {ranks[code] for code in alike} <= {key}
    return alike if key is Rank.TEN and stands_for_all else own


def _most(deck: Deck, codes: Sequence[int]) -> int:
    return sum(MOST_OF_A_CARD if deck.infinite else deck.counts[code] for code in codes)


def _in_whole_cards(deck: Deck, entries: list[_Entry]) -> list[_Entry]:
    """Return the same proportions, in numbers that leave no odd card."""
    shares = (
        Fraction(number * deck.counts[code], in_full_shoe)
        for codes, number, in_full_shoe in entries
        for code in codes
    )
    times = lcm(*(share.denominator for share in shares))
    if times * sum(entry.number for entry in entries) > _MOST_IN_ALL:
        message = "shoe's ranks cannot be shared evenly among their suits: name each card instead"
        raise InvalidCard("invalid_shoe", message)
    return [entry._replace(number=entry.number * times) for entry in entries]


def _spread(deck: Deck, entries: list[_Entry]) -> tuple[int, ...]:
    """Share out each entry as in the full shoe. Odd cards go to each suit and rank in turn."""
    counts = [0] * len(deck.counts)
    odd_cards: Counter[Rank | Suit] = Counter()

    def odd_so_far(code: int) -> tuple[int, int]:
        return odd_cards[deck.faces[code].suit], odd_cards[deck.faces[code].rank]

    for codes, number, in_full_shoe in sorted(entries):
        for code in codes:
            counts[code] = number * deck.counts[code] // in_full_shoe
        short = [code for code in codes if number * deck.counts[code] % in_full_shoe]
        for _ in range(number - sum(counts[code] for code in codes)):
            short.remove(code := min(short, key=odd_so_far))
            counts[code] += 1
            odd_cards.update((deck.faces[code].suit, deck.faces[code].rank))
    return tuple(counts)


def _invalid(cause: str) -> InvalidCard:
    return InvalidCard(
        "invalid_shoe",
        f'{cause}: map each rank or card to the number left, like {{"A": 3, "2": 4}} or '
        "view.unseen",
    )
