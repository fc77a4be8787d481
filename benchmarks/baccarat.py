"""The CPU time of ``baccarat.house_edges``. Each first call comes from a fresh process."""

import resource
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

from attrs import evolve

from cardrules import Also, baccarat
from cardrules.baccarat import PRESETS, PUNTO_BANCO, CoupLine, PayTable


def invented(looks_at, *conditions):
    lines = [CoupLine(name=f"line {n}", pays=5 * n, **each) for n, each in enumerate(conditions, 1)]
    wager = PayTable(name="invented", looks_at=looks_at, lines=lines)
    return evolve(PUNTO_BANCO, wagers=[wager], side_bets=[])


def on_either_hand(*conditions):
    hands = PUNTO_BANCO.hands
    lines = (
        {"winner": h, "also": [Also(looks_at=h, **each)]} for each in conditions for h in hands
    )
    return invented("all", *lines)


FLUSH, STRAIGHT = {"same_suit": True}, {"straight": True}
INVENTED = {
    "a win with the AS": invented("banker", {"winner": "banker", "contains": ["AS"]}),
    "a tie of one colour": invented("all", {"winner": "tie", "same_colour": True}),
    "a perfect pair wins": on_either_hand({"first": 2, "same_rank": True} | FLUSH),
    "a flush wins": on_either_hand(FLUSH),
    "poker on all the cards": invented("all", FLUSH, STRAIGHT, FLUSH | STRAIGHT),
    "a poker hand wins": on_either_hand(FLUSH, STRAIGHT, {"same_rank": True}, FLUSH | STRAIGHT),
}


def timed(rules, shoe=None):
    start = time.process_time()
    baccarat.house_edges(rules, shoe=shoe)
    return time.process_time() - start


def shoes_in_play(rules, coups):
    table = baccarat.new_table(rules, seed=1)
    for _ in range(coups):
        table = baccarat.deal(table)
        yield baccarat.view_of(table).unseen


def measured(rules, coups):
    first = timed(rules)
    by_card = list(shoes_in_play(rules, coups))
    by_rank = [Counter(dict.fromkeys(rules.ranks, 0)) for _ in by_card]
    for ranks, cards in zip(by_rank, by_card, strict=True):
        ranks.update(card.rank for card in Counter(cards).elements())
    cards, ranks = (1000 * median(timed(rules, s) for s in each) for each in (by_card, by_rank))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return (
        f"first call {first:5.2f} s, {megabytes:4.0f} MB; "
        f"then {cards:.3f} ms for a view's unseen, {ranks:.3f} ms by rank"
    )


def main():
    for games, coups in (PRESETS, 1000), (INVENTED, 5):
        for name, rules in games.items():
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                print(f"{name:24} {fresh.submit(measured, rules, coups).result()}", flush=True)


if __name__ == "__main__":
    main()
