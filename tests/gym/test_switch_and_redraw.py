"""The switch and the redraw, as an agent meets them."""

import pytest
from attrs import evolve

from cardrules import Shoe, new_table
from cardrules.gym import ACTIONS, Observation, Phase, SwitchObservation, TableEnv, _environment
from cardrules.presets import DOUBLE_DOWN_MADNESS, SWITCH, ZAPPIT

STAND, DECLINE, ACCEPT = 0, 6, 7


@pytest.fixture
def stacked(monkeypatch):
    def environment(rules, cards):
        table = new_table(rules, shoe=Shoe.stacked(cards))
        monkeypatch.setattr(_environment, "new_table", lambda rules, seed: table)
        return TableEnv(rules, on_illegal="raise")

    return environment


def test_both_hands_of_a_pair_are_observed_and_the_reward_is_for_each_box(stacked):
    env = stacked(SWITCH, "AS TH 9D 5C KH TD")
    seen, _ = env.reset()
    assert seen == SwitchObservation(
        Phase.SWITCH, 16, 1, 2, 0, 0, 0, 1, 9, 0, 0, 0, 0, 20, 0, 5, 10
    )
    seen, *_ = env.step(ACCEPT)
    assert (seen.box, seen.total, seen.other_total, seen.second, seen.raised) == (1, 15, 21, 0, 0)
    assert env.step(STAND)[1:3] == (0, True)
    env = stacked(SWITCH, "TS TH 9D KC KH TD")
    env.reset()
    assert [env.step(action)[1] for action in (DECLINE, STAND, STAND)] == [0, 0, 1]


def test_a_redraw_needs_only_a_phase_and_an_action(stacked):
    env = stacked(ZAPPIT, "TS KD 6H 7C 9S 9H")
    assert env.reset()[0] == Observation(Phase.REDRAW, 16, 0, 2, 0, 0, 0, 1, 10, 0)
    assert env.step(ACCEPT)[0][:2] == (Phase.PLAY, 18)


def test_a_redraw_is_no_raise(stacked):
    env = stacked(evolve(ZAPPIT, max_raise=1), "TS KD 6H 7C 9S 9H")
    env.reset()
    env.step(DECLINE)
    assert env.step(ACCEPT)[0].raised == 0


def test_double_down_madness_has_the_usual_spaces():
    env = TableEnv(DOUBLE_DOWN_MADNESS)
    assert (env.actions, type(env.reset(seed=1)[0])) == (ACTIONS, Observation)
