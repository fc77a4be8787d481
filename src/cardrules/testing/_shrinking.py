"""Cutting a faulty round down to the smallest that fails in the same way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeAlias

from attrs import evolve, fields_dict

from cardrules import (
    BLACKJACK,
    Action,
    Bet,
    CardRulesError,
    InvalidRules,
    Table,
    TableRules,
)
from cardrules.testing._call import as_code
from cardrules.testing._known_round import LONE_PLAYER, USUAL_BANKROLL, USUAL_BET, check_round
from cardrules.testing._layout import Answer
from cardrules.testing._reading import deck_of
from cardrules.testing._referee import Referee
from cardrules.testing._scripted_round import ScriptedRound
from cardrules.testing._story import answers_in, cards_in_order, spelt
from cardrules.testing._transition import opening_bankrolls

_DEEP_BANKROLL = 10**9
_FREE_ACTIONS = (Action.DECLINE, Action.STAND, Action.HIT)


FailureOf: TypeAlias = Callable[[ScriptedRound], str | None]


def shrunk_report(table: Table, failure_of: FailureOf, *, vary_rules: bool) -> str | None:
    """The failure of the smallest round like the table's; ``None`` if its round does not fail.

    The referee plays each candidate out, so every one is a whole, legal round.
    """
    bankrolls = opening_bankrolls(table)
    if not table.funds_checked:
        bankrolls = dict.fromkeys(bankrolls, _DEEP_BANKROLL)
    bets = [box.bet for box in table.boxes]
    tries = iter(
        [
            ScriptedRound(
                table.rules, bets, bankrolls, cards_in_order(table), answers_in(table.events)
            )
        ]
    )
    report = None
    while (candidate := next(tries, None)) is not None:
        played, referee = _played_out(candidate)
        if failure := failure_of(played):
            report, tries = failure, _simpler(played, referee, vary_rules)
    return report


def _played_out(start: ScriptedRound) -> tuple[ScriptedRound, Referee]:
    """The round made legal and whole: free actions and high cards fill whatever is missing."""
    cards, answers = list(start.cards), list(start.answers)
    while True:
        referee = start._replace(cards=cards, answers=answers).refereed()
        if question := referee.question:
            place = len(referee.answered)
            wished = [answer.action for answer in answers[place : place + 1]]
            action = next(a for a in (*wished, *_FREE_ACTIONS) if a in question.costs)
            answers[place : place + 1] = [Answer(action, question.costs[action])]
        elif referee.short_of_a_card is not None:
            cards.append(deck_of(start.rules)[-1])
        else:
            answers = [answer for _, answer in referee.answered]
            return start._replace(cards=referee.dealt, answers=answers), referee


def failure_as_known_round(invariant: str, played: ScriptedRound) -> str | None:
    """The net is the referee's, so the code that is printed passes once the fault is mended."""
    referee = played.refereed()
    words = " ".join(
        str(action) if staked == question.costs[action] else f"{action}:{staked}"
        for question, (action, staked) in referee.answered
    )
    purses = played.purses
    net = {player: referee.cashier.purses[player] - had for player, had in purses.items()}
    named: dict[str, Any] = {"net": net if len(net) > 1 else sum(net.values())}
    if played.bets != [Bet(LONE_PLAYER, USUAL_BET)]:
        named["bets"] = played.bets
    if unusual := {player: had for player, had in purses.items() if had != USUAL_BANKROLL}:
        named["bankrolls"] = unusual
    given = [played.rules, spelt(played.cards), *([words] if words else [])]
    # Spare cards let a dealer who draws too many be caught by name, and not by the empty shoe.
    spare = deck_of(played.rules)[-1:] * 10
    try:
        check_round(played.rules, played.cards + spare, words, **named)
    except CardRulesError:
        pass  # Simpler rules may lack one of the cards.
    except AssertionError as error:
        if str(error).startswith(f"{invariant}:"):
            code = [*map(as_code, given), *(f"{key}={as_code(it)}" for key, it in named.items())]
            return f"{error}\n\nTo repeat it:\ncheck_round({', '.join(code)})"
    return None


def _simpler(played: ScriptedRound, referee: Referee, vary_rules: bool) -> Iterator[ScriptedRound]:
    bets = played.bets
    for box in range(len(bets) if len(bets) > 1 else 0):
        hands = [id(hand.cards) for hand in referee.boxes[box].hands]
        dealt = zip(referee.dealt, referee.dealt_onto, strict=True)
        yield played._replace(
            bets=bets[:box] + bets[box + 1 :],
            cards=[card for card, onto in dealt if id(onto) not in hands],
            answers=[answer for question, answer in referee.answered if question.box != box],
        )
    for box, bet in enumerate(bets):
        owners_answers = [a for q, a in referee.answered if q.box != box or q.player == bet.player]
        for plainer in _plainer_bets(bet):
            answers = played.answers if plainer.behind else owners_answers
            yield played._replace(bets=[*bets[:box], plainer, *bets[box + 1 :]], answers=answers)
    for place, answer in enumerate(played.answers):
        if answer.action not in (Action.STAND, Action.DECLINE):
            shorter = played._replace(answers=played.answers[:place])
            if _effort(_played_out(shorter)[0]) < _effort(played):
                yield shorter
    if played.bankrolls:
        yield played._replace(bankrolls={})
    for name in fields_dict(TableRules) if vary_rules else ():
        if getattr(played.rules, name) != (usual := getattr(BLACKJACK, name)):
            with suppress(InvalidRules):
                yield played._replace(rules=evolve(played.rules, **{name: usual}))


def _effort(played: ScriptedRound) -> int:
    return sum(answer.action not in (Action.STAND, Action.DECLINE) for answer in played.answers)


def _plainer_bets(bet: Bet) -> Iterator[Bet]:
    if bet.behind:
        yield evolve(bet, behind={})
    for name in bet.side:
        yield evolve(bet, side={other: bet.side[other] for other in bet.side if other != name})
    if bet.amount != USUAL_BET:
        yield evolve(bet, amount=USUAL_BET)
    if bet.player != LONE_PLAYER and not bet.behind:
        yield evolve(bet, player=LONE_PLAYER)
