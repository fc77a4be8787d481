"""The words that only the picture uses: the question, the causes of results, and the bank."""

from cardrules import (
    NATURAL,
    Card,
    Money,
    Option,
    Outcome,
    Reason,
    Result,
    Turn,
    TurnKind,
    View,
    events,
    explain,
    format_money,
    format_ratio,
    options,
)
from cardrules._captions import MAIN
from cardrules._values.language import Language, messages
from cardrules._values.wording import capitalised

MAX_BANKROLLS = 24
"""Those who are in the round are shown even beyond this."""

# The last of each is for a player who holds the bank.
_CAUSES = {
    Reason.BUST: messages("bust"),
    Reason.DEALER_BUST: messages("dealer bust", "bank bust"),
    Reason.DEALER_PUSHES: messages("dealer pushes", "bank pushes"),
    Reason.HIGHER_TOTAL: messages("higher total"),
    Reason.LOWER_TOTAL: messages("lower total"),
    Reason.TIE: messages("tie"),
    Reason.DEALER_NATURAL: messages("dealer's {natural}", "bank's {natural}"),
    Reason.NO_DEALER_NATURAL: messages("no {natural}"),
    Reason.ORIGINAL_BET_ONLY: messages("original bet only"),
    Reason.SURRENDERED: messages("surrendered"),
    Reason.SHOE_EMPTY: messages("the cards ran out"),
}
_QUESTIONS = {
    TurnKind.PLAY: messages("{player} to play"),
    TurnKind.RAISE: messages("{player} may {action}"),
    TurnKind.SWITCH: messages("{player} may {action} the second cards"),
    TurnKind.REDRAW: messages("{player} is asked whether to {action}"),
    TurnKind.FOLLOW: messages("{player} may {action} the {other}"),
    TurnKind.INSURANCE: messages("{player} is offered insurance at {ratio}"),
    TurnKind.EARLY_SURRENDER: messages("{player} is offered early surrender"),
}


def title(game: str, viewer: str | None, language: Language) -> str:
    return language.say(
        "{game}, as {player} sees it",
        "{game}, as a spectator sees it",
        game=language.name(game),
        player=viewer,
    )


def more(count: int, language: Language) -> str:
    """What stands for the cards or players that there is no room for."""
    return language.say("and {count} more", count=count) if count else ""


def banks_gain(view: View) -> Money | None:
    """What the banker won, once the round is over."""
    return None if view.turn or not view.boxes else -sum(result.net for result in view.results)


def banks_outcome(view: View, language: Language) -> str:
    if not (gain := banks_gain(view)):
        return "" if gain is None else language.say("breaks even")
    if gain < 0:
        return language.say("loses {amount}", amount=format_money(-gain, language))
    return language.say("wins {amount}", amount=format_money(gain, language))


def bank_notices(view: View, language: Language) -> list[str]:
    notices = []
    if events.BankOutOfCards() in view.events:
        notices.append(language.say("The bank had no card left to draw"))
    if view.banker != view.round_banker:
        passes = messages("The bank passes to {player}", "The bank passes to the house")
        notices.append(language.say(*passes, player=view.banker))
    return notices


def cause(view: View, result: Result, language: Language) -> str:
    """Why a wager ended so, in a word or two, since the cards beside it say the rest."""
    rules = view.round_rules

    def paying(what: str, pays: Money) -> str:
        return language.say("{first}, {second}", first=what, second=format_ratio(pays))

    # A natural may also be of a class that outranks it, as two aces are in Ban Luck.
    may_be_higher = result.reason is Reason.DEALER_NATURAL and rules.ranking[0] != NATURAL
    if result.reason is Reason.DEALER_CLASS or may_be_higher:
        return explain(view, result, language)
    if result.hand_class and result.outcome is Outcome.WIN:
        return paying(rules.term(result.hand_class, language), rules.pay_for(result.hand_class))
    if result.reason not in _CAUSES:
        # The badge above already says that a line pushes, or how much it loses.
        lines = ((language.name(line.name), line.pays) for line in result.pay_lines)
        return " + ".join(paying(name, pays) if pays > 0 else name for name, pays in lines)
    message = _CAUSES[result.reason][0 if view.round_banker is None else -1]
    why = language.say(message, natural=rules.term("natural", language))
    is_plain_win = result.wager == MAIN and result.outcome is Outcome.WIN
    return paying(why, rules.win_pays) if is_plain_win and rules.win_pays != 1 else why


def next_cards(view: View, language: Language) -> list[tuple[str, Card]]:
    """Each known card of the shoe, and when it comes."""
    return [
        (language.say("card {number}", "next", number=depth + 1 if depth else None), card)
        for depth, card in enumerate(view.next_cards)
        if card
    ]


def question(view: View, turn: Turn[Card | None], where: str, language: Language) -> str:
    """Who is asked what, such as "Box 2: ann may raise"."""
    if turn.kind is TurnKind.BANK:
        return language.say("{player} to play the bank", player=turn.player)
    if turn.kind is TurnKind.SWITCH:
        where = language.say("boxes {box} and {next_box}", box=turn.box + 1, next_box=turn.box + 2)
    rules, followed = view.rules, None
    if turn.kind is TurnKind.FOLLOW:
        taken = (event for event in reversed(view.events) if isinstance(event, events.ActionTaken))
        owners = next(event for event in taken if event.kind is not TurnKind.FOLLOW)
        followed = rules.term("raise" if owners.kind is TurnKind.RAISE else owners.action, language)
    asked = language.say(
        *_QUESTIONS[turn.kind],
        player=turn.player,
        action=rules.term(turn.kind, language),
        other=followed,
        ratio=format_ratio(rules.insurance_pays),
    )
    return language.say("{name}: {text}", name=capitalised(where), text=asked)


def choices(view: View, language: Language) -> str:
    """What the viewer can do now, with the prices."""
    legal = (option for option in options(view, language) if option.refusal is None)
    return language.any_of(_choice(option, language) for option in legal)


def _choice(option: Option, language: Language) -> str:
    if option.box is not None:
        return language.say("{action} box {box}", action=option.label, box=option.box + 1)
    price = {"action": option.label, "amount": format_money(option.cost, language)}
    if option.cost and option.least:
        return language.say("{action} (up to {amount})", **price)
    return language.say("{action} ({amount})", **price) if option.cost else option.label


def between_rounds(view: View, language: Language) -> str:
    if not view.boxes:
        return language.say("Place your bets")
    is_void = events.RoundEnded(void=True) in view.events
    return language.say("The round is void") if is_void else language.say("Round over")


def tags(view: View, player: str, language: Language) -> list[str]:
    """The notes that follow a player's name."""
    you, leaving = language.say("you"), language.say("leaving")
    return [you] * (player == view.player) + [leaving] * (player in view.leaving)


def players_shown(view: View) -> list[str]:
    """Whose bankrolls are shown, in the order of their seats."""
    bettors = (player for box in view.boxes for player, _ in box.bet.bettors)
    playing = {view.player, view.banker, view.round_banker, *bettors}
    others = [player for player in view.bankrolls if player not in playing]
    room = MAX_BANKROLLS - (len(view.bankrolls) - len(others))
    left_out = set(others[max(room, 0) :])
    return [player for player in view.bankrolls if player not in left_out]
