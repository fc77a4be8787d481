"""The vector environment keeps Gymnasium's rules for seeds, resets, spaces and infos."""

import copy
import pickle
import sys

import gymnasium
import numpy as np
import pytest
from attrs import evolve
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, FlattenObservation, RecordEpisodeStatistics

from cardrules import BLACKJACK, Action, CustomCard, IllegalAction, InvalidRules
from cardrules.analysis import Chart, basic_strategy, house_edge
from cardrules.gym import Phase, TableVectorEnv
from cardrules.presets import CASINO, SNACKJACK


def make(count=4, rules="casino", **options):
    return gymnasium.make_vec("cardrules/Table-v0", count, rules=rules, **options)


def rows(observation):
    """A row of numbers for each table."""
    seen, *unseen = observation if len(observation) == 2 else [observation]
    return np.column_stack([*seen, *unseen]).tolist()


def history(envs, steps=30, **how):
    """By table, what it shows as it hits and stands by turns."""
    shown = [rows(envs.reset(**how)[0])]
    shown += [rows(envs.step(np.full(envs.num_envs, step % 2))[0]) for step in range(steps)]
    return list(zip(*shown, strict=True))


def given(info, key):
    """An info's values at the tables that have one."""
    return {at: info[key][at].tolist() for at in np.flatnonzero(info.get(f"_{key}", []))}


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("keep_shoe", [False, True])
def test_resets_and_infos_are_those_of_gymnasiums_own_vector_environment(mode, keep_shoe):
    how = {"keep_shoe": keep_shoe, "render_mode": "ansi"}  # The engine deals the same cards.
    ours = make(autoreset_mode=mode, **how)
    theirs = make(vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **how)
    for name in ("observation_space", "action_space", "single_observation_space", "metadata"):
        assert getattr(ours, name) == getattr(theirs, name)
    assert rows(ours.reset(seed=3)[0]) == rows(theirs.reset(seed=3)[0])
    ours.action_space.seed(1)
    for _ in range(25):
        actions = ours.action_space.sample()
        (seen, *results, info), (same, *expected, known) = ours.step(actions), theirs.step(actions)
        assert (rows(seen), ours.render()) == (rows(same), theirs.render())
        np.testing.assert_array_equal(results, expected)
        assert known.keys() <= info.keys()
        for key in ("action_mask", "illegal_action"):
            assert given(info, key) == given(known, key)
            assert given(info.get("final_info", {}), key) == given(known.get("final_info", {}), key)
        assert repr(info.get("final_obs")) == repr(known.get("final_obs"))
        if mode is AutoresetMode.DISABLED and (ended := results[1]).any():
            one, other = (envs.reset(options={"reset_mask": ended})[0] for envs in (ours, theirs))
            assert rows(one) == rows(other)


def test_each_mode_of_resetting_plays_the_same_rounds_on_the_kernel():
    def episodes(mode):
        envs, last = make(3, keep_shoe=True, autoreset_mode=mode), [[], [], []]
        (seen, _), _ = envs.reset(seed=1)
        while min(map(len, last)) < 60:
            (seen, unseen), rewards, ended, _, info = envs.step(seen.total < 15)
            for at in np.flatnonzero(ended):
                final = info.get("final_obs", {at: ([field[at] for field in seen], unseen[at])})[at]
                last[at].append((*final[0], *final[1], rewards[at]))
            if mode == "Disabled" and ended.any():
                (seen, _), _ = envs.reset(options={"reset_mask": ended})
        return [each[:60] for each in last]

    assert episodes("NextStep") == episodes("SameStep") == episodes("Disabled")


@pytest.mark.parametrize("rules", [BLACKJACK, evolve(BLACKJACK, decks=None), SNACKJACK])
def test_the_mean_reward_agrees_with_the_analysis(rules):
    rules = evolve(rules, max_hands=1)  # So that a chart goes by totals alone.
    envs, stands_on, rewards = make(4096, rules), rules.dealer_stands_on - 2, []
    cells = [cell for cell in basic_strategy(rules).cells if cell.row.value < stands_on]
    chart = Chart(rules=rules, cells=dict.fromkeys(cells, ("hit",)))
    for number in range(30):
        seen, _ = envs.reset(seed=None if number else 1)
        playing = np.ones(4096, bool)
        while playing.any():
            seen, reward, ended, _, _ = envs.step(seen.total < stands_on)
            rewards.append(reward[playing & ended])
            playing &= ~ended
    rewards = np.concatenate(rewards)
    error = rewards.std() / len(rewards) ** 0.5
    assert rewards.mean() == pytest.approx(-house_edge(rules, chart), abs=4 * error)


def test_a_long_hand_from_an_infinite_deck_keeps_its_cards():
    blank = CustomCard("JS:blank", points=0, copies=9)
    rules = evolve(
        SNACKJACK, decks=None, ranks="2", ranking=(), custom_cards=[blank], max_hand_cards=60
    )
    envs = make(50, rules)
    before, _ = envs.reset(seed=1)
    ended, longest = np.zeros(50, bool), 0
    for _ in range(40):
        goes_on = ~ended
        seen, _, ended, _, _ = envs.step(np.ones(50, int))
        goes_on &= ~ended
        assert set((seen.total - before.total)[goes_on]) <= {0, 2}
        assert (seen.cards == before.cards + 1)[goes_on].all()
        assert (seen.dealer_total == before.dealer_total)[goes_on].all()
        before, longest = seen, max(longest, seen.cards.max())
    assert (envs.engine_reason, longest) == (None, 42)


def test_each_table_goes_by_its_own_seed():
    envs = make(keep_shoe=True)
    first = history(envs, seed=5)
    assert len(set(map(str, first))) == 4
    assert history(envs) != first
    assert history(envs, seed=np.int64(5)) == history(envs, seed=[5, 6, 7, 8]) == first
    assert history(make(1, keep_shoe=True), seed=7) == first[2:3]
    assert history(envs, seed=[None, 5, None, 10**30])[1] == first[0]
    assert history(make()) != history(make())


def test_an_assigned_generator_deals_the_cards():
    one, other = make(), make()
    one.reset(seed=1)
    one.np_random, other.np_random = np.random.default_rng(7), np.random.default_rng(7)
    assert history(one) == history(other)


def test_a_mask_resets_and_seeds_only_its_tables():
    envs, mask = make(keep_shoe=True), np.array([False, True, False, False])
    with pytest.raises(ResetNeeded):
        envs.reset(options={"reset_mask": mask})
    before = rows(envs.reset(seed=1)[0])
    after = rows(envs.reset(seed=3, options={"reset_mask": mask})[0])
    assert after == [before[0], before[3], *before[2:]]


def test_what_a_step_returned_is_not_changed_by_the_next():
    envs = make(keep_shoe=True)
    envs.reset(seed=1)
    returned = envs.step([1] * 4)
    kept = repr(returned)
    history(envs)
    assert repr(returned) == kept and returned[0] in envs.observation_space


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copy_plays_on_by_itself(clone):
    envs = make(keep_shoe=True)
    history(envs, seed=1)
    twin = clone(envs)
    assert history(twin) == history(envs)


def test_a_refused_action_moves_no_table():
    envs, twin = make(rules="blackjack", on_illegal="raise"), make(rules="blackjack")
    for each in (envs, twin):
        each.reset(seed=1)
    with pytest.raises(IllegalAction, match=r"cannot insure at table 2: use 0 \(stand\)"):
        envs.step([0, 0, 5, 0])
    for actions in ([0, 0, 7, 0], np.full(4, -1), np.zeros(4), ["hit"] * 4, [Action.ACCEPT] * 4):
        with pytest.raises(IllegalAction, match=r"is not an action: use 0 \(stand\)"):
            envs.step(actions)
    for actions in (0, None, [0] * 3, np.zeros((4, 1), int)):
        with pytest.raises(IllegalAction, match="one action for each table: give 4"):
            envs.step(actions)
    assert rows(envs.step([Action.STAND] * 4)[0]) == rows(twin.step(np.zeros(4, np.uint8))[0])
    assert rows(envs.step([99] * 4)[0]) == rows(twin.step([0] * 4)[0])  # These only deal.


def test_a_step_needs_a_round():
    envs = make(rules="blackjack", autoreset_mode=AutoresetMode.DISABLED)
    with pytest.raises(ResetNeeded):
        envs.step([0] * 4)
    envs.reset(seed=1)
    assert (envs.step([0] * 4)[0].phase == Phase.OVER).all()
    with pytest.raises(ResetNeeded, match="reset_mask"):
        envs.step([0] * 4)


@pytest.mark.parametrize(
    "options", [{"num_envs": 0}, {"num_envs": 10**9}, {"autoreset_mode": "never"}, {"rules": 5}]
)
def test_bad_options(options):
    with pytest.raises(InvalidRules, match=repr(*options.values())):
        TableVectorEnv(**options)


@pytest.mark.parametrize("seed", [-1, 1.5, "abcd", [1, 2], [1, 2, 3, -4]])
def test_bad_seeds(seed):
    with pytest.raises(InvalidRules, match="is not a seed"):
        make().reset(seed=seed)


def test_gymnasiums_wrappers():
    envs = DictInfoToList(RecordEpisodeStatistics(FlattenObservation(make(rules="blackjack"))))
    envs.reset(seed=1)
    seen, rewards, *_, infos = envs.step(np.zeros(4, int))
    assert seen in envs.observation_space
    assert [info["episode"]["r"] for info in infos] == rewards.tolist()


def test_it_is_made_again_from_its_spec_in_json():
    envs = make(
        rules=evolve(CASINO, decks=2), keep_shoe=True, autoreset_mode=AutoresetMode.SAME_STEP
    )
    again = gymnasium.make_vec(EnvSpec.from_json(envs.spec.to_json()))
    assert history(again, seed=1) == history(envs, seed=1)


@pytest.mark.parametrize("cause", ["cannot be imported", "more than 20 hands"])
def test_the_engine_plays_if_the_kernel_cannot(cause, monkeypatch, caplog):
    if "imported" in cause:
        monkeypatch.setitem(sys.modules, "cardrules.simulation._agent.tables", None)
    else:
        monkeypatch.setattr("cardrules.simulation._strategy.numbering.MAX_STATES", 20)
    rules = evolve(CASINO, name=cause)
    envs = make(rules=rules)
    assert cause in envs.engine_reason and cause in caplog.text
    assert history(envs, seed=1) == history(make(rules=rules, vectorization_mode="sync"), seed=1)
