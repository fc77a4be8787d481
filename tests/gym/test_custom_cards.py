"""Decks with custom cards, whose totals may be zero or negative."""

import pytest
from attrs import evolve

from cardrules import BLACKJACK, CustomCard
from cardrules.gym import TableEnv
from cardrules.presets import SWITCH

CARDS = [CustomCard("JS:joker", 0, 6), CustomCard("3H:debt", -5, 6), CustomCard("AS:big", 20, 9)]
BENT = evolve(BLACKJACK, decks=2, ranks="A 5 K", custom_cards=CARDS, penetration="1/2")


@pytest.mark.parametrize(
    "rules",
    [
        BENT,
        evolve(BENT, ranks=(), decks=None, max_hand_cards=30, two_aces_total=21),
        evolve(SWITCH, ranks="5 K", custom_cards=CARDS),
    ],
)
def test_observations_stay_in_their_space(rules):
    env, totals = TableEnv(rules), set()
    env.action_space.seed(1)
    for seed in range(60):
        (seen, info), over = env.reset(seed=seed), False
        while not over:
            assert seen in env.observation_space
            totals.add(seen.total)
            seen, _, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        assert seen in env.observation_space
    assert min(totals) < 0


def test_each_custom_card_is_counted_apart_from_its_face():
    env = TableEnv(BENT, keep_shoe=True)
    (seen, unseen), _ = env.reset(seed=1)
    assert (seen, unseen) in env.observation_space
    assert env.observation_space[1].nvec.tolist()[10:] == [1, 1, 3, 13, 13, 19]
    assert unseen.sum() == sum(env.view.unseen.values()) and unseen[10] == 0


def test_a_card_that_changes_no_bound_changes_no_space():
    rules = evolve(BLACKJACK, custom_cards=[CustomCard("7H:lucky", (1, 7))])
    assert TableEnv(rules).observation_space == TableEnv(BLACKJACK).observation_space
