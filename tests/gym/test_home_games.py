"""Raises, one-card hands, halves, collecting and changing aces; and what they leave alone."""

import pytest
from attrs import evolve
from gymnasium.spaces import Discrete

from cardrules import BLACKJACK, Action, IllegalAction, Shoe, new_table
from cardrules.gym import ACTIONS, Observation, Phase, TableEnv, WideObservation, _environment
from cardrules.presets import BAN_LUCK, HOME_PONTOON, SEVEN_AND_A_HALF, SEVENTEEN_AND_FOUR

STAND, HIT, BUY, DECLINE, RAISE = 0, 1, 2, 6, 7

# Recorded from release 0.1.0: each field's size, a weighted sum of observations, and the rewards.
FIRST_RELEASE = {
    "blackjack": ([4, 33, 2, 23, 12, 2, 2, 5, 33, 2], 64857, -52.5),
    "casino": ([4, 33, 2, 23, 12, 2, 2, 5, 33, 2], 63369, -73.5),
    "hand_held": ([4, 33, 2, 23, 12, 2, 2, 5, 33, 2], 62041, -66.5),
    "european": ([4, 33, 2, 23, 12, 2, 2, 5, 33, 2], 62312, -51.5),
    "pontoon": ([4, 33, 2, 23, 12, 2, 2, 4, 33, 2], 53043, -54.0),
    "spanish_21": ([4, 33, 2, 23, 12, 2, 2, 5, 33, 2], 59099, -107.5),
    "double_exposure": ([4, 33, 2, 23, 12, 2, 2, 3, 33, 2], 67156, -57.0),
    "free_bet": ([4, 33, 2, 23, 12, 2, 2, 5, 33, 2], 64658, -78.5),
    "super_fun_21": ([4, 33, 2, 23, 12, 2, 2, 5, 33, 2], 61696, -80.5),
    "snackjack": ([4, 12, 2, 9, 5, 2, 2, 3, 12, 2], 28350, 23.0),
}


@pytest.mark.parametrize("name", FIRST_RELEASE)
def test_older_rules_keep_their_spaces_observations_and_rewards(name):
    env, observed, rewards = TableEnv(name), 0, 0
    env.reset(seed=1)
    for number in range(300):
        seen, reward, over, _, info = env.step(number % 7)
        assert (type(seen), len(info["action_mask"])) == (Observation, 7)
        observed += sum(weight * value for weight, value in enumerate(seen, 1))
        rewards += reward
        if over:
            env.reset()
    assert (env.action_space, env.actions) == (Discrete(7), ACTIONS)
    assert ([field.n for field in env.observation_space], observed, rewards) == FIRST_RELEASE[name]


@pytest.fixture
def episode(monkeypatch):
    def played(rules, cards, *actions):
        """Every observation, and the last reward."""
        shoe = Shoe.stacked(cards)
        monkeypatch.setattr(
            _environment, "new_table", lambda rules, seed: new_table(rules, shoe=shoe)
        )
        env = TableEnv(rules, on_illegal="raise")
        first, _ = env.reset()
        steps = [env.step(action) for action in actions]
        assert [over for _, _, over, _, _ in steps] == [False] * (len(steps) - 1) + [True]
        seen = [first, *(step[0] for step in steps)]
        assert all(each in env.observation_space for each in seen)
        return seen, steps[-1][1]

    return played


def test_a_raise_and_two_buys(episode):
    seen, reward = episode(HOME_PONTOON, "5S 10D 4H 8C 2D 9S", RAISE, BUY, BUY, STAND)
    assert seen[0] == WideObservation(Phase.RAISE, 5, 0, 1, 0, 0, 0, 1, 0, 0, raised=0, aces=0)
    assert seen[3] == WideObservation(Phase.PLAY, 20, 0, 4, 0, 2, 0, 1, 0, 0, raised=1, aces=0)
    assert reward == 5 + 10 + 10


@pytest.mark.parametrize(("answer", "lost"), [(RAISE, 10), (DECLINE, 2)])
def test_the_bank_collects_a_multiple(episode, answer, lost):
    assert episode(HOME_PONTOON, "5S AD 4H KC", answer)[1] == -lost


def test_totals_in_halves_from_one_card(episode):
    seen, reward = episode(SEVEN_AND_A_HALF, "KS 6D 7H", DECLINE, HIT)
    assert [(each.total, each.cards) for each in seen] == [(1, 1), (1, 1), (15, 2)]
    assert reward == 2


def test_an_ace_is_observed_while_its_value_can_change(episode):
    seen, reward = episode(BAN_LUCK, "AS 10D 5H 7C 2D 9S", HIT, HIT, STAND)
    assert [(each.total, each.aces) for each in seen[:3]] == [(16, 1), (17, 1), (17, 0)]
    assert reward == 0
    assert episode(BAN_LUCK, "10S 10D 6H 7C", STAND)[0][0].aces == 0


def test_only_rules_with_a_raise_have_an_eighth_action():
    assert TableEnv(BAN_LUCK).action_space == Discrete(7)
    env = TableEnv(SEVENTEEN_AND_FOUR)
    assert env.actions == (*ACTIONS, Action.ACCEPT)
    assert env.reset(seed=1)[1]["action_mask"].tolist() == [0, 0, 0, 0, 0, 0, 1, 1]
    with pytest.raises(IllegalAction, match=r"7 \(raise\)"):
        env.step(8)
    assert env.step(HIT)[0].raised == 0  # Replaced by declining
    assert env.step(RAISE)[0].raised == 0  # Too late


@pytest.mark.parametrize(
    "rules",
    [
        *(HOME_PONTOON, BAN_LUCK, SEVEN_AND_A_HALF, SEVENTEEN_AND_FOUR),
        evolve(BLACKJACK, ranks="A A A K", ace_points={2: 1, 5: 11}, ranking=()),
    ],
)
def test_random_play_stays_in_the_spaces_and_earns_the_results(rules):
    env = TableEnv(rules, on_illegal="raise")
    env.action_space.seed(1)
    _, info = env.reset(seed=1)
    for _ in range(600):
        seen, reward, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        assert seen in env.observation_space
        if over:
            assert reward == sum(result.net for result in env.view.results) / 100
            seen, info = env.reset()
            assert seen.raised == 0
