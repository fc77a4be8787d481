"""What an older revision of the engine played is restored as it was, and not judged again.

``tools/plant_revisions.py`` makes real changes to a copy of the engine. Here a save is given other
rules than it was played by, which to the reader is the same thing.
"""

import json
from random import Random

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    Action,
    InvalidRecord,
    Record,
    Shoe,
    ShoeExhausted,
    Table,
    deal,
    dumps,
    legal_actions,
    loads,
    new_table,
    play,
    record_of,
    replay,
)
from cardrules._engine.state import revision
from tests.saving import scenes
from tests.saving.editing import edited, refusal, sealed
from tests.saving.games import random_game

PLAYED_BY = revision.PRESENT


@pytest.fixture
def revise(monkeypatch):
    return lambda: monkeypatch.setattr(revision, "PRESENT", PLAYED_BY + 1)


def after_anns_natural():
    shoe = Shoe.stacked("AS 5H 9D KS 6H 8C 9S 2C 3C 4C 5C")
    table = new_table(BLACKJACK, shoe=shoe, bankrolls={"ann": 100, "bob": 100})
    return deal(table, {"ann": 10, "bob": 10})


def test_a_restored_table_is_equal_and_plays_on_alike(revise):
    saved = [(table, dumps(table)) for seed in range(200, 215) for table in random_game(seed)]
    revise()
    random = Random(1)
    for table, text in saved:
        restored = loads(text, Table)
        assert dumps(restored) == text
        while table.turn:
            assert (restored, restored.boxes) == (table, table.boxes)
            assert legal_actions(restored) == legal_actions(table)
            action = random.choice(legal_actions(table))
            try:
                table = play(table, action)
            except ShoeExhausted:
                break
            restored = play(restored, action)
        assert restored == table


def test_a_restored_bank_with_one_card_may_still_have_a_natural(revise):
    one_hidden_card = {"cards_dealt": 1, "dealer_up_cards": 0, "hole_card": "none"}
    rules = evolve(BLACKJACK, **one_hidden_card, banker_chooses=True)
    table = new_table(rules, shoe=Shoe.stacked("AS 3H KS 2D 4C 5C"), banker="bo")
    table = play(deal(table, {"ann": 10}), "hit")
    text = dumps(table)
    revise()
    hit = play(loads(text, Table), "hit")
    # The bank's 3 and 2 are no natural, so ann's is paid at once.
    assert [result.net for result in hit.results] == [15]
    assert hit == play(table, "hit")


def test_what_was_paid_stays_paid_and_the_rest_follows_todays_rules(revise):
    text = sealed(edited(dumps(after_anns_natural()), "rules.natural_pays", "6:5"))
    assert refusal(text, Table).code == "inconsistent_save"
    revise()
    table = loads(text, Table)
    assert table.bankrolls == {"ann": 115, "bob": 90}
    table = loads(dumps(play(table, "double")), Table)
    assert table.bankrolls == {"ann": 115, "bob": 120}
    assert record_of(table).revision == PLAYED_BY


def test_the_next_round_is_todays_and_is_audited(revise):
    text = dumps(play(after_anns_natural(), "double"))
    revise()
    table = deal(loads(text, Table), {"ann": 10})
    forged = sealed(edited(dumps(table), "now.bankrolls.ann", "999"))
    assert refusal(forged, Table).code == "inconsistent_save"


def test_a_hand_that_todays_rules_would_have_ended_can_stand(revise):
    table = play(after_anns_natural(), "hit")
    data = edited(dumps(table), "rules.target", 20)
    revise()
    restored = loads(sealed(data), Table)
    assert legal_actions(restored) == (Action.STAND,)
    assert play(restored, "stand").turn is None


def test_an_old_record_loads_as_data_and_its_replay_blames_the_revision(revise):
    record = record_of(play(after_anns_natural(), "double"))
    text = sealed(edited(dumps(record), "rules.natural_pays", "6:5"))
    assert refusal(text, Record).code == "inconsistent_save"
    revise()
    loaded = loads(text, Record)
    assert [result.net for result in loaded.results] == [15, 20]
    assert loads(dumps(loaded), Record).revision == PLAYED_BY
    with pytest.raises(InvalidRecord) as caught:
        replay(loaded)
    assert caught.value.code == "revised_rules"


def test_an_old_record_with_the_same_payments_in_another_order_replays(revise):
    text = dumps(record_of(scenes.finished()))
    reordered = sealed(edited(text, "results", json.loads(text)["results"][::-1]))
    assert refusal(reordered, Record).code == "inconsistent_save"
    revise()
    *_, last = replay(loads(reordered, Record))
    assert last.bankrolls == {"ann": 131, "bob": 20.5}


@pytest.mark.parametrize("format_number", [1, 2, 3])
def test_an_old_save_must_still_match_its_checksum(revise, format_number):
    revise()
    for name, kind in [("record", Record), ("table_stacked", Table)]:
        text = scenes.kept_text(name, format_number).replace('"ann":"100"', '"ann":"900"')
        assert "checksum" in str(refusal(text, kind))
