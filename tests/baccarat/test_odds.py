"""``house_edges``, against published figures and against dealing every order of a small shoe."""

import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import perm

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    Also,
    Card,
    InvalidCard,
    InvalidRules,
    Shoe,
    UnsupportedRules,
    baccarat,
)
from cardrules._baccarat.judging import deck_of
from cardrules.analysis._baccarat import edges, tabulation
from cardrules.baccarat import (
    DRAGON_TIGER,
    EZ_BACCARAT,
    NO_COMMISSION,
    PUNTO_BANCO,
    CoupLine,
    PayTable,
    house_edges,
)

# In percent. The Wizard of Odds publishes the main wagers, both bonuses, the pairs and Dragon 7.
# The others are from an exact count that shares no code with the library.
EIGHT_DECKS = {
    "player": 1.2350813,
    "banker": 1.0579058,
    "tie": 14.3596288,
    "player_pair": 10.3614458,
    "banker_pair": 10.3614458,
    "either_pair": 13.7098769,
    "player_bonus": 2.6516745,
    "banker_bonus": 9.3730740,
    "dragon_7": 7.6113345,
    "panda_8": 10.1876322,
    "lucky_6": 16.6835720,
    "big": 4.3457476,
    "small": 5.2828773,
}


def only(*lines, looks_at="all", rules=PUNTO_BANCO):
    wager = PayTable(name="mine", looks_at=looks_at, lines=lines)
    return evolve(rules, wagers=[wager], side_bets=[])


def test_punto_banco_has_its_known_edges_in_the_order_of_its_wagers():
    found = house_edges(PUNTO_BANCO)
    assert list(found) == list(EIGHT_DECKS)
    assert {name: round(100 * edge, 7) for name, edge in found.items()} == EIGHT_DECKS


@pytest.mark.parametrize(("rules", "edge"), [(NO_COMMISSION, 1.4581045), (EZ_BACCARAT, 1.0183008)])
def test_the_other_banker_wagers_have_their_known_edges(rules, edge):
    assert round(100 * house_edges(evolve(rules, side_bets=[]))["banker"], 7) == edge


def test_dragon_tiger_has_the_wizard_of_odds_edges():
    found = {name: 100 * edge for name, edge in house_edges(DRAGON_TIGER).items()}
    assert found.pop("suited_tie") == pytest.approx(13.98, abs=0.005)
    assert found == pytest.approx({"dragon": 3.7349, "tiger": 3.7349, "tie": 32.7711}, abs=5e-5)


def test_the_deals_that_each_side_wins_are_the_wizard_of_odds_counts():
    ways = edges.Odds(PUNTO_BANCO, PUNTO_BANCO.wagers).ways(deck_of(PUNTO_BANCO).counts)
    banker, tie, player = map(int, ways["banker"])
    assert banker == 2_292_252_566_437_888
    assert player == 2_230_518_282_592_256
    assert tie == 475_627_426_473_216


def test_a_flush_of_the_first_five_cards_has_the_chance_that_poker_gives_it():
    """Every rank counts 0 here, so that every coup takes six cards."""
    rules = evolve(PUNTO_BANCO, points=dict.fromkeys(PUNTO_BANCO.points, 0))
    flush = only(CoupLine(name="flush", pays=200, first=5, same_suit=True), rules=rules)
    chance = 4 * perm(104, 5) / perm(416, 5)
    assert house_edges(flush)["mine"] == pytest.approx(1 - 201 * chance, abs=1e-12)


def conditions(rng, cards, on_a_hand):
    ranks = sorted({card.rank for card in cards})
    choices = {
        "min_cards": rng.choice([2, 3] if on_a_hand else [5, 6]),
        "max_cards": rng.choice([2, 3] if on_a_hand else [4, 5]),
        "first": rng.randint(1, 3 if on_a_hand else 6),
        "ranks": [
            card.rank for card in rng.choices(cards, k=rng.randint(2, 3 if on_a_hand else 5))
        ],
        "only_ranks": rng.sample(ranks, max(len(ranks) - 1, 1)),
        "contains": [
            rng.choice([card, card.rank]) for card in rng.sample(cards, rng.randint(1, 2))
        ],
        "suit": rng.choice(["same", rng.choice(cards).suit]),
        "colour": rng.choice(["red", "black"]),
    }
    flags = ["same_rank", "same_suit", "same_colour", "straight", *["natural"] * on_a_hand]
    choices |= {name: rng.random() < 0.5 for name in flags}
    if on_a_hand:
        choices |= {name: rng.randint(0, 9) for name in ("total", "min_total", "max_total")}
    return {name: choices[name] for name in rng.sample(list(choices), rng.randint(0, 2))}


def random_wager(rng, rules, cards, name):
    groups = [*rules.hands, "all"]

    def line(number, looks_at):
        others = rng.sample(groups, rng.choice([0, 0, 1, 2]))
        return CoupLine(
            name=f"line {number}",
            pays=rng.choice([1, 2, 7, 30, "3:2", "push", "-1:2"]),
            winner=rng.choice([None, None, None, *rules.hands, "tie"]),
            wins_by=rng.choice([None, None, None, rng.sample(range(1, 10), 5)]),
            also=[Also(looks_at=each, **conditions(rng, cards, each != "all")) for each in others],
            **conditions(rng, cards, looks_at != "all"),
        )

    while True:
        looks_at = rng.choice(groups)
        try:
            lines = [line(number, looks_at) for number in range(rng.randint(1, 3))]
            wager = PayTable(name=name, looks_at=looks_at, lines=lines)
            evolve(rules, side_bets=[wager])
        except InvalidRules:
            continue
        return wager


def random_game(seed, size, **changes):
    """Return rules with random wagers, and a few of their cards."""
    rng = random.Random(seed)
    ranks = rng.sample(["A", "2", "3", "4", "5", "7", "8", "10", "Q", "K"], 4)
    totals = range(10)
    variant = rng.choice(
        [
            {},
            {},
            {"cards_dealt": 1},
            {"totals_wrap_at": None, "banker_draws_on": rng.sample(totals, 7)},
            {"player_draws_on": (), "naturals": (0,)},
            {"points": {rank: rng.choice(totals) for rank in PUNTO_BANCO.points}},
        ]
    )
    rules = evolve(PUNTO_BANCO, ranks=ranks * 4, side_bets=[], **variant, **changes)
    cards = [Card(rng.choice(ranks), rng.choice("SSHHDC")) for _ in range(size)]
    wagers = [random_wager(rng, rules, cards, f"bet {number}") for number in range(6)]
    return evolve(rules, side_bets=wagers), cards


def edges_by_dealing(rules, orders):
    bets, lost, dealt = dict.fromkeys(rules.pay_tables, 1), Counter(), {}
    for order, times in (orders := Counter(orders)).items():
        table = next(filter(None, (dealt.get(order[:used]) for used in range(6))), None)
        if table is None:
            table = baccarat.deal(baccarat.new_table(rules, shoe=Shoe.stacked(order)), {"a": bets})
            dealt[table.coup.cards] = table
        for result in table.results:
            lost[result.wager] -= times * result.net
    return {name: float(Fraction(lost[name], orders.total())) for name in bets}


@pytest.mark.sampled(10)
@pytest.mark.parametrize("seed", range(60))
def test_random_wagers_are_worth_what_every_order_of_a_small_shoe_pays(seed):
    rules, cards = random_game(seed, size=6 + (seed % 4 == 3))
    dealt = edges_by_dealing(rules, permutations(cards, rules.most_cards))
    assert house_edges(rules, shoe=Counter(cards)) == pytest.approx(dealt, abs=1e-12)


@pytest.mark.sampled(10)
@pytest.mark.parametrize("seed", range(100, 120))
def test_an_infinite_deck_deals_each_card_again(seed):
    rules, cards = random_game(seed, size=3, decks=None)
    dealt = edges_by_dealing(rules, product(cards, repeat=rules.most_cards))
    assert house_edges(rules, shoe=Counter(cards)) == pytest.approx(dealt, abs=1e-12)


def test_a_view_gives_the_shoe_that_is_left():
    table = baccarat.new_table(PUNTO_BANCO, seed=1)
    for _ in range(40):
        table = baccarat.deal(table)
    unseen = baccarat.view_of(table).unseen
    by_rank = Counter(card.rank for card in Counter(unseen).elements())
    pair = sum(perm(left, 2) for left in by_rank.values()) / perm(by_rank.total(), 2)
    found = house_edges(PUNTO_BANCO, shoe=unseen)
    assert found["banker_pair"] == pytest.approx(1 - 12 * pair, abs=1e-12)
    assert house_edges(PUNTO_BANCO, shoe=by_rank) == pytest.approx(found, abs=1e-12)


def test_tens_stand_for_every_card_that_counts_nothing():
    assert house_edges(PUNTO_BANCO, shoe={10: 128})["player_pair"] == pytest.approx(
        1 - 12 * 31 / 127
    )


def test_a_shoe_that_a_coup_could_empty_is_refused():
    with pytest.raises(UnsupportedRules, match="may take 6 cards, and shoe holds 5") as refusal:
        house_edges(PUNTO_BANCO, shoe={"A": 2, "K": 3})
    assert refusal.value.code == "shoe_too_short"
    assert house_edges(DRAGON_TIGER, shoe={"KS": 2})["suited_tie"] == -50


@pytest.mark.parametrize("shoe", [{"A": 33}, {"A": -1}, {"Z": 9}, {}, "AS KS", {"A": True}])
def test_a_shoe_that_cannot_be_is_refused(shoe):
    with pytest.raises(InvalidCard, match=r"shoe|number"):
        house_edges(PUNTO_BANCO, shoe=shoe)


def test_blackjack_is_sent_to_its_own_function():
    with pytest.raises(InvalidRules, match=r"analysis\.house_edge"):
        house_edges(BLACKJACK)


def test_a_wager_that_is_too_large_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(tabulation, "MAX_COUP_STEPS", 1000)
    with pytest.raises(UnsupportedRules, match="mine") as refusal:
        house_edges(only(CoupLine(name="a flush", pays=99, same_suit=True)))
    assert refusal.value.code == "too_large"


def test_numpy_is_loaded_only_for_the_odds():
    program = "import sys, cardrules.baccarat; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
