"""A run: random games, then a round for each prize that they missed, and a short report."""

from __future__ import annotations

import inspect
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial, partialmethod
from itertools import count
from typing import TYPE_CHECKING

from hypothesis.stateful import RULE_MARKER

from cardrules import Card, InvalidRules, Shoe, Table, TableRules, new_table
from cardrules.testing._call import as_code
from cardrules.testing._generate.game import Game, calls_that_fit, simpler_games
from cardrules.testing._generate.winning_rounds import fits_a_real_shoe, seeded_win, winning_round
from cardrules.testing._invariants.tampering import tells_of_an_effect
from cardrules.testing._machine.coverage import RunTally, tallying
from cardrules.testing._machine.shrinking import failure_as_known_round, shrunk_report
from cardrules.testing._machine.watching import STEPS_PER_GAME, Enough, Failure, first_failure
from cardrules.testing._referee.prizes import prizes_of
from cardrules.testing._referee.reading import shoe_of
from cardrules.testing._referee.story import spelt
from cardrules.testing._rounds.scripted_round import ScriptedRound

if TYPE_CHECKING:
    from cardrules.testing._machine.machine import TableMachine

_MOST_GAMES_IN_A_BATCH = 200
_MOST_GAMES_TO_TRY = 300
_SEEDS_TO_SEARCH = 10_000
"""For all the wins that a machine without ``stack`` has missed."""
_MOST_ATTEMPTS = 10
"""Hypothesis starts a game again whenever the user's code rejects it with ``assume``."""


def run(machine: type[TableMachine], transitions: int, seed: int) -> RunTally:
    __tracebackhide__ = True
    with tallying() as tally:
        for batch in count():
            if (checked := tally.transitions) >= transitions:
                break
            games = min((transitions - checked) // STEPS_PER_GAME + 5, _MOST_GAMES_IN_A_BATCH)
            play = partial(first_failure, machine, seed=f"{seed}/{batch}", games=games)
            if failure := play():
                # Where the calls alone cannot show the fault, Hypothesis shrinks for a while.
                report = _cut_down(machine, failure) or (play(shrink=True) or failure).report
                raise AssertionError(report) from failure.cause
            if tally.transitions == checked:
                raise InvalidRules(
                    "invalid_machine", "the machine never deals: make allows() let it"
                )
        win_what_was_missed(machine, tally)
    return tally


def win_what_was_missed(machine: type[TableMachine], tally: RunTally) -> None:
    """Play a winning round, at a table of its own, for each prize that has not been paid yet."""
    __tracebackhide__ = True
    missed = [
        (played, prize)
        for rules, wins in tally.wins.items()
        for prize in prizes_of(rules)
        if not wins[prize] and (played := winning_round(rules, prize))
    ]
    for played, prize in missed:
        if tally.wins[played.rules][prize]:
            continue  # An earlier one of these rounds has paid it too.
        rest_of_the_shoe = list((shoe_of(played.rules) - Counter(played.cards)).elements())
        seeded = cache(partial(seeded_win, played, prize, seeds=_SEEDS_TO_SEARCH // len(missed)))
        if failure := _failure_in(machine, _stacked(played, rest_of_the_shoe), unstacked=seeded):
            raise AssertionError(_cut_down(machine, failure) or failure.report) from failure.cause


def _cut_down(machine: type[TableMachine], failure: Failure) -> str | None:
    with suppress(Exception):  # The table may have no round on it, or be too broken to read.
        if report := _in_one_round(machine, failure):
            return report
    return _in_fewer_calls(machine, failure)


def _in_one_round(machine: type[TableMachine], failure: Failure) -> str | None:
    if tells_of_an_effect(failure.table.events):
        return None

    def failure_of(played: ScriptedRound) -> str | None:
        if failure.table_is_wrong and not played.seat_changes:
            return failure_as_known_round(failure.name, played)
        # A machine that refuses `stack` is shown no hand that its own shoe could not deal.
        game = _stacked(played)
        again = _failure_in(machine, game, lambda: game if fits_a_real_shoe(played) else None)
        return again.report if again and again.origin == failure.origin else None

    rules_vary = not isinstance(machine.table_rules, TableRules)
    return shrunk_report(failure.table, failure_of, vary_rules=rules_vary)


def _in_fewer_calls(machine: type[TableMachine], failure: Failure) -> str | None:
    def same_failure(game: Game) -> Failure | None:
        again = _failure_in(machine, game)
        return again if again and again.origin == failure.origin else None

    if not (best := same_failure(failure.game)):
        return None
    tries = simpler_games(best.game)
    for _ in range(_MOST_GAMES_TO_TRY):
        if not (game := next(tries, None)):
            break
        if (again := same_failure(game)) and again.game.length < best.game.length:
            best, tries = again, simpler_games(again.game)
    return best.report


def _stacked(played: ScriptedRound, spare: Sequence[Card] = ()) -> Game:
    cards, bankrolls = spelt([*played.cards, *spare]), played.purses
    shoe, banker = Shoe.stacked(cards), played.banker
    table = new_table(played.rules, shoe=shoe, bankrolls=bankrolls, banker=banker)
    seats = f"bankrolls={as_code(bankrolls)}" + ("" if banker is None else f", banker={banker!r}")
    code = f"new_table(rules, shoe=Shoe.stacked({cards!r}), {seats})"
    return Game(table, code, tuple(played.calls()))


def _failure_in(
    machine: type[TableMachine], game: Game, unstacked: Callable[[], Game | None] | None = None
) -> Failure | None:
    """Make a fresh machine, with the user's hooks and invariants, play just this game.

    ``unstacked`` gives the one to play instead, if any, where the machine refuses ``stack``.
    """
    attempts = count()

    class Scripted(machine):  # type: ignore[misc, valid-type]
        table_rules = game.table.rules

        def _open(self, rules: TableRules) -> tuple[Table, str]:
            chosen = unstacked() if unstacked and not self._may_stack() else game
            if not chosen or next(attempts) == _MOST_ATTEMPTS:
                raise Enough
            fitting = calls_that_fit(chosen.calls, lambda: self.table)
            self._to_make = fitting if chosen.cut else iter(chosen.calls)
            return chosen.table, chosen.code

        def _do(self, chore: str) -> None:
            call = next(self._to_make, None)
            if not call and game.probe:
                super()._do(game.probe)
            if not (call and self._make(call)):
                raise Enough

    # The user's own Hypothesis rules would take the script's steps, so they become plain methods.
    for name, method in inspect.getmembers(machine, lambda member: hasattr(member, RULE_MARKER)):
        if name != "take_a_step":
            setattr(Scripted, name, partialmethod(method))
    return first_failure(Scripted, seed="", games=1, steps=len(game.calls) + STEPS_PER_GAME)
