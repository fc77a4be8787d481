"""Cards, chips and badges. Suits are paths, since a font may draw them as emoji or not at all."""

from collections.abc import Container, Sequence
from math import ceil

from cardrules import Card, Suit, TableRules
from cardrules._captions import card_values
from cardrules._values.language import Language
from cardrules.svg._blocks import Block, column, on_panel, padded, shrunk_to
from cardrules.svg._text import line, lines

PAPER = "#fffdf7"
INK = "#1b1f24"
RED_INK = "#c01c28"
_BLUE, _PALE_BLUE, _PALE_GOLD = "#24478f", "#dbe5fa", "#f7e3a6"

_CARD_WIDTH, _CARD_HEIGHT = 56, 78
_CUSTOM_WIDTH = 76
"""A custom card has more to say, and no card lies on it."""
_FAN_STEP = 26
"""How much of a card shows when the next one lies on it."""
_CARDS_IN_A_ROW = 7

# Each fills a square of 20 about the origin.
_PIPS = {
    Suit.SPADES: "M0-10C-3-5-9-2-9 3c0 5 6 6 8 2q0 3-3 5h8q-3-2-3-5c2 4 8 3 8-2C9-2 3-5 0-10z",
    Suit.HEARTS: "M0 10C-3 5-10 1-10-4c0-6 8-8 10-1 2-7 10-5 10 1C10 1 3 5 0 10z",
    Suit.DIAMONDS: "M0-10Q3-4 8 0 3 4 0 10-3 4-8 0-3-4 0-10z",
    Suit.CLUBS: "M-3-2a4.6 4.6 0 1 1 6 0 4.6 4.6 0 1 1-2 6q0 4 3 6h-8q3-2 3-6a4.6 4.6 0 1 1-2-6z",
}
_BACK = (
    f'<rect x="4" y="4" width="48" height="70" rx="3" fill="{_BLUE}"/>'
    '<path d="M8 8h40v62H8zM28 12l17 27-17 27-17-27zM28 22l11 17-11 17-11-17z" '
    'fill="none" stroke="#a9c0f0"/><path d="M28 32l5 7-5 7-5-7z" fill="#a9c0f0"/>'
)


def fan(
    rules: TableRules | None,
    cards: Sequence[Card | None],
    language: Language,
    glimpsed: Container[int] = (),
) -> Block:
    """Cards that overlap from left to right, in several rows if they are many.

    ``rules`` say what a custom card counts, in a game that has any.
    """
    if not cards:
        return on_panel(Block(_CARD_WIDTH, _CARD_HEIGHT), 5, "none", "#6fa58a")
    per_row = ceil(len(cards) / ceil(len(cards) / _CARDS_IN_A_ROW))
    drawn = [_card(rules, card, index in glimpsed, language) for index, card in enumerate(cards)]
    rows = (drawn[start : start + per_row] for start in range(0, len(cards), per_row))
    return column(map(_overlapping, rows), gap=5)


def _overlapping(cards: Sequence[Block]) -> Block:
    *covered, last = cards
    markup, x = "", 0
    for card in covered:
        markup += card.at(x, 0)
        x += _FAN_STEP if card.width == _CARD_WIDTH else card.width + 2
    return Block(x + last.width, _CARD_HEIGHT, markup + last.at(x, 0))


def _card(rules: TableRules | None, card: Card | None, glimpsed: bool, language: Language) -> Block:
    if card is None:
        width, face = _CARD_WIDTH, _BACK
    elif card.label is None or rules is None:
        width, face = _CARD_WIDTH, _face(card)
    else:
        values = card_values(rules, card, language)
        width, face = _CUSTOM_WIDTH, _custom_face(card, card.label, values, language)
    blank = (
        f'<rect x="-1" y="1" width="{width + 1}" height="{_CARD_HEIGHT + 1}" rx="6" '
        'fill="#000" opacity=".25"/>'
        f'<rect width="{width}" height="{_CARD_HEIGHT}" rx="5" '
        f'fill="{_PALE_BLUE if glimpsed else PAPER}"/>'
    )
    edge = (
        f'<rect x="1.5" y="1.5" width="{width - 3}" height="{_CARD_HEIGHT - 3}" rx="4" fill="none" '
        f'stroke="{_BLUE}" stroke-width="2" stroke-dasharray="5 3"/>'
    )
    return Block(width, _CARD_HEIGHT, blank + face + edge * glimpsed)


def _face(card: Card) -> str:
    rank = line(card.rank, 18, _ink(card), bold=True)
    return rank.at(13 - rank.width // 2, 2) + _pip(card, 13, 33, 0.7) + _pip(card, 39, 59, 1.3)


def _custom_face(card: Card, label: str, values: list[str], language: Language) -> str:
    """Its rank and suit, then its label, and at the foot what it counts."""
    room = _CUSTOM_WIDTH - 6
    rank = line(card.rank, 14, _ink(card), bold=True)
    name = shrunk_to(lines(label, 11, INK, room), room)  # One letter can be wider than a card.
    counts = line(language.any_of(values), 12, INK, bold=True)
    if counts.width > room:
        counts = shrunk_to(line(f"{values[0]}…{values[-1]}", 12, INK, bold=True), room)
    return (
        rank.at(5, 2)
        + _pip(card, rank.width + 12, 11, 0.55)
        + name.at((_CUSTOM_WIDTH - name.width) // 2, 37 - name.height // 2)
        + f'<rect x="3" y="57" width="{room}" height="18" rx="3" fill="{_PALE_GOLD}"/>'
        + counts.at((_CUSTOM_WIDTH - counts.width) // 2, 58)
    )


def _ink(card: Card) -> str:
    return RED_INK if card.suit.is_red else INK


def _pip(card: Card, x: int, y: int, scale: float) -> str:
    return (
        f'<path transform="translate({x} {y}) scale({scale})" d="{_PIPS[card.suit]}" '
        f'fill="{_ink(card)}"/>'
    )


def chip(colour: str) -> Block:
    markup = (
        f'<circle cx="10" cy="10" r="10" fill="{colour}"/>'
        f'<g fill="none" stroke="{PAPER}"><circle cx="10" cy="10" r="4.5"/>'
        '<circle cx="10" cy="10" r="8.4" stroke-width="3.2" stroke-dasharray="3.3 5.5"/></g>'
    )
    return Block(20, 20, markup)


def badge(content: Block, fill: str) -> Block:
    return on_panel(padded(content, 7, 3), 11, fill)
