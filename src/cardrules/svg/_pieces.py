"""Cards, chips and badges. Suits are paths, since a font may draw them as emoji or not at all."""

from collections.abc import Sequence
from math import ceil

from cardrules import Card, Suit
from cardrules.svg._blocks import Block, backed, column, padded
from cardrules.svg._lettering import line

PAPER = "#fffdf7"
INK = "#1b1f24"
RED_INK = "#c01c28"

_CARD_WIDTH, _CARD_HEIGHT = 56, 78
_UNCOVERED = 26
"""How much of a card shows when the next one lies on it."""
_CARDS_IN_A_ROW = 7

# Each fills a square of 20 about the origin.
_PIPS = {
    Suit.SPADES: "M0-10C-3-5-9-2-9 3c0 5 6 6 8 2q0 3-3 5h8q-3-2-3-5c2 4 8 3 8-2C9-2 3-5 0-10z",
    Suit.HEARTS: "M0 10C-3 5-10 1-10-4c0-6 8-8 10-1 2-7 10-5 10 1C10 1 3 5 0 10z",
    Suit.DIAMONDS: "M0-10Q3-4 8 0 3 4 0 10-3 4-8 0-3-4 0-10z",
    Suit.CLUBS: "M-3-2a4.6 4.6 0 1 1 6 0 4.6 4.6 0 1 1-2 6q0 4 3 6h-8q3-2 3-6a4.6 4.6 0 1 1-2-6z",
}
_BLANK = (
    f'<rect x="-1" y="1" width="{_CARD_WIDTH + 1}" height="{_CARD_HEIGHT + 1}" rx="6" '
    'fill="#000" opacity=".25"/>'
    f'<rect width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="5" fill="{PAPER}"/>'
)
_BACK = (
    '<rect x="4" y="4" width="48" height="70" rx="3" fill="#24478f"/>'
    '<path d="M8 8h40v62H8zM28 12l17 27-17 27-17-27zM28 22l11 17-11 17-11-17z" '
    'fill="none" stroke="#a9c0f0"/><path d="M28 32l5 7-5 7-5-7z" fill="#a9c0f0"/>'
)


def fan(cards: Sequence[Card | None]) -> Block:
    """Cards that overlap from left to right, in several rows if they are many."""
    if not cards:
        return backed(Block(_CARD_WIDTH, _CARD_HEIGHT), 5, "none", "#6fa58a")
    per_row = ceil(len(cards) / ceil(len(cards) / _CARDS_IN_A_ROW))
    rows = (cards[start : start + per_row] for start in range(0, len(cards), per_row))
    return column(map(_overlapping, rows), gap=5)


def _overlapping(cards: Sequence[Card | None]) -> Block:
    markup = "".join(_card(card).at(place * _UNCOVERED, 0) for place, card in enumerate(cards))
    return Block(_CARD_WIDTH + _UNCOVERED * (len(cards) - 1), _CARD_HEIGHT, markup)


def _card(card: Card | None) -> Block:
    return Block(_CARD_WIDTH, _CARD_HEIGHT, _BLANK + (_face(card) if card else _BACK))


def _face(card: Card) -> str:
    ink = RED_INK if card.suit.is_red else INK
    rank = line(card.rank, 18, ink, bold=True)
    pips = (
        f'<path transform="translate({place}) scale({scale})" d="{_PIPS[card.suit]}" fill="{ink}"/>'
        for place, scale in (("13 33", 0.7), ("39 59", 1.3))
    )
    return rank.at(13 - rank.width // 2, 2) + "".join(pips)


def chip(colour: str) -> Block:
    markup = (
        f'<circle cx="10" cy="10" r="10" fill="{colour}"/>'
        f'<g fill="none" stroke="{PAPER}"><circle cx="10" cy="10" r="4.5"/>'
        '<circle cx="10" cy="10" r="8.4" stroke-width="3.2" stroke-dasharray="3.3 5.5"/></g>'
    )
    return Block(20, 20, markup)


def badge(content: Block, fill: str) -> Block:
    return backed(padded(content, 7, 3), 11, fill)
