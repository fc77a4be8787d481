"""Why a wager ended as it did."""

from collections.abc import Iterator
from typing import assert_never

from cardrules._engine.views.view import View, require_view
from cardrules._judging.result import Result
from cardrules._narration.scene import Scene
from cardrules._narration.speech import what_it_pays
from cardrules._rules.side_bet import INSURANCE, MAIN
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.errors import IllegalAction
from cardrules._values.money import Money, format_money, format_ratio
from cardrules._values.outcome import Outcome, Reason
from cardrules._values.wording import capitalised, listed, printable, quoted
from cardrules.events import WagerSettled

_NOT_COMPARED = Reason.BUST, Reason.SURRENDERED, Reason.SHOE_EMPTY


def explain(view: View, result: Result) -> str:
    """One sentence on why a wager ended as it did. It does not name the bettor.

    A player who holds the bank is named, or is "you" in their own view. The hands are those of the
    moment when the wager was settled, though the bank may have drawn since.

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
    scene = Scene(view, view.events[: view.events.index(WagerSettled(result)) + 1])
    reason, banker = why(scene, result), scene.banker
    opens_with_a_name = banker != view.player and reason.startswith((f"{banker} ", f"{banker}'s "))
    return printable(f"{reason if opens_with_a_name else capitalised(reason)}.")


def why(scene: Scene, result: Result) -> str:
    """The explanation, as a clause that can follow a colon."""
    return "; ".join(
        [_cause(scene, result), *_about_the_hands(scene, result), *_about_the_money(scene, result)]
    )


def _cause(scene: Scene, result: Result) -> str:
    rules, dealer = scene.rules, scene.dealer
    hand, natural = scene.boxes[result.box][result.hand_index], rules.term("natural")
    match result.reason:
        case Reason.BUST:
            return f"the hand busts with {scene.total(hand)}"
        case Reason.DEALER_BUST:
            return f"{scene.bank_does('bust')} with {scene.total(dealer)}"
        case Reason.DEALER_PUSHES:
            bust = f"{scene.bank_does('bust')} with {scene.total(dealer)}"
            return f"{bust}, which is a push at this table"
        case Reason.HIGHER_TOTAL:
            return f"{scene.total(hand)} beats {scene.dealers} {scene.total(dealer)}"
        case Reason.LOWER_TOTAL | Reason.DEALER_CLASS:
            return f"{scene.dealers_rank} beats {scene.rank(hand)}"
        case Reason.TIE:
            tie = f"{scene.rank(hand)} ties with {scene.dealers_rank}"
            return f"{tie}, {_tie_goes(scene, result.outcome)}"
        case Reason.HAND_CLASS:
            paid = result.hand_class and rules.term(result.hand_class)
            if paid == scene.rank(hand):
                return _class_pays(rules, result)
            return f"{scene.rank(hand)} wins, and {_class_pays(rules, result)}"
        case Reason.DEALER_NATURAL if result.wager == INSURANCE:
            pays = format_ratio(rules.insurance_pays)
            return f"{scene.bank_does('have')} {natural}, so insurance pays {pays}"
        case Reason.DEALER_NATURAL:
            given_up = Action.SURRENDER in hand.actions
            beaten = "even a hand that was given up" if given_up else scene.rank(hand)
            return f"{scene.dealers} {scene.class_of(dealer) or natural} beats {beaten}"
        case Reason.NO_DEALER_NATURAL if dealer.altered:
            return _no_natural_for_the_bank(scene, rules.term("natural"))
        case Reason.NO_DEALER_NATURAL:
            return f"{scene.bank_does('do')} not have {natural}"
        case Reason.ORIGINAL_BET_ONLY:
            return _cap(scene)
        case Reason.SURRENDERED:
            taken, back = format_money(-result.net), format_money(result.stake + result.net)
            takes, gives = scene.bank_does("take"), scene.as_the_bank("give")
            return f"the hand is given up, so {takes} {taken} and {gives} back {back}"
        case Reason.PAY_LINE:
            return listed(map(what_it_pays, result.pay_lines), "and")
        case Reason.NO_PAY_LINE:
            return f"the cards match nothing on the {rules.term(result.wager)} pay table"
        case Reason.PAYMENT:
            verb = "collect" if result.net < 0 else "pay"
            return f"{scene.bank_does(verb)} {rules.term(result.wager)} by a house rule"
        case Reason.SHOE_EMPTY:
            return "the cards ran out, so the round is void"
    assert_never(result.reason)


def _tie_goes(scene: Scene, outcome: Outcome) -> str:
    if outcome is Outcome.LOSE:
        return f"and {scene.bank_does('take')} the tie"
    return "and the player takes the tie" if outcome is Outcome.WIN else "so nobody wins"


def _about_the_hands(scene: Scene, result: Result) -> Iterator[str]:
    """Why a hand that was compared is less than it looks."""
    rules, dealer = scene.rules, scene.dealer
    if result.wager != MAIN or result.reason in _NOT_COMPARED:
        return
    if missed := scene.natural_missed(scene.boxes[result.box][result.hand_index]):
        yield f"the hand is no {missed}, as its cards were changed"
    if dealer.face_down:
        return
    if missed := scene.natural_missed(dealer):
        yield _no_natural_for_the_bank(scene, missed)
    stopped_short = scene.judged(dealer).total < rules.dealer_stands_on
    if scene.is_full(dealer) and stopped_short and not scene.class_of(dealer):
        yield f"{scene.bank_does('have')} to stop at {rules.max_hand_cards} cards"


def _no_natural_for_the_bank(scene: Scene, natural: str) -> str:
    return f"{scene.dealers} hand is no {natural}, as its cards were changed"


def _about_the_money(scene: Scene, result: Result) -> Iterator[str]:
    """Whatever makes the amount other than the stake."""
    rules, won = scene.rules, result.outcome is Outcome.WIN
    if result.hand_class and result.reason is not Reason.HAND_CLASS:
        yield _class_pays(rules, result)
    elif won and result.wager == MAIN and not result.hand_class and rules.win_pays != 1:
        yield f"a win pays {format_ratio(rules.win_pays)}"
    if (multiple := _multiple_collected(scene, result)) > 1:
        lost = "the opening bet" if -result.net < multiple * result.stake else "the stake"
        yield f"{scene.bank_does('collect')} {multiple} times {lost}"
    elif result.wager == MAIN and result.outcome is Outcome.LOSE and -result.net < result.stake:
        yield f"{_cap(scene)}, so {format_money(result.stake + result.net)} comes back"
    if result.free_stake:
        lender = "the house" if scene.banker is None else "the bank"
        fate = "is paid like a real one" if won else f"goes back to {lender}"
        yield f"the free stake of {format_money(result.free_stake)} {fate}"
    if (
        won
        and result.stake + result.free_stake
        and rules.chip
        and result.net < (result.stake + result.free_stake) * _pay(rules, result)
    ):
        yield "the win is rounded down to whole chips"
    elif result.pay_lines and result.net < result.stake * max(_pay(rules, result), -1):
        yield "the loss is rounded up to whole chips"


def _multiple_collected(scene: Scene, result: Result) -> int:
    lost_to_the_bank = result.outcome is Outcome.LOSE and result.reason is not Reason.BUST
    if result.wager != MAIN or not lost_to_the_bank or not result.net:
        return 1
    dealers_class = scene.ranked_as(scene.dealer)
    return scene.rules.collected_by(dealers_class) if dealers_class else 1


def _pay(rules: TableRules, result: Result) -> Money:
    """The ratio that a winning result quotes."""
    if result.wager == INSURANCE:
        return rules.insurance_pays
    if result.pay_lines:
        return sum(line.pays for line in result.pay_lines)
    return rules.pay_for(result.hand_class) if result.hand_class else rules.win_pays


def _class_pays(rules: TableRules, result: Result) -> str:
    paid = rules.term(result.hand_class or "the hand")
    return f"{paid} pays {format_ratio(_pay(rules, result))}"


def _cap(scene: Scene) -> str:
    return f"{scene.dealers} {scene.rules.term('natural')} takes only the opening bet"
