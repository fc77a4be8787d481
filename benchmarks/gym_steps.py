"""The Gymnasium environment's speed on one core, resets included, beside its peers'.

Everyone hits below 17 and otherwise stands, and declines any offer. The environments come from
gymnasium.make or make_vec, with their defaults. OpenSpiel is optional: pip install open_spiel
"""

from functools import partial
from importlib.util import find_spec
from time import process_time

import gymnasium
import numpy as np
from engine import open_spiel_rounds

import cardrules.gym  # noqa: F401
from cardrules.presets import PRESETS

TABLES = 4096
TRIALS = 7
OURS = "cardrules/Table-v0"


def single(env, total_of, steps=10_000):
    observation, _ = env.reset()
    rounds = 0
    for _ in range(steps):
        observation, _, over, _, _ = env.step(int(total_of(observation) < 17))
        if over:
            observation, _ = env.reset()
            rounds += 1
    return steps, steps, rounds


def vector(envs, total_of, steps):
    """By Gymnasium's default, the step after a round's last takes no action, and deals the next."""
    observation, _ = envs.reset()
    actions = rounds = 0
    for _ in range(steps):
        observation, _, over, _, info = envs.step((total_of(observation) < 17).astype(int))
        actions += np.count_nonzero(info.get("_illegal_action", False) | over)  # Those that acted.
        rounds += np.count_nonzero(over)
    return steps * envs.num_envs, actions, rounds


def open_spiel(rounds=5_000):
    steps = open_spiel_rounds(rounds)
    return steps, steps, rounds


def total_of(options):
    return (lambda seen: seen[0][1]) if options.get("keep_shoe") else (lambda seen: seen[1])


def one_table(**options):
    return partial(single, gymnasium.make(OURS, **options), total_of(options))


def many_tables(count=TABLES, steps=200, **options):
    return partial(vector, gymnasium.make_vec(OURS, count, **options), total_of(options), steps)


def contenders():
    jobs = {"OpenSpiel": open_spiel} if find_spec("pyspiel") else {}
    jobs["Blackjack-v1"] = partial(single, gymnasium.make("Blackjack-v1"), lambda seen: seen[0])
    jobs["1 table, blackjack"] = one_table()
    jobs["1 table, pontoon"] = one_table(rules="pontoon")
    jobs["1 table, casino, keep_shoe"] = one_table(rules="casino", keep_shoe=True)
    jobs["64 tables, casino, sync"] = many_tables(64, 50, rules="casino", vectorization_mode="sync")
    jobs["64 tables, casino"] = many_tables(64, 1000, rules="casino")
    many = f"{TABLES:,} tables"
    jobs[f"{many}, casino, keep_shoe"] = many_tables(rules="casino", keep_shoe=True)
    jobs[f"{many}, casino, SameStep"] = many_tables(
        steps=30, rules="casino", autoreset_mode="SameStep"
    )
    return jobs | {f"{many}, {name}": many_tables(rules=name) for name in PRESETS}


def rates(job):
    start = process_time()
    counts = job()
    return np.divide(counts, process_time() - start)


def main():
    jobs = contenders()
    # Taking turns spreads any drift in the machine's speed over all of them.
    trials = [[rates(job) for job in jobs.values()] for _ in range(TRIALS)]
    found = np.median(trials, axis=0)
    print(f"The last column compares the rounds with {next(iter(jobs))}'s.")
    print(f"{'A second':36}{'steps':>12}{'actions':>12}{'rounds':>12}")
    for name, (steps, actions, rounds) in zip(jobs, found, strict=True):
        print(f"{name:36}{steps:12,.0f}{actions:12,.0f}{rounds:12,.0f}{rounds / found[0][2]:9.2f}x")


if __name__ == "__main__":
    main()
