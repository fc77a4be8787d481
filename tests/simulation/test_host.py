"""A host's rule is priced with the game, with an error that is taken across its lives."""

import json
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from functools import partial
from math import inf, sqrt
from statistics import stdev

import pytest
from attrs import evolve

from cardrules import Action, IllegalAction, InvalidRules
from cardrules.effects import DealerCard, Discard, HandCard, Insert, Pay, Replace, Reveal, ShoeCard
from cardrules.events import RoundEnded, RoundStarted
from cardrules.presets import CASINO, PRESETS, SNACKJACK
from cardrules.simulation import HI_LO, Interrupted, _harness, simulate
from cardrules.simulation._strategy.default_strategy import infinite_deck_strategy

# Both sides hold two kings, so every round is a push, and only the host moves money.
PUSHES = evolve(CASINO, ranks={"K": 52}, insurance=False, ranking=())


def stand(view):
    return Action.STAND


pushes = partial(simulate, PUSHES, seed=1, bet=10, strategy=stand)


class Rake:
    def __init__(self, random):
        self.random = random

    def on_event(self, event, table):
        if isinstance(event, RoundStarted):
            for box in table.boxes:
                yield Pay(box.owner, Fraction(-1, 10) * box.bet.amount, "rake")


class Meter:
    """Pays, in every 70th round, 1 for each round of its life."""

    def __init__(self, random):
        self.rounds = 0

    def on_event(self, event, table):
        if isinstance(event, RoundEnded):
            self.rounds += 1
            if self.rounds % 70 == 0:
                yield Pay(table.boxes[0].owner, self.rounds, "jackpot")


class Moody:
    """Pays the same in every round of a life, so its rounds say no more than one does."""

    def __init__(self, random):
        self.gift = random.randint(0, 1) * random.randint(1, 90)

    def on_event(self, event, table):
        if self.gift and isinstance(event, RoundEnded):
            yield Pay(table.boxes[0].owner, self.gift, "gift")


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(_harness, "ENGINE_BATCH", 20)


def test_payments_count_overall_and_are_listed_by_name():
    report = pushes(rounds=50, boxes=2, host=Rake)
    assert (report.main.net, report.overall.net, report.win_rate) == (0, -100, -200)
    assert (list(report.payments), report.payments["rake"].house_edge) == (["rake"], 0.1)
    for line in "Host: Rake", "from rake: 10.0000% ± ?", "Overall house edge: 10.0", "Strategy:":
        assert line in str(report)
    data = json.loads(json.dumps(report.to_data()))
    assert (data["host"], data["payments"]["rake"]["net"]) == ("Rake", -100)
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_host_outlives_a_batch_and_is_heard_after_the_round():
    played = []
    report = pushes(rounds=150, host=Meter, progress=played.append)
    assert (report.payments["jackpot"].net, played[-2:]) == (70 + 140, [140, 150])
    assert pushes(rounds=150, host=Meter, session_rounds=75).overall.net == 70 + 70


def test_one_life_has_no_error_and_no_figure_that_needs_independent_rounds():
    rules = evolve(SNACKJACK, side_bets=["buster"])
    report = simulate(rules, rounds=700, seed=1, host=Rake, side_bets={"buster": 1}, counting=HI_LO)
    figures = report.main, report.overall, *report.payments.values(), *report.side_bets.values()
    assert {each.standard_error for each in (*figures, *report.by_count.values())} == {inf}
    assert (report.n0, report.score) == (None, None)
    for ask in partial(report.risk_of_ruin, 9), partial(report.best_ramp, spread=4, bankroll=9):
        with pytest.raises(InvalidRules, match="a host links them"):
            ask()


def test_the_error_is_taken_across_lives():
    lives = []

    def moody(random):
        lives.append(Moody(random))
        return lives[-1]

    report = pushes(rounds=400, session_rounds=10, host=moody)
    gifts = [life.gift / 10 for life in lives]
    assert (len(gifts), report.host, report.sessions) == (40, "Moody", None)
    for found in report.overall, report.payments["gift"]:
        assert found.house_edge == pytest.approx(-sum(gifts) / 40)
        assert found.standard_error == pytest.approx(stdev(gifts) / sqrt(40))


def test_any_executor_gives_the_same_report():
    spawn = multiprocessing.get_context("spawn")
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(1, spawn) as processes:
        for length in None, 5:
            run = partial(simulate, SNACKJACK, rounds=150, host=Moody, session_rounds=length)
            assert run(seed=1) == run(seed=1, executor=threads) == run(seed=1, executor=processes)
            assert run(seed=1) != run(seed=2)


def test_ctrl_c_keeps_what_one_life_has_played():
    def press_ctrl_c(played):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        pushes(rounds=10**12, host=Rake, progress=press_ctrl_c)
    assert (caught.value.report.rounds, caught.value.report.overall.net) == (20, -20)


@pytest.mark.parametrize(("boxes", "bankroll", "paid_for"), [(1, 13, 3), (2, 25, 2), (1, 10, 0)])
def test_a_fee_that_cannot_be_paid_ends_the_session(boxes, bankroll, paid_for):
    report = pushes(rounds=20, session_rounds=10, bankroll=bankroll, boxes=boxes, host=Rake)
    assert (report.main.rounds, report.rounds, report.sessions.ruined) == (2 * paid_for, 20, 1)
    assert report.sessions.mean_net == -paid_for * boxes
    assert "Sessions: 2 of 10" in str(report)


def test_a_fee_leaves_less_to_split_with():
    def can_split(bankroll):
        offered = []

        def watch(view):
            offered.append(Action.SPLIT in view.legal_actions)
            return Action.STAND

        pushes(rounds=1, bankroll=bankroll, host=Rake, strategy=watch)
        return offered

    assert (can_split(20), can_split(21)) == ([False], [True])


def test_a_strangers_payments_are_not_counted():
    report = pushes(rounds=9, host=Rake, counting=evolve(HI_LO, tags={}, play_from=1))
    assert (report.rounds_sat_out, report.overall.net, report.payments) == (9, 0, {})


def test_a_payment_changes_no_play():
    class Idle(Rake):
        def on_event(self, event, table):
            return ()

    run = partial(simulate, CASINO, rounds=200, seed=1, counting=evolve(HI_LO, ramp={1: 2}))
    assert run(host=Rake).by_count == run(host=Idle).by_count


class Meddler(Rake):
    def on_event(self, event, table):
        if table.turn and table.last_events[-1] is event and self.random.random() < 0.4:
            turn, choose = table.turn, self.random.choice
            place = choose([HandCard(turn.box, turn.hand_index, 0), DealerCard(0), ShoeCard(1)])
            card = f"{choose(table.rules.ranks)}S"
            fewest = min(len(turn.hand.cards), len(table.dealer.cards))
            has_spares = turn.kind == "play" and fewest > 1
            effects = [Insert(place, card), Replace(place, card)]
            yield choose(effects + [Discard(place), Reveal(DealerCard(1))] * has_spares)


@pytest.mark.parametrize("name", ["casino", "switch", "zappit", "home_pontoon"])
def test_effects_break_neither_a_default_strategy_nor_the_count(name):
    rules = PRESETS[name]
    strategy = None if name == "casino" else infinite_deck_strategy(rules)
    how = {"strategy": strategy, "counting": evolve(HI_LO, insure_from=1)}
    report = simulate(rules, rounds=150, seed=1, host=Meddler, **how)
    assert sum(each.rounds for each in report.by_count.values()) == 150


def test_a_card_that_a_host_adds_to_a_hand_is_not_counted():
    class Fives(Rake):
        def on_event(self, event, table):
            if isinstance(event, RoundStarted) and table.turn:
                yield Insert(HandCard(0, 0, 2), "5S")

    def counts(host):
        counting = evolve(HI_LO, tags={"5": 1}, initial_running_count=0)
        rules = evolve(PUSHES, ranks={"K": 51, "5": 1}, decks=100, penetration="3/4")
        how = {"strategy": stand, "counting": counting, "host": host}
        return simulate(rules, rounds=30, seed=1, **how).by_count

    assert max(counts(Fives)) < 10  # About two of the shoe's own fives are dealt.


@pytest.mark.parametrize(
    ("host", "words"),
    [(Rake(None), "pass its class"), (object, "__init__"), (lambda random: None, "on_event")],
)
def test_what_makes_no_host(host, words):
    with pytest.raises(InvalidRules, match=words) as caught:
        pushes(rounds=1, host=host)
    assert caught.value.code == "invalid_host"


def test_a_host_that_raises_is_named():
    class Broken(Rake):
        def on_event(self, event, table):
            return 1 / 0

    with pytest.raises(IllegalAction, match=r"Broken\.on_event.*ZeroDivisionError"):
        pushes(rounds=1, host=Broken)
