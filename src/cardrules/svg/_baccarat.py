"""A baccarat table from top to bottom: the two hands, the bets, and the five roads."""

from collections.abc import Iterator

from cardrules import _captions as captions
from cardrules import baccarat, format_money
from cardrules._values.language import Language
from cardrules._values.wording import capitalised
from cardrules.svg import _frame as frame
from cardrules.svg._blocks import EMPTY, Block, column, min_size, on_panel, padded, row, wrapped
from cardrules.svg._description import labelled, sentence, staking
from cardrules.svg._frame import BOX, BOX_WIDTH, GAP, GOLD, MAX_WIDTH, MIN_WIDTH, PALE, SHADE, note
from cardrules.svg._pieces import INK, PAPER, RED_INK, badge, chip, fan
from cardrules.svg._text import line, lines
from cardrules.svg._words import MAX_BANKROLLS, more, title

_INKS = {"red": RED_INK, "blue": "#1f55b5", "green": "#1a7f45"}
_CELL = 18
_BEAD = '<circle r="8" fill="{}"/>'
_ROADS = (
    (14, _BEAD),
    (28, '<circle r="7" fill="none" stroke="{}" stroke-width="2"/>'),
    (14, '<circle r="5" fill="none" stroke="{}" stroke-width="2"/>'),
    (14, '<circle r="5.5" fill="{}"/>'),
    (14, '<path d="M-5 5L5-5" stroke="{}" stroke-width="2.5" stroke-linecap="round"/>'),
)
"""Each road's number of columns, and its customary mark."""


def draw(view: baccarat.View, language: Language) -> str:
    bets = view.coup.bets if view.coup else {}
    everyone = dict.fromkeys([*bets, *view.bankrolls])
    seats = sorted(everyone, key=lambda name: name != view.player)[:MAX_BANKROLLS]
    bettors = [player for player in bets if player in seats]
    wagers = [_bettor(view, player, language) for player in bettors]
    parts = [
        lines(language.name(view.rules.name), 20, GOLD, MIN_WIDTH, bold=True),
        row([_hand(view, name, language) for name in view.rules.hands], 3 * GAP, centred=False),
        badge(padded(lines(_status(view, language), 15, PAPER, MIN_WIDTH), 6, 2), SHADE),
        wrapped(wagers, MAX_WIDTH, GAP) if bets else EMPTY,
        note(more(len(bets) - len(bettors), language)),
        *_roads(view, language),
    ]
    you = [language.say("you")]
    shown = {name: you * (name == view.player) for name in view.bankrolls if name in seats}
    heading = title(view.rules.name, view.player, language)
    description = " ".join(_sentences(view, seats, language))
    return frame.picture(parts, view.bankrolls, shown, heading, description, language)


def _status(view: baccarat.View, language: Language) -> str:
    if view.coup is None:
        return language.say("Place your bets")
    winner = view.winner and capitalised(view.rules.term(view.winner, language))
    if view.shuffle_due:
        return language.say(
            "{hand} wins. The next coup starts a new shoe",
            "A tie. The next coup starts a new shoe",
            hand=winner,
        )
    return language.say("{hand} wins", "A tie", hand=winner)


def _hand(view: baccarat.View, name: str, language: Language) -> Block:
    hand, won = view.hands.get(name), name == view.winner
    heading = lines(capitalised(view.rules.term(name, language)), 15, PAPER, BOX_WIDTH, bold=True)
    parts = [
        badge(heading, _INKS[captions.colour_of(view.rules, name)]),
        fan(None, hand.cards if hand else (), language),
    ]
    if hand:
        total = line(captions.coup_total(hand, language), 14, INK if won else PAPER, bold=True)
        parts.append(badge(total, GOLD if won else SHADE))
    seat = padded(min_size(column(parts, 7), BOX_WIDTH), GAP, 10)
    return on_panel(seat, 14, BOX, *frame.border(won))


def _bettor(view: baccarat.View, player: str, language: Language) -> Block:
    parts = [lines(player, 15, PAPER, BOX_WIDTH, bold=True)]
    main = [wager.name for wager in view.rules.wagers]
    for result in (result for result in view.results if result.player == player):
        colour = frame.OWN_CHIP if result.wager in main else frame.SIDE_CHIP
        stake = row([chip(colour), line(format_money(result.stake, language), 14, PAPER)], 5)
        label = note(view.rules.term(result.wager, language))
        parts.append(column([label, frame.settled(stake, result, language)], 2))
    seat = padded(min_size(column(parts, 7), BOX_WIDTH), GAP, 10)
    return on_panel(seat, 14, BOX, *frame.border(False))


def _roads(view: baccarat.View, language: Language) -> Iterator[Block]:
    roads = zip(captions.roads(view, language), _ROADS, strict=True)
    grids = [_road(road, columns, shape) for road, (columns, shape) in roads]
    yield from (row(grids[:2], 16), row(grids[2:], 8))


def _road(road: captions.Road, columns: int, shape: str) -> Block:
    width, height = columns * _CELL, captions.ROAD_ROWS * _CELL
    across = "".join(f"M0 {y}h{width}" for y in range(_CELL, height, _CELL))
    down = "".join(f"M{x} 0v{height}" for x in range(_CELL, width, _CELL))
    markup = f'<path d="{across}{down}" stroke="#d9d5c7"/>'
    for (y, x), mark in road.latest(columns).items():
        drawn = shape.format(_INKS[mark.colour])
        if text := mark.letter if shape == _BEAD else str(mark.ties or ""):
            label = line(text, 10, _INKS["green"] if mark.ties else PAPER, bold=True)
            drawn += label.at(-(label.width // 2), -6)
        markup += Block(0, 0, drawn).at(x * _CELL + _CELL // 2, y * _CELL + _CELL // 2)
    return column([line(road.name, 12, PALE), on_panel(Block(width, height, markup), 3, PAPER)], 2)


def _sentences(view: baccarat.View, seats: list[str], language: Language) -> Iterator[str]:
    """The picture for a screen reader."""
    term, say = view.rules.term, language.say
    yield sentence(_status(view, language), language)
    for name, hand in view.hands.items():
        total = captions.coup_total(hand, language)
        cards = say("{cards} ({total})", cards=language.cards(hand.cards), total=total)
        yield labelled(capitalised(term(name, language)), cards, language)
    for it in (result for result in view.results if result.player in seats):
        wager, outcome = term(it.wager, language), captions.outcome(it, language)
        yield staking(it.player, format_money(it.stake, language), wager, outcome, language)
    if view.winners:
        winners = language.joined(term(winner or "tie", language) for winner in view.winners)
        yield labelled(say("This shoe's winners"), winners, language)
    for player in filter(view.bankrolls.__contains__, seats):
        has = format_money(view.bankrolls[player], language)
        yield say("{player} has {amount}.", player=player, amount=has)
