"""Why a wager ended as it did. Each reason is a whole clause, with no capital or full stop."""

from collections.abc import Iterator
from typing import assert_never

from cardrules._engine.state.event_reader import TrackedHand
from cardrules._engine.views.view import View, require_view
from cardrules._judging.result import Result
from cardrules._narration.scene import Scene
from cardrules._narration.speech import opening, what_it_pays
from cardrules._rules.side_bet import INSURANCE, MAIN
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.errors import IllegalAction
from cardrules._values.language import LanguageLike, language_of, messages
from cardrules._values.money import Money, format_money, format_ratio
from cardrules._values.outcome import Outcome, Reason
from cardrules._values.wording import printable, quoted
from cardrules.events import WagerSettled

_NOT_COMPARED = Reason.BUST, Reason.SURRENDERED, Reason.SHOE_EMPTY
_TIES = {
    Outcome.WIN: messages(
        "{hand} ties with the dealer's {bank}, and the player takes the tie",
        "{hand} ties with {player}'s {bank}, and the player takes the tie",
        "{hand} ties with your {bank}, and the player takes the tie",
    ),
    Outcome.LOSE: messages(
        "{hand} ties with the dealer's {bank}, and the dealer takes the tie",
        "{hand} ties with {player}'s {bank}, and {player} takes the tie",
        "{hand} ties with your {bank}, and you take the tie",
    ),
    Outcome.PUSH: messages(
        "{hand} ties with the dealer's {bank}, so nobody wins",
        "{hand} ties with {player}'s {bank}, so nobody wins",
        "{hand} ties with your {bank}, so nobody wins",
    ),
}


def explain(view: View, result: Result, language: LanguageLike = "en") -> str:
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
    so_far = view.events[: view.events.index(WagerSettled(result)) + 1]
    scene = Scene(view, so_far, language_of(language))
    sentence = scene.say("{sentence}.", sentence=why(scene, result))
    return printable(opening(sentence, None if scene.banker == view.player else scene.banker))


def why(scene: Scene, result: Result) -> str:
    """The explanation, as a clause that can follow a colon."""
    reason = _cause(scene, result)
    for remark in (*_about_the_hands(scene, result), *_about_the_money(scene, result)):
        reason = scene.say("{reason}; {remark}", reason=reason, remark=remark)
    return reason


def _cause(scene: Scene, result: Result) -> str:
    hand, dealer = scene.boxes[result.box][result.hand_index], scene.dealer
    match result.reason:
        case Reason.BUST:
            return scene.say("the hand busts with {total}", total=scene.total(hand))
        case Reason.DEALER_BUST:
            return scene.about_the_bank(
                "the dealer busts with {total}",
                "{player} busts with {total}",
                "you bust with {total}",
                total=scene.total(dealer),
            )
        case Reason.HIGHER_TOTAL:
            return scene.about_the_bank(
                "{hand} beats the dealer's {bank}",
                "{hand} beats {player}'s {bank}",
                "{hand} beats your {bank}",
                hand=scene.total(hand),
                bank=scene.total(dealer),
            )
        case Reason.LOWER_TOTAL | Reason.DEALER_CLASS:
            banks_class = scene.judged(dealer).hand_class
            if banks_class and banks_class.dealer_only:  # It needs no owner.
                bank = scene.term(banks_class)
                return scene.say("the {bank} beats {hand}", bank=bank, hand=scene.rank(hand))
            return _beaten(scene, hand, scene.rank(dealer))
        case Reason.TIE:
            tie = _TIES.get(result.outcome, _TIES[Outcome.PUSH])
            return scene.about_the_bank(*tie, hand=scene.rank(hand), bank=scene.rank(dealer))
        case Reason.DEALER_PUSHES:
            return scene.about_the_bank(
                "the dealer busts with {total}, which is a push at this table",
                "{player} busts with {total}, which is a push at this table",
                "you bust with {total}, which is a push at this table",
                total=scene.total(dealer),
            )
        case Reason.HAND_CLASS:
            paid, rank = scene.term(result.hand_class or "natural"), scene.rank(hand)
            return scene.say(
                "{rank} wins, and {hand} pays {ratio}",
                "{hand} pays {ratio}",
                rank=None if rank == paid else rank,
                hand=paid,
                ratio=format_ratio(_pay(scene.rules, result)),
            )
        case Reason.DEALER_NATURAL if result.wager == INSURANCE:
            return scene.about_the_bank(
                "the dealer has {natural}, so insurance pays {ratio}",
                "{player} has {natural}, so insurance pays {ratio}",
                "you have {natural}, so insurance pays {ratio}",
                natural=scene.term("natural"),
                ratio=format_ratio(scene.rules.insurance_pays),
            )
        case Reason.DEALER_NATURAL:
            natural = scene.term(scene.judged(dealer).hand_class or "natural")
            if Action.SURRENDER not in hand.actions:
                return _beaten(scene, hand, natural)
            return scene.about_the_bank(
                "the dealer's {natural} beats even a hand that was given up",
                "{player}'s {natural} beats even a hand that was given up",
                "your {natural} beats even a hand that was given up",
                natural=natural,
            )
        case Reason.NO_DEALER_NATURAL if dealer.altered:
            return _no_natural_for_the_bank(scene, scene.term("natural"))
        case Reason.NO_DEALER_NATURAL:
            return scene.about_the_bank(
                "the dealer does not have {natural}",
                "{player} does not have {natural}",
                "you do not have {natural}",
                natural=scene.term("natural"),
            )
        case Reason.ORIGINAL_BET_ONLY:
            return scene.about_the_bank(
                "the dealer's {natural} takes only the opening bet",
                "{player}'s {natural} takes only the opening bet",
                "your {natural} takes only the opening bet",
                natural=scene.term("natural"),
            )
        case Reason.SURRENDERED:
            return scene.about_the_bank(
                "the hand is given up, so the dealer takes {amount} and gives back {rest}",
                "the hand is given up, so {player} takes {amount} and gives back {rest}",
                "the hand is given up, so you take {amount} and give back {rest}",
                amount=format_money(-result.net, scene.language),
                rest=format_money(result.stake + result.net, scene.language),
            )
        case Reason.PAY_LINE:
            return scene.language.all_of(
                what_it_pays(scene.language, it) for it in result.pay_lines
            )
        case Reason.NO_PAY_LINE:
            wager = scene.term(result.wager)
            return scene.say("the cards match nothing on the {wager} pay table", wager=wager)
        case Reason.PAYMENT if result.net < 0:
            return scene.about_the_bank(
                "the dealer collects {name} by a house rule",
                "{player} collects {name} by a house rule",
                "you collect {name} by a house rule",
                name=scene.term(result.wager),
            )
        case Reason.PAYMENT:
            return scene.about_the_bank(
                "the dealer pays {name} by a house rule",
                "{player} pays {name} by a house rule",
                "you pay {name} by a house rule",
                name=scene.term(result.wager),
            )
        case Reason.SHOE_EMPTY:
            return scene.say("the cards ran out, so the round is void")
    assert_never(result.reason)


def _beaten(scene: Scene, hand: TrackedHand, by: str) -> str:
    return scene.about_the_bank(
        "the dealer's {bank} beats {hand}",
        "{player}'s {bank} beats {hand}",
        "your {bank} beats {hand}",
        bank=by,
        hand=scene.rank(hand),
    )


def _about_the_hands(scene: Scene, result: Result) -> Iterator[str]:
    """Why a hand that was compared is less than it looks."""
    rules, dealer = scene.rules, scene.dealer
    if result.wager != MAIN or result.reason in _NOT_COMPARED:
        return
    if missed := scene.natural_missed(scene.boxes[result.box][result.hand_index]):
        yield scene.say("the hand is no {natural}, as its cards were changed", natural=missed)
    if dealer.face_down:
        return
    if missed := scene.natural_missed(dealer):
        yield _no_natural_for_the_bank(scene, missed)
    if not scene.is_full(dealer):
        return
    if (bank := scene.judged(dealer)).total < rules.dealer_stands_on and not bank.hand_class:
        yield scene.about_the_bank(
            "the dealer has to stop at {count} cards",
            "{player} has to stop at {count} cards",
            "you have to stop at {count} cards",
            count=rules.max_hand_cards,
        )


def _no_natural_for_the_bank(scene: Scene, natural: str) -> str:
    return scene.about_the_bank(
        "the dealer's hand is no {natural}, as its cards were changed",
        "{player}'s hand is no {natural}, as its cards were changed",
        "your hand is no {natural}, as its cards were changed",
        natural=natural,
    )


def _about_the_money(scene: Scene, result: Result) -> Iterator[str]:
    """Whatever makes the amount other than the stake."""
    rules, won = scene.rules, result.outcome is Outcome.WIN
    if result.hand_class and result.reason is not Reason.HAND_CLASS:
        ratio = format_ratio(_pay(rules, result))
        yield scene.say("{hand} pays {ratio}", hand=scene.term(result.hand_class), ratio=ratio)
    elif won and result.wager == MAIN and not result.hand_class and rules.win_pays != 1:
        yield scene.say("a win pays {ratio}", ratio=format_ratio(rules.win_pays))
    if result.wager == MAIN and result.outcome is Outcome.LOSE:
        yield from _about_the_loss(scene, result)
    if result.free_stake:
        yield _about_the_free_stake(scene, format_money(result.free_stake, scene.language), won)
    staked = result.stake + result.free_stake
    if won and staked and rules.chip and result.net < staked * _pay(rules, result):
        yield scene.say("the win is rounded down to whole chips")
    elif result.pay_lines and result.net < result.stake * max(_pay(rules, result), -1):
        yield scene.say("the loss is rounded up to whole chips")


def _about_the_loss(scene: Scene, result: Result) -> Iterator[str]:
    is_collected = result.net and result.reason is not Reason.BUST
    banks_class = scene.judged(scene.dealer).hand_class if is_collected else None
    multiple = scene.rules.collected_by(banks_class) if banks_class else 1
    if multiple > 1 and -result.net < multiple * result.stake:
        yield scene.about_the_bank(
            "the dealer collects {count} times the opening bet",
            "{player} collects {count} times the opening bet",
            "you collect {count} times the opening bet",
            count=multiple,
        )
    elif multiple > 1:
        yield scene.about_the_bank(
            "the dealer collects {count} times the stake",
            "{player} collects {count} times the stake",
            "you collect {count} times the stake",
            count=multiple,
        )
    elif -result.net < result.stake:
        yield scene.about_the_bank(
            "the dealer's {natural} takes only the opening bet, so {rest} comes back",
            "{player}'s {natural} takes only the opening bet, so {rest} comes back",
            "your {natural} takes only the opening bet, so {rest} comes back",
            natural=scene.term("natural"),
            rest=format_money(result.stake + result.net, scene.language),
        )


def _about_the_free_stake(scene: Scene, free: str, won: bool) -> str:
    if won:
        return scene.say("the free stake of {free} is paid like a real one", free=free)
    if scene.banker is None:
        return scene.say("the free stake of {free} goes back to the house", free=free)
    return scene.say("the free stake of {free} goes back to the bank", free=free)


def _pay(rules: TableRules, result: Result) -> Money:
    """The ratio that a winning result quotes."""
    if result.wager == INSURANCE:
        return rules.insurance_pays
    if result.pay_lines:
        return sum(line.pays for line in result.pay_lines)
    return rules.pay_for(result.hand_class) if result.hand_class else rules.win_pays
