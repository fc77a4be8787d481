"""What the picture says, in the table's own terms."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from cardrules import (
    NATURAL,
    Action,
    Card,
    DealerHand,
    Hand,
    Option,
    Outcome,
    Reason,
    Result,
    TableRules,
    Turn,
    TurnKind,
    View,
    events,
    explain,
    format_money,
    format_ratio,
    format_total,
    options,
)
from cardrules._display import boxes_changed
from cardrules._values.wording import listed
from cardrules.svg._wagers import MAIN, Wager

AnyHand: TypeAlias = Hand[Card | None] | DealerHand[Card | None]

CHANGED = "had its cards changed"
MAX_BANKROLLS = 24
"""Those who are in the round are shown even beyond this."""


def banker(view: View) -> str | None:
    """Who played the bank's cards on the table, or with none, who will."""
    passes = (event.before for event in view.events if isinstance(event, events.BankPassed))
    return next(passes, view.banker) if view.boxes else view.banker


def banks_outcome(view: View) -> str:
    """What a finished round made the banker."""
    if view.turn or not view.boxes:
        return ""
    paid = sum(result.net for result in view.results)
    if paid > 0:
        return f"loses {format_money(paid)}"
    return f"wins {format_money(-paid)}" if paid else "breaks even"


def news_of_the_bank(view: View) -> list[str]:
    news = ["The bank had no card left to draw"] * (events.BankOutOfCards() in view.events)
    if view.banker != banker(view):
        news.append(f"The bank passes to {'the house' if view.banker is None else view.banker}")
    return news


def total(rules: TableRules, hand: AnyHand) -> str:
    if not any(hand.cards):
        return ""
    points = format_total(rules, hand.total)
    if hand.bust:
        return f"{points}, bust"
    is_soft = hand.soft and hand.total < rules.target
    return f"{'soft ' if is_soft else ''}{points}{'' if all(hand.cards) else ' showing'}"


def stake(wager: Wager) -> str:
    own = [format_money(wager.stake)] if wager.stake else []
    return " + ".join([*own, f"{format_money(wager.free_stake)} free"] if wager.free_stake else own)


def wager_name(rules: TableRules, wager: Wager, owner: str) -> str:
    """Empty for the owner's stake on a hand."""
    if wager.name == MAIN:
        return "" if wager.player == owner else "behind"
    return rules.term(wager.name)


def outcome(result: Result) -> str:
    if result.net > 0:
        return f"wins {format_money(result.net)}"
    if result.net < 0 or result.outcome is Outcome.LOSE:  # A free stake alone loses 0.
        return f"loses {format_money(-result.net)}{_multiple(result)}"
    return result.outcome


def _multiple(result: Result) -> str:
    if result.net >= -result.stake or result.net % result.stake:  # A cap can leave a remainder.
        return ""
    return f" ({-result.net // result.stake} \N{MULTIPLICATION SIGN} {format_money(result.stake)})"


def cause(view: View, rules: TableRules, result: Result) -> str:
    """In a word or two, since the cards beside it say the rest."""
    # A natural may also be of a class that outranks it, as two aces are in Ban Luck.
    may_be_higher = result.reason is Reason.DEALER_NATURAL and rules.ranking[0] != NATURAL
    if result.reason is Reason.DEALER_CLASS or may_be_higher:
        return explain(view, result)
    if result.hand_class and result.outcome is Outcome.WIN:
        return f"{rules.term(result.hand_class)}, {format_ratio(rules.pay_for(result.hand_class))}"
    if result.pay_lines:
        return " + ".join(f"{line.name}, {format_ratio(line.pays)}" for line in result.pay_lines)
    natural, dealer = rules.term("natural"), "dealer" if banker(view) is None else "bank"
    causes = {
        Reason.DEALER_NATURAL: f"{dealer}'s {natural}",
        Reason.NO_DEALER_NATURAL: f"no {natural}",
        Reason.NO_PAY_LINE: "",
        Reason.SHOE_EMPTY: "the cards ran out",
    }
    return causes.get(result.reason, result.reason.replace("_", " ").replace("dealer", dealer))


def changes_of_cards(
    view: View, box: int, spell: Callable[[tuple[Card, ...]], str]
) -> Iterator[str]:
    """What a box has done with the cards that it was dealt."""
    for event in view.events:
        if isinstance(event, events.CardsSwitched) and box in (event.box, event.other_box):
            yield f"switched with box {(event.other_box if box == event.box else event.box) + 1}"
        elif isinstance(event, events.HandRedrawn) and event.box == box:
            yield f"discarded {spell(event.cards)}"
    if box in boxes_changed(view):
        yield CHANGED


def next_cards(view: View) -> list[tuple[str, Card]]:
    """Each known card of the shoe, and when it comes."""
    known = ((depth, card) for depth, card in enumerate(view.next_cards) if card)
    return [(f"card {depth + 1}" if depth else "next", card) for depth, card in known]


def boxes_in_turn(view: View) -> tuple[int, ...]:
    if (turn := view.turn) is None or turn.kind is TurnKind.BANK:
        return ()
    return (turn.box, turn.box + 1) if turn.kind is TurnKind.SWITCH else (turn.box,)


def place_in_turn(view: View) -> str:
    """Such as "box 1", or "boxes 1 and 2" for a switch."""
    numbers = [str(box + 1) for box in boxes_in_turn(view)]
    return f"{'boxes' if len(numbers) > 1 else 'box'} {listed(numbers, 'and')}"


def question(view: View, turn: Turn[Card | None]) -> str:
    """What follows the name of the player in turn."""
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
        followed = [
            "raise" if event.action is Action.ACCEPT else event.action
            for event in view.events
            if isinstance(event, events.ActionTaken)
            and event.player == view.boxes[event.box].owner
            and event.action in (Action.DOUBLE, Action.SPLIT, Action.ACCEPT)
        ]
        return f"may {view.rules.term(Action.FOLLOW)} the {view.rules.term(followed[-1])}"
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


def standing(view: View, player: str) -> str:
    notes = ["you"] * (player == view.player) + ["leaving"] * (player in view.leaving)
    return ", ".join(notes)


def role(view: View, player: str) -> str:
    if player != view.banker:
        return ""
    return "banker" if player == banker(view) else "next banker"


def players_shown(view: View) -> list[str]:
    """Whose bankrolls are shown, in the order of their seats."""
    bettors = (player for box in view.boxes for player, _ in box.bet.bettors)
    playing = {view.player, view.banker, banker(view), *bettors}
    others = [player for player in view.bankrolls if player not in playing]
    room = MAX_BANKROLLS - (len(view.bankrolls) - len(others))
    left_out = set(others[max(room, 0) :])
    return [player for player in view.bankrolls if player not in left_out]
