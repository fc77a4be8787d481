"""The table from top to bottom: the dealer, what is asked, the boxes, and bankrolls on the rail."""

from collections.abc import Iterable, Iterator

from cardrules import Card, View, Wager, baccarat, format_money
from cardrules import _captions as captions
from cardrules._values.errors import IllegalAction
from cardrules._values.language import Language, LanguageLike, language_of
from cardrules.svg import _baccarat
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
from cardrules.svg._description import description_of
from cardrules.svg._frame import (
    BEHIND_CHIP,
    BOX,
    BOX_WIDTH,
    EVEN,
    FREE_CHIP,
    GAP,
    GOLD,
    LOST,
    MAX_WIDTH,
    MIN_WIDTH,
    OWN_CHIP,
    PALE,
    SHADE,
    SIDE_CHIP,
    WON,
    border,
    note,
    picture,
    settled,
)
from cardrules.svg._pieces import INK, PAPER, RED_INK, badge, chip, fan
from cardrules.svg._text import line, lines

MAX_NEXT_CARDS = 5


def draw(view: View | baccarat.View, language: LanguageLike = "en") -> str:
    """A picture of the table as this view sees it: one self-contained ``<svg>`` element."""
    if isinstance(view, baccarat.View):
        return _baccarat.draw(view, language_of(language))
    if not isinstance(view, View):
        raise IllegalAction(
            "not_a_view", f"a {type(view).__name__} is not a View: pass view_of(table, player)"
        )
    return _draw(view, language_of(language))


def _draw(view: View, language: Language) -> str:
    game, notices = view.round_rules.name, words.bank_notices(view, language)
    parts = [
        lines(language.name(game), 20, GOLD, MIN_WIDTH, bold=True),
        _bank(view, language),
        _next_cards(view, language),
        _status(view, language),
        *(lines(notice, 14, GOLD, MIN_WIDTH, bold=True) for notice in notices),
        *_boxes(view, language),
    ]
    shown = {player: _tags(view, player, language) for player in words.players_shown(view)}
    title, description = words.title(game, view.player, language), description_of(view, language)
    return picture(parts, view.bankrolls, shown, title, description, language)


def _bank(view: View, language: Language) -> Block:
    """The house's cards, or a banker's seat."""
    in_turn = captions.is_banks_turn(view)
    cards = _cards(view, view.dealer, None, in_turn, language)
    cards = column([cards, note(language.say(captions.CHANGED) * view.dealer.altered)], 3)
    if (banker := view.round_banker) is None:
        return column([line(language.say("Dealer"), 14, PAPER, bold=True), cards], 5)
    notes = language.joined([language.say("the bank"), *words.tags(view, banker, language)])
    has = view.bankrolls.get(banker)  # They may have cashed out since the round.
    funds = EMPTY if has is None else line(format_money(has, language), 13, GOLD, bold=True)
    name = lines(banker, 15, PAPER, 2 * BOX_WIDTH, bold=True)
    parts = [
        column([name, row([line(notes, 12, PALE), funds], 5)]),
        cards,
        line(made, 13, PAPER, bold=True)
        if (made := words.banks_outcome(view, language))
        else EMPTY,
    ]
    seat = padded(min_size(column(parts, 7), BOX_WIDTH), GAP, 10)
    return on_panel(seat, 14, BOX, *border(in_turn))


def _next_cards(view: View, language: Language) -> Block:
    """The cards in the shoe that the viewer has been shown."""
    known = words.next_cards(view, language)
    cards = [
        column([fan(view.rules, [card], language, glimpsed=[0]), note(when)], 3)
        for when, card in known[:MAX_NEXT_CARDS]
    ]
    more = note(words.more(len(known) - len(cards), language))
    heading = line(language.say("In the shoe"), 12, PAPER, bold=True)
    return badge(column([heading, row(cards, 6), more], 4), SHADE) if known else EMPTY


def _status(view: View, language: Language) -> Block:
    if view.turn is None:
        return badge(padded(line(words.between_rounds(view, language), 15, PAPER), 6, 2), SHADE)
    where = language.say("box {box}", box=view.turn.box + 1)
    question = words.question(view, view.turn, where, language)
    asked = badge(padded(lines(question, 15, INK, MIN_WIDTH - 28, bold=True), 6, 2), GOLD)
    if not (choices := words.choices(view, language)):
        return asked
    return column([asked, lines(choices, 14, PAPER, MIN_WIDTH, max_lines=8)], 5)


def _boxes(view: View, language: Language) -> Iterator[Block]:
    """Rows of boxes, each as tall as the tallest in its row."""
    boxes = [_box(view, number, language) for number in range(len(view.boxes))]
    in_turn = {box for box, _ in captions.hands_in_turn(view)}
    borders = (border(number in in_turn) for number in range(len(boxes)))
    for one_row in split_into_rows(boxes, MAX_WIDTH, GAP):
        height = max(box.height for box in one_row)
        levelled = (min_size(box, height=height) for box in one_row)
        yield row([on_panel(box, 14, BOX, *next(borders)) for box in levelled], GAP)


def _box(view: View, number: int, language: Language) -> Block:
    box = view.boxes[number]
    hands = [_hand(view, number, index, language) for index in range(len(box.hands))]
    played = wrapped(hands, MAX_WIDTH - 2 * GAP, GAP)
    width = max(played.width, BOX_WIDTH)
    name = language.say("box {box}", box=number + 1)
    notes = language.joined([name, *words.tags(view, box.owner, language)])
    side_wagers = (wager for wager in box.wagers if wager.name != captions.MAIN)
    payments = captions.payments(view.results, number)
    beside = [_wager(view, wager, box.owner, language) for wager in side_wagers]
    beside += [_payment(view, payment, box.owner, language) for payment in payments]
    parts = [
        column([lines(box.owner, 15, PAPER, width, bold=True), line(notes, 12, PALE)]),
        played,
        *map(note, captions.changes(view, number, _in_symbols, language)),
        wrapped([badge(each, SHADE) for each in beside], width, 5),
    ]
    return padded(min_size(column(parts, 7), width), GAP, 10)


def _in_symbols(cards: Iterable[Card]) -> str:
    return " ".join(card.label or f"{card.rank}{card.suit.symbol}" for card in cards)


def _hand(view: View, number: int, index: int, language: Language) -> Block:
    box, in_turn = view.boxes[number], (number, index) in captions.hands_in_turn(view)
    wagers = (each for each in box.wagers if (each.name, each.hand_index) == (captions.MAIN, index))
    cards = _cards(view, box.hands[index], box.owner, in_turn, language)
    return column([cards, *(_wager(view, wager, box.owner, language) for wager in wagers)], 7)


def _cards(
    view: View, hand: captions.AnyHand, owner: str | None, in_turn: bool, language: Language
) -> Block:
    glimpsed = captions.glimpsed(view, hand, owner)
    cards = padded(fan(view.round_rules, hand.cards, language, glimpsed), 4, 4)
    if in_turn:
        cards = on_panel(cards, 8, GOLD)
    if not (total := captions.total(view.round_rules, hand, language)):
        return cards
    ink, fill = (INK, GOLD) if in_turn else (PAPER, RED_INK if hand.bust else SHADE)
    face_down = language.say("face down: {cards}", cards=_in_symbols(glimpsed.values()))
    hidden = note(face_down, max_lines=3) if glimpsed else EMPTY
    return column([cards, badge(line(total, 14, ink, bold=True), fill), hidden], 3)


def _wager(view: View, wager: Wager, owner: str, language: Language) -> Block:
    stake = line(captions.stake(wager, language), 14, PAPER)
    amount = row([chip(_chip_colour(wager, owner)), stake], 5)
    label = note(captions.wager_name(view.round_rules, wager, owner, language), max_lines=3)
    if (result := wager.result) is None:
        return column([label, amount], 2)
    cause = note(words.cause(view, result, language), max_lines=4)
    return column([label, settled(amount, result, language), cause], 2)


def _payment(view: View, payment: captions.Payment, owner: str, language: Language) -> Block:
    """It has no chip, since nothing was staked."""
    label = note(captions.wager_name(view.round_rules, payment, owner, language), max_lines=3)
    fill = WON if payment.net > 0 else LOST if payment.net else EVEN
    return column([label, badge(line(payment.words(language), 13, INK, bold=True), fill)], 2)


def _chip_colour(wager: Wager, owner: str) -> str:
    if wager.name != captions.MAIN:
        return SIDE_CHIP
    if wager.player != owner:
        return BEHIND_CHIP
    return OWN_CHIP if wager.stake else FREE_CHIP


def _tags(view: View, player: str, language: Language) -> list[str]:
    tags = words.tags(view, player, language)
    if player == view.banker:
        is_next = player != view.round_banker
        tags.append(language.say("next banker") if is_next else language.say("banker"))
    return tags
