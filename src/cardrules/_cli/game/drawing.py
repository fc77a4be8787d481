"""The table as a picture. It is drawn from a view, so it cannot show a hidden card."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from rich.console import Console
from rich.rule import Rule
from rich.text import Text

from cardrules import (
    Card,
    DealerHand,
    Hand,
    Outcome,
    Reason,
    Result,
    TurnKind,
    View,
    format_money,
    format_total,
)
from cardrules._cli.common.terminal import line
from cardrules._cli.game.seats import banker_of_round, is_multiplayer
from cardrules._display import Places, boxes_changed, counts_in_words, glimpsed_in, rules_of_round
from cardrules._values.wording import capitalised
from cardrules.events import CardsSwitched, HandRedrawn, StakePlaced

Block: TypeAlias = list[Text]
"""Lines that stay together when they are put beside others."""

MAX_WIDTH = 80
CARD_WIDTH = 7
COVERED_WIDTH = 4
"""How much of a card shows when the next one lies on it."""
LABEL_WIDTH = 24
_CHANGED = "cards changed"

PAPER = "grey50 on grey100"
BLACK_INK = "grey0"
RED_INK = "red3"
BACK_INK = "dodger_blue3"


class Glyphs(NamedTuple):
    top: str
    side: str
    bottom: str
    back: str
    pointer: str


UNICODE = Glyphs("╭─────╮", "│", "╰─────╯", "░░░░░", "▸")
ASCII = Glyphs("+-----+", "|", "+-----+", "#####", ">")


def draw_heading(console: Console, title: str) -> None:
    console.print()
    console.print(Rule(line(title, "bold"), align="left", style="green"), width=_width(console))


def draw_table(console: Console, view: View) -> None:
    """Draw the dealer's hand, and under it the players' hands side by side."""
    glyphs = ASCII if console.options.ascii_only else UNICODE
    width = _width(console)
    banker = banker_of_round(view)
    name = "Dealer" if banker is None else f"{banker}'s bank"
    title = Text.assemble(_title(name, _is_banks_turn(view), glyphs), _total(view, view.dealer))
    glimpsed = glimpsed_in(view)
    notes = [*_about_cards(view, view.dealer.cards, glimpsed.dealer, glyphs)]
    notes += [_CHANGED] * view.dealer.altered
    dealer = [title, *_fan(view.dealer.cards, glyphs, width), *(line(it, "dim") for it in notes)]
    hands = [
        _hand_block(view, box_index, hand_index, face_down, glyphs, width)
        for box_index, box in enumerate(glimpsed.boxes)
        for hand_index, face_down in enumerate(box)
    ]
    for row in [*dealer, *_side_by_side(hands, width, gap=3)]:
        console.print(row)


def draw_row(console: Console, items: Sequence[Text]) -> None:
    """Print a row, such as of choices, breaking it only between two items."""
    for row in _side_by_side([[item] for item in items], _width(console), gap=2):
        console.print(row)


def _width(console: Console) -> int:
    return min(console.width, MAX_WIDTH)


def _hand_block(
    view: View, box_index: int, hand_index: int, face_down: Places, glyphs: Glyphs, width: int
) -> Block:
    hand = view.boxes[box_index].hands[hand_index]
    name = _hand_name(view, box_index, hand_index)
    title = _title(name, (box_index, hand_index) in _hands_in_turn(view), glyphs)
    notes = [*_about_cards(view, hand.cards, face_down, glyphs)]
    notes += _stakes(view, box_index, hand_index)
    notes += _changes_of_cards(view, box_index, glyphs) if hand_index == 0 else []
    stakes = [line(note, "dim") for note in notes]
    worth = _winning_class(view, box_index, hand_index) or _total(view, hand)
    return [Text.assemble(title, worth), *_fan(hand.cards, glyphs, width), *stakes]


def _hands_in_turn(view: View) -> list[tuple[int, int]]:
    if (turn := view.turn) is None or _is_banks_turn(view):
        return []
    linked = [(turn.box + 1, 0)] if turn.kind is TurnKind.SWITCH else []
    return [(turn.box, turn.hand_index), *linked]


def _changes_of_cards(view: View, box: int, glyphs: Glyphs) -> Iterator[str]:
    for event in view.events:
        if isinstance(event, CardsSwitched) and box in (event.box, event.other_box):
            yield "switched"
        elif isinstance(event, HandRedrawn) and event.box == box:
            yield f"discarded {' '.join(_in_short(card, glyphs) for card in event.cards)}"
    if box in boxes_changed(view):
        yield _CHANGED


def _about_cards(
    view: View, cards: Sequence[Card | None], face_down: Places, glyphs: Glyphs
) -> Iterator[str]:
    """What their faces have no room for."""
    for card in dict.fromkeys(cards):
        if card and card.label:
            yield f"{_in_short(card, glyphs)} {counts_in_words(rules_of_round(view), card)}"
    if known := [_in_short(card, glyphs) for place in face_down if (card := cards[place])]:
        yield f"face down: {' '.join(known)}"


def _in_short(card: Card, glyphs: Glyphs) -> str:
    face = f"{card.rank}{_suit(card, glyphs)}"
    if card.label is None:
        return face
    is_long = len(card.label) > LABEL_WIDTH
    return f"{face}* {card.label[: LABEL_WIDTH - 3] + '...' if is_long else card.label}"


def _is_banks_turn(view: View) -> bool:
    return view.turn is not None and view.turn.kind is TurnKind.BANK


def _title(name: str, in_turn: bool, glyphs: Glyphs) -> Text:
    return line(f"{glyphs.pointer} {name}", "bold yellow") if in_turn else line(name, "bold")


def _winning_class(view: View, box_index: int, hand_index: int) -> Text | None:
    """The name of the class by which a hand has won, since its total then did not count."""
    for result in view.results:
        here = (result.box, result.hand_index) == (box_index, hand_index)
        if here and result.reason is Reason.HAND_CLASS and result.hand_class:
            return line(f": {view.rules.term(result.hand_class)}")
    return None


def _total(view: View, hand: Hand[Card | None] | DealerHand[Card | None]) -> Text:
    if not any(hand.cards):
        return Text()
    points = format_total(view.rules, hand.total)
    if hand.bust:
        return Text.assemble(": ", (f"{points}, bust", "red"))
    total = f"soft {points}" if hand.soft else points
    return Text(f": {total}" if all(hand.cards) else f": {total} showing")


def _hand_name(view: View, box: int, hand_index: int) -> str:
    """The shortest title that tells a hand from the others."""
    parts = [f"box {box + 1}"] if len(view.boxes) > 1 else []
    if len(view.boxes[box].hands) > 1:
        parts.append(f"hand {hand_index + 1}")
    place = ", ".join(parts)
    if is_multiplayer(view):
        return f"{view.boxes[box].owner}'s {place or 'hand'}"
    return capitalised(place or "player")


def _stakes(view: View, box_index: int, hand_index: int) -> list[str]:
    """Each wager on a hand, and how it ended if it has."""
    box = view.boxes[box_index]
    hand, owner = box.hands[hand_index], box.owner
    own = [format_money(hand.stake)] if hand.stake else []
    own += [f"{format_money(hand.free_stake)} free"] if hand.free_stake else []
    wagers = {(owner, "main"): f"stake {' + '.join(own)}"}
    for player, stake in hand.behind.items():
        wagers[player, "main"] = f"{player} behind {format_money(stake)}"
    for event in view.events if hand_index == 0 else ():
        if isinstance(event, StakePlaced) and event.box == box_index and event.wager != "main":
            whose = "" if event.player == owner else f"{event.player}'s "
            name = f"{whose}{view.rules.term(event.wager)}"
            wagers[event.player, event.wager] = f"{name} {format_money(event.amount)}"
    for result in view.results:
        if (result.box, result.hand_index) == (box_index, hand_index):
            wagers[result.player, result.wager] += f", {_ending(result)}"
    return list(wagers.values())


def _ending(result: Result) -> str:
    if result.net > 0:
        return f"won {format_money(result.net)}"
    if result.net < 0:
        return f"lost {format_money(-result.net)}"
    return {Outcome.WIN: "won", Outcome.LOSE: "lost"}.get(result.outcome, result.outcome)


def _fan(cards: Sequence[Card | None], glyphs: Glyphs, width: int) -> Block:
    """Cards that overlap from left to right, in as many rows as the width needs."""
    per_row = max(1, (width - CARD_WIDTH) // COVERED_WIDTH + 1)
    block = []
    for start in range(0, len(cards), per_row):
        *covered, last = (_card(card, glyphs) for card in cards[start : start + per_row])
        for height, whole in enumerate(last):
            block.append(Text.assemble(*(card[height][:COVERED_WIDTH] for card in covered), whole))
    return block


def _card(card: Card | None, glyphs: Glyphs) -> Block:
    if card is None:
        face, ink = [glyphs.back] * 3, BACK_INK
    else:
        suit = _suit(card, glyphs)
        mark = "*" if card.label else " "
        face = [f"{card.rank:<5}", f"{suit}{mark}  {suit}", f"{card.rank:>5}"]
        ink = f"bold {RED_INK if card.suit.is_red else BLACK_INK}"
    middle = [Text.assemble(glyphs.side, (row, ink), glyphs.side, style=PAPER) for row in face]
    return [Text(glyphs.top, PAPER), *middle, Text(glyphs.bottom, PAPER)]


def _suit(card: Card, glyphs: Glyphs) -> str:
    return card.suit.name[0] if glyphs is ASCII else card.suit.symbol


def _side_by_side(blocks: list[Block], width: int, gap: int) -> Iterator[Text]:
    shelves: list[list[Block]] = []
    used = width
    for block in blocks:
        used += gap + _block_width(block)
        if used > width:
            shelves.append([])
            used = _block_width(block)
        shelves[-1].append(block)
    for shelf in shelves:
        for parts in zip_longest(*shelf, fillvalue=Text()):
            row = Text()
            for block, part in zip(shelf, parts, strict=True):
                row.append(part).append(" " * (_block_width(block) - part.cell_len + gap))
            row.rstrip()
            yield row


def _block_width(block: Block) -> int:
    return max(row.cell_len for row in block)
