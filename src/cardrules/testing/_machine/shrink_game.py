"""Shrinking a failed game to the fewest steps that fail in the same way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from attrs import evolve
from hypothesis import Phase, find, settings
from hypothesis.errors import HypothesisException, UnsatisfiedAssumption
from hypothesis.strategies import SearchStrategy

from cardrules import Bet, TableRules, default_action, play
from cardrules.testing._call import Call, NewTable, call_of
from cardrules.testing._generate.winning_rounds import fits_a_real_shoe
from cardrules.testing._invariants.recorded_effects import has_an_effect
from cardrules.testing._machine.drivers import make_call, refusal_of
from cardrules.testing._machine.replay import SETTINGS, Replay, replay
from cardrules.testing._machine.report import Failure, is_failure
from cardrules.testing._machine.session import Session
from cardrules.testing._machine.shrink_round import failure_as_known_round, shrunk_report
from cardrules.testing._machine.steps import BadCall, RuleStep, Step, Variable, copy_of, is_setup
from cardrules.testing._rounds.scripted_round import ScriptedRound

_BUDGET = 20_000
"""How many steps may be replayed in all. One that checks the library counts as four."""
_SHORT_GAME = 24
_FIND = settings(SETTINGS, max_examples=50, phases=[Phase.generate, Phase.shrink])
_NOT_REPEATED = "It did not fail again, so it depends on something besides these steps:"


def shortest_report(failure: Failure) -> str:
    """Report the failure as one round if that shows it, or else in as few steps as possible."""
    if failure.name == "bad_calls_are_refused":
        return failure.report()  # In a shorter game, the call might rightly be accepted.
    shrinker = _Shrinker(failure)
    with suppress(Exception):  # The table may have no round on it, or be too broken to read.
        if report := shrinker.report_of_one_round():
            return report
    if not (again := shrinker.same_failure(failure.session.steps)):
        return failure.report(_NOT_REPEATED)
    return shrinker.shortest(again).report()


class _Shrinker:
    def __init__(self, failure: Failure) -> None:
        self._failure = self._best = failure
        self._machine = failure.session.machine
        self._checks_the_library = not failure.session.user.has_raised
        self._budget = _BUDGET

    def same_failure(self, steps: list[Step]) -> Failure | None:
        session, error = replay(type(self._machine), partial(self._play, steps))
        self._budget -= (len(session.steps) + 10) * (4 if self._checks_the_library else 1)
        if error and not is_failure(error) and not isinstance(error, UnsatisfiedAssumption):
            raise error
        again = error and Failure(session, error)
        return again if again and again.origin == self._failure.origin else None

    def report_of_one_round(self) -> str | None:
        session = self._failure.session
        table = session.wrong_table or session.table
        if session.host or has_an_effect(table.events):
            return None
        # A machine that refuses `stack` is shown no hand that its own shoe could not deal.
        may_stack = ("stack", False) not in session.tally.answers_of_allows

        def report_of(played: ScriptedRound) -> str | None:
            if session.wrong_table and not played.seat_changes:
                return failure_as_known_round(self._failure.name, played)
            if not (may_stack or fits_a_real_shoe(played)):
                return None
            opening, calls = played.script()
            setup = [opening if isinstance(it, NewTable) else it for it in self._split()[0]]
            again = self.same_failure([*setup, *calls])
            return again.report() if again else None

        rules_vary = not isinstance(self._machine.table_rules, TableRules)
        return shrunk_report(table, report_of, vary_rules=rules_vary)

    def shortest(self, failure: Failure) -> Failure:
        self._best, self._budget, before = failure, _BUDGET, None
        while self._best is not before:
            before = self._best
            self._try_all(_without_a_kind)
            self._try_all(_endings)
            self._try_all(_with_plainer_bets)
            self._remove_runs()
        for index, step in enumerate(self._best.session.steps[:_SHORT_GAME]):
            if isinstance(step, RuleStep) and self._budget > 0:
                for key, strategy in failure.session.rule_named(step.name).arguments.items():
                    if not any(word in repr(strategy) for word in ("Bundle(", "data()")):
                        self._shrink_argument(index, key, strategy)
        return self._best

    def _split(self) -> tuple[list[Step], list[Step]]:
        steps = self._best.session.steps
        return list(filter(is_setup, steps)), [step for step in steps if not is_setup(step)]

    def _improves(self, moves: list[Step]) -> bool:
        again = self._budget > 0 and self.same_failure([*self._split()[0], *moves])
        if again and _size(again) < _size(self._best):
            self._best = again
        return again is self._best

    def _try_all(self, simpler: Callable[[list[Step]], Iterator[list[Step]]]) -> None:
        while any(map(self._improves, simpler(self._split()[1]))):
            pass

    def _remove_runs(self) -> None:
        for size in (256, 64, 16, 8, 4, 3, 2, 1):
            start = 0
            while start + size < len(moves := self._split()[1]):
                if not self._improves(moves[:start] + moves[start + size :]):
                    start += max(size // 2, 1)

    def _shrink_argument(self, index: int, key: str, strategy: SearchStrategy[Any]) -> None:
        """Let Hypothesis find the simplest value for one argument of a rule of the user's."""
        steps: list[Any] = self._best.session.steps

        def fails_with(value: Any) -> Failure | None:
            changed = evolve(steps[index], arguments={**steps[index].arguments, key: value})
            again = self.same_failure([*steps[:index], changed, *steps[index + 1 :]])
            return again if again and len(again.session.steps) == len(steps) else None

        with suppress(HypothesisException):
            simplest = find(
                strategy, lambda it: bool(fails_with(it)), settings=_FIND, random=Random(0)
            )
            self._best = fails_with(simplest) or self._best

    def _play(self, steps: list[Step], session: Session) -> None:
        """Take each step that still makes sense now that others have been removed."""
        session.checks_the_library = self._checks_the_library
        values: dict[Variable, Any] = {}
        for step in steps:
            if isinstance(step, RuleStep):
                _run_if_possible(step, session, values)
            elif isinstance(step, BadCall):
                call = _at_step(step.call, session.table.step - 1)
                if refusal_of(call, session.table):
                    session.take(evolve(step, call=call))
            elif isinstance(step, Call):
                _make_if_possible(step, session)
            else:
                session.take(step)


def _run_if_possible(step: RuleStep, session: Session, values: dict[Variable, Any]) -> None:
    try:
        arguments = copy_of(step.arguments, lambda it: values[it] if type(it) is Variable else it)
    except KeyError:
        return  # The step that made one of its values was removed.
    if session.meets_preconditions(session.rule_named(step.name)):
        results = Replay(session).run(step.name, **arguments)
        values.update(zip(step.results, results, strict=False))


def _make_if_possible(call: Call, session: Session) -> bool:
    """Make the call if it is accepted. If it must wait for the round, play that out first."""
    while True:
        table = session.table
        call = _at_step(call, table.step)
        if call.name == "withdraw":
            player, amount = call.arguments
            call = evolve(call, arguments=(player, min(amount, table.bankrolls.get(player, 0))))
        if (refusal := refusal_of(call, table)) != "round_in_progress" or not table.turn:
            return not refusal and make_call(session, call, Random(table.step).choice)
        default = call_of(play, default_action(table), player=table.turn.player)
        if not _make_if_possible(default, session):
            return False


def _size(failure: Failure) -> tuple[int, int]:
    return len(failure.session.steps), len(repr(failure.session.steps))


def _without_a_kind(moves: list[Step]) -> Iterator[list[Step]]:
    """The moves without all those of one kind, such as the refusals or the buy-ins."""
    kinds = [it.name if isinstance(it, Call | RuleStep) else "refusal" for it in moves[:-1]]
    for unwanted in sorted(set(kinds), key=lambda kind: (-kinds.count(kind), kind)):
        yield [it for it, kind in zip(moves, [*kinds, None], strict=True) if kind != unwanted]


def _endings(moves: list[Step]) -> Iterator[list[Step]]:
    return (moves[len(moves) - count :] for count in range(min(len(moves), _SHORT_GAME)))


def _with_plainer_bets(moves: list[Step]) -> Iterator[list[Step]]:
    """The moves with one plain box in every deal, and then in each deal by itself."""
    plain = list(map(_with_one_box, moves))
    changed = [index for index, move in enumerate(moves) if move != plain[index]]
    if changed:
        yield plain
        # The stacked cards may not suit fewer boxes, and the replay stacks others if they are gone.
        yield [it for it in plain if not (isinstance(it, Call) and it.name == "stack")]
    yield from ([*moves[:index], plain[index], *moves[index + 1 :]] for index in changed)


def _with_one_box(step: Step) -> Step:
    if not (isinstance(step, Call) and step.name == "deal"):
        return step
    first = step.arguments[0][0]
    return evolve(step, arguments=((Bet(first.player, first.amount),),))


def _at_step(call: Call, step: int) -> Call:
    if "step" not in call.keywords:
        return call
    return call_of(call.function, *call.arguments, **{**call.keywords, "step": step})
