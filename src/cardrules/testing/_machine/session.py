"""One game on one machine. Every step goes through here, and is recorded and checked."""

from random import Random
from typing import Any

from hypothesis.stateful import MultipleResults
from hypothesis.strategies import DataObject

from cardrules import InvalidBet, Table, events
from cardrules.testing._call import Call, NewTable
from cardrules.testing._invariants.invariants import check_readings
from cardrules.testing._invariants.readings import Reading, is_stacked
from cardrules.testing._machine import probes
from cardrules.testing._machine.coverage import RunTally
from cardrules.testing._machine.steps import (
    BadCall,
    DrawRecorder,
    Draws,
    Probe,
    RuleStep,
    Step,
    Variable,
    copy_of,
)
from cardrules.testing._machine.table_host import ShortOfCards, TableHost
from cardrules.testing._machine.user_code import UserCode, declared_by, invalid_machine

_ROUNDS_CHECKED_FOR_LEAKS = 20
"""After so many, fewer and fewer are, since each copy of the host must hear the whole game."""


class Session:
    def __init__(self, machine: Any) -> None:
        self.machine, self.user = machine, UserCode()
        self.declared = declared_by(machine.__class__)
        self.steps: list[Step] = []
        """Each is added before it is taken, so a step that fails comes last."""
        self.tally = RunTally()
        self.rounds = 0
        """How many have ended."""
        self.checks_the_library = True
        self.host: TableHost | None = None
        self.wrong_table: Table | None = None
        """The table that failed ``check_transition`` in a round."""
        self.bundled: list[Any] = []
        """What the user's rules have put in bundles. A ``Variable`` is an index here."""
        self._first_table: Table | None = None
        self._reading: Reading | None = None
        self._initializers_left = set(self.declared.initializers)
        self._old_table: tuple[Table, str, Call, Table] | None = None

    @property
    def table(self) -> Table:
        table: Table = self.machine.table
        return table

    @property
    def reading(self) -> Reading:
        """The table as the last check read it, unless something has replaced it since."""
        if not (self._reading and self._reading.table is self.table):
            self._reading = Reading(self.table)
        return self._reading

    @property
    def is_set_up(self) -> bool:
        return self._first_table is not None and not self._initializers_left

    def allows(self, call: Call) -> bool:
        allowed = bool(self.user.run(self.machine.allows, call))
        self.tally.answers_of_allows.add((call.name, allowed))
        return allowed

    def rule_named(self, name: str) -> Any:
        if not (rule := self.declared.rules.get(name) or self.declared.initializers.get(name)):
            raise invalid_machine(f"cannot run {name!r}: name a @rule or an @initialize method")
        return rule

    def meets_preconditions(self, declared: Any) -> bool:
        return all(self.user.run(holds, self.machine) for holds in declared.preconditions)

    def take(self, step: NewTable | Call | BadCall | Probe) -> None:
        __tracebackhide__ = True
        self.steps.append(step)
        match step:
            case NewTable():
                self.start(step.table(), step.host_seed)
            case Call():
                self._call(step)
            case BadCall(call, code):
                refusal = probes.bad_calls_are_refused(self.reading, call, code)
                self.user.run(self.machine.on_refusal, call, refusal)
                self.check_invariants()
            case Probe():
                self._probe(step)
                self.steps.pop()  # One that passes has no bearing on the rest of the game.

    def start(self, table: Table, host_seed: int) -> None:
        __tracebackhide__ = True
        if make := type(self.machine).table_host:
            self.host = self.user.run(TableHost, make, host_seed, table)
            self.machine.host = self.host.host
        self.machine.table = self._first_table = table
        self.user.run(self.machine.on_start, table)
        self.check_invariants()

    def run_rule(self, name: str, arguments: dict[str, Any]) -> Any:
        __tracebackhide__ = True
        rule = self.rule_named(name)
        step = RuleStep(name, {}, is_initializer=name in self.declared.initializers)
        self.steps.append(step)
        given = {key: self._record(step, key, value, rule) for key, value in arguments.items()}
        result = self.user.run(rule.function, self.machine, **given)
        if rule.targets:
            for value in result.values if isinstance(result, MultipleResults) else [result]:
                step.results.append(Variable(len(self.bundled)))
                self.bundled.append(value)
        self._initializers_left.discard(name)
        self.check_invariants()
        return result if rule.targets else None

    def check_invariants(self) -> None:
        __tracebackhide__ = True
        for invariant in self.declared.invariants.values():
            is_due = self.is_set_up or invariant.check_during_init
            if is_due and self.meets_preconditions(invariant):
                self.user.check(invariant.function, self.machine)

    def finish(self) -> None:
        __tracebackhide__ = True
        try:
            self.user.run(type(self.machine).teardown, self.machine)
        finally:
            self.user.close()

    def _call(self, call: Call) -> None:
        __tracebackhide__ = True
        before = self.table
        after = self._checked(before, call) if self.checks_the_library else call(before)
        if self.host:
            try:
                after = self._reacted(self.host, call, after)
            except InvalidBet as refusal:
                self.user.run(self.machine.on_refusal, call, refusal)
                self.check_invariants()
                return
        self.machine.table = after
        if after.step != before.step and self._first_table:
            self.rounds += any(isinstance(it, events.RoundEnded) for it in after.last_events)
            self.tally.count(after, self._first_table.rules, self.rounds)
        self.user.run(self.machine.on_call, call)
        self.check_invariants()

    def _reacted(self, host: TableHost, call: Call, table: Table) -> Table:
        __tracebackhide__ = True
        try:
            after = host.react(self.table, call, table)
        except ShortOfCards:
            self.steps.pop()  # It will be made again, once there are more cards.
            self.machine.host = host.host
            raise
        except AssertionError:
            self.user.has_raised = True
            raise
        if self.checks_the_library:
            host.check_reaction(self.table, table, after)
        has_ended = not after.turn and (self.table.turn or call.name in ("deal", "rebet"))
        if has_ended and not self.rounds % (self.rounds // _ROUNDS_CHECKED_FOR_LEAKS + 1):
            self.user.run(host.check_payments, after)
        return after

    def _checked(self, before: Table, call: Call) -> Table:
        __tracebackhide__ = True
        was = None if self._old_table else self.reading.snapshot
        earlier, after = self.reading, call(before)
        self._reading = Reading(after)
        try:
            check_readings(earlier, self._reading)
        except AssertionError:
            self.wrong_table = after if before.turn or after.step != before.step else None
            raise
        probes.host_gets_the_shoe_asked_for(before, call, after)
        if was and after.turn:
            self._old_table = before, was, call, after
        return after

    def _probe(self, probe: Probe) -> None:
        table, choose = self.table, Random(probe.seed).choice
        match probe.name:
            case "refusals":
                probes.accepted_exactly_when_listed(table)
                probes.refusals_name_who_is_short(table)
            case "saves":
                self.machine.table = probes.saves_restore_the_table(table)
            case "old_table" if self._old_table:
                probes.old_tables_never_change(*self._old_table)
                self._old_table = None
            case "private_looks":
                probes.private_looks_leak_nothing(table, choose)
            case "hidden_cards":
                probes.hidden_cards_change_no_view(table, choose)
                # A stacked shoe may hold cards that no real shoe could, so none can be sampled.
                was_stacked = self._first_table and is_stacked(self._first_table)
                if not (is_stacked(table) or (was_stacked and events.Reseeded() in table.events)):
                    probes.samples_agree_with_the_view(table, choose)

    def _record(self, step: RuleStep, key: str, value: Any, rule: Any) -> Any:
        """Keep an argument as it was before the rule ran, and return what to give the rule."""
        if isinstance(value, DataObject | Draws):
            step.arguments[key] = draws = Draws([])
            return DrawRecorder(value, lambda it: draws.values.append(copy_of(it, self._variable)))
        from_a_bundle = "Bundle(" in repr(rule.arguments.get(key))
        step.arguments[key] = copy_of(value, self._variable if from_a_bundle else lambda it: it)
        return value

    def _variable(self, value: Any) -> Any:
        return next((Variable(n) for n, it in enumerate(self.bundled) if it is value), value)
