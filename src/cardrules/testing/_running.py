"""A run: random games, then a round for each prize that they missed, and a short report."""

from __future__ import annotations

import inspect
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial, partialmethod
from itertools import count
from typing import TYPE_CHECKING

from hypothesis.stateful import RULE_MARKER

from cardrules import Card, InvalidRules, Shoe, Table, TableRules, new_table
from cardrules.testing._call import as_code
from cardrules.testing._coverage import RunTally, tallying
from cardrules.testing._prizes import prizes_of
from cardrules.testing._reading import shoe_of
from cardrules.testing._scripted_round import ScriptedRound
from cardrules.testing._shrinking import FailureOf, failure_as_known_round, shrunk_report
from cardrules.testing._story import spelt
from cardrules.testing._watching import STEPS_PER_GAME, Enough, Failure, first_failure
from cardrules.testing._winning_rounds import fits_a_real_shoe, winning_round

if TYPE_CHECKING:
    from cardrules.testing._machine import TableMachine

_MOST_GAMES_IN_A_BATCH = 200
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
                # Where one round cannot show the fault, Hypothesis shrinks the game for a while.
                report = _in_one_round(machine, failure) or (play(shrink=True) or failure).report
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
    for rules, wins in list(tally.wins.items()):
        for prize in prizes_of(rules):
            if wins[prize] or not (played := winning_round(rules, prize)):
                continue
            rest_of_the_shoe = list((shoe_of(rules) - Counter(played.cards)).elements())
            if failure := _failure_in(machine, played, rest_of_the_shoe):
                report = _in_one_round(machine, failure) or failure.report
                raise AssertionError(report) from failure.cause


def _in_one_round(machine: type[TableMachine], failure: Failure) -> str | None:
    def same_failure(played: ScriptedRound) -> str | None:
        again = _failure_in(machine, played)
        return again.report if again and again.origin == failure.origin else None

    failure_of: FailureOf = same_failure
    if failure.table_is_wrong:
        failure_of = partial(failure_as_known_round, failure.report.partition(":")[0])
    rules_vary = not isinstance(machine.table_rules, TableRules)
    with suppress(Exception):  # The table may have no round on it, or be too broken to read.
        return shrunk_report(failure.table, failure_of, vary_rules=rules_vary)
    return None


def _failure_in(
    machine: type[TableMachine], played: ScriptedRound, spare: Sequence[Card] = ()
) -> Failure | None:
    """Make a fresh machine, with the user's hooks and invariants, play just this round."""
    cards, bankrolls, calls = spelt([*played.cards, *spare]), played.purses, played.calls()
    attempts = count()

    class Scripted(machine):  # type: ignore[misc, valid-type]
        table_rules = played.rules

        def _open(self, rules: TableRules) -> tuple[Table, str]:
            dealable = self._may_stack() or fits_a_real_shoe(played)
            if not dealable or next(attempts) == _MOST_ATTEMPTS:
                raise Enough
            self._to_make = iter(calls)
            table = new_table(rules, shoe=Shoe.stacked(cards), bankrolls=bankrolls)
            code = f"shoe=Shoe.stacked({cards!r}), bankrolls={as_code(bankrolls)}"
            return table, f"new_table(rules, {code})"

        def _do(self, chore: str) -> None:
            call = next(self._to_make, None)
            if not (call and self._make(call)):
                raise Enough

    # The user's own Hypothesis rules would take the script's steps, so they become plain methods.
    for name, method in inspect.getmembers(machine, lambda member: hasattr(member, RULE_MARKER)):
        if name != "take_a_step":
            setattr(Scripted, name, partialmethod(method))
    return first_failure(Scripted, seed="", games=1, steps=len(calls) + STEPS_PER_GAME)
