"""Learn blackjack from rewards alone, then price what was learnt against the exact edge.

    pip install ".[gym]"
    python examples/learn_blackjack.py

This is Monte Carlo control with exploring starts, at thousands of tables at once: each round opens
with a random legal action, which is credited with the reward, and goes on with the best one known.
The values become a Chart, which house_edge prices exactly, so the comparison has no sampling error.
"""

import argparse

import gymnasium
import numpy as np

from cardrules import BLACKJACK
from cardrules.analysis import Cell, Chart, Row, basic_strategy, house_edge
from cardrules.gym import ACTIONS, Phase

TABLES = 4096
KINDS = ("hard", "soft", "pair")
CELLS = (len(KINDS), 32, 32)  # By the kind of row, its value and the dealer's total.
PLAYS = ACTIONS[:4]  # Stand, hit, double and split.
STAGES = (0.02, 0.03, 0.05, 0.1, 0.8)  # Each starts afresh from the play that the last one found.


def cells_of(seen):
    kind, value = np.where(seen.pair, 2, seen.soft), np.where(seen.pair, seen.pair, seen.total)
    return np.ravel_multi_index((kind, value, seen.dealer_total), CELLS)


def evaluate(envs, values, rounds, random):
    """The mean reward of each opening action, if play goes on by ``values``. NaN if never tried."""
    rewards, visits = np.zeros(values.size), np.zeros(values.size)
    known = np.nan_to_num(values, nan=-1)
    seen, info = envs.reset()
    openings = np.full(TABLES, -1)  # Each round's first cell and action, as one index.
    while rounds > 0:
        cells = cells_of(seen)
        scores, opens = known.take(cells, axis=0), (openings < 0) & (seen.phase == Phase.PLAY)
        scores[opens] = random.random((opens.sum(), len(PLAYS)))
        actions = np.where(info["action_mask"][:, : len(PLAYS)], scores, -np.inf).argmax(axis=1)
        openings = np.where(opens, cells * len(PLAYS) + actions, openings)
        seen, reward, ended, _, info = envs.step(actions)
        credited = ended & (openings >= 0)
        np.add.at(rewards, openings[credited], reward[credited])
        np.add.at(visits, openings[credited], 1.0)
        openings[ended] = -1
        rounds -= ended.sum()
    return (rewards / np.where(visits, visits, np.nan)).reshape(values.shape)


def learn(rounds, seed):
    envs = gymnasium.make_vec("cardrules/Table-v0", num_envs=TABLES, rules=BLACKJACK)
    envs.reset(seed=seed)
    values, random = np.zeros((np.prod(CELLS), len(PLAYS))), np.random.default_rng(seed)
    for share in STAGES:
        values = evaluate(envs, values, share * rounds, random)
    cells = {}
    for (kind, value, dealer), tried in zip(np.ndindex(CELLS), values, strict=True):
        if best_first := [PLAYS[at] for at in np.argsort(-tried) if not np.isnan(tried[at])]:
            cells[Cell(Row(KINDS[kind], value), "A" if dealer == 11 else str(dealer))] = best_first
    return Chart(rules=BLACKJACK, cells=cells)


def main():
    parser = argparse.ArgumentParser(description="Learn blackjack, and price the result exactly.")
    parser.add_argument("--rounds", type=int, default=20_000_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    learnt = learn(options.rounds, options.seed)
    print(learnt, end="\n\n")
    print(f"House edge, learnt in {options.rounds:,} rounds: {house_edge(BLACKJACK, learnt):.3%}")
    print(f"House edge, basic strategy: {house_edge(BLACKJACK, basic_strategy(BLACKJACK)):.3%}")
    print(f"House edge, best play: {house_edge(BLACKJACK):.3%}")


if __name__ == "__main__":
    main()
