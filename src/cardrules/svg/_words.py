"""The words that only the picture uses: the question, the causes of results, and the bank."""

from cardrules import (
    NATURAL,
    Card,
    Option,
    Outcome,
    PayLine,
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
from cardrules._captions import MAIN, hands_in_turn
from cardrules._values.wording import listed

MAX_BANKROLLS = 24
"""Those who are in the round are shown even beyond this."""


def banks_outcome(view: View) -> str:
    """What the banker won or lost, once the round is over."""
    if view.turn or not view.boxes:
        return ""
    paid = sum(result.net for result in view.results)
    if paid > 0:
        return f"loses {format_money(paid)}"
    return f"wins {format_money(-paid)}" if paid else "breaks even"


def bank_notices(view: View) -> list[str]:
    notices = ["The bank had no card left to draw"] * (events.BankOutOfCards() in view.events)
    if view.banker != view.round_banker:
        notices.append(f"The bank passes to {'the house' if view.banker is None else view.banker}")
    return notices


def cause(view: View, result: Result) -> str:
    """Why a wager ended so, in a word or two, since the cards beside it say the rest."""
    rules = view.round_rules
    # A natural may also be of a class that outranks it, as two aces are in Ban Luck.
    may_be_higher = result.reason is Reason.DEALER_NATURAL and rules.ranking[0] != NATURAL
    if result.reason is Reason.DEALER_CLASS or may_be_higher:
        return explain(view, result)
    if result.hand_class and result.outcome is Outcome.WIN:
        return f"{rules.term(result.hand_class)}, {format_ratio(rules.pay_for(result.hand_class))}"
    if result.pay_lines:
        return " + ".join(map(_line_paid, result.pay_lines))
    natural, dealer = rules.term("natural"), "dealer" if view.round_banker is None else "bank"
    causes = {
        Reason.DEALER_NATURAL: f"{dealer}'s {natural}",
        Reason.NO_DEALER_NATURAL: f"no {natural}",
        Reason.NO_PAY_LINE: "",
        Reason.SHOE_EMPTY: "the cards ran out",
    }
    why = causes.get(result.reason, result.reason.replace("_", " ").replace("dealer", dealer))
    is_plain_win = result.wager == MAIN and result.outcome is Outcome.WIN
    return f"{why}, {format_ratio(rules.win_pays)}" if is_plain_win and rules.win_pays != 1 else why


def _line_paid(line: PayLine) -> str:
    """The badge above it already says that a line pushes, or how much it loses."""
    return f"{line.name}, {format_ratio(line.pays)}" if line.pays > 0 else line.name


def next_cards(view: View) -> list[tuple[str, Card]]:
    """Each known card of the shoe, and when it comes."""
    known = ((depth, card) for depth, card in enumerate(view.next_cards) if card)
    return [(f"card {depth + 1}" if depth else "next", card) for depth, card in known]


def boxes_in_turn(view: View) -> str:
    """Such as "box 1", or "boxes 1 and 2" for a switch."""
    numbers = [box + 1 for box, _ in hands_in_turn(view)]
    return f"{'boxes' if len(numbers) > 1 else 'box'} {listed(numbers, 'and')}"


def question(view: View, turn: Turn[Card | None]) -> str:
    """What the player in turn is asked, such as "may raise". It follows their name."""
    if turn.kind is TurnKind.PLAY:
        return "to play"
    if turn.kind is TurnKind.BANK:
        return "to play the bank"
    if turn.kind is TurnKind.RAISE:
        return f"may {view.rules.term('raise')}"
    if turn.kind is TurnKind.SWITCH:
        return f"may {view.rules.term(turn.kind)} the second cards"
    if turn.kind is TurnKind.REDRAW:
        return f"is asked whether to {view.rules.term(turn.kind)}"
    if turn.kind is TurnKind.FOLLOW:
        taken = (event for event in reversed(view.events) if isinstance(event, events.ActionTaken))
        owners = next(event for event in taken if event.kind is not TurnKind.FOLLOW)
        followed = "raise" if owners.kind is TurnKind.RAISE else owners.action
        return f"may {view.rules.term('follow')} the {view.rules.term(followed)}"
    offer = f"is offered {view.rules.term(turn.kind)}"
    if turn.kind is TurnKind.INSURANCE:
        return f"{offer} at {format_ratio(view.rules.insurance_pays)}"
    return offer


def choices(view: View) -> str:
    """What the viewer can do now, with the prices."""
    return listed(_choice(option) for option in options(view) if option.refusal is None)


def _choice(option: Option) -> str:
    if option.box is not None:
        return f"{option.label} box {option.box + 1}"
    if option.cost:
        return f"{option.label} ({'up to ' * bool(option.least)}{format_money(option.cost)})"
    return option.label


def between_rounds(view: View) -> str:
    if not view.boxes:
        return "Place your bets"
    return "The round is void" if events.RoundEnded(void=True) in view.events else "Round over"


def tags(view: View, player: str) -> list[str]:
    """The notes that follow a player's name."""
    return ["you"] * (player == view.player) + ["leaving"] * (player in view.leaving)


def players_shown(view: View) -> list[str]:
    """Whose bankrolls are shown, in the order of their seats."""
    bettors = (player for box in view.boxes for player, _ in box.bet.bettors)
    playing = {view.player, view.banker, view.round_banker, *bettors}
    others = [player for player in view.bankrolls if player not in playing]
    room = MAX_BANKROLLS - (len(view.bankrolls) - len(others))
    left_out = set(others[max(room, 0) :])
    return [player for player in view.bankrolls if player not in left_out]
