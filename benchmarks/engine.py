"""The engine beside its peers. Each seat hits below 17, and otherwise stands.

The peers are optional: pip install blackjack21 gymnasium open_spiel
"""

import copy
import random
import resource
import time
from importlib.util import find_spec
from statistics import median

from attrs import evolve

from cardrules import BLACKJACK, Action, Bet, deal, new_table, play, rebet

CUT_AT_THREE_QUARTERS = evolve(BLACKJACK, penetration="3/4")
SEATS = "ann", "bo", "cy"
CHANCE = random.Random(1)


def cardrules_rounds(rounds, rules=CUT_AT_THREE_QUARTERS, read_everything=False):
    table = new_table(rules, seed=1, bankrolls={"ann": 10**9})
    for _ in range(rounds):
        table = deal(table, {"ann": 10})
        while table.turn:
            table = play(table, Action.HIT if table.turn.hand.total < 17 else Action.STAND)
        if read_everything:
            _ = table.bankrolls, table.results, table.events


def changing_bets(rounds):
    """A real table's bets change, and so miss the caches that one repeated bet hits."""
    return [{name: 2 * CHANCE.randint(1, 500) for name in SEATS} for _ in range(rounds)]


def cardrules_three_seats(rounds):
    table = new_table(CUT_AT_THREE_QUARTERS, seed=1, bankrolls=dict.fromkeys(SEATS, 10**9))
    for bets in changing_bets(rounds):
        table = deal(table, bets)
        while table.turn:
            table = play(table, Action.HIT if table.turn.hand.total < 17 else Action.STAND)


def blackjack21_table(seats=1):
    import blackjack21

    random.seed(1)
    deck = blackjack21.Deck(blackjack21.DEFAULT_SUITS, count=6)
    reshuffle = blackjack21.shoe_reset_hook(deck, 0.75)
    return blackjack21.Table([(name, 10) for name in SEATS[:seats]], deck, on_round_reset=reshuffle)


def blackjack21_rounds(rounds, seats=1):
    """Six decks cut at 3/4. It settles no money and keeps no events."""
    table = blackjack21_table(seats)
    for _ in range(rounds):
        table.start_game()
        while (hand := table.current_hand) is not None:
            table.hit() if hand.total < 17 else table.stand()


def gymnasium_rounds(rounds):
    """An infinite deck, hit and stand only."""
    import gymnasium

    env = gymnasium.make("Blackjack-v1")
    env.reset(seed=1)
    for _ in range(rounds):
        (total, *_), _ = env.reset()
        over = False
        while not over:
            (total, *_), _, over, *_ = env.step(int(total < 17))


def open_spiel_rounds(rounds):
    """C++, one fresh deck a round, hit and stand only. Return how many decisions were made."""
    import pyspiel

    game, chance, steps = pyspiel.load_game("blackjack"), random.Random(1), 0
    for _ in range(rounds):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(chance.choice(state.legal_actions()))
            else:
                state.apply_action(int(state.get_best_player_total(0) >= 17))
                steps += 1
        state.returns()
    return steps


def seven_boxes(rounds, decks):
    bets = [Bet(f"player {seat}", 10) for seat in range(7)]
    table = deal(new_table(evolve(CUT_AT_THREE_QUARTERS, decks=decks), seed=1), bets)
    for _ in range(rounds):
        while table.turn:
            table = play(table, Action.HIT if table.turn.hand.total < 17 else Action.STAND)
        table = rebet(table)


def lap_times(jobs, size, laps=100):
    """CPU seconds per unit of each job, in many short laps taken in turn, as the machine drifts."""
    times = {name: [] for name in jobs}
    for _ in range(laps):
        for name, job in jobs.items():
            start = time.process_time()
            job(size)
            times[name].append((time.process_time() - start) / size)
    return times


def report_memory():
    for rounds in (10_000, 1_000_000):
        cardrules_rounds(rounds)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"peak memory after {rounds:,} rounds: {peak:.1f} MB")


def report_rounds():
    jobs = {
        "cardrules, cut at 3/4": cardrules_rounds,
        "cardrules, shuffled every round": lambda n: cardrules_rounds(n, BLACKJACK),
        "cardrules, reading every event": lambda n: cardrules_rounds(n, read_everything=True),
    }
    peers = {"blackjack21": blackjack21_rounds, "gymnasium": gymnasium_rounds}
    peers["pyspiel"] = open_spiel_rounds
    times = lap_times(jobs | {name: job for name, job in peers.items() if find_spec(name)}, 1000)
    for name, laps in times.items():
        ratios = [
            peer / ours for peer, ours in zip(times.get("blackjack21", ()), laps, strict=False)
        ]
        ratio = f"{median(ratios):.2f}x blackjack21" if ratios else ""
        print(f"{name:38} {1 / median(laps):8,.0f} rounds/s  {ratio}")


def report_three_seats():
    jobs = {"cardrules, three seats, changing bets": cardrules_three_seats}
    if find_spec("blackjack21"):
        jobs["blackjack21, three seats"] = lambda n: blackjack21_rounds(n, seats=3)
    for name, laps in lap_times(jobs, 300).items():
        print(f"{name:38} {1 / median(laps):8,.0f} rounds/s")


def report_branching():
    table = deal(new_table(CUT_AT_THREE_QUARTERS, seed=1), 10)
    while not table.turn:
        table = rebet(table)
    jobs = {"one play from a mid-round table": lambda n: [play(table, "hit") for _ in range(n)]}
    if find_spec("blackjack21"):
        peer = blackjack21_table()
        while peer.current_hand is None:
            peer.start_game()
        jobs["blackjack21, deepcopy and hit"] = lambda n: [
            copy.deepcopy(peer).hit() for _ in range(n)
        ]
    for name, laps in lap_times(jobs, 50).items():
        print(f"{name:32} {median(laps) * 1e6:8.1f} µs")


def report_decks():
    jobs = {decks: lambda n, decks=decks: seven_boxes(n, decks) for decks in (1, 6, 8, 100)}
    for decks, laps in lap_times(jobs, 200, laps=30).items():
        print(f"seven boxes, {decks:3} decks {median(laps) / 7 * 1e6:18.1f} µs a box")


if __name__ == "__main__":
    report_memory()
    report_three_seats()
    report_rounds()
    report_branching()
    report_decks()
