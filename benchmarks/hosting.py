"""What a host pays for: a turn's buttons, and seating a crowd."""

import time
from statistics import median

from engine import best_times

from cardrules import BLACKJACK, Bet, Shoe, buy_in, deal, new_table, options, play, view_of
from cardrules.presets import CASINO, PONTOON


def views():
    def dealt(rules, cards, bets=10, funds=100):
        bankrolls = {"ann": funds} if bets == 10 else {"ann": funds, "bob": funds}
        return deal(new_table(rules, shoe=Shoe.stacked(cards), bankrolls=bankrolls), bets)

    backed = dealt(CASINO, "5S 9H 6D 8C", [Bet("ann", 10, behind={"bob": 5})])
    return {
        "blackjack": view_of(dealt(BLACKJACK, "5S 9H 6D 8C"), "ann"),
        "Pontoon, three refusals": view_of(dealt(PONTOON, "KS 2H 4D 3C", funds=12), "ann"),
        "insurance": view_of(dealt(CASINO, "5S AH 6D 8C"), "ann"),
        "following a double": view_of(play(backed, "double"), "bob"),
    }


def seconds_to_seat(players):
    table, start = new_table(BLACKJACK, seed=1, bankrolls={}), time.process_time()
    for number in range(players):
        table = buy_in(table, f"player {number}", 100)
    return time.process_time() - start


if __name__ == "__main__":
    jobs = {
        name: lambda n, view=view: [options(view) for _ in range(n)]
        for name, view in views().items()
    }
    for name, seconds in best_times(jobs, 500, laps=15).items():
        print(f"options, {name:28} {seconds * 1e6:6.1f} µs")
    for players in (2_000, 20_000):
        seconds = median(seconds_to_seat(players) for _ in range(5))
        print(f"seating {players:6,} players {seconds / players * 1e6:21.1f} µs each")
