"""Learn blackjack from rewards alone, then price what was learnt against the exact edge.

    pip install ".[gym,analysis]"
    python examples/learn_blackjack.py --rounds 500000

This is Monte Carlo control with exploring starts: each round opens with a random legal action and
goes on with the best one known. The values become a Chart, which house_edge prices exactly, so
the comparison has no sampling error.
"""

import argparse
import random
from collections import Counter, defaultdict

import gymnasium

from cardrules import BLACKJACK
from cardrules.analysis import Cell, Chart, Row, basic_strategy, house_edge
from cardrules.gym import ACTIONS, Phase


def cell_of(seen):
    kind = "soft" if seen.soft else "hard"
    row = Row("pair", seen.pair) if seen.pair else Row(kind, seen.total)
    return Cell(row, "A" if seen.dealer_soft else str(seen.dealer_total))


def learn(rounds, seed):
    env = gymnasium.make("cardrules/Table-v0", rules=BLACKJACK)
    explore = random.Random(seed)
    values = defaultdict(dict)
    visits = Counter()
    for number in range(rounds):
        seen, info = env.reset(seed=None if number else seed)
        decisions, over = [], False
        while not over:
            legal = [action for action, on in zip(ACTIONS, info["action_mask"], strict=True) if on]
            cell = cell_of(seen)
            if decisions:
                action = max(legal, key=lambda action: values[cell].get(action, -1))
            else:
                action = explore.choice(legal)
            # After a split the reward is that of several hands, and says little about one.
            if seen.phase == Phase.PLAY and seen.hands == 1:
                decisions.append((cell, action))
            seen, reward, over, _, info = env.step(ACTIONS.index(action))
        for cell, action in decisions:
            visits[cell, action] += 1
            value = values[cell].get(action, 0)
            values[cell][action] = value + (reward - value) / visits[cell, action]
    cells = {cell: sorted(known, key=known.get, reverse=True) for cell, known in values.items()}
    return Chart(rules=BLACKJACK, cells=cells)


def main():
    parser = argparse.ArgumentParser(description="Learn blackjack, and price the result exactly.")
    parser.add_argument("--rounds", type=int, default=500_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    learnt = learn(options.rounds, options.seed)
    print(learnt, end="\n\n")
    print(f"House edge, learnt in {options.rounds:,} rounds: {house_edge(BLACKJACK, learnt):.3%}")
    print(f"House edge, basic strategy: {house_edge(BLACKJACK, basic_strategy(BLACKJACK)):.3%}")
    print(f"House edge, best play: {house_edge(BLACKJACK):.3%}")


if __name__ == "__main__":
    main()
