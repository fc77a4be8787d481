"""Why a wager ended as it did."""

from collections.abc import Iterator
from typing import assert_never

from cardrules._engine.view import View, require_view
from cardrules._judging.result import Result
from cardrules._narration.scene import Scene
from cardrules._rules.side_bet import INSURANCE
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.errors import IllegalAction
from cardrules._values.money import Money, format_money, format_ratio
from cardrules._values.outcome import Outcome, Reason
from cardrules._values.wording import capitalised, listed, printable, quoted

_TIE_GOES = {
    Outcome.WIN: "and the player takes the tie",
    Outcome.LOSE: "and the dealer takes the tie",
    Outcome.PUSH: "so nobody wins",
}


def explain(view: View, result: Result) -> str:
    """One sentence on why a wager ended as it did. It names no player, so it suits any reader.

    Raises ``IllegalAction``, with the code ``unknown_result``, unless ``result`` is one of
    ``view.results``.

    >>> from cardrules import PONTOON, Shoe, deal, new_table, play, view_of
    >>> table = deal(new_table(PONTOON, shoe=Shoe.stacked("KS 2H QD 3C 4H 2D 6S")), {"ann": 10})
    >>> view = view_of(play(table, "stick"))
    >>> explain(view, view.results[0])
    "The dealer's five-card trick beats 20."
    """
    require_view(view)
    if result not in view.results:
        raise IllegalAction(
            "unknown_result",
            f"{quoted(result)} is not a result of this view's round: pass one of view.results",
        )
    return printable(f"{capitalised(why(Scene(view, view.events), result))}.")


def why(scene: Scene, result: Result) -> str:
    """The explanation, as a clause that can follow a colon."""
    return "; ".join([_cause(scene, result), *_about_the_money(scene.rules, result)])


def _cause(scene: Scene, result: Result) -> str:
    rules, dealer = scene.rules, scene.dealer
    hand, natural = scene.boxes[result.box][result.hand_index], rules.term("natural")
    match result.reason:
        case Reason.BUST:
            return f"the hand busts with {scene.total(hand)}"
        case Reason.DEALER_BUST:
            return f"the dealer busts with {scene.total(dealer)}"
        case Reason.DEALER_PUSHES:
            return f"the dealer busts with {scene.total(dealer)}, which is a push at this table"
        case Reason.HIGHER_TOTAL:
            return f"{scene.total(hand)} beats the dealer's {scene.total(dealer)}"
        case Reason.LOWER_TOTAL | Reason.DEALER_CLASS:
            return f"the dealer's {scene.rank(dealer)} beats {scene.rank(hand)}"
        case Reason.TIE:
            tie = f"{scene.rank(hand)} ties with the dealer's {scene.rank(dealer)}"
            return f"{tie}, {_TIE_GOES.get(result.outcome, 'and the wager ends')}"
        case Reason.HAND_CLASS:
            paid = result.hand_class and rules.term(result.hand_class)
            if paid == scene.rank(hand):
                return _class_pays(rules, result)
            return f"{scene.rank(hand)} wins, and {_class_pays(rules, result)}"
        case Reason.DEALER_NATURAL if result.wager == INSURANCE:
            pays = format_ratio(rules.insurance_pays)
            return f"the dealer has {natural}, so insurance pays {pays}"
        case Reason.DEALER_NATURAL:
            given_up = Action.SURRENDER in hand.actions
            beaten = "even a hand that was given up" if given_up else scene.rank(hand)
            return f"the dealer's {natural} beats {beaten}"
        case Reason.NO_DEALER_NATURAL:
            return f"the dealer does not have {natural}"
        case Reason.ORIGINAL_BET_ONLY:
            return _cap(rules)
        case Reason.SURRENDERED:
            taken, back = format_money(-result.net), format_money(result.stake + result.net)
            return f"the hand is given up, so the dealer takes {taken} and gives back {back}"
        case Reason.PAY_LINE:
            lines = (f"{line.name} pays {format_ratio(line.pays)}" for line in result.pay_lines)
            return listed(lines, "and")
        case Reason.NO_PAY_LINE:
            return f"the cards match nothing on the {rules.term(result.wager)} pay table"
        case Reason.SHOE_EMPTY:
            return "the cards ran out, so the round is void"
    assert_never(result.reason)


def _about_the_money(rules: TableRules, result: Result) -> Iterator[str]:
    """Whatever makes the amount other than the stake."""
    won = result.outcome is Outcome.WIN
    if result.hand_class and result.reason is not Reason.HAND_CLASS:
        yield _class_pays(rules, result)
    if result.outcome is Outcome.LOSE and -result.net < result.stake:
        yield f"{_cap(rules)}, so {format_money(result.stake + result.net)} comes back"
    if result.free_stake:
        fate = "is paid like a real one" if won else "goes back to the house"
        yield f"the free stake of {format_money(result.free_stake)} {fate}"
    if won and rules.chip and result.net < (result.stake + result.free_stake) * _pay(rules, result):
        yield "the win is rounded down to whole chips"


def _pay(rules: TableRules, result: Result) -> Money:
    """The ratio that a winning result quotes."""
    if result.wager == INSURANCE:
        return rules.insurance_pays
    if result.pay_lines:
        return sum(line.pays for line in result.pay_lines)
    return rules.pay_for(result.hand_class) if result.hand_class else 1


def _class_pays(rules: TableRules, result: Result) -> str:
    paid = rules.term(result.hand_class or "the hand")
    return f"{paid} pays {format_ratio(_pay(rules, result))}"


def _cap(rules: TableRules) -> str:
    return f"the dealer's {rules.term('natural')} takes only the opening bet"
