"""What a host pays for: a turn's buttons, and seating a crowd."""

import time
from statistics import median

from engine import lap_times

from cardrules import BLACKJACK, Bet, Shoe, buy_in, deal, new_table, options, play, view_of
from cardrules.presets import CASINO, HOME_PONTOON, PONTOON


def turns(player):
    """A view for each kind of turn. Another player's are new to every cache."""

    def dealt(rules, cards, bets=None, funds=100):
        bankrolls = {player: funds, "owner": funds}
        table = new_table(rules, shoe=Shoe.stacked(cards), bankrolls=bankrolls)
        return deal(table, bets or {player: 10})

    backed = dealt(CASINO, "5S 9H 6D 8C", [Bet("owner", 10, behind={player: 5})])
    tables = {
        "blackjack": dealt(BLACKJACK, "5S 9H 6D 8C"),
        "Pontoon, three refusals": dealt(PONTOON, "KS 2H 4D 3C", funds=12),
        "insurance": dealt(CASINO, "5S AH 6D 8C"),
        "following a double": play(backed, "double"),
        "home Pontoon": play(dealt(HOME_PONTOON, "KS 2H 4D 3C"), "decline"),
    }
    return {name: view_of(table, player) for name, table in tables.items()}


def report_options():
    every = [turns(f"player {number}") for number in range(500)]
    jobs = {
        name: lambda n, name=name: [options(views[name]) for views in every] for name in every[0]
    }
    for name, laps in lap_times(jobs, len(every), 15).items():
        print(f"options, {name:24} {median(laps) * 1e6:5.1f} µs")


def seconds_to_seat(players):
    table, start = new_table(BLACKJACK, seed=1, bankrolls={}), time.process_time()
    for number in range(players):
        table = buy_in(table, f"player {number}", 100)
    return time.process_time() - start


if __name__ == "__main__":
    report_options()
    for players in (2_000, 20_000):
        seconds = median(seconds_to_seat(players) for _ in range(5))
        print(f"seating {players:6,} players {seconds / players * 1e6:21.1f} µs each")
