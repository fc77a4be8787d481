"""The ``shoe=`` argument: how many of each card are left."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from cardrules._judging.deck import Deck, deck_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import Card, Rank, to_rank
from cardrules._values.errors import InvalidCard
from cardrules._values.money import whole_number
from cardrules._values.wording import quoted

ShoeLike: TypeAlias = Mapping[Any, int]
"""Its keys are ranks or cards, or their names."""

MOST_OF_A_CARD = 1_000_000
"""In an infinite deck, whose counts are only proportions."""


class CardsLeft(NamedTuple):
    counts: tuple[int, ...]
    """By code."""
    burn: int
    """How many of them are discarded unseen before the deal."""


def cards_left(rules: TableRules, shoe: ShoeLike | None) -> CardsLeft:
    """The full shoe for ``None``. Otherwise none is left of a card that ``shoe`` does not name."""
    deck = deck_of(rules)
    if shoe is None:
        return CardsLeft(deck.counts, deck.burn)
    given = _read(shoe)
    standard = (key for key in given if not _is_custom(key))
    named_ranks = {key.rank if isinstance(key, Card) else key for key in standard}
    counts = [0] * len(deck.counts)
    for key, number in given.items():
        codes = _codes_meant(rules, key, number, named_ranks)
        if number > (most := _most(deck, codes)):
            raise InvalidCard(
                "impossible_shoe",
                f"shoe has {quoted(number)} of {key}, and these rules' shoe holds {most:,}: "
                "lower the number, or change the rules' decks or ranks",
            )
        _spread(deck, number, codes, counts)
    if not any(counts):
        raise _invalid("shoe holds no cards")
    return CardsLeft(tuple(counts), burn=0)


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
    """Such a card is named by itself: a rank stands only for standard cards."""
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
    rules: TableRules, key: Card | Rank, number: int, named_ranks: set[Rank]
) -> list[int]:
    deck = deck_of(rules)
    if isinstance(key, Card):
        return [code] if deck.counts[code := deck.code_of[key]] else []
    ranks = {c: deck.faces[c].rank for c in deck.distinct if not _is_custom(deck.faces[c])}
    own = [code for code, rank in ranks.items() if rank is key]
    alike = [code for code, rank in ranks.items() if rules.points[rank] == rules.points[key]]
    # People count all ten-values as tens.
    stands_for_all = named_ranks & {ranks[code] for code in alike} <= {key}
    return alike if stands_for_all and number > _most(deck, own) else own


def _most(deck: Deck, codes: Sequence[int]) -> int:
    return sum(MOST_OF_A_CARD if deck.infinite else deck.counts[code] for code in codes)


def _spread(deck: Deck, number: int, codes: Sequence[int], counts: list[int]) -> None:
    """Share a number among cards in proportion to their copies in the full shoe."""
    copies = sum(deck.counts[code] for code in codes)
    for code in codes:
        counts[code] = -(-number * deck.counts[code] // copies)
        number, copies = number - counts[code], copies - deck.counts[code]


def _invalid(cause: str) -> InvalidCard:
    return InvalidCard(
        "invalid_shoe",
        f'{cause}: map each rank or card to the number left, like {{"A": 3, "2": 4}} or '
        "view.unseen",
    )
