"""The Gymnasium environment, as a researcher would use it."""

import re
import subprocess
import sys
from pathlib import Path
from statistics import fmean, stdev

import gymnasium
import numpy as np
import pytest
from attrs import evolve
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers import FlattenObservation
from hypothesis import given, settings

from cardrules import BLACKJACK, Action, HandClass, IllegalAction, InvalidRules, Shoe, new_table
from cardrules.analysis import basic_strategy, house_edge
from cardrules.gym import ACTIONS, Observation, Phase, TableEnv, _environment
from cardrules.presets import CASINO, FREE_BET, PONTOON, PRESETS
from cardrules.testing import table_rules


def make(rules=BLACKJACK, **options):
    return gymnasium.make("cardrules/Table-v0", rules=rules, **options)


@pytest.fixture
def stacked(monkeypatch):
    def environment(cards, rules=BLACKJACK, **options):
        def stacked_table(rules, seed):
            return new_table(rules, shoe=Shoe.stacked(cards))

        monkeypatch.setattr(_environment, "new_table", stacked_table)
        return TableEnv(rules, **options)

    return environment


def offered(info):
    return {action for action, on in zip(ACTIONS, info["action_mask"], strict=True) if on}


@pytest.mark.sampled(3)
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("keep_shoe", [False, True])
@pytest.mark.parametrize("name", PRESETS)
def test_gymnasiums_own_checks(name, keep_shoe):
    check_env(make(evolve(PRESETS[name], penetration="1/2"), keep_shoe=keep_shoe).unwrapped)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["casino", "pontoon", "snackjack", "ban_luck", "seven_and_a_half"])
def test_the_mean_reward_agrees_with_the_analysis(name):
    rules = PRESETS[name]
    env, chart = TableEnv(rules, on_illegal="raise"), basic_strategy(rules)
    rewards = []
    for number in range(4000):
        env.reset(seed=None if number else 1)
        over = False
        while not over:
            _, reward, over, _, _ = env.step(chart(env.view) if env.view.turn else Action.STAND)
        assert reward == float(sum(result.net for result in env.view.results) / 100)
        rewards.append(reward)
    error = stdev(rewards) / len(rewards) ** 0.5
    assert fmean(rewards) == pytest.approx(-house_edge(rules, chart), abs=4 * error)


@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(table_rules(including=["home_rules", "casino_variants"]))
def test_observations_stay_in_their_space_and_masked_actions_are_legal(rules):
    env = TableEnv(rules, keep_shoe=bool(rules.decks and rules.penetration), on_illegal="raise")
    env.action_space.seed(1)
    seen, info = env.reset(seed=1)
    for _ in range(60):
        assert seen in env.observation_space
        seen, _, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        if over:
            assert seen in env.observation_space
            seen, info = env.reset()


def test_a_split_and_a_double_are_rewarded_together_at_the_end(stacked):
    env = stacked("8S 6D 8H KC 3S 10S 10H 9D")
    seen, info = env.reset()
    assert seen == Observation(Phase.PLAY, 16, 0, 2, 8, 0, 0, 1, 6, 0)
    assert offered(info) == {"hit", "stand", "double", "split"}
    assert env.step(3)[:3] == (Observation(Phase.PLAY, 11, 0, 2, 0, 0, 0, 2, 6, 0), 0, False)
    assert env.step(2)[1:3] == (0, False)
    assert env.step(0)[:4] == (Observation(Phase.OVER, 18, 0, 2, 0, 0, 0, 2, 25, 0), 3, True, False)
    with pytest.raises(ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(("cards", "reward"), [("AS 6D KH 9C", 1.5), ("9S AD 9H KC", -1)])
@pytest.mark.parametrize("action", [0, 1])
def test_a_round_decided_at_the_deal_counts(stacked, cards, reward, action):
    env = stacked(cards, evolve(BLACKJACK, chip=5, min_bet=5, max_bet=20))
    seen, info = env.reset()
    assert (seen.phase, offered(info)) == (Phase.OVER, {"stand"})
    info = {"action_mask": pytest.approx(info["action_mask"]), "illegal_action": action != 0}
    assert env.step(action)[1:] == (reward, True, False, info)


def test_insurance_early_surrender_and_free_stakes(stacked):
    env = stacked("10S AD 6H KC", evolve(CASINO, surrender="early"))
    seen, info = env.reset()
    assert (seen.phase, offered(info)) == (Phase.EARLY_SURRENDER, {"surrender", "decline"})
    seen, *_, info = env.step(Action.DECLINE)
    assert (seen.phase, offered(info)) == (Phase.INSURANCE, {"insure", "decline"})
    assert env.step(Action.INSURE)[1:3] == (0, True)

    env = stacked("6S 10D 5H 9C 2S", FREE_BET)
    env.reset()
    seen, reward, *_ = env.step(Action.DOUBLE)
    assert (seen.free, seen.doubles, reward) == (1, 1, -1)


def test_hidden_cards_change_nothing_that_is_observed(stacked):
    rules = evolve(PONTOON, penetration="1/2")
    shown = []
    for cards in ("9S 2D 7H 3C", "9S KD 7H 8C"):
        env = stacked(cards, rules, keep_shoe=True, render_mode="ansi")
        (seen, unseen), info = env.reset()
        shown.append((seen, unseen.tolist(), offered(info), env.render()))
    assert shown[0] == shown[1]
    assert shown[0][1] == [24] * 6 + [23, 24, 23] + [24] * 4


def test_an_illegal_action_is_replaced_or_refused(stacked):
    env = stacked("10S 10D 9H 8C")
    env.reset()
    _, reward, over, _, info = env.step(3)
    assert (reward, over, info["illegal_action"]) == (1, True, True)

    env = stacked("10S 10D 9H 8C AS 6D KH 9C", on_illegal="raise")
    env.reset()
    with pytest.raises(IllegalAction, match="split"):
        env.step(3)
    assert env.step(np.int64(0))[1] == 1
    env.reset()
    with pytest.raises(IllegalAction, match="collect"):
        env.step(1)
    assert env.step(0)[1] == 1.5


@pytest.mark.parametrize("action", [-1, 7, 1.0, None, "hit"])
def test_an_action_outside_the_space_is_refused(action):
    env = TableEnv()
    env.reset(seed=1)
    with pytest.raises(IllegalAction, match=r"0 \(stand\)"):
        env.step(action)


def test_an_abandoned_round_does_not_leak_into_the_next_reward(stacked):
    env = stacked("10S 10D 2H 9C 10S 10D 9H 8C")
    env.reset()
    env.reset()
    assert env.step(0)[1] == 1


def test_the_shoe_lasts_until_the_cut_card_only_when_it_is_kept():
    kept, fresh = TableEnv(CASINO, keep_shoe=True), TableEnv(CASINO)
    left = [kept.reset(seed=None if number else 1)[0][1].sum() for number in range(70)]
    shuffle = next(at for at in range(1, 70) if left[at] > left[at - 1])
    assert 312 / 4 - 4 <= left[shuffle - 1] < 312 / 4 + 15
    assert left[shuffle] >= 312 - 4
    for number in range(10):
        fresh.reset(seed=None if number else 1)
        assert sum(fresh.view.unseen.values()) >= 312 - 4


def test_a_seed_fixes_every_later_round():
    def first_hands(seed):
        env = make()
        return [env.reset(seed=None if number else seed)[0] for number in range(10)]

    assert first_hands(0) == first_hands(0) != first_hands(1)


def test_rendering(stacked, capsys):
    stacked("10S 6D 9H KC", render_mode="human").reset()
    assert re.search(r"6D \?\?.*\n.*10S 9H", capsys.readouterr().out)


@pytest.mark.parametrize("options", [{}, {"keep_shoe": True}])
def test_flattening(options):
    flat = FlattenObservation(make("casino", **options))
    assert flat.reset(seed=1)[0] in flat.observation_space


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rules": "pontoom"}, "did you mean 'pontoon'"),
        ({"keep_shoe": True}, "penetration"),
        ({"on_illegal": "lose"}, "'default' or 'raise'"),
        ({"render_mode": "rgb_array"}, "'ansi'"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(InvalidRules, match=words):
        TableEnv(**options)


@pytest.mark.slow
def test_the_example_learns():
    example = Path(__file__).parents[2] / "examples" / "learn_blackjack.py"
    command = [sys.executable, example]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    learnt, by_total, best = map(float, re.findall(r"House edge.*: (.*)%", printed))
    assert best <= by_total <= learnt < by_total + 0.1


def first_hands(env):
    return [env.reset()[0] for _ in range(5)]


def test_an_assigned_generator_deals_the_cards():
    env, seeded = make(), make()
    env.reset(seed=1)
    env.np_random = np.random.default_rng(7)
    assert first_hands(env) == [seeded.reset(seed=7)[0], *first_hands(seeded)[:4]]


def test_a_numpy_integer_is_a_seed():
    assert make().reset(seed=np.int64(7))[0] == make().reset(seed=7)[0]


@pytest.mark.parametrize("rules", [BLACKJACK, evolve(PONTOON, name="Ours", decks=2), "pontoon"])
def test_an_environment_is_made_again_from_its_spec_in_json(rules):
    env = make(rules, on_illegal="raise")
    again = gymnasium.make(EnvSpec.from_json(env.spec.to_json()))
    assert env.spec.kwargs == {"rules": rules, "on_illegal": "raise"}
    env.reset(seed=1)
    again.reset(seed=1)
    assert again.unwrapped.view == env.unwrapped.view


def test_rewards_follow_win_pays_and_a_bonus_for_colour():
    red = HandClass(name="red", pays=7, colour="red")
    env = TableEnv(evolve(BLACKJACK, win_pays="19:20", bonuses=[red], chip=1))
    env.reset(seed=1)
    rewards = set()
    for _ in range(200):
        env.reset()
        observation, reward, *_ = env.step(0)
        assert observation in env.observation_space
        is_red = all(card.suit.is_red for card in env.view.boxes[0].hands[0].cards)
        assert (reward == 7) == (is_red and reward > 0)
        rewards.add(reward)
    assert rewards == {-1, 0, 0.95, 1.5, 7}
