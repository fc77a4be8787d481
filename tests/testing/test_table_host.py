"""A host is played, checked and reported with the table."""

import random as global_random
from copy import deepcopy
from fractions import Fraction

import pytest
from attrs import evolve
from hypothesis.stateful import invariant

from cardrules import BLACKJACK, InvalidRules, apply, events, react
from cardrules.effects import HandCard, Insert, Pay, Reveal, ShoeCard
from cardrules.testing import TableMachine, check_machine, check_rules, coverage
from tests.testing.reports import code_in

FACE_DOWN = evolve(BLACKJACK, face_down=True)


class Quiet:
    def __init__(self, random):
        self.random, self.meter = random, 0


class Lottery(Quiet):
    """Takes a fee, and on a win pays a random part of what it has taken."""

    def on_event(self, event, table):
        if isinstance(event, events.RoundStarted):
            yield from (Pay(it.owner, -Fraction(it.bet.amount, 2), "fee") for it in table.boxes)
        elif isinstance(event, events.WagerSettled):
            if (result := event.result).wager in ("fee", "prize"):
                self.meter -= result.net
            elif result.wager == "main" and result.net > 0:
                yield Pay(result.player, self.meter // self.random.randint(1, 9), "prize")


class Relic(Quiet):
    """Shows a card deep in the shoe, and gives the first hand a ten if it is still open."""

    def on_event(self, event, table):
        if isinstance(event, events.RoundStarted) and table.turn and table.turn.box == 0:
            yield Insert(HandCard(0, 0, 2), "TS")
            if (table.shoe.remaining or 0) == 0:
                yield Reveal(ShoeCard(3))


class Unseeded(Quiet):
    def on_event(self, event, table):
        if isinstance(event, events.RoundStarted):
            yield Pay(table.boxes[0].owner, -global_random.randint(0, 1), "fee")


class TellsTheHoleCard(Quiet):
    def on_event(self, event, table):
        if isinstance(event, events.RoundStarted) and table.dealer.cards[1].rank == "A":
            yield Pay(table.boxes[0].owner, 0, "tip")


class TellsItLater(Quiet):
    def on_event(self, event, table):
        if isinstance(event, events.RoundStarted):
            self.is_red = table.dealer.cards[1].suit.is_red
        elif isinstance(event, events.ActionTaken) and self.is_red:
            yield Pay(event.player, 0, "tip")


class TellsAHand(Quiet):
    def on_event(self, event, table):
        if isinstance(event, events.CardsLookedAt) and event.cards[0].suit.is_red:
            yield Pay(event.player, 0, "tip")


class TellsTheNextCard(Quiet):
    def on_event(self, event, table):
        if isinstance(event, events.RoundStarted) and table.turn and table.shoe.remaining:
            [shown] = apply(table, Reveal(ShoeCard())).last_events
            yield Pay(table.boxes[0].owner, 0, f"tip {shown.card}")


class Breaks(Quiet):
    def on_event(self, event, table):
        if isinstance(event, events.HandSplit) and self.random.random() < 0.5:
            raise KeyError("split")
        return []


class PaysAStranger(Quiet):
    def on_event(self, event, table):
        return [Pay("zed", 1, "tip")] if isinstance(event, events.RoundEnded) else []


@pytest.mark.sampled(2)
@pytest.mark.parametrize("host", [Lottery, Relic, Unseeded])
def test_an_honest_host_passes(host):
    assert check_rules(FACE_DOWN, host=host, transitions=30, rounds=3) >= 30


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("host", "saying"),
    [
        (TellsTheNextCard, "payments_leak_nothing"),
        (TellsItLater, "payments_leak_nothing"),
        (TellsAHand, "payments_leak_nothing"),
        (PaysAStranger, "host_raises_nothing: 'zed' has no bet"),
        (TellsTheHoleCard, "payments_leak_nothing"),
        (Breaks, "host_raises_nothing: Breaks.on_event, on hearing HandSplit, raised KeyError"),
    ],
)
def test_a_bad_host_fails_and_the_report_repeats_it_until_it_is_mended(host, saying):
    with pytest.raises(AssertionError, match=f"^{saying}") as caught:
        check_rules(FACE_DOWN, host=host)

    def run_with(pasted):
        exec(code_in(caught.value) + "\ntest_regression()", {host.__name__: pasted})

    with pytest.raises(AssertionError, match=f"^{saying}"):
        run_with(host)
    run_with(type("Mended", (Quiet,), {"on_event": lambda *_: []}))


def test_a_machine_follows_its_host_and_an_unpayable_fee_is_a_refusal():
    refused = []

    class Server(TableMachine):
        table_rules, table_host = BLACKJACK, Lottery

        def on_start(self, table):
            self.mine, self.my_host = table, deepcopy(self.host)

        def on_call(self, call):
            self.mine = react(self.my_host, call(self.mine))

        def on_refusal(self, call, error):
            with pytest.raises(type(error)):
                self.on_call(call)
            refused.append(str(error))

        @invariant()
        def agrees(self):
            assert (self.mine, self.my_host.meter) == (self.table, self.host.meter)

    check_machine(Server, transitions=200, rounds=3)
    assert any("for 'fee'" in message for message in refused)


def test_a_host_in_place_of_its_class_is_refused():
    with pytest.raises(InvalidRules, match="give the host's class"):
        check_rules(BLACKJACK, host=Lottery(None))


def test_coverage_counts_a_hosts_payments_by_name():
    class Tip:
        def __init__(self, random):
            pass

        def on_event(self, event, table):
            if isinstance(event, events.RoundStarted):
                yield Pay(table.boxes[0].owner, 1, "tip")

    reached = coverage(BLACKJACK, host=Tip, transitions=30, rounds=3)
    assert list(reached.payments) == ["tip"]
    assert f"{reached.reasons['payment']:>8,}  tip" in str(reached)
