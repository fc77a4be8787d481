"""Cards. Inside the library a standard card also goes by its code, its index in ``CARDS``."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import total_ordering
from itertools import islice
from typing import Any

from attrs import field, frozen

from cardrules._values.errors import InvalidCard
from cardrules._values.money import whole_number
from cardrules._values.wording import UNSAFE_CHARACTERS, pretty_as_repr, quoted

MAX_CARDS_GIVEN = 1_000_000
MAX_CUSTOM_CARDS = 200
"""With the standard cards, every code still fits a byte."""
MAX_LABEL_LENGTH = 200


class Rank(StrEnum):
    """A card's rank. What it counts for is up to the rules."""

    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"


class Suit(StrEnum):
    """A card's suit."""

    SPADES = "spades"
    HEARTS = "hearts"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"

    @property
    def symbol(self) -> str:
        """One of ♠ ♥ ♦ ♣."""
        return "♠♥♦♣"[SUITS.index(self)]

    @property
    def is_red(self) -> bool:
        """Whether the suit is hearts or diamonds."""
        return self in (Suit.HEARTS, Suit.DIAMONDS)


RANKS = tuple(Rank)
SUITS = tuple(Suit)

_RANK_SPELLINGS = {"T": Rank.TEN} | {
    spelling: rank for rank in RANKS for spelling in (rank.value, rank.name)
}
_SUIT_SPELLINGS = {
    spelling: suit
    for suit, outline in zip(SUITS, "♤♡♢♧", strict=True)
    for spelling in (suit.name, suit.name[:-1], suit.name[0], suit.symbol, outline)
}

# Unicode gives each suit a row of 16, with a knight between the jack and the queen.
_UNICODE_CARDS = {
    chr(0x1F0A0 + 16 * row + column): (rank, suit)
    for row, suit in enumerate(SUITS)
    for column, rank in zip((*range(1, 12), 13, 14), RANKS, strict=True)
}
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_CARD_IN_TEXT = (
    r"(?i)[\U0001f0a0-\U0001f0df][\ufe0e\ufe0f]?+(?!:)"
    rf"|[^\s,:]*+(?:\s++of\s++[^\s,:]++)?:(?:{_QUOTED})?+[^\s,]*+"
    r"|[^\s,]++(?:\s++of\s++[^\s,]++)?"
)
_MAX_CARD_LENGTH = 40


def to_rank(value: Rank | str | int) -> Rank:
    if isinstance(value, Rank):
        return value
    spelling = value if (number := whole_number(value)) is None else quoted(number)
    if isinstance(spelling, str) and (rank := _RANK_SPELLINGS.get(spelling.strip().upper())):
        return rank
    way_out = "use A, 2 to 10, J, Q or K"
    if isinstance(value, str) and ":" in value:
        way_out += "; a custom card goes by the rank of its face"
    raise InvalidCard("invalid_card", f"{quoted(value)} is not a rank: {way_out}")


def to_suit(value: Suit | str) -> Suit:
    if isinstance(value, str) and (suit := _SUIT_SPELLINGS.get(value.strip().upper())):
        return suit
    raise InvalidCard(
        "invalid_card", f"{quoted(value)} is not a suit: use spades, hearts, diamonds or clubs"
    )


def _parse_face(text: str) -> tuple[Rank, Suit] | None:
    # Phones add a variation selector to a suit's symbol.
    text = text.replace("\ufe0e", "").replace("\ufe0f", "").strip().upper()
    if len(text) > _MAX_CARD_LENGTH:
        return None
    match re.split(r"[\s_-]+", text):
        case [one, other] | [one, "OF", other]:
            parts = [(one, other)]
        case [word]:
            parts = [(word[:cut], word[cut:]) for cut in range(1, len(word))]
        case _:
            return None
    for rank, suit in parts + [(other, one) for one, other in parts]:
        if rank in _RANK_SPELLINGS and suit in _SUIT_SPELLINGS:
            return _RANK_SPELLINGS[rank], _SUIT_SPELLINGS[suit]
    return _UNICODE_CARDS.get(text)


def _to_label(label: str | None) -> str | None:
    if label is None:
        return None
    is_text = isinstance(label, str) and 0 < len(label) <= MAX_LABEL_LENGTH
    if not is_text or re.search(r"[\ud800-\udfff]", label):
        cause = f"use text of 1 to {MAX_LABEL_LENGTH} characters, or None for an ordinary card"
        raise InvalidCard("invalid_card", f"{quoted(label)} is not a label: {cause}")
    return str(label)


def _parse_label(text: str) -> str:
    if not text.startswith('"'):
        return text
    import json  # Few labels need it, and `import cardrules` does not.

    try:
        return str(json.loads(text, strict=False))
    except ValueError:
        cause = 'is not a label: put all of it between two quotes, like JS:"wild card"'
        raise InvalidCard("invalid_card", f"{quoted(text)} {cause}") from None


def _label_as_text(label: str) -> str:
    """The label as one word that ``Card.parse`` reads back and that is safe in a terminal."""
    if not re.search(rf'[\s,"]|{UNSAFE_CHARACTERS}', label):
        return label
    escaped = re.sub(r'["\\]', r"\\\g<0>", label)
    return '"' + re.sub(UNSAFE_CHARACTERS, lambda found: f"\\u{ord(found[0]):04x}", escaped) + '"'


# These two only tell type checkers what `Card` accepts. It converts both arguments together.
def _takes_rank(value: Rank | str | int) -> Any:
    return value


def _takes_suit(value: Suit | str | None) -> Any:
    return value


@total_ordering
@frozen(repr=False, unsafe_hash=True, cache_hash=True)
class Card:
    """A playing card, such as ``Card("AS")`` or ``Card(Rank.ACE, Suit.SPADES)``.

    It prints as ``AS`` or ``10H``, and with a label as ``JS:joker``. Cards sort by rank from the
    ace to the king, then by suit in the order of ``Suit``, and then by label.
    """

    rank: Rank = field(converter=_takes_rank)
    suit: Suit = field(default=None, converter=_takes_suit)
    label: str | None = field(default=None, converter=_to_label, kw_only=True)
    """The host's text on a custom card."""

    def __attrs_post_init__(self) -> None:
        rank, suit = self.rank, self.suit
        if suit is None:  # The first argument is the whole card.
            card = to_card(rank)
            rank, suit = card.rank, card.suit
            object.__setattr__(self, "label", self.label or card.label)
        object.__setattr__(self, "rank", to_rank(rank))
        object.__setattr__(self, "suit", to_suit(suit))

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a card as people write it. A label follows a colon.

        It takes ``"AS"``, ``"10h"``, ``"TH"``, ``"Q♥"``, ``"D10"``, ``"♣7"``, ``"Queen of Clubs"``
        and Unicode's playing cards.
        """
        if isinstance(text, str):
            if card := _BY_NAME.get(text):
                return card
            spelling, colon, label = text.partition(":")
            if face := _parse_face(spelling):
                if colon:
                    return Card(*face, label=_parse_label(label.strip()))
                return CARDS[code_of(*face)]
        elif isinstance(getattr(text, "card", None), Card):
            raise InvalidCard("invalid_card", f"{quoted(text)} is not a card: pass its .card")
        raise InvalidCard(
            "invalid_card",
            f"{quoted(text)} is not a card: write a rank (A, 2 to 10, J, Q, K) and then "
            'a suit (S, H, D, C), like "AS" or "10h"',
        )

    def __eq__(self, other: object) -> bool:
        # A host's subclass is the same card, unless it compares by fields of its own.
        if not isinstance(other, Card) or type(other).__eq__ is not type(self).__eq__:
            return NotImplemented
        return self.rank is other.rank and self.suit is other.suit and self.label == other.label

    def __lt__(self, other: "Card") -> bool:
        return _sort_key(self) < _sort_key(other) if isinstance(other, Card) else NotImplemented

    def __str__(self) -> str:
        face = f"{self.rank}{self.suit.name[0]}"
        return face if self.label is None else f"{face}:{_label_as_text(self.label)}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r})"

    _repr_pretty_ = pretty_as_repr


CARDS = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)
CODES = {card: code for code, card in enumerate(CARDS)}
_BY_NAME = {str(card): card for card in CARDS}


def code_of(rank: Rank, suit: Suit) -> int:
    return RANKS.index(rank) * len(SUITS) + SUITS.index(suit)


def _sort_key(card: Card) -> tuple[int, str]:
    return code_of(card.rank, card.suit), card.label or ""


def to_cards(cards: str | Iterable[Card | str]) -> tuple[Card, ...]:
    """Read cards that are given as one text, or one by one."""
    if isinstance(cards, str):
        cards = (found[0] for found in re.finditer(_CARD_IN_TEXT, cards))
    elif not isinstance(cards, Iterable) or isinstance(cards, set | frozenset):
        raise InvalidCard(
            "invalid_card", f'{quoted(cards)} is not cards in order: write them like "AS KH 9D"'
        )
    given = list(islice(cards, MAX_CARDS_GIVEN + 1))
    if len(given) > MAX_CARDS_GIVEN:
        raise InvalidCard("too_many_cards", f"give at most {MAX_CARDS_GIVEN:,} cards at a time")
    return tuple([card if type(card) is Card else to_card(card) for card in given])


def to_card(card: Card | str) -> Card:
    """A card of our own class, since a host's subclass may equal no card of ours."""
    return (
        Card(card.rank, card.suit, label=card.label) if isinstance(card, Card) else Card.parse(card)
    )


def cards_of(codes: Iterable[int]) -> tuple[Card, ...]:
    return tuple([CARDS[code] for code in codes])


def format_cards(cards: Iterable[Card | None]) -> str:
    return " ".join("??" if card is None else str(card) for card in cards)
