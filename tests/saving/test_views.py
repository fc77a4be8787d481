"""A saved view is for a browser, and holds nothing hidden."""

import json

from cardrules import (
    BLACKJACK,
    Shoe,
    View,
    change_rules,
    deal,
    dumps,
    loads,
    new_table,
    sample_table,
    view_of,
)
from cardrules.presets import SEVEN_AND_A_HALF
from tests.saving import scenes


def test_a_browser_finds_the_round_under_the_views_own_names():
    data = json.loads(dumps(view_of(scenes.after_a_split(), "ann")))
    counted = {"total": 11, "soft": True, "bust": False, "half_points": False, "altered": False}
    assert data["dealer"] == {"cards": ["AS", None], "face_down": [1], **counted}
    assert (data["round_banker"], data["round_rules"]) == (None, None)
    assert data["boxes"][0]["wagers"][0]["name"] == "main"
    assert [hand["cards"] for hand in data["boxes"][0]["hands"]] == [["8H", "3S"], ["8D"]]
    assert data["turn"]["hand"]["behind"] == [{"player": "bob", "amount": "4"}]
    assert data["legal_actions"] == ["hit", "stand", "double"]
    assert data["bankrolls"] == {"ann": "101", "bob": "12.50", "cy": "5"}
    nets = [(result["wager"], result["net"]) for result in data["results"]]
    assert nets == [("perfect_pairs", "24"), ("insurance", "-3")]
    last_events = data["events"][data["last_events_from"] :]
    assert [event["type"] for event in last_events] == [
        "action_taken",
        "stake_placed",
        "card_dealt",
    ]
    assert (data["unseen"]["AS"], data["unseen"]["7C"]) == (5, 6)


def test_hidden_cards_do_not_change_a_saved_view():
    def saved(cards, player):
        table = new_table(scenes.face_down().rules, shoe=Shoe.stacked(cards))
        return dumps(view_of(scenes.played(deal(table, {"ann": 10, "bob": 10}), "hit"), player))

    other_hidden_cards = "2S 7H 9D 3S 5D 8C 4S KH"
    assert saved(scenes.HELD, "ann") == saved(other_hidden_cards, "ann")
    assert saved(scenes.HELD, "bob") != saved(other_hidden_cards, "bob")


def test_the_key_and_the_burnt_cards_do_not_change_a_saved_view():
    view = view_of(scenes.seeded(), "ann")
    twins = [sample_table(view, seed=seed) for seed in range(5)]
    assert len({dumps(twin) for twin in twins}) == 5
    assert {dumps(view_of(twin, "ann")) for twin in twins} == {dumps(view)}


def test_a_loaded_view_can_be_sampled():
    view = view_of(scenes.seeded(), "ann")
    assert sample_table(loads(dumps(view), View), seed=1) == sample_table(view, seed=1)


def test_a_name_cannot_close_a_script_or_steer_a_terminal():
    name = "</script><!--\x1b[2J\u2028"
    text = dumps(view_of(new_table(BLACKJACK, seed=1, bankrolls={name: 5}), name))
    assert text.isascii()
    assert text.isprintable()
    assert "<" not in text
    assert loads(text, View).player == name


def test_a_view_loads_after_a_change_to_half_points_before_any_deal():
    view = view_of(change_rules(new_table(BLACKJACK, seed=1), SEVEN_AND_A_HALF))
    assert loads(dumps(view), View) == view
