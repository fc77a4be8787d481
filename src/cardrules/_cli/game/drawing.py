"""The table in characters. It is drawn from a view, so it cannot show a hidden card."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeAlias

from rich.console import Console
from rich.rule import Rule
from rich.text import Text

from cardrules import Card, Reason, View, Wager, baccarat
from cardrules import _captions as captions
from cardrules._cli.common.terminal import line
from cardrules._cli.game.seats import is_multiplayer
from cardrules._values.wording import capitalised

Block: TypeAlias = list[Text]
"""Lines that stay together when they are put beside others."""

MAX_WIDTH = 80
CARD_WIDTH = 7
COVERED_WIDTH = 4
"""How much of a card shows when the next one lies on it."""
LABEL_WIDTH = 24
ROAD_COLUMNS = 12, 25, 12, 12, 12

PAPER = "grey50 on grey100"
BLACK_INK = "grey0"
RED_INK = "red3"
BACK_INK = "dodger_blue3"

_TO_ASCII = str.maketrans("╭╮╰╯─│░▸♠♥♦♣\N{MULTIPLICATION SIGN}", "++++-|#>SHDCx")


def draw_heading(console: Console, title: str) -> None:
    console.print()
    console.print(Rule(line(title, "bold"), align="left", style="green"), width=_width(console))


def draw_table(console: Console, view: View) -> None:
    """Draw the dealer's hand, and under it the players' hands side by side."""
    width = _width(console)
    hands = [
        _hand(view, number, index, width)
        for number, box in enumerate(view.boxes)
        for index in range(len(box.hands))
    ]
    _print(console, [*_dealer(view, width), *_side_by_side(hands, width, gap=3)])


def draw_coup(console: Console, coup: baccarat.Record, sentences: Iterable[str]) -> None:
    """Draw the two hands side by side, and under them what happened."""
    width, hands = _width(console), []
    for name in coup.rules.hands:
        hand, ink = coup.hands[name], f"bold {captions.colour_of(coup.rules, name)}"
        title = line(f"{capitalised(name)}: {captions.coup_total(hand)}", ink)
        hands.append([title, *_fan(hand.cards, width)])
    _print(console, _side_by_side(hands, width, gap=6))
    for sentence in sentences:
        console.print(sentence)


def draw_roads(console: Console, view: baccarat.View) -> None:
    """Draw the five roads in letters, so that they can be read without colour."""
    roads = zip(captions.roads(view), ROAD_COLUMNS, strict=True)
    blocks = [
        _road(road, min(columns, _width(console) // 2)) for road, columns in roads if road.marks
    ]
    for across in blocks[:2], blocks[2:]:
        _print(console, _side_by_side(across, _width(console), gap=2))


def _road(road: captions.Road, columns: int) -> Block:
    marks = road.latest(columns)
    rows = [Text() for _ in range(max(row for row, _ in marks) + 1)]
    for (row, column), mark in sorted(marks.items()):
        rows[row].pad_right(2 * column - len(rows[row]))
        rows[row].append(mark.letter, mark.colour)
        rows[row].append("+" if mark.ties > 9 else str(mark.ties or ""), "green")
    return [line(road.name.ljust(2 * columns), "dim"), *rows]


def _print(console: Console, rows: Iterable[Text]) -> None:
    for row in rows:
        if console.options.ascii_only:
            row.plain = row.plain.translate(_TO_ASCII)
        console.print(row)


def draw_row(console: Console, items: Sequence[Text]) -> None:
    """Print a row, such as of choices, breaking it only between two items."""
    for row in _side_by_side([[item] for item in items], _width(console), gap=2):
        console.print(row)


def _width(console: Console) -> int:
    return min(console.width, MAX_WIDTH)


def _dealer(view: View, width: int) -> Block:
    name = "Dealer" if view.round_banker is None else f"{view.round_banker}'s bank"
    title = Text.assemble(_title(name, captions.is_banks_turn(view)), _total(view, view.dealer))
    notes = [*_card_notes(view, view.dealer), *[str(captions.CHANGED)] * view.dealer.altered]
    return [title, *_fan(view.dealer.cards, width), *(line(note, "dim") for note in notes)]


def _hand(view: View, number: int, index: int, width: int) -> Block:
    box = view.boxes[number]
    hand, wagers = box.hands[index], [wager for wager in box.wagers if wager.hand_index == index]
    title = _title(_name(view, number, index), (number, index) in captions.hands_in_turn(view))
    title = Text.assemble(title, _winning_class(view, wagers) or _total(view, hand))
    notes = [*_card_notes(view, hand, box.owner), *(_wager(view, it, box.owner) for it in wagers)]
    if index == 0:
        for payment in captions.payments(view.results, number):
            name = captions.wager_name(view.round_rules, payment, box.owner)
            notes.append(f"{name} {payment.words()}")
        notes += captions.changes(view, number, _in_short)
    return [title, *_fan(hand.cards, width), *(line(note, "dim") for note in notes)]


def _name(view: View, number: int, index: int) -> str:
    is_only_hand = sum(len(box.hands) for box in view.boxes) == 1
    name = "" if is_only_hand else captions.hand_name(view, number, index)
    if is_multiplayer(view):
        return f"{view.boxes[number].owner}'s {name or 'hand'}"
    return capitalised(name or "player")


def _title(name: str, in_turn: bool) -> Text:
    return line(f"▸ {name}", "bold yellow") if in_turn else line(name, "bold")


def _winning_class(view: View, wagers: list[Wager]) -> Text | None:
    """The name of the class by which a hand has won, since its total then did not count."""
    for result in (wager.result for wager in wagers):
        if result and result.reason is Reason.HAND_CLASS and result.hand_class:
            return line(f": {view.round_rules.term(result.hand_class)}")
    return None


def _total(view: View, hand: captions.AnyHand) -> Text:
    total = captions.total(view.round_rules, hand)
    return Text.assemble(": ", (total, "red" if hand.bust else "")) if total else Text()


def _card_notes(view: View, hand: captions.AnyHand, owner: str | None = None) -> Iterator[str]:
    """What a custom card counts, and which of the cards that are shown lie face down."""
    for card in dict.fromkeys(hand.cards):
        if card and card.label:
            yield f"{_in_short([card])} {captions.counts(view.round_rules, card)}"
    if glimpsed := captions.glimpsed(view, hand, owner):
        yield f"face down: {_in_short(glimpsed.values())}"


def _in_short(cards: Iterable[Card]) -> str:
    return " ".join(f"{card.rank}{card.suit.symbol}{_label(card)}" for card in cards)


def _label(card: Card) -> str:
    if card.label is None:
        return ""
    is_long = len(card.label) > LABEL_WIDTH
    return f"* {card.label[: LABEL_WIDTH - 3] + '...' if is_long else card.label}"


def _wager(view: View, wager: Wager, owner: str) -> str:
    name = captions.wager_name(view.round_rules, wager, owner) or "stake"
    placed = f"{name} {captions.stake(wager)}"
    return f"{placed}, {captions.outcome(wager.result)}" if wager.result else placed


def _fan(cards: Sequence[Card | None], width: int) -> Block:
    """Cards that overlap from left to right, in as many rows as the width needs."""
    per_row = max(1, (width - CARD_WIDTH) // COVERED_WIDTH + 1)
    block = []
    for start in range(0, len(cards), per_row):
        *covered, last = (_card(card) for card in cards[start : start + per_row])
        for height, whole in enumerate(last):
            block.append(Text.assemble(*(card[height][:COVERED_WIDTH] for card in covered), whole))
    return block


def _card(card: Card | None) -> Block:
    if card is None:
        face, ink = ["░░░░░"] * 3, BACK_INK
    else:
        suit, mark = card.suit.symbol, "*" if card.label else " "
        face = [f"{card.rank:<5}", f"{suit}{mark}  {suit}", f"{card.rank:>5}"]
        ink = f"bold {RED_INK if card.suit.is_red else BLACK_INK}"
    middle = [Text.assemble("│", (row, ink), "│", style=PAPER) for row in face]
    return [Text("╭─────╮", PAPER), *middle, Text("╰─────╯", PAPER)]


def _side_by_side(blocks: list[Block], width: int, gap: int) -> Iterator[Text]:
    rows: list[list[Block]] = []
    used = width
    for block in blocks:
        used += gap + _block_width(block)
        if used > width:
            rows.append([])
            used = _block_width(block)
        rows[-1].append(block)
    for across in rows:
        for parts in zip_longest(*across, fillvalue=Text()):
            row = Text()
            for block, part in zip(across, parts, strict=True):
                row.append(part).append(" " * (_block_width(block) - part.cell_len + gap))
            row.rstrip()
            yield row


def _block_width(block: Block) -> int:
    return max(row.cell_len for row in block)
