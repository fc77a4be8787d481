"""The picture in sentences, for screen readers. Nothing in it is shortened."""

from collections.abc import Iterator

from cardrules import Card, TableRules, TurnKind, View, explain, format_money
from cardrules._values.wording import listed
from cardrules.svg import _words as words
from cardrules.svg._wagers import BoxWagers, Wager


def title_of(view: View) -> str:
    viewer = "a spectator" if view.player is None else view.player
    return f"{words.rules_of_round(view).name}, as {viewer} sees it"


def description_of(view: View, wagers: list[BoxWagers]) -> str:
    sentences = [_status(view), *_round(view, wagers), *_banker(view), *_bankrolls(view)]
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


def _round(view: View, wagers: list[BoxWagers]) -> Iterator[str]:
    rules = words.rules_of_round(view)
    if view.boxes:
        holder = "Dealer" if words.banker(view) is None else "The bank"
        yield f"{holder}: {_cards(rules, view.dealer)}"
    for number, (box, on_box) in enumerate(zip(view.boxes, wagers, strict=True)):
        yield from (f"Box {number + 1} {it}" for it in words.changes_of_cards(view, number, _named))
        for index, hand in enumerate(box.hands):
            yield f"{_place(view, number, index)}, {box.owner}: {_cards(rules, hand)}"
            yield from (_wager(view, rules, wager, box.owner) for wager in on_box.on_hand(index))
        yield from (_wager(view, rules, wager, box.owner) for wager in on_box.beside())


def _cards(rules: TableRules, hand: words.AnyHand) -> str:
    cards = _named(hand.cards) or "no cards"
    return f"{cards} ({total})" if (total := words.total(rules, hand)) else cards


def _named(cards: tuple[Card | None, ...]) -> str:
    return listed(map(_card, cards), "and")


def _card(card: Card | None) -> str:
    return f"{card.rank.name.lower()} of {card.suit}" if card else "a face-down card"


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
