"""To redraw the manual's picture: python -m tests.svg.test_svg"""

import random
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from cardrules import (
    BLACKJACK,
    PONTOON,
    Bet,
    IllegalAction,
    cash_out,
    change_rules,
    deal,
    format_money,
    legal_actions,
    new_table,
    play,
    view_of,
)
from cardrules.presets import HAND_HELD, HOME_PONTOON, PRESETS
from cardrules.svg import draw
from tests.svg.scenes import NAMES, banked, played, scenes
from tests.test_docs import PAGES, ROOT, examples_in

SVG = "{http://www.w3.org/2000/svg}"
SCENES = scenes()
MANUAL_PICTURE = ROOT / "docs/images/table.svg"


def texts(view):
    found = ElementTree.fromstring(draw(view)).iter(f"{SVG}text")
    return [text.text.strip("\u2068\u2069") for text in found if text.text]


def said(view):
    return " ".join(texts(view))


def description(view):
    return ElementTree.fromstring(draw(view)).find(f"{SVG}desc").text


def picture_in_the_manual():
    names = {}
    for example in examples_in(PAGES["docs/picture.md"]):
        exec(example.source, names)
    return names["picture"]


def test_the_manual_shows_what_its_example_draws():
    assert MANUAL_PICTURE.read_text(encoding="utf-8") == picture_in_the_manual(), __doc__


@pytest.mark.parametrize(
    ("scene", "phrase"),
    [
        ("empty", "Blackjack Dealer Place your bets"),
        ("crowd", "player 23 23 and 976 more"),
        ("fees", "high 4 push nineteen table fee costs 3"),
        ("fees", "high 4 loses 2 near miss Cy's table fee costs 1"),
        ("fees", "Bob box 2 10 2 8 20"),
        ("jackpot", "20 wins 19 higher total, 19:20"),
        ("jackpot", "jackpot pays 5000"),
        (
            "insurance",
            "A soft 11 showing Box 1: Ann is offered insurance at 2:1 insure (up to 5) or decline",
        ),
        ("follow", "Cy may follow the split follow (5) or decline"),
        ("settled", "8 3 K 21 20 wins 20 higher total Cy behind 5 wins 5"),
        ("settled", "8 Q 18 10 push tie Cy behind 5 push tie"),
        ("settled", "perfect pairs 2 wins 12 mixed pair, 6:1 21+3 1 loses 1"),
        ("settled", "insurance 5 loses 5 no blackjack Cy's insurance 2.50 loses 2.50"),
        ("free", "16 10 + 10 free Bob behind 5 + 5 free 9 4 13 10 free Bob behind 5 free"),
        ("trick", "K Q 20 10 loses 10 The dealer's five-card trick beats 20."),
        ("void", "The round is void"),
        ("void", "10 void the cards ran out"),
        ("long hand", "2 2 2 2 2 2 A A A A A A A A 20"),
        ("switched", "switched with box 2"),
        ("switched", "A K 21"),
        ("redraw", "discarded 10♠ 6♥"),
        ("seven", "Dee box 4, leaving"),
        ("amounts", f"wins {10**30}"),
    ],
)
def test_the_picture_says(scene, phrase):
    assert phrase in said(SCENES[scene])


def test_the_description_tells_the_whole_table():
    table = played(BLACKJACK, "8S 6H 8D KC 3C", {"Ann": 10}, "split", bankrolls={"Ann": 50})
    assert description(view_of(table, "Ann")) == (
        "Box 1, hand 1: Ann to play: hit, stand or double (10). "
        "Dealer: the six of hearts and a card face down (6 showing). "
        "Box 1, hand 1, Ann: the eight of spades and the three of clubs (11). Ann stakes 10. "
        "Box 1, hand 2, Ann: the eight of diamonds (8). Ann stakes 10. Ann has 30."
    )
    assert "loses 10. The dealer's five-card trick beats 20. " in description(SCENES["trick"])


def test_hidden_cards_leave_no_trace():
    one, other = (
        played(HAND_HELD, cards, {"Ann": 10, "Bob": 10})
        for cards in ("2S 3S 6H 4S 5S 9D", "9H 3S 6H 7C 5S 2C")
    )
    assert draw(view_of(one, "Bob")) == draw(view_of(other, "Bob"))
    assert draw(view_of(one, "Ann")) != draw(view_of(other, "Ann"))
    assert one._repr_svg_() == other._repr_svg_() == draw(view_of(one, None))
    assert view_of(one, "Ann")._repr_svg_() == draw(view_of(one, "Ann"))


def test_a_round_keeps_the_words_and_pays_of_its_own_rules():
    table = change_rules(played(BLACKJACK, "AS 5D KH 6C", 10), PONTOON)
    assert "wins 15 blackjack, 3:2" in said(view_of(table, None))


@pytest.mark.parametrize(
    ("scene", "phrases"),
    [
        ("no bets yet", ["Ann the bank 500", "Ann (banker) 500"]),
        ("raise", ["Box 2: Cy may raise raise (up to 40) or decline", "Bob box 1 50"]),
        ("bought", ["Bob box 1 150"]),  # No card and no total between the name and the stake
        ("collected", ["21 wins 120", "loses 100 (2 \xd7 50) bank's pontoon"]),
        ("ban-ban", ["loses 30 (3 \xd7 10) Ann's ban-ban beats"]),
        ("pontoon takes the bank", ["Ann the bank 410", "passes to Bob", "Bob (next banker) 600"]),
        ("compare", ["Ann to play the bank hit, stand, compare box 1 or compare box 2"]),
        ("halves", ["5 J 5½", "7 Q 7½", "3 3 showing"]),
        ("in turn", ["23, bust loses 60", "wins 10 bank bust"]),
    ],
)
def test_a_banked_table(scene, phrases):
    for phrase in phrases:
        assert phrase in said(SCENES[scene])
    assert not {"Dealer", "follow"} & set(said(SCENES[scene]).split())


def test_the_banks_turn_marks_the_bank_and_no_box():
    view = SCENES["compare"]
    assert draw(view).count('stroke-width="2"') == 1
    assert draw(view).index('stroke-width="2"') < draw(view).index(">box 1<")
    assert description(view).startswith("Ann to play the bank: hit, stand, compare box 1")
    assert "Ann holds the bank" in description(view)


def test_a_back_bettor_follows_a_raise():
    rules = evolve(BLACKJACK, max_raise=2, max_back_bets=2)
    table = played(rules, "AS 5D", [Bet("Ann", 10, behind={"Bob": 5, "Cy": 5})], "accept follow")
    assert "Cy may follow the raise" in said(view_of(table, "Cy"))


def test_a_banker_who_has_cashed_out_keeps_the_round():
    table = cash_out(banked(HOME_PONTOON, "4S 5D AC 5H KD KC", "decline decline"), "Ann")
    assert "Ann the bank A K 21 wins 40 Round over The bank passes to the house" in said(
        view_of(table, None)
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_every_stake_and_result_of_random_play_is_shown(preset):
    chance = random.Random(1)
    face_up = evolve(PRESETS[preset], max_back_bets=1, face_down=False, face_down_draws="none")
    table = new_table(face_up, seed=1)
    for _ in range(60):
        if table.turn:
            table = play(table, chance.choice(legal_actions(table)))
        else:
            table = deal(table, [Bet("Ann", 20, behind={"Bob": 30})])
        shown = texts(view_of(table, None))
        for hand in table.boxes[0].hands:
            stakes = [stake for stake in (hand.stake, *hand.behind.values()) if stake]
            assert set(map(format_money, stakes)) <= {text.split(" + ")[0] for text in shown}
        outcomes = [text for text in shown if re.fullmatch(r"(wins|loses) .*|push|void", text)]
        assert len(outcomes) == len(table.results)


@pytest.mark.parametrize("scene", SCENES)
def test_a_picture_is_only_shapes_and_text(scene):
    for element in ElementTree.fromstring(draw(SCENES[scene])).iter():
        tag = element.tag.removeprefix(SVG)
        assert tag in {"svg", "title", "desc", "g", "rect", "circle", "path", "text"}
        assert not {"id", "class", "href"} & set(element.attrib)
        assert not any("url(" in value for value in element.attrib.values())


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(codec="utf-8") | st.sampled_from("<>&\"'\ufffe\u200d "), min_size=1))
def test_any_name_gives_well_formed_xml(name):
    view = view_of(played(BLACKJACK, "9S 5D 7H 6C", {name: 10}), name)
    assert "9 7 16 10" in said(view)


def test_names_stay_text():
    name = "<b>&amp;"
    rules = evolve(BLACKJACK, name="<i>", terms={"hit": "<u>"})
    shown = texts(view_of(played(rules, "9S 5D 7H 6C", {name: 10}), name))
    assert {name, "<i>", "<u>, stand or double (10)"} <= set(shown)
    assert all(name in description(SCENES["names"]) for name in NAMES[:5])
    assert "\\x00\\u202e" in description(SCENES["names"])


def test_long_names_that_differ_at_the_end_can_be_told_apart():
    names = ["Anonymous guest of the house, number " + number for number in "12"]
    shown = texts(view_of(played(BLACKJACK, "9S 9H 5D 7H 7S 6C", dict.fromkeys(names, 1)), None))
    assert [text[-8:] for text in shown if text.startswith("…")] == ["number 1", "number 2"]


@pytest.mark.parametrize("letter", ["👩‍💻", "🇳🇿", "👍🏽", "m\u0301", "कि"])
def test_a_name_is_never_cut_inside_a_letter(letter):
    view = view_of(new_table(BLACKJACK, seed=1, bankrolls={letter * 66: 5}), None)
    first, last = texts(view)[-3:-1]
    assert (first.replace(letter, ""), last.replace(letter, "")) == ("", "…")


def test_a_table_is_refused():
    with pytest.raises(IllegalAction, match="view_of") as refusal:
        draw(new_table(BLACKJACK, seed=1))
    assert refusal.value.code == "not_a_view"


def test_a_game_does_not_import_the_picture():
    program = "import cardrules, sys; sys.exit('cardrules.svg' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


if __name__ == "__main__":
    MANUAL_PICTURE.write_text(picture_in_the_manual(), encoding="utf-8", newline="\n")
