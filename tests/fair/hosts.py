"""A host that deals from combined seeds, to players who choose at random."""

from random import Random

from cardrules import (
    apply,
    buy_in,
    deal,
    default_action,
    fair,
    leave,
    legal_actions,
    new_table,
    play,
    record_of,
)
from cardrules.effects import Pay

SERVER_SEED, CLIENT_SEEDS = "secret", ["ann", "Zoë"]
SEED = fair.combine(SERVER_SEED, CLIENT_SEEDS)
SEEDS = {
    "commitment": fair.commitment(SERVER_SEED),
    "server_seed": SERVER_SEED,
    "client_seeds": CLIENT_SEEDS,
}


def rounds(table, count, *, players=("ann", "bob"), restless=False):
    """The table at the end of each round. Restless players come and go in mid-round."""
    chance, ended = Random(count), []
    for _ in range(count):
        for player in players if restless else ():
            table = buy_in(table, player, 10_000)
        table = deal(table, {player: 10 for player in players if player != table.banker})
        while table.turn:
            if restless and chance.random() < 0.2:
                table = buy_in(table, chance.choice([*players, "onlooker"]), 50, now=True)
            elif restless and chance.random() < 0.2:
                table = leave(table, chance.choice(players))
            else:
                table = play(table, chance.choice(legal_actions(table)))
        ended.append(table)
    return ended


def honest(rules, count, **options):
    return [record_of(table) for table in rounds(new_table(rules, seed=SEED), count, **options)]


def finished(table):
    while table.turn:
        table = play(table, default_action(table))
    return table


def with_payments(rules, count):
    """The records of rounds in which ann pays a fee of 1 at the deal, and gets 3 at the end."""
    table, records = new_table(rules, seed=SEED), []
    for _ in range(count):
        table = finished(apply(deal(table, {"ann": 10}), Pay("ann", -1, "fee")))
        table = apply(table, Pay("ann", 3, "prize"))
        records.append(record_of(table))
    return records
