"""The picture in sentences, for screen readers. Nothing in it is shortened."""

from collections.abc import Iterator, Mapping
from functools import partial

from cardrules import Card, TableRules, View, Wager, explain, format_money
from cardrules import _captions as captions
from cardrules._values.language import Language
from cardrules._values.wording import capitalised
from cardrules.svg import _words as words


def description_of(view: View, language: Language) -> str:
    parts = _status, _round, _next_cards, _banker, _bankrolls
    return " ".join(text for part in parts for text in part(view, language))


def sentence(text: str, language: Language) -> str:
    return language.say("{sentence}.", sentence=text)


def labelled(name: str, text: str, language: Language) -> str:
    return sentence(language.say("{name}: {text}", name=name, text=text), language)


def staking(
    player: str, amount: str, wager: str | None, outcome: str | None, language: Language
) -> str:
    return language.say(
        "{player} stakes {amount} on {wager}: {outcome}.",
        "{player} stakes {amount} on {wager}.",
        "{player} stakes {amount}: {outcome}.",
        "{player} stakes {amount}.",
        player=player,
        amount=amount,
        wager=wager,
        outcome=outcome,
    )


def _status(view: View, language: Language) -> Iterator[str]:
    if (turn := view.turn) is None:
        yield sentence(words.between_rounds(view, language), language)
        return
    where = captions.hand_name(view, turn.box, turn.hand_index, language)
    asked, choices = words.question(view, turn, where, language), words.choices(view, language)
    yield labelled(asked, choices, language) if choices else sentence(asked, language)


def _round(view: View, language: Language) -> Iterator[str]:
    rules, say = view.round_rules, language.say
    if view.boxes:
        holder = say("Dealer") if view.round_banker is None else say("The bank")
        yield labelled(holder, _hand(view, view.dealer, None, language), language)
        if view.dealer.altered:
            yield say("That hand had its cards changed.")
    for number, box in enumerate(view.boxes):
        for change in captions.changes(
            view, number, partial(_cards, rules, language, {}), language
        ):
            yield labelled(capitalised(say("box {box}", box=number + 1)), change, language)
        for index, hand in enumerate(box.hands):
            where = capitalised(captions.hand_name(view, number, index, language))
            name = say("{first}, {second}", first=where, second=box.owner)
            yield labelled(name, _hand(view, hand, box.owner, language), language)
            for wager in (wager for wager in box.wagers if wager.hand_index == index):
                yield from _wager(view, wager, box.owner, language)
        for payment in captions.payments(view.results, number):
            wager_name = rules.term(payment.name, language)
            name = say("{player}'s {wager}", player=payment.player, wager=wager_name)
            yield labelled(name, payment.words(language), language)


def _next_cards(view: View, language: Language) -> Iterator[str]:
    for when, card in words.next_cards(view, language):
        name = language.say("{first}, {second}", first=language.say("In the shoe"), second=when)
        yield labelled(name, _card(view.rules, card, language), language)


def _hand(view: View, hand: captions.AnyHand, owner: str | None, language: Language) -> str:
    cards = _cards(view.round_rules, language, captions.glimpsed(view, hand, owner), hand.cards)
    if total := captions.total(view.round_rules, hand, language):
        return language.say("{cards} ({total})", cards=cards, total=total)
    return cards or language.say("no cards")


def _cards(
    rules: TableRules,
    language: Language,
    glimpsed: Mapping[int, Card],
    cards: tuple[Card | None, ...],
) -> str:
    names = (_card(rules, card, language) for card in cards)
    return language.all_of(
        language.say("{card} face down", card=name) if at in glimpsed else name
        for at, name in enumerate(names)
    )


def _card(rules: TableRules, card: Card | None, language: Language) -> str:
    if card is None or card.label is None:
        return language.card(card)
    points = language.any_of(captions.card_values(rules, card, language))
    return language.say("{card}, which counts {points}", card=language.card(card), points=points)


def _wager(view: View, wager: Wager, owner: str, language: Language) -> Iterator[str]:
    name = None if wager.player == owner else language.say("{player}'s hand", player=owner)
    if wager.name != captions.MAIN:
        name = view.round_rules.term(wager.name, language)
    outcome = captions.outcome(wager.result, language) if wager.result else None
    yield staking(wager.player, captions.stake(wager, language), name, outcome, language)
    if wager.result:
        yield explain(view, wager.result, language)


def _banker(view: View, language: Language) -> Iterator[str]:
    if (banker := view.round_banker) is not None:
        yield language.say("{player} holds the bank.", player=banker)
        if outcome := words.banks_outcome(view, language):
            yield labelled(language.say("The bank"), outcome, language)
    for notice in words.bank_notices(view, language):
        yield sentence(notice, language)


def _bankrolls(view: View, language: Language) -> Iterator[str]:
    shown = words.players_shown(view)
    for player in shown:
        has = {"player": player, "amount": format_money(view.bankrolls[player], language)}
        if player in view.leaving:
            yield language.say("{player} has {amount} and is leaving.", **has)
        else:
            yield language.say("{player} has {amount}.", **has)
    if more := words.more(len(view.bankrolls) - len(shown), language):
        yield sentence(capitalised(more), language)
