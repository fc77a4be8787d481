"""The speed of ``baccarat.simulate`` on one core, and a long run of the Dragon 7 counter."""

import time

from cardrules.baccarat import DRAGON_TIGER, PUNTO_BANCO, simulate
from cardrules.simulation import MARTINGALE, Counting

COUNTER = {"counting": Counting(tags={"4-7": -1, "8-9": 2}, side_bets_from={"dragon_7": 4})}
SESSIONS = {"progression": MARTINGALE, "bankroll": 1000, "session_rounds": 100}
RUNS = {
    "banker": (PUNTO_BANCO, ["banker"], {}),
    "banker, player and tie": (PUNTO_BANCO, ["banker", "player", "tie"], {}),
    "every wager": (PUNTO_BANCO, PUNTO_BANCO.pay_tables, {}),
    "Dragon 7 by the count": (PUNTO_BANCO, ["dragon_7"], COUNTER),
    "banker, and Dragon 7 by the count": (PUNTO_BANCO, ["banker", "dragon_7"], COUNTER),
    "Martingale sessions": (PUNTO_BANCO, ["banker"], SESSIONS),
    "Dragon Tiger": (DRAGON_TIGER, ["dragon"], {}),
}


def rate(rules, wagers, options, rounds=10_000_000):
    start = time.process_time()
    simulate(rules, dict.fromkeys(wagers, 1), rounds=rounds, seed=1, **options)
    return rounds / (time.process_time() - start)


def main():
    print("Coups per CPU second, the best of five runs")
    for name, run in RUNS.items():
        print(f"  {name:36}{max(rate(*run) for _ in range(5)):>12,.0f}", flush=True)
    report = simulate(PUNTO_BANCO, {"dragon_7": 1}, rounds=500_000_000, seed=1, **COUNTER)
    print(f"Dragon 7 was bet in {report.main.rounds / report.rounds:.2%} of coups: {report.main}")


if __name__ == "__main__":
    main()
