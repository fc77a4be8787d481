"""The picture in sentences, for screen readers. Nothing in it is shortened."""

from collections.abc import Iterator, Mapping
from functools import partial

from cardrules import Card, TableRules, TurnKind, View, Wager, explain, format_money
from cardrules import _captions as captions
from cardrules._values.wording import capitalised, listed
from cardrules.svg import _words as words


def title_of(view: View) -> str:
    viewer = "a spectator" if view.player is None else view.player
    return f"{view.round_rules.name}, as {viewer} sees it"


def description_of(view: View) -> str:
    sentences = [_status(view), *_round(view), *_next_cards(view), *_banker(view)]
    return " ".join(f"{sentence}." for sentence in [*sentences, *_bankrolls(view)])


def _status(view: View) -> str:
    if (turn := view.turn) is None:
        return words.between_rounds(view)
    asked, choices = f"{turn.player} {words.question(view, turn)}", words.choices(view)
    if turn.kind is TurnKind.SWITCH:
        asked += f" of {words.boxes_in_turn(view)}"
    elif turn.kind is not TurnKind.BANK:
        asked += f" on {captions.hand_name(view, turn.box, turn.hand_index)}"
    return f"{asked}: {choices}" if choices else asked


def _round(view: View) -> Iterator[str]:
    if view.boxes:
        yield f"{'Dealer' if view.round_banker is None else 'The bank'}: {_hand(view, view.dealer)}"
        if view.dealer.altered:
            yield f"That hand {captions.CHANGED}"
    for number, box in enumerate(view.boxes):
        changes = captions.changes(view, number, partial(_cards, view.round_rules, {}))
        yield from (f"Box {number + 1} {change}" for change in changes)
        for index, hand in enumerate(box.hands):
            name = capitalised(captions.hand_name(view, number, index))
            yield f"{name}, {box.owner}: {_hand(view, hand, box.owner)}"
            wagers = (wager for wager in box.wagers if wager.hand_index == index)
            yield from (_wager(view, wager, box.owner) for wager in wagers)
        for payment in captions.payments(view.results, number):
            yield f"{payment.player}'s {view.round_rules.term(payment.name)} {payment.words}"


def _next_cards(view: View) -> Iterator[str]:
    for when, card in words.next_cards(view):
        yield f"In the shoe, {when}: {_card(view.rules, card)}"


def _hand(view: View, hand: captions.AnyHand, owner: str | None = None) -> str:
    cards = _cards(view.round_rules, captions.glimpsed(view, hand, owner), hand.cards) or "no cards"
    return f"{cards} ({total})" if (total := captions.total(view.round_rules, hand)) else cards


def _cards(rules: TableRules, glimpsed: Mapping[int, Card], cards: tuple[Card | None, ...]) -> str:
    names = (_card(rules, card) + " face down" * (at in glimpsed) for at, card in enumerate(cards))
    return listed(names, "and")


def _card(rules: TableRules, card: Card | None) -> str:
    if card is None:
        return "a face-down card"
    face = f"{card.rank.name.lower()} of {card.suit}"
    return f'"{card.label}" ({face}, {captions.counts(rules, card)})' if card.label else face


def _wager(view: View, wager: Wager, owner: str) -> str:
    name = captions.wager_name(view.round_rules, wager, owner) or f"{owner} stakes"
    placed = f"{name} {captions.stake(wager)}"
    if wager.result is None:
        return placed
    return f"{placed}: {captions.outcome(wager.result)}. {explain(view, wager.result).rstrip('.')}"


def _banker(view: View) -> Iterator[str]:
    if (banker := view.round_banker) is not None:
        made = words.banks_outcome(view)
        yield f"{banker} {made} as the bank" if made else f"{banker} holds the bank"
    yield from words.bank_notices(view)


def _bankrolls(view: View) -> Iterator[str]:
    shown = words.players_shown(view)
    for player in shown:
        leaving = " and is leaving" if player in view.leaving else ""
        yield f"{player} has {format_money(view.bankrolls[player])}{leaving}"
    if more := len(view.bankrolls) - len(shown):
        yield f"And {more:,} more"
