"""A sentence for each choice, stake and payment, and for what the bank does."""

from functools import lru_cache

from cardrules import events
from cardrules._engine.round.offers import OFFERS
from cardrules._engine.round.turn_context import word_on
from cardrules._narration.explain import why
from cardrules._narration.scene import Scene
from cardrules._narration.speech import gain, seat_change, staking
from cardrules._rules.side_bet import MAIN
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Rank
from cardrules._values.language import Language, messages
from cardrules._values.money import format_money
from cardrules._values.outcome import Reason

_CHOOSES = messages(
    "{player} chooses to {action} on {where}.",
    "{player} chooses to {action}.",
    "You choose to {action} on {where}.",
    "You choose to {action}.",
)
_DECLINES = messages(
    "{player} chooses not to {action} on {where}.",
    "{player} chooses not to {action}.",
    "You choose not to {action} on {where}.",
    "You choose not to {action}.",
)


def round_started(scene: Scene, _: events.RoundStarted) -> str:
    return scene.say("A new round begins.")


def round_ended(scene: Scene, event: events.RoundEnded) -> str:
    if event.void:
        return scene.say("The cards have run out, and the round is void.")
    return scene.say("The round is over.")


def acted(scene: Scene, event: events.ActionTaken) -> str:
    action, box, variants = event.action, event.box, _CHOOSES
    where = scene.hand_name(event.player, box, event.hand_index)
    if event.kind is TurnKind.SWITCH:
        where = scene.say("boxes {box} and {next_box}", box=box + 1, next_box=box + 2)
    if action is Action.DECLINE:
        action, variants = OFFERS[event.kind].action, _DECLINES
    word = word_on(scene.rules, event.kind, action, scene.language)
    return scene.about(event.player, *variants, action=word, where=where)


def staked(scene: Scene, event: events.StakePlaced) -> str:
    wager = _wager(scene, event.player, event.box, event.hand_index, event.wager)
    if not event.free_amount:
        return staking(scene, event.player, event.amount, wager)
    return scene.about(
        event.player,
        "{player} gets a free stake of {free} on {wager}, besides paying {amount}.",
        "{player} gets a free stake of {free} on {wager}.",
        "{player} gets a free stake of {free}, besides paying {amount}.",
        "{player} gets a free stake of {free}.",
        "You get a free stake of {free} on {wager}, besides paying {amount}.",
        "You get a free stake of {free} on {wager}.",
        "You get a free stake of {free}, besides paying {amount}.",
        "You get a free stake of {free}.",
        free=format_money(event.free_amount, scene.language),
        amount=format_money(event.amount, scene.language) if event.amount else None,
        wager=wager,
    )


def settled(scene: Scene, event: events.WagerSettled) -> str:
    if (result := event.result).reason is not Reason.PAYMENT:
        wager = _wager(scene, result.player, result.box, result.hand_index, result.wager)
        return gain(scene, result, wager, why(scene, result))
    variants = messages("{player} gets {amount} for {name}.", "You get {amount} for {name}.")
    if result.net < 0:
        variants = messages("{player} pays {amount} for {name}.", "You pay {amount} for {name}.")
    amount = format_money(max(result.net, -result.net), scene.language)
    return scene.about(result.player, *variants, amount=amount, name=scene.term(result.wager))


def _wager(scene: Scene, player: str, box: int, hand_index: int, name: str) -> str | None:
    if name == MAIN:
        return scene.hand_name(player, box, hand_index)
    wager, where = scene.term(name), scene.hand_name(player, box)
    return scene.say("{wager} for {where}", wager=wager, where=where) if where else wager


def cashed_out(scene: Scene, event: events.CashedOut) -> str:
    """A player who has been cashed out, and has not come back, does not leave a second time."""
    if not _has_left(event.player, scene.earlier_events):
        return seat_change(scene, event)
    variants = messages(
        "{player} takes {amount} more away from the table.",
        "You take {amount} more away from the table.",
    )
    if event.amount < 0:
        variants = messages(
            "{player} takes {amount} less away from the table.",
            "You take {amount} less away from the table.",
        )
    amount = format_money(max(event.amount, -event.amount), scene.language)
    return scene.about(event.player, *variants, amount=amount)


def _has_left(player: str, earlier: list[events.Event]) -> bool:
    for event in reversed(earlier):
        match event:
            case events.CashedOut(name) | events.BoughtIn(name) | events.BankPassed(_, name):
                if name == player:
                    return isinstance(event, events.CashedOut)
    return False


def peeked(scene: Scene, event: events.DealerPeeked) -> str:
    hand = _peeked_for(scene.rules, scene.language)
    if event.natural:
        return scene.about_the_bank(
            "The dealer peeks, and has {hand}.",
            "{player} peeks, and has {hand}.",
            "You peek, and have {hand}.",
            hand=hand,
        )
    return scene.about_the_bank(
        "The dealer peeks, and does not have {hand}.",
        "{player} peeks, and does not have {hand}.",
        "You peek, and do not have {hand}.",
        hand=hand,
    )


@lru_cache(maxsize=32)
def _peeked_for(rules: TableRules, language: Language) -> str:
    """The natural, and two aces where they are one and have a name of their own."""
    aces = (each for each in rules.ranking if each.dealer_too and each.ranks == (Rank.ACE,) * 2)
    others = aces if rules.two_aces_total == rules.target else ()
    return language.any_of(
        [*(rules.term(it, language) for it in others), rules.term("natural", language)]
    )


def banker_acted(scene: Scene, event: events.BankerActed) -> str:
    if event.box is None:
        return scene.about(event.player, *_CHOOSES, action=scene.term(event.action))
    return scene.about(
        event.player,
        "{player} chooses to {action} with {where}.",
        "You choose to {action} with {where}.",
        action=scene.term("compare"),
        where=scene.hand_name(event.player, event.box),
    )


def out_of_cards(scene: Scene, _: events.BankOutOfCards) -> str:
    return scene.about_the_bank(
        "No card is left, so the dealer has to {action}.",
        "No card is left, so {player} has to {action}.",
        "No card is left, so you have to {action}.",
        action=scene.term(Action.STAND),
    )


def bank_passed(scene: Scene, event: events.BankPassed) -> str:
    before, after = event.before, event.after
    if before is None:
        return scene.about(
            after,
            "The bank passes from the house to {player}.",
            "The bank passes from the house to you.",
        )
    if after is None:
        return scene.about(
            before,
            "The bank passes from {player} to the house.",
            "The bank passes from you to the house.",
        )
    return scene.about(
        before,
        "The bank passes from {player} to {other}.",
        "The bank passes from {player} to you.",
        "The bank passes from you to {other}.",
        other=None if after == scene.viewer else after,
    )
