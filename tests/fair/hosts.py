"""A host that deals from combined seeds, to players who choose at random."""

from random import Random

from cardrules import buy_in, deal, fair, leave, legal_actions, new_table, play, record_of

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
