"""The words on a table, written once for the picture and the terminal. They need only a view."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple, TypeAlias

from cardrules import (
    Card,
    DealerHand,
    Hand,
    Money,
    Outcome,
    Rank,
    Reason,
    Result,
    Score,
    TableRules,
    TurnKind,
    View,
    Wager,
    baccarat,
    events,
    format_money,
    format_total,
)
from cardrules._values.language import ENGLISH, Language, messages
from cardrules._values.wording import capitalised

AnyHand: TypeAlias = Hand[Card | None] | DealerHand[Card | None]
Cell: TypeAlias = tuple[int, int]

MAIN = "main"
ROAD_ROWS = 6
_FOR_NOTHING = dict(zip(Outcome, messages("win", "lose", "push", "surrender", "void"), strict=True))
(CHANGED,) = messages("had its cards changed")
_ROADS = messages("Bead plate", "Big road", "Big eye boy", "Small road", "Cockroach pig")


class Payment(NamedTuple):
    """What one player has had from a host under one name, or with a negative ``net`` has paid."""

    player: str
    name: str
    net: Money

    def words(self, language: Language = ENGLISH) -> str:
        """What stands beside its name, such as "costs 1" or "pays 500"."""
        if self.net < 0:
            return language.say("costs {amount}", amount=format_money(-self.net, language))
        return language.say("pays {amount}", amount=format_money(self.net, language))


def payments(results: Iterable[Result], box: int | None = None) -> list[Payment]:
    """A host's payments, perhaps on one box. Those of one player, name and direction are added."""
    totals: dict[tuple[str, str, bool], Money] = {}
    for result in results:
        if result.reason is Reason.PAYMENT and box in (None, result.box):
            key = result.player, result.wager, result.net < 0
            totals[key] = totals.get(key, 0) + result.net
    return [Payment(player, name, net) for (player, name, _), net in totals.items()]


def points(rules: TableRules, hand: AnyHand | Score, language: Language = ENGLISH) -> str:
    """Such as "soft 17". A hand that has reached the target is plain "21", soft or not."""
    is_soft, shown = hand.soft and hand.total < rules.target, format_total(rules, hand.total)
    return language.say("soft {total}", total=shown) if is_soft else shown


def total(rules: TableRules, hand: AnyHand, language: Language = ENGLISH) -> str:
    """Such as "soft 17", "9 showing" or "23, bust". It is empty if no card can be seen."""
    if not any(hand.cards):
        return ""
    shown = points(rules, hand, language)
    if hand.bust:
        return language.say("{total}, bust", total=shown)
    return shown if all(hand.cards) else language.say("{total} showing", total=shown)


def hand_name(view: View, box: int, hand_index: int, language: Language = ENGLISH) -> str:
    """Such as "box 1" or, after a split, "box 1, hand 2"."""
    number = hand_index + 1 if view.boxes[box].hands[1:] else None
    return language.say("box {box}, hand {number}", "box {box}", box=box + 1, number=number)


def is_banks_turn(view: View) -> bool:
    return view.turn is not None and view.turn.kind is TurnKind.BANK


def hands_in_turn(view: View) -> list[tuple[int, int]]:
    """The box and index of each hand that the turn is about. A switch is about two."""
    if (turn := view.turn) is None or is_banks_turn(view):
        return []
    linked = [(turn.box + 1, 0)] if turn.kind is TurnKind.SWITCH else []
    return [(turn.box, turn.hand_index), *linked]


def glimpsed(view: View, hand: AnyHand, owner: str | None = None) -> dict[int, Card]:
    """The cards that the viewer knows though they lie face down in another's hand, by index."""
    if owner is not None and owner == view.player:
        return {}
    return {index: card for index in hand.face_down if (card := hand.cards[index])}


def card_values(rules: TableRules, card: Card, language: Language) -> list[str]:
    """Each value that a custom card can count as."""
    by_rank = any(each.card == card and each.points is None for each in rules.custom_cards)
    if by_rank and card.rank is Rank.ACE and rules.ace_points:
        return [language.say("as an ace")]
    return [format_total(rules, value) for value in rules.points_of(card)]


def counts(rules: TableRules, card: Card, language: Language = ENGLISH) -> str:
    """Such as "counts 1 or 7"."""
    return language.say(
        "counts {points}", points=language.any_of(card_values(rules, card, language))
    )


def changes(
    view: View, box: int, spell: Callable[[tuple[Card, ...]], str], language: Language = ENGLISH
) -> Iterator[str]:
    """How a switch, a redraw or an effect has changed a box's cards."""
    unexplained = any(hand.altered for hand in view.boxes[box].hands)
    for event in view.events:
        if isinstance(event, events.CardsSwitched) and box in (event.box, event.other_box):
            unexplained = False
            other = event.other_box if box == event.box else event.box
            yield language.say("switched with box {box}", box=other + 1)
        elif isinstance(event, events.HandRedrawn) and event.box == box:
            unexplained = False
            yield language.say("discarded {cards}", cards=spell(event.cards))
    if unexplained:
        yield language.say(CHANGED)


def wager_name(
    rules: TableRules, wager: Wager | Payment, owner: str, language: Language = ENGLISH
) -> str:
    """Such as "insurance", "Cy behind" or "Cy's insurance". The owner's own stake has no name."""
    name = None if wager.name == MAIN else rules.term(wager.name, language)
    if wager.player == owner:
        return name or ""
    return language.say("{player}'s {wager}", "{player} behind", player=wager.player, wager=name)


def stake(wager: Wager, language: Language = ENGLISH) -> str:
    """Such as "10", "10 free" or "10 + 10 free"."""
    own = format_money(wager.stake, language) if wager.stake else None
    if not wager.free_stake:
        return own or ""
    free = format_money(wager.free_stake, language)
    return language.say("{amount} + {free} free", "{free} free", amount=own, free=free)


def outcome(result: Result | baccarat.Result, language: Language = ENGLISH) -> str:
    """Such as "wins 15" or "push". A loss of several stakes also says how many."""
    if result.net > 0:
        return language.say("wins {amount}", amount=format_money(result.net, language))
    if result.net == 0 and result.outcome is not Outcome.LOSE:  # A free stake alone loses 0.
        return language.say(_FOR_NOTHING[result.outcome])
    loses = language.say("loses {amount}", amount=format_money(loss := -result.net, language))
    if loss <= result.stake or loss % result.stake:  # A cap on losses can leave a remainder.
        return loses
    each = format_money(result.stake, language)
    return f"{loses} ({loss // result.stake} \N{MULTIPLICATION SIGN} {each})"


class Mark(NamedTuple):
    """One cell of a road. The big road notes the ties that followed a win."""

    colour: str
    letter: str
    ties: int = 0


class Road(NamedTuple):
    name: str
    marks: Mapping[Cell, Mark]
    """By row and column, in the order of play."""

    def latest(self, columns: int) -> dict[Cell, Mark]:
        """As much of the road's end as fits in so many columns, with its newest mark."""
        used = [column for _, column in self.marks] or [0]
        first = min(max(max(used) + 1 - columns, 0), used[-1])
        moved = (((row, column - first), mark) for (row, column), mark in self.marks.items())
        return {cell: mark for cell, mark in moved if 0 <= cell[1] < columns}


def roads(view: baccarat.View, language: Language = ENGLISH) -> Iterator[Road]:
    """The five roads of the shoe so far, from the bead plate to the cockroach pig."""
    found, hands = baccarat.roads(view.winners), view.rules.hands
    titles = map(language.say, _ROADS)
    letters = [capitalised(view.rules.term(name, language))[0] for name in hands]
    fits_a_cell = language is not ENGLISH or all(map(str.isascii, letters))  # In a terminal
    if letters[0] == letters[1] or not (fits_a_cell and all(map(str.isalpha, letters))):
        letters = ["A", "B"]
    marks: dict[str | None, Mark] = {None: Mark(colour="green", letter="=")}
    for name, letter in zip(hands, letters, strict=True):
        marks[name] = Mark(colour=colour_of(view.rules, name), letter=letter)
    beads = enumerate(found.bead_plate)
    yield Road(next(titles), {(n % ROAD_ROWS, n // ROAD_ROWS): marks[it] for n, it in beads})
    wins = zip(baccarat.cells_of(found.big_road), chain(*found.big_road), found.ties, strict=True)
    yield Road(
        next(titles), {cell: marks[winner]._replace(ties=ties) for cell, winner, ties in wins}
    )
    for streaks in found.big_eye_boy, found.small_road, found.cockroach_pig:
        cells = zip(baccarat.cells_of(streaks), chain(*streaks), strict=True)
        drawn: dict[Cell, Mark] = {
            cell: Mark(colour=it, letter="o" if it == "red" else "x") for cell, it in cells
        }
        yield Road(next(titles), drawn)


def colour_of(rules: baccarat.BaccaratRules, hand: str) -> str:
    return "blue" if hand == rules.hands[0] else "red"


def coup_total(hand: baccarat.Hand, language: Language = ENGLISH) -> str:
    return language.say("natural {total}", total=hand.total) if hand.natural else str(hand.total)
