"""On the same cards, the kernel's tables show and pay what single environments do, step by step."""

import random
from collections import Counter, deque
from unittest.mock import patch

import numpy as np
import pytest
from attrs import evolve
from hypothesis import HealthCheck, assume, given, settings

from cardrules import default_action, play
from cardrules.events import Shuffled
from cardrules.gym import Phase, TableEnv, TableVectorEnv
from cardrules.presets import (
    BAN_LUCK,
    CASINO,
    EUROPEAN,
    FREE_BET,
    HAND_HELD,
    HOME_PONTOON,
    PRESETS,
    SWITCH,
)
from cardrules.simulation._agent import tables as kernel
from cardrules.simulation._kernel.shoe import new_shoe
from cardrules.testing import table_rules
from tests.simulation.lockstep import arrange
from tests.simulation.test_custom_cards import BLANK, COIN, LEECH, WILD
from tests.simulation.test_kernel_is_engine import CORNERS, SMALL

EAGERNESS = [3, 4, 3, 20, 1, 3, 3, 3]


def plain(observation, keep_shoe, at=()):
    seen, unseen = observation if keep_shoe else (observation, None)
    fields = {name: int(np.asarray(value)[at]) for name, value in seen._asdict().items()}
    return fields, unseen[at].tolist() if keep_shoe else None


def script(rules, keep_shoe, rounds, seed, met):
    """A single environment's steps. A step that deals has the table as that round will end."""
    env, chance, steps = TableEnv(rules, keep_shoe=keep_shoe), random.Random(seed), deque()
    for number in range(rounds):
        seen, info = env.reset(seed=None if number else seed)
        played = [(0, (plain(seen, keep_shoe), info["action_mask"].tolist(), 0, False, False))]
        over = False
        while not over:
            met[Phase(played[-1][1][0][0]["phase"]).name] += 1
            weights = (info["action_mask"] + 0.02) * EAGERNESS[: len(env.actions)]
            [action] = chance.choices(range(len(env.actions)), weights)
            seen, reward, over, _, info = env.step(action)
            shown = plain(seen, keep_shoe), info["action_mask"].tolist()
            played.append((action, (*shown, reward, over, info["illegal_action"])))
        steps += [(None if at else env._table, *step) for at, step in enumerate(played)]
        met.update(type(event).__name__ for event in env.view.events)
        met.update(result.reason for result in env.view.results)
    return steps


def unshuffled(rules, keep_shoe, count):
    """Tables whose shoes deal their cards as they lie. Each is about to start a new one."""

    def roomy_shoe(job, key):
        return new_shoe(job, key, lookahead=0 if rules.decks else 500)

    with patch.object(kernel, "new_shoe", roomy_shoe):
        envs = TableVectorEnv(count, rules, keep_shoe=keep_shoe)
    if envs.engine_reason is None:
        envs.reset(seed=0)
        envs._tables._arrays.shoe_states[:] = envs._tables._shoe.state
        envs._tables.seen["phase"], envs._ended[:] = Phase.OVER, True
    return envs


def lay_out(envs, at, table):
    arrays = envs._tables._arrays
    shoe = envs._tables._shoe._replace(cards=arrays.cards[at], state=arrays.shoe_states[at])
    arrange(shoe, table, Shuffled in map(type, table.events))


def assert_same_steps(rules, rounds, keep_shoe=None):
    """Return how often each phase, event and reason came up, or None if the engine had to play."""
    keep_shoe = bool(rules.decks and rules.penetration) if keep_shoe is None else keep_shoe
    count, met = 2 if rules.decks else 1, Counter()  # An infinite deck's tables share its cards.
    if (envs := unshuffled(rules, keep_shoe, count)).engine_reason:
        return None
    scripts = [script(rules, keep_shoe, rounds // count, seed, met) for seed in range(count)]
    while all(scripts):
        steps = [each.popleft() for each in scripts]
        for at, (table, _, _) in enumerate(steps):
            if table:
                lay_out(envs, at, table)
        seen, rewards, ended, _, info = envs.step(np.array([action for _, action, _ in steps]))
        for at, (_, _, expected) in enumerate(steps):
            shown = plain(seen, keep_shoe, at), info["action_mask"][at].tolist()
            assert (*shown, rewards[at], ended[at], info["illegal_action"][at]) == expected, rules
    return met


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_with_a_kept_shoe(name):
    assert assert_same_steps(evolve(PRESETS[name], penetration="3/4"), 40)["PLAY"]


@pytest.mark.slow
@pytest.mark.parametrize("keep_shoe", [False, True])
@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_at_length(name, keep_shoe):
    assert assert_same_steps(evolve(PRESETS[name], penetration=1), 2000, keep_shoe)["PLAY"]


TINY = {"decks": 1, "ranks": "A A 2 2 2 2 5 5 K K", "penetration": 1}
TABLES = {
    "void rounds, after splits and free doubles": (
        evolve(FREE_BET, **TINY, free_double_on=range(4, 12), max_doubles=2, double_max_cards=None),
        "shoe_empty HandSplit DiscardsReshuffled",
    ),
    "a switch, a raise and a redraw, face down and running out": (
        evolve(SWITCH, **TINY, face_down=True, max_raise=2, redraw_on=range(4, 13)),
        "RAISE INSURANCE CardsSwitched HandRedrawn shoe_empty",
    ),
    "linked boxes that are looked at in turn": (
        evolve(HAND_HELD, **SMALL, boxes_per_bet=3, face_down_draws="all"),
        "INSURANCE DrawsTurnedOver",
    ),
    "early surrender": (evolve(CASINO, **SMALL, surrender="early"), "EARLY_SURRENDER surrendered"),
    "a deal that empties the shoe after the raise": (
        evolve(HOME_PONTOON, **SMALL, boxes_per_bet=2),
        "RAISE DiscardsReshuffled",
    ),
    "custom cards": (
        evolve(EUROPEAN, **SMALL, custom_cards=[WILD, BLANK, LEECH], max_hand_cards=5),
        "HandSplit",
    ),
    "aces that change, among cards that subtract": (
        evolve(BAN_LUCK, **SMALL, custom_cards=[COIN, LEECH]),
        "PLAY",
    ),
    "an infinite deck": (evolve(CASINO, decks=None, ranks="A 2 2 8 K"), "HandSplit INSURANCE"),
    "a shuffle before every round": (evolve(CASINO, penetration=0, decks=1), "HandSplit"),
}


@pytest.mark.parametrize("name", TABLES)
def test_corners(name):
    rules, expected = TABLES[name]
    assert set(expected.split()) <= set(assert_same_steps(rules, 100))


@pytest.mark.slow
@pytest.mark.parametrize("rules", [rules for rules, *_ in [*CORNERS.values(), *TABLES.values()]])
def test_corners_at_length(rules):
    assert assert_same_steps(rules, 1500)["RoundEnded"] == 1500


@pytest.mark.slow
@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(table_rules(including=["home_rules", "casino_variants", "custom_cards", "conditions"]))
def test_random_rules(rules):
    assume(assert_same_steps(rules, 100))


def test_a_reset_plays_an_unfinished_round_out_with_the_same_cards():
    rules = evolve(HOME_PONTOON, decks=4, penetration="3/4")  # A low hand must draw.
    env, envs = TableEnv(rules, keep_shoe=True), unshuffled(rules, True, 1)
    for number in range(20):
        seen, _ = env.reset(seed=None if number else 1)
        table = env._table
        while table.turn:
            table = play(table, default_action(table))
        lay_out(envs, 0, table)
        assert plain(envs.reset()[0], True, 0) == plain(seen, True)


@pytest.mark.parametrize(
    ("name", "shown"), [("casino", [0, 1, 2]), ("pontoon", [0, 2]), ("home_pontoon", [0])]
)
def test_hidden_cards_change_nothing_that_is_observed(name, shown):
    envs = unshuffled(evolve(PRESETS[name], penetration="1/2", burn_cards=0), True, 50)
    cards = envs._tables._arrays.cards
    cards[:] = np.roll(np.sort(cards[0]), len(cards[0]) // 2)  # Sevens are on top.
    hidden = np.delete(np.arange(cards.shape[1]), shown)
    cards[:, hidden] = np.random.default_rng(1).permuted(cards[:, hidden], axis=1)
    (seen, unseen), info = envs.reset()
    waiting = seen.phase != Phase.OVER  # A dealer's natural is shown.
    rows = np.column_stack([*seen, unseen, info["action_mask"]])[waiting]
    assert len(rows) > 40 and (rows == rows[0]).all()
