"""Shrinking a failed round to the smallest that fails in the same way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import compress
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
    TurnKind,
)
from cardrules.testing._call import as_code
from cardrules.testing._invariants.transition import opening_bankrolls
from cardrules.testing._referee.cover import stake_limits, stakes_in
from cardrules.testing._referee.event_reader import (
    answers_in,
    as_text,
    bets_placed,
    cards_in_order,
    seat_changes_in,
)
from cardrules.testing._referee.model import Answer, Question
from cardrules.testing._referee.referee import Referee
from cardrules.testing._referee.scoring import highest_card
from cardrules.testing._rounds.known_round import (
    DEFAULT_BANKROLL,
    DEFAULT_BET,
    DEFAULT_PLAYER,
    check_round,
)
from cardrules.testing._rounds.scripted_round import ScriptedRound

_DEEP_BANKROLL = 10**9


FailureOf: TypeAlias = Callable[[ScriptedRound], str | None]


def shrunk_report(table: Table, failure_of: FailureOf, *, vary_rules: bool) -> str | None:
    """Report the smallest failing round like the table's, or ``None`` if that one passes.

    The referee plays each candidate out, so every one is a whole, legal round.
    """
    bankrolls = opening_bankrolls(table)
    if not table.funds_checked:
        bankrolls = dict.fromkeys(bankrolls, _DEEP_BANKROLL)
    bets = bets_placed(table)
    history = table.events
    course = cards_in_order(table), answers_in(history), seat_changes_in(history, list(bankrolls))
    tries = iter([ScriptedRound(table.rules, bets, bankrolls, *course, table.round_banker)])
    report = None
    while (candidate := next(tries, None)) is not None:
        played, referee = _played_out(candidate)
        if _bets_are_covered(played) and (failure := failure_of(played)):
            report, tries = failure, _simpler(played, referee, vary_rules)
    return report


def _bets_are_covered(played: ScriptedRound) -> bool:
    bankrolls = played.opening_bankrolls
    stakes = [stake for bet in played.bets for stake in stakes_in(bet)] * played.rules.boxes_per_bet
    for stake in stakes:
        bankrolls[stake.player] -= stake.real
    rooms = (
        stake_limits(played.rules, bankrolls, played.banker, stakes, it.player) for it in stakes
    )
    return all(min(room.values()) >= 0 for room in rooms)


def _played_out(start: ScriptedRound) -> tuple[ScriptedRound, Referee]:
    """Complete the round with default actions and high cards, replacing any illegal action."""
    cards, answers = list(start.cards), list(start.answers)
    changes = [change for change in start.seat_changes if change.player in start.opening_bankrolls]
    start = start._replace(seat_changes=changes)
    while True:
        referee = start._replace(cards=cards, answers=answers).refereed()
        if question := referee.question:
            position = len(referee.answered)
            preferred = [answer.action for answer in answers[position : position + 1]]
            action = next(a for a in (*preferred, question.default) if a in question.costs)
            answers[position : position + 1] = [question.answer(action)]
        elif referee.needs_a_card is not None:
            cards.append(highest_card(start.rules))
        else:
            answers = [answer for _, answer in referee.answered]
            whole = start._replace(cards=referee.dealt, answers=answers)
            return whole._replace(seat_changes=referee.seat_changes), referee


def failure_as_known_round(invariant: str, played: ScriptedRound) -> str | None:
    """Report the round as a ``check_round`` with the referee's net, which passes once mended."""
    referee = played.refereed()
    words = " ".join(_word(question, answer) for question, answer in referee.answered)
    bankrolls = played.opening_bankrolls
    net = {player: referee.cashier.bankrolls[player] - had for player, had in bankrolls.items()}
    named: dict[str, Any] = {"net": net if len(net) > 1 else sum(net.values())}
    if played.bets != [Bet(DEFAULT_PLAYER, DEFAULT_BET)]:
        named["bets"] = played.bets
    if played.banker is not None:
        named["banker"] = played.banker
    if unusual := {player: had for player, had in bankrolls.items() if had != DEFAULT_BANKROLL}:
        named["bankrolls"] = unusual
    given = [played.rules, as_text(played.cards), *([words] if words else [])]
    # Spare cards let a dealer who draws too many be caught by name, and not by the empty shoe.
    spare = [highest_card(played.rules)] * 10
    try:
        check_round(played.rules, played.cards + spare, words, **named)
    except CardRulesError:
        pass  # Simpler rules may lack one of the cards.
    except AssertionError as error:
        if str(error).startswith(f"{invariant}:"):
            code = [*map(as_code, given), *(f"{key}={as_code(it)}" for key, it in named.items())]
            return f"{error}\n\nTo repeat it:\ncheck_round({', '.join(code)})"
    return None


def _word(question: Question, answer: Answer) -> str:
    usual, word = question.answer(answer.action), question.word_for(answer.action)
    if answer.staked != usual.staked:
        return f"{word}:{answer.staked}"
    return word if answer.box == usual.box else f"{word}@{answer.box}"


def _simpler(played: ScriptedRound, referee: Referee, vary_rules: bool) -> Iterator[ScriptedRound]:
    bets, changes = played.bets, list(played.seat_changes)
    for position in range(len(changes)):
        yield played._replace(seat_changes=changes[:position] + changes[position + 1 :])
    if any(change.after for change in changes):
        yield played._replace(seat_changes=[change._replace(after=0) for change in changes])
    size = played.rules.boxes_per_bet
    boxes_of = [range(position * size, (position + 1) * size) for position in range(len(bets))]
    for position, boxes in enumerate(boxes_of if len(bets) > 1 else ()):
        hands = [id(hand.cards) for box in boxes for hand in referee.boxes[box].hands]
        dealt = zip(referee.dealt, referee.dealt_onto, strict=True)
        about = [it.box if q.kind is TurnKind.BANK else q.box for q, it in referee.answered]
        others = _with_answers(played, [box not in boxes for box in about])
        yield others._replace(
            bets=bets[:position] + bets[position + 1 :],
            cards=[card for card, onto in dealt if id(onto) not in hands],
        )
    for position, bet in enumerate(bets):
        unbacked = [
            q.box not in boxes_of[position] or q.player not in bet.behind
            for q, _ in referee.answered
        ]
        for plainer in (it for it in _plainer_bets(bet) if it.player != played.banker):
            rest = played if plainer.behind else _with_answers(played, unbacked)
            yield rest._replace(bets=[*bets[:position], plainer, *bets[position + 1 :]])
    if (
        changes
        and DEFAULT_PLAYER not in played.opening_bankrolls
        and len(played.opening_bankrolls) == 1
    ):
        yield played._replace(
            bets=[evolve(bet, player=DEFAULT_PLAYER) for bet in bets],
            bankrolls={DEFAULT_PLAYER: played.opening_bankrolls[bets[0].player]},
            seat_changes=[change._replace(player=DEFAULT_PLAYER) for change in changes],
        )
    for position, answer in enumerate(played.answers):
        if answer.action not in (Action.STAND, Action.DECLINE):
            shorter = played._replace(answers=played.answers[:position])
            if _active_plays(_played_out(shorter)[0]) < _active_plays(played):
                yield shorter
    if played.banker is not None:
        by_bettors = [question.kind is not TurnKind.BANK for question, _ in referee.answered]
        yield _with_answers(played, by_bettors)._replace(banker=None)
    if played.bankrolls:
        yield played._replace(bankrolls={})
    for name in fields_dict(TableRules) if vary_rules else ():
        if getattr(played.rules, name) != (usual := getattr(BLACKJACK, name)):
            with suppress(InvalidRules):
                yield played._replace(rules=evolve(played.rules, **{name: usual}))


def _with_answers(played: ScriptedRound, kept: list[bool]) -> ScriptedRound:
    """Keep only these of the round's answers, with the seat changes in the same order."""
    changes = [it._replace(after=sum(kept[: it.after])) for it in played.seat_changes]
    return played._replace(answers=list(compress(played.answers, kept)), seat_changes=changes)


def _active_plays(played: ScriptedRound) -> int:
    return sum(answer.action not in (Action.STAND, Action.DECLINE) for answer in played.answers)


def _plainer_bets(bet: Bet) -> Iterator[Bet]:
    if bet.behind:
        yield evolve(bet, behind={})
    for name in bet.side:
        yield evolve(bet, side={other: bet.side[other] for other in bet.side if other != name})
    if bet.amount != DEFAULT_BET:
        yield evolve(bet, amount=DEFAULT_BET)
    if bet.player != DEFAULT_PLAYER and not bet.behind:
        yield evolve(bet, player=DEFAULT_PLAYER)
