"""Broken code of the user's fails however it is written, and its report is a regression test."""

import asyncio
from fractions import Fraction

import pytest
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import (
    Bundle,
    consumes,
    initialize,
    invariant,
    multiple,
    precondition,
    rule,
    run_state_machine_as_test,
)

from cardrules import BLACKJACK, Action, CardRulesError, InvalidRules, buy_in, events
from cardrules.testing import TableMachine, check_machine, coverage, regression_test
from cardrules.testing._features import FEATURES, features_in
from tests.testing.reports import code_in, pasted

PLACES = {
    "on_start": lambda method: method,
    "on_call": lambda method: method,
    "on_refusal": lambda method: method,
    "allows": lambda method: method,
    "teardown": lambda method: method,
    "a_rule": rule(),
    "an_initializer": initialize(),
    "an_invariant": invariant(),
    "a_precondition": lambda method: precondition(method)(rule()(lambda self: None)),
}


def machine_with(**members):
    return type("Mine", (TableMachine,), {"table_rules": BLACKJACK, **members})


def failure_of(machine, match=None, **keywords):
    with pytest.raises(AssertionError, match=match) as caught:
        check_machine(machine, **keywords)
    return caught.value


def check_the_report(error, broken, mended, match=None):
    with pytest.raises(BaseException, match=match) as caught:
        pasted(error, broken.__name__, broken)()
    assert caught.type is type(error.__cause__)
    pasted(error, broken.__name__, mended)()


@pytest.mark.parametrize("place", PLACES)
def test_async_code_is_run(place):
    async def broken(self, first=None, second=None):
        await asyncio.sleep(0)
        raise AssertionError("it ran")

    failure_of(machine_with(**{place: PLACES[place](broken)}), "^it ran")


def generator(self, first=None, second=None):
    yield


async def async_generator(self, first=None, second=None):
    yield


@pytest.mark.parametrize("method", [generator, async_generator])
@pytest.mark.parametrize("place", PLACES)
def test_a_generator_is_refused(place, method):
    with pytest.raises(InvalidRules, match="generator") as caught:
        check_machine(machine_with(**{place: PLACES[place](method)}))
    assert caught.value.code == "invalid_machine"


@pytest.mark.sampled(2)
@pytest.mark.parametrize("run", [lambda it: it.TestCase().runTest(), run_state_machine_as_test])
def test_hypothesis_runs_a_plain_mixins_async_invariant_too(run):
    class Mixin:
        @invariant()
        async def never(self):
            raise AssertionError("it ran")

    class Mine(Mixin, TableMachine):
        table_rules = BLACKJACK

    with pytest.raises(AssertionError, match=r"^it ran"):
        run(Mine)


def test_a_sound_async_machine_has_one_loop_for_each_game():
    class Bot(TableMachine):
        table_rules = BLACKJACK

        async def on_start(self, table):
            self.copy, self.inbox = table, asyncio.Queue()
            self.worker = asyncio.create_task(self.work())

        async def work(self):
            while True:
                self.copy = (await self.inbox.get())(self.copy)
                self.inbox.task_done()

        async def allows(self, call):
            return call.name != "rebet"

        async def on_call(self, call):
            assert call.name != "rebet"
            await self.inbox.put(call)
            await self.inbox.join()

        @invariant()
        async def agrees(self):
            assert self.copy == self.table

    assert check_machine(Bot, transitions=1, rounds=1) > 1


def test_a_task_that_nobody_waits_for_fails_the_game():
    async def crash():
        raise KeyError("lost")

    async def on_call(self, call):
        self.task = asyncio.create_task(crash())

    failure_of(machine_with(on_call=on_call), "^nothing_crashes: KeyError")


def test_a_missing_await_is_refused():
    async def serve(call):
        raise AssertionError("it ran")

    def on_call(self, call):
        serve(call)

    with pytest.raises(InvalidRules, match="serve' was never awaited"):
        check_machine(machine_with(on_call=on_call), transitions=1)


def test_inside_an_event_loop_the_way_out_works():
    async def on_start(self, table):
        raise AssertionError("it ran")

    async def main():
        with pytest.raises(InvalidRules, match=r"asyncio\.to_thread"):
            check_machine(machine_with(on_start=on_start))
        await asyncio.to_thread(failure_of, machine_with(on_start=on_start), "^it ran")

    asyncio.run(main())


def test_an_invariant_that_returns_false_fails():
    def between_rounds(self):
        return self.table.turn is None

    failure_of(machine_with(check=invariant()(between_rounds)), "^between_rounds: .* False")


@pytest.mark.parametrize(
    ("members", "advice"),
    [
        ({"on_refused": lambda self, call, error: None}, "rename it to on_refusal"),
        ({"tear_down": lambda self: None}, "rename it to teardown"),
        ({"allows": lambda self, call: call.name in ("deal", "hit", "stand")}, "never plays"),
    ],
)
def test_a_machine_that_would_check_nothing_is_refused(members, advice):
    with pytest.raises(InvalidRules, match=advice):
        check_machine(machine_with(**members), transitions=1, rounds=1)


def test_a_helper_may_be_named_like_a_hook():
    class Mine(TableMachine):
        table_rules = BLACKJACK

        def on_restart(self):
            pass

        def on_call(self, call):
            self.on_restart()

    assert callable(regression_test(Mine))


def test_invariants_are_checked_after_every_call():
    class Mine(TableMachine):
        table_rules = BLACKJACK
        unchecked = False

        def on_call(self, call):
            assert not self.unchecked
            self.unchecked = True

        @invariant()
        def check(self):
            self.unchecked = False

    assert check_machine(Mine, transitions=1, rounds=1) > 1


class Restarting(TableMachine):
    """A server that loses a fee if it is restarted in mid-round."""

    table_rules = BLACKJACK
    forgets = True

    @initialize(fee=st.fractions(Fraction(1, 3), 1, max_denominator=9))
    def set_fee(self, fee):
        self.fee = self.due = fee

    @rule(seconds=st.integers(0, 10**6), log=st.lists(st.text()))
    async def restart(self, seconds, log):
        note("Hypothesis's own calls work in the report's test.")
        log.append("changed")
        if self.forgets and self.table.turn and seconds >= 30:
            self.fee = 0

    def on_call(self, call):
        if call.name == "play":
            assert isinstance(call.arguments[0], Action)
            assert self.fee == self.due, "the fee is lost"


def test_the_report_has_the_machines_own_steps_with_their_simplest_arguments():
    error = failure_of(Restarting, "^the fee is lost")
    assert "game.run('restart', log=[], seconds=30)" in code_in(error)
    assert code_in(error).count("game.run(") == 2
    check_the_report(error, Restarting, type("Mended", (Restarting,), {"forgets": False}), "fee")


def test_the_report_repeats_bundles_and_draws():
    class Tickets(TableMachine):
        table_rules = BLACKJACK
        tickets = Bundle("tickets")
        limit = 3

        @rule(target=tickets)
        def issue(self):
            return multiple(object(), object())

        @rule(ticket=consumes(tickets), data=st.data())
        def redeem(self, ticket, data):
            assert type(ticket) is object
            assert data.draw(st.integers(0, 9)) <= self.limit, "too much"

    error = failure_of(Tickets, "^too much")
    assert code_in(error).count("game.") == 4  # The start, two rules and the draws.
    check_the_report(error, Tickets, type("Mended", (Tickets,), {"limit": 9}), "too much")


def test_the_report_repeats_a_refusal_that_pytest_expected():
    class Careless(TableMachine):
        table_rules = BLACKJACK

        def serve(self, call):
            if "step" not in call.keywords:
                call(self.table)

        def on_refusal(self, call, error):
            with pytest.raises(CardRulesError):
                self.serve(call)

    class Mended(Careless):
        def serve(self, call):
            call(self.table)

    error = failure_of(Careless, "^DID NOT RAISE")
    assert code_in(error).count("game.refuse(") == 1
    check_the_report(error, Careless, Mended)


def test_a_rule_may_change_the_table():
    class Generous(TableMachine):
        table_rules = BLACKJACK

        @precondition(lambda self: self.table.funds_checked and not self.table.turn)
        @rule()
        def invite(self):
            self.table = buy_in(self.table, "eve", 500)

        @invariant()
        def eve_never_bets(self):
            assert all(box.owner != "eve" for box in self.table.boxes), "eve bets"

    class Mended(Generous):
        eve_never_bets = None

    check_the_report(failure_of(Generous, "^eve bets"), Generous, Mended, "eve bets")


def test_a_failure_that_does_not_repeat_is_not_said_to():
    fuse = [False]

    def on_call(self, call):
        assert not fuse or fuse.pop()

    error = failure_of(machine_with(on_call=on_call), "It did not fail again")
    assert "To repeat it" not in str(error)


def test_a_regression_test_names_a_rule_that_is_gone():
    with pytest.raises(InvalidRules, match="'restart'"):
        regression_test(machine_with())(lambda game: game.run("restart"))()


class Wearing(TableMachine):
    table_rules = BLACKJACK
    lasts = 100

    def on_start(self, table):
        self.rounds = 0

    def on_call(self, call):
        if call.name != "stack":
            self.rounds += any(isinstance(it, events.RoundEnded) for it in self.table.last_events)
        assert self.rounds <= self.lasts, "worn out"


def test_the_shortest_run_has_a_game_of_over_100_rounds():
    assert coverage(machine_with(), transitions=1).longest_game > 100


@pytest.mark.slow
def test_a_bug_after_round_100_is_found_and_repeated():
    error = failure_of(Wearing, "^worn out", transitions=1)
    check_the_report(error, Wearing, type("Mended", (Wearing,), {"lasts": 200}), "worn out")


@pytest.mark.slow
def test_longer_games_are_played_on_request():
    assert coverage(machine_with(including="all"), transitions=1, rounds=400).longest_game == 400


@pytest.mark.sampled(3)
@pytest.mark.parametrize("seed", range(3))
def test_a_long_game_has_the_machines_own_rules_and_a_shuffle(seed):
    late = set()

    class Mine(Wearing):
        def allows(self, call):
            return call.name in ("deal", "play", "cash_out", "change_rules")

        def on_call(self, call):
            super().on_call(call)
            late.update(type(it) for it in self.table.last_events if self.rounds > 30)

        @rule()
        def mine(self):
            late.update(["mine"] if self.rounds > 30 else [])

    assert coverage(Mine, transitions=1, rounds=70, seed=seed).longest_game == 70
    assert late >= {"mine", events.Shuffled}


def test_all_asks_for_every_feature():
    assert features_in("all") == features_in(["effects", "all"]) == set(FEATURES)
