"""The picture in sentences, for screen readers. Nothing in it is shortened."""

from collections.abc import Iterator
from functools import partial

from cardrules import Card, TableRules, TurnKind, View, explain, format_money
from cardrules._display import Glimpsed, Places, counts_in_words, rules_of_round
from cardrules._values.wording import listed
from cardrules.svg import _words as words
from cardrules.svg._wagers import BoxWagers, Wager


def title_of(view: View) -> str:
    viewer = "a spectator" if view.player is None else view.player
    return f"{rules_of_round(view).name}, as {viewer} sees it"


def description_of(view: View, wagers: list[BoxWagers], glimpsed: Glimpsed) -> str:
    sentences = [
        _status(view),
        *_round(view, wagers, glimpsed),
        *_next_cards(view),
        *_banker(view),
        *_bankrolls(view),
    ]
    return " ".join(f"{sentence}." for sentence in sentences)


def _status(view: View) -> str:
    if (turn := view.turn) is None:
        return words.between_rounds(view)
    asked, choices = f"{turn.player} {words.question(view, turn)}", words.choices(view)
    if turn.kind is TurnKind.SWITCH:
        asked += f" of {words.place_in_turn(view)}"
    elif turn.kind is not TurnKind.BANK:
        asked += f" on {_place(view, turn.box, turn.hand_index).lower()}"
    return f"{asked}{choices and ': '}{choices}"


def _place(view: View, box: int, hand_index: int) -> str:
    is_split = len(view.boxes[box].hands) > 1
    return f"Box {box + 1}, hand {hand_index + 1}" if is_split else f"Box {box + 1}"


def _round(view: View, wagers: list[BoxWagers], glimpsed: Glimpsed) -> Iterator[str]:
    rules = rules_of_round(view)
    if view.boxes:
        holder = "Dealer" if words.banker(view) is None else "The bank"
        yield f"{holder}: {_cards(rules, view.dealer, glimpsed.dealer)}"
        if view.dealer.altered:
            yield f"That hand {words.CHANGED}"
    for number, (box, on_box) in enumerate(zip(view.boxes, wagers, strict=True)):
        changes = words.changes_of_cards(view, number, partial(_named, rules))
        yield from (f"Box {number + 1} {change}" for change in changes)
        for index, hand in enumerate(box.hands):
            cards = _cards(rules, hand, glimpsed.boxes[number][index])
            yield f"{_place(view, number, index)}, {box.owner}: {cards}"
            yield from (_wager(view, rules, wager, box.owner) for wager in on_box.on_hand(index))
        yield from (_wager(view, rules, wager, box.owner) for wager in on_box.beside())


def _next_cards(view: View) -> Iterator[str]:
    for place, card in words.next_cards(view):
        yield f"In the shoe, {place}: {_card(view.rules, card)}"


def _cards(rules: TableRules, hand: words.AnyHand, face_down: Places) -> str:
    cards = _named(rules, hand.cards, face_down) or "no cards"
    return f"{cards} ({total})" if (total := words.total(rules, hand)) else cards


def _named(rules: TableRules, cards: tuple[Card | None, ...], face_down: Places = ()) -> str:
    names = (_card(rules, card) + " face down" * (at in face_down) for at, card in enumerate(cards))
    return listed(names, "and")


def _card(rules: TableRules, card: Card | None) -> str:
    if card is None:
        return "a face-down card"
    face = f"{card.rank.name.lower()} of {card.suit}"
    return f'"{card.label}" ({face}, {counts_in_words(rules, card)})' if card.label else face


def _wager(view: View, rules: TableRules, wager: Wager, owner: str) -> str:
    name = words.wager_name(rules, wager, owner)
    placed = f"{wager.player} stakes {words.stake(wager)}{name and f' ({name})'}"
    if wager.result is None:
        return placed
    return f"{placed}: {words.outcome(wager.result)}. {explain(view, wager.result).rstrip('.')}"


def _banker(view: View) -> Iterator[str]:
    if (banker := words.banker(view)) is not None:
        made = words.banks_outcome(view)
        yield f"{banker} {made} as the bank" if made else f"{banker} holds the bank"
    yield from words.news_of_the_bank(view)


def _bankrolls(view: View) -> Iterator[str]:
    shown = words.players_shown(view)
    for player in shown:
        leaving = " and is leaving" if player in view.leaving else ""
        yield f"{player} has {format_money(view.bankrolls[player])}{leaving}"
    if more := len(view.bankrolls) - len(shown):
        yield f"And {more:,} more"
