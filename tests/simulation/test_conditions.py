"""The kernel pays every condition on cards as the engine does."""

import random
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from attrs import evolve

from cardrules import BLACKJACK, Also, HandClass, InvalidRules, PayLine, SideBet, load_rules
from cardrules._rules.ready_side_bets import SIDE_BETS
from cardrules._rules.side_bet import CARDS_LOOKED_AT
from cardrules.presets import CASINO
from cardrules.simulation import simulate
from tests.simulation.lockstep import assert_same_rounds
from tests.simulation.test_kernel_is_engine import CORNERS, wild_job

HOUSES = Path(__file__).parents[2] / "examples" / "houses"
BUSTER_BONUS = load_rules(HOUSES / "buster_bonus.toml")
RIVERBOAT = load_rules(HOUSES / "riverboat.toml")


def random_conditions(chance, rules):
    """One or two conditions that cards often meet."""
    ranks = sorted(set(rules.ranks))
    counts, totals = range(1, 5), range(8, 24)
    choices = {
        **dict.fromkeys(["min_cards", "max_cards", "first"], counts),
        **dict.fromkeys(["total", "min_total", "max_total"], totals),
        **dict.fromkeys(["same_rank", "same_suit", "same_colour", "straight"], (True, False)),
        **dict.fromkeys(["soft", "bust", "natural"], (True, False)),
        "ranks": [chance.choices(ranks, k=2)],
        "only_ranks": [chance.sample(ranks, len(ranks) * 2 // 3)],
        "contains": [[chance.choice(ranks)], [f"{chance.choice(ranks)}S"]],
        "suit": ["same", "H"],
        "colour": ["red", "black"],
    }
    names = chance.sample(sorted(choices), chance.randint(1, 2))
    wanted = {name: chance.choice(choices[name]) for name in names}
    return wanted | {"aces_low": any("total" in name for name in names) and chance.random() < 0.5}


def with_random_conditions(rules, seed):
    chance = random.Random(seed)
    groups = list(CARDS_LOOKED_AT)

    def line(number):
        others = chance.sample(groups, chance.choice([0, 0, 1, 2]))
        return PayLine(
            name=f"line {number}",
            pays=chance.choice([0, Fraction(-1, 2), 1, 2, 3, Fraction(7, 3), 11]),
            dealer_natural=chance.choice([None, None, None, True, False]),
            also=[Also(looks_at=each, **random_conditions(chance, rules)) for each in others],
            **random_conditions(chance, rules),
        )

    rules = evolve(rules, side_bets=(), win_pays=chance.choice(["1:1", "19:20"]))
    for number in range(100):
        with suppress(InvalidRules):
            if len(rules.side_bets) < 3:
                lines = [line(each) for each in range(chance.randint(1, 3))]
                bet = SideBet(name=f"bet {number}", looks_at=chance.choice(groups), lines=lines)
                rules = evolve(rules, side_bets=[*rules.side_bets, bet])
            else:
                field = chance.choice(["bonuses", "ranking"])
                new = HandClass(name="new", pays=3, **random_conditions(chance, rules))
                return evolve(rules, **{field: [*getattr(rules, field), new]})
    return rules


def check_random_conditions(name, seed, rounds):
    rules, boxes, _ = CORNERS[name]
    job = wild_job(with_random_conditions(rules, seed), boxes, seed)
    return assert_same_rounds(job, rounds, seed)


@pytest.mark.sampled(9)
@pytest.mark.parametrize(("seed", "name"), list(enumerate(CORNERS)))
def test_random_conditions(seed, name):
    assert check_random_conditions(name, seed, rounds=80)["pay_line"]


@pytest.mark.sampled(2)
@pytest.mark.parametrize("hole_card", ["peek", "none"])
def test_the_ready_made_bets_and_the_buster_bonus(hole_card):
    bets = [*SIDE_BETS, *BUSTER_BONUS.side_bets]
    rules = evolve(CASINO, ranks="A A 2 2 2 2 7 7 7 7 Q Q", hole_card=hole_card, side_bets=bets)
    assert assert_same_rounds(wild_job(rules, boxes=3), 150)["HandSplit"]


def test_the_riverboats_bonuses():
    golden = evolve(RIVERBOAT.bonuses[-1], contains=["AH"])
    rules = evolve(RIVERBOAT, custom_cards=(), bonuses=[*RIVERBOAT.bonuses[:-1], golden])
    rules = evolve(rules, ranks="A A 2 2 3 3 4 4 5 5 K K")
    assert assert_same_rounds(wild_job(rules, boxes=3), 200)["higher_total"]


# Exact counts made for this project. Jacobson publishes 11.400%, and Wizard of Odds 6.20%.
@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("hole_card", "edges"),
    [
        ("peek", {"over_13": 6.5545387, "under_13": 10.0667821, "super_sevens": 12.6060954}),
        ("none", {"super_sevens": 11.4000303, "buster_bonus": 6.2026386}),
    ],
)
def test_edges_agree_with_the_exact_ones(hole_card, edges):
    bets = ["over_13", "under_13", "super_sevens", *BUSTER_BONUS.side_bets]
    rules = evolve(BLACKJACK, hole_card=hole_card, side_bets=bets)
    report = simulate(rules, rounds=4_000_000, seed=1, side_bets=dict.fromkeys(edges))
    assert report.ran_on == "kernel"
    for name, edge in edges.items():
        found = report.side_bets[name]
        assert abs(found.house_edge - edge / 100) < 4 * found.standard_error
    by_strategy = [line for line in str(report).splitlines() if "by basic strategy" in line]
    assert [line.partition(":")[0] for line in by_strategy] == ["Side bet super_sevens"]


def test_a_bet_with_too_many_states_goes_to_the_engine():
    lines = [PayLine(name=suit, pays=2, contains=f"A{suit} 2{suit} 3{suit}") for suit in "SHDC"]
    rules = evolve(BLACKJACK, side_bets=[SideBet(name="low", looks_at="final_hand", lines=lines)])
    report = simulate(rules, rounds=5, seed=1, side_bets={"low": 1})
    assert (report.ran_on, report.rounds) == ("engine", 5)
    assert "more than 5,000 hands" in report.engine_reason


def test_default_stakes_are_paid_whole():
    lines = [PayLine(name="a", pays=1, soft=True), PayLine(name="b", pays="-1:3", soft=False)]
    rules = evolve(BLACKJACK, win_pays="19:20", chip=1, side_bets=[SideBet(name="x", lines=lines)])
    job = wild_job(evolve(rules, side_bets=()), boxes=1)
    report = simulate(rules, rounds=1, seed=1, strategy=job.strategy, side_bets={"x": None})
    assert (report.bet, report.side_bets["x"].staked) == (20, 3)
