"""The question that a turn asks."""

from typing import assert_never

from cardrules._engine.round.turn_context import word_on
from cardrules._engine.views.options import options
from cardrules._engine.views.view import View, require_view
from cardrules._values.action import TurnKind
from cardrules._values.language import Language, LanguageLike, language_of
from cardrules._values.money import format_money, format_ratio
from cardrules._values.wording import printable
from cardrules.events import ActionTaken


def prompt(view: View, language: LanguageLike = "en") -> str:
    """What to show above the buttons: the viewer's question, or whom the table is waiting for.

    >>> from cardrules import Shoe, deal, new_table, view_of
    >>> from cardrules.presets import CASINO
    >>> table = deal(new_table(CASINO, shoe=Shoe.stacked("KS AH 9D 5C")), {"ann": 10})
    >>> prompt(view_of(table, "ann"))
    'Will you take insurance? It pays 2:1 if the dealer has blackjack.'
    >>> prompt(view_of(table))
    "It is ann's turn."
    """
    require_view(view)
    return printable(_question(view, language_of(language)))


def _question(view: View, language: Language) -> str:
    say, rules, turn = language.say, view.rules, view.turn
    if turn is None:
        is_banker = view.banker is not None and view.banker == view.player
        return say("You hold the bank.") if is_banker else say("Place your bets.")
    if turn.player != view.player:
        return say("It is {player}'s turn.", player=turn.player)
    match turn.kind:
        case TurnKind.PLAY:
            return say("It is your turn.")
        case TurnKind.BANK:
            return say("It is your turn to play the bank's hand.")
        case TurnKind.RAISE:
            return say("Will you add to your stake, on this card?")
        case TurnKind.SWITCH:
            return say("Will you exchange the second cards of your two boxes?")
        case TurnKind.REDRAW:
            return say("Will you give up both cards, for two more?")
        case TurnKind.INSURANCE:
            return say(
                "Will you take insurance? It pays {ratio} if {player} has {natural}.",
                "Will you take insurance? It pays {ratio} if the dealer has {natural}.",
                player=view.banker,
                ratio=format_ratio(rules.insurance_pays),
                natural=rules.term("natural", language),
            )
        case TurnKind.EARLY_SURRENDER:
            return say(
                "Will you give up half your stake, before {player} checks for {natural}?",
                "Will you give up half your stake, before the dealer checks for {natural}?",
                player=view.banker,
                natural=rules.term("natural", language),
            )
        case TurnKind.FOLLOW:
            taken = (event for event in reversed(view.events) if isinstance(event, ActionTaken))
            followed = next(event for event in taken if event.kind is not TurnKind.FOLLOW)
            cost = options(view)[0].cost
            return say(
                "{player} has chosen to {action}. Will you follow, for {amount}?",
                "{player} has chosen to {action}. Will you follow, for free?",
                player=followed.player,
                action=word_on(rules, followed.kind, followed.action, language),
                amount=format_money(cost, language) if cost else None,
            )
    assert_never(turn.kind)
