"""The table from top to bottom: the dealer, what is asked, the boxes, and bankrolls on the rail.

The markup has no ids, classes or style sheet, so pictures on one page cannot affect each other.
"""

from collections.abc import Iterator

from cardrules import Card, Outcome, TableRules, TurnKind, View, format_money
from cardrules._display import Glimpsed, Places, glimpsed_in, rules_of_round
from cardrules._values.errors import IllegalAction
from cardrules.svg import _words as words
from cardrules.svg._blocks import (
    EMPTY,
    Block,
    column,
    min_size,
    on_panel,
    padded,
    row,
    split_into_rows,
    wrapped,
)
from cardrules.svg._description import description_of, title_of
from cardrules.svg._pieces import INK, PAPER, RED_INK, badge, chip, fan
from cardrules.svg._text import FONTS, escaped, line, lines
from cardrules.svg._wagers import MAIN, BoxWagers, Wager, wagers_of

RAIL = "#3d2817"
PLAQUE = "#24160b"
FELT = "#14603f"
BOX = "#0f5135"
SHADE = "#093622"
LINE = "#3f8a67"
PALE = "#cfe6d8"
GOLD = "#f5cf6b"
WON, LOST, EVEN = "#a8f0b8", "#ffc2b8", "#e4e7e5"
OWN_CHIP, FREE_CHIP, BEHIND_CHIP, SIDE_CHIP = "#d2333d", "#d9a21b", "#3574d4", "#8e55c9"

MIN_WIDTH, MAX_WIDTH = 440, 800
"""The felt's width inside its margin. Only a very long amount makes it wider."""
BOX_WIDTH = 144
"""The least width inside a box. Names and notes are wrapped to it."""
GAP = 12
MAX_NEXT_CARDS = 5


def draw(view: View) -> str:
    """A picture of the table as this view sees it: one self-contained ``<svg>`` element."""
    if not isinstance(view, View):
        raise IllegalAction(
            "not_a_view", f"a {type(view).__name__} is not a View: pass view_of(table, player)"
        )
    wagers, glimpsed = wagers_of(view), glimpsed_in(view)
    felt = _felt(view, wagers, glimpsed)
    inside = column([felt, _bankrolls(view, felt.width - 48)], 10)
    table = on_panel(padded(inside, 12, 12), 40, RAIL)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{table.width}" height="{table.height}" '
        f'viewBox="0 0 {table.width} {table.height}" style="max-width:100%;height:auto" '
        f'role="img" direction="ltr" font-family="{FONTS}" text-anchor="middle">\n'
        f"<title>{escaped(title_of(view))}</title>\n"
        f"<desc>{escaped(description_of(view, wagers, glimpsed))}</desc>\n"
        f"{table.markup}\n</svg>\n"
    )


def _felt(view: View, wagers: list[BoxWagers], glimpsed: Glimpsed) -> Block:
    rules = rules_of_round(view)
    parts = [
        lines(rules.name, 20, GOLD, MIN_WIDTH, bold=True),
        _bank(view, rules, glimpsed.dealer),
        _next_cards(view),
        _status(view),
        *(lines(news, 14, GOLD, MIN_WIDTH, bold=True) for news in words.news_of_the_bank(view)),
        *_boxes(view, rules, wagers, glimpsed),
    ]
    felt = padded(min_size(column(parts, GAP), MIN_WIDTH), 16, 14)
    return on_panel(padded(on_panel(felt, 24, "none", LINE), 7, 7), 30, FELT)


def _bank(view: View, rules: TableRules, face_down: Places) -> Block:
    """The house's cards, or a banker's seat."""
    in_turn = view.turn is not None and view.turn.kind is TurnKind.BANK
    cards = _cards(rules, view.dealer, face_down, in_turn=in_turn)
    cards = column([cards, _note(words.CHANGED * view.dealer.altered)], 3)
    if (banker := words.banker(view)) is None:
        return column([line("Dealer", 14, PAPER, bold=True), cards], 5)
    notes = ", ".join(filter(None, ["the bank", words.standing(view, banker)]))
    has = view.bankrolls.get(banker)  # They may have cashed out since the round.
    funds = EMPTY if has is None else line(format_money(has), 13, GOLD, bold=True)
    name = lines(banker, 15, PAPER, 2 * BOX_WIDTH, bold=True)
    parts = [
        column([name, row([line(notes, 12, PALE), funds], 5)]),
        cards,
        line(made, 13, PAPER, bold=True) if (made := words.banks_outcome(view)) else EMPTY,
    ]
    seat = padded(min_size(column(parts, 7), BOX_WIDTH), GAP, 10)
    return on_panel(seat, 14, BOX, *_border(in_turn))


def _next_cards(view: View) -> Block:
    """The cards in the shoe that the viewer has been shown."""
    known = words.next_cards(view)
    cards = [
        column([fan(view.rules, [card], face_down=(0,)), _note(place)], 3)
        for place, card in known[:MAX_NEXT_CARDS]
    ]
    more = _note(f"and {len(known) - len(cards):,} more") if len(known) > len(cards) else EMPTY
    heading = line("In the shoe", 12, PAPER, bold=True)
    return badge(column([heading, row(cards, 6), more], 4), SHADE) if known else EMPTY


def _border(in_turn: bool) -> tuple[str, int]:
    return (GOLD, 2) if in_turn else (LINE, 1)


def _status(view: View) -> Block:
    if view.turn is None:
        return badge(padded(line(words.between_rounds(view), 15, PAPER), 6, 2), SHADE)
    place = f"{words.place_in_turn(view).capitalize()}: " if words.boxes_in_turn(view) else ""
    question = f"{place}{view.turn.player} {words.question(view, view.turn)}"
    asked = badge(padded(lines(question, 15, INK, MIN_WIDTH - 28, bold=True), 6, 2), GOLD)
    if not (choices := words.choices(view)):
        return asked
    return column([asked, lines(choices, 14, PAPER, MIN_WIDTH, max_lines=8)], 5)


def _boxes(
    view: View, rules: TableRules, wagers: list[BoxWagers], glimpsed: Glimpsed
) -> Iterator[Block]:
    boxes = [
        _box(view, rules, number, on_box, glimpsed.boxes[number])
        for number, on_box in enumerate(wagers)
    ]
    number, in_turn = 0, words.boxes_in_turn(view)
    for one_row in split_into_rows(boxes, MAX_WIDTH, GAP):
        height, outlined = max(box.height for box in one_row), []
        for box in one_row:
            edge = _border(number in in_turn)
            outlined.append(on_panel(min_size(box, height=height), 14, BOX, *edge))
            number += 1
        yield row(outlined, GAP)


def _box(
    view: View, rules: TableRules, number: int, wagers: BoxWagers, face_down: list[Places]
) -> Block:
    box = view.boxes[number]
    hands = [
        _hand(view, rules, number, index, wagers, places) for index, places in enumerate(face_down)
    ]
    played = wrapped(hands, MAX_WIDTH - 2 * GAP, GAP)
    width = max(played.width, BOX_WIDTH)
    notes = filter(None, [f"box {number + 1}", words.standing(view, box.owner)])
    changes = words.changes_of_cards(view, number, _in_symbols)
    heading = column(
        [lines(box.owner, 15, PAPER, width, bold=True), line(", ".join(notes), 12, PALE)]
    )
    beside = [badge(_wager(view, rules, wager, box.owner), SHADE) for wager in wagers.beside()]
    return padded(
        min_size(
            column([heading, played, *map(_note, changes), wrapped(beside, width, 5)], 7), width
        ),
        GAP,
        10,
    )


def _in_symbols(cards: tuple[Card, ...]) -> str:
    return " ".join(card.label or f"{card.rank}{card.suit.symbol}" for card in cards)


def _hand(
    view: View, rules: TableRules, number: int, index: int, wagers: BoxWagers, face_down: Places
) -> Block:
    box, turn = view.boxes[number], view.turn
    in_turn = turn is not None and number in words.boxes_in_turn(view) and turn.hand_index == index
    stakes = [_wager(view, rules, wager, box.owner) for wager in wagers.on_hand(index)]
    return column([_cards(rules, box.hands[index], face_down, in_turn=in_turn), *stakes], 7)


def _cards(
    rules: TableRules, hand: words.AnyHand, face_down: Places, *, in_turn: bool = False
) -> Block:
    cards = padded(fan(rules, hand.cards, face_down), 4, 4)
    if in_turn:
        cards = on_panel(cards, 8, GOLD)
    if not (total := words.total(rules, hand)):
        return cards
    ink, fill = (INK, GOLD) if in_turn else (PAPER, RED_INK if hand.bust else SHADE)
    known = _in_symbols(tuple(filter(None, (hand.cards[place] for place in face_down))))
    note = _note(f"face down: {known}", max_lines=3) if known else EMPTY
    return column([cards, badge(line(total, 14, ink, bold=True), fill), note], 3)


def _wager(view: View, rules: TableRules, wager: Wager, owner: str) -> Block:
    amount = row([chip(_chip_colour(wager, owner)), line(words.stake(wager), 14, PAPER)], 5)
    bettor = _note(wager.player if wager.player != owner else "")
    name = _note(words.wager_name(rules, wager, owner))
    label = _beside_or_under(bettor, name, gap=2)
    if (result := wager.result) is None:
        return column([label, amount], 2)
    lost = result.outcome in (Outcome.LOSE, Outcome.SURRENDER)
    fill = WON if result.outcome is Outcome.WIN else LOST if lost else EVEN
    outcome = badge(line(words.outcome(result), 13, INK, bold=True), fill)
    cause = _note(words.cause(view, rules, result), max_lines=4)
    return column([label, _beside_or_under(amount, outcome, gap=5), cause], 2)


def _beside_or_under(first: Block, second: Block, gap: int) -> Block:
    """Side by side if a box has room for that."""
    fits = first.width + gap + second.width <= BOX_WIDTH
    return (row if fits else column)([first, second], gap)


def _chip_colour(wager: Wager, owner: str) -> str:
    if wager.name != MAIN:
        return SIDE_CHIP
    if wager.player != owner:
        return BEHIND_CHIP
    return OWN_CHIP if wager.stake else FREE_CHIP


def _note(text: str, max_lines: int = 2) -> Block:
    return lines(text, 12, PALE, BOX_WIDTH, max_lines=max_lines) if text else EMPTY


def _bankrolls(view: View, width: int) -> Block:
    shown = words.players_shown(view)
    entries = [_bankroll(view, player) for player in shown]
    if more := len(view.bankrolls) - len(shown):
        entries.append(padded(line(f"and {more:,} more", 13, PAPER), 8, 2))
    return wrapped(entries, width, 6)


def _bankroll(view: View, player: str) -> Block:
    standing = ", ".join(filter(None, [words.standing(view, player), words.role(view, player)]))
    parts = [
        lines(player, 13, PAPER, 2 * BOX_WIDTH),
        line(f"({standing})", 13, PAPER) if standing else EMPTY,
        line(format_money(view.bankrolls[player]), 13, GOLD, bold=True),
    ]
    return badge(row(parts, 4), PLAQUE)
