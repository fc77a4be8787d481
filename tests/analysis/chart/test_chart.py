"""Playing, editing and showing a chart."""

import pickle
import random

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    Action,
    Bet,
    IllegalAction,
    InvalidRules,
    Shoe,
    TurnKind,
    deal,
    legal_actions,
    new_table,
    play,
    view_of,
)
from cardrules.analysis import Cell, Chart, Row, basic_strategy, house_edge
from cardrules.analysis._chart.cells import choices_by_row, columns_of, max_cards_counted
from cardrules.presets import CASINO, DOUBLE_EXPOSURE, PRESETS
from tests.analysis.chart.printed import CHART, CSV


def answer(chart, cards, *actions, rules=None, bankroll=100):
    shoe = Shoe.stacked(cards)
    table = deal(new_table(rules or chart.rules, shoe=shoe, bankrolls={"ann": bankroll}), 10)
    for action in actions:
        table = play(table, action)
    return chart(view_of(table, "ann"))


@pytest.mark.parametrize(
    ("cards", "before", "expected"),
    [
        ("10S KD 6H 7C", [], "surrender"),
        ("10S KD 2H 7C 4S", ["hit"], "hit"),
        ("AS 4D 7H 7C", [], "double"),
        ("AS 4D 2H 7C 5S", ["hit"], "stand"),
        ("8S KD 8H 7C", [], "split"),
        ("8S 6D 8H 7C 3S", ["split"], "double"),
        ("KS 6D QH 7C", [], "stand"),
        ("9S AD 9H 7C", [], "decline"),
    ],
)
def test_it_plays_the_first_legal_action(cards, before, expected):
    assert answer(CHART, cards, *before) == expected


def test_a_player_who_cannot_pay_falls_back():
    assert answer(CHART, "6S 5D 5H 7C", bankroll=10) == "hit"
    assert answer(CHART, "8S 6D 8H 7C", bankroll=10) == "stand"
    assert answer(CHART, "8S 7D 8H 7C", bankroll=10) == "hit"


def test_an_empty_cell_stands_or_hits_if_it_must():
    empty = Chart(rules=PONTOON, cells={})
    assert answer(empty, "10S 5D 4H 7C") == "hit"
    assert answer(empty, "10S 5D 5H 7C") == "stand"


def test_a_back_bettor_follows():
    table = new_table(CASINO, shoe=Shoe.stacked("6S 5D 5H 7C"))
    table = play(deal(table, [Bet("ann", 10, behind={"bob": 5})]), "double")
    assert CHART(view_of(table, "bob")) is Action.FOLLOW
    with pytest.raises(IllegalAction, match="player in turn"):
        CHART(view_of(table, "ann"))


def test_early_surrender_is_its_own_answer():
    chart = evolve(CHART, rules=evolve(BLACKJACK, surrender="early"))
    edited = chart.with_cell("hard 7", "A", early_surrender=True)
    assert answer(chart, "3S AD 4H 7C") == "decline"
    assert answer(edited, "3S AD 4H 7C") == "surrender"
    assert answer(edited, "3S AD 4H 7C", "decline") == "hit"
    assert edited.with_cell("hard 7", "A", early_surrender=False) == chart


def test_pontoon_goes_by_cards_and_by_buying():
    chart = (
        Chart(rules=PONTOON, cells={})
        .with_cell("hard 16 with 4 cards", "any", "buy")
        .with_cell("doubled hard 16", "any", "twist")
    )
    assert answer(chart, "2S 5D 4H 7C 10S", "hit") == "stand"
    assert answer(chart, "2S 5D 4H 7C 10S", "buy") == "hit"
    assert answer(chart, "2S 5D 4H 7C 5S 5H", "hit", "hit") == "double"
    assert chart["hard 16 with 4 cards"] == (Action.BUY,)
    with pytest.raises(InvalidRules, match="'hard 16 with 2 cards'"):
        chart["hard 16"]


def test_two_up_cards_go_by_their_total():
    chart = Chart(rules=DOUBLE_EXPOSURE, cells={}).with_cell("hard 18", "soft 19", "hit")
    assert answer(chart, "10S AD 8H 8C") == "hit"
    assert answer(chart, "10S 10D 8H 9C") == "stand"
    assert "soft 21" not in chart.to_csv()


def test_it_plays_other_rules_only_where_its_cells_mean_the_same():
    assert answer(CHART, "10S KD 6H 7C", rules=BLACKJACK) == "hit"
    no_splits = Chart(rules=evolve(BLACKJACK, max_hands=1), cells={}).with_cell(4, 7, "hit")
    assert answer(no_splits, "2S 7D 2H 7C", rules=BLACKJACK) == "hit"
    with pytest.raises(InvalidRules, match="dealer_up_cards"):
        answer(CHART, "10S KD 6H 7C", rules=PONTOON)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", PRESETS)
def test_every_question_of_the_engine_has_a_row(name):
    rules, choose = PRESETS[name], random.Random(1).choice
    choices, most = choices_by_row(rules), max_cards_counted(rules)
    table = new_table(rules, seed=1)
    for _ in range(500):
        table = deal(table, 10)
        while turn := table.turn:
            hand, legal = turn.hand, legal_actions(table)
            if turn.kind is TurnKind.PLAY:
                cards = 1 if len(hand.cards) == 1 else most and min(len(hand.cards), most)
                # In Ban Luck the ace of a two-card hand counts 11 only, and less after a draw.
                soft = hand.soft or (rules.ace_points and cards == 2 and "A" in str(hand))
                row = Row("soft" if soft else "hard", hand.total, cards, hand.doubles > 0)
                if Action.SPLIT in legal:
                    row = Row("pair", rules.points[hand.cards[0].rank][0])
                assert frozenset(legal) in choices[row]
            table = play(table, choose(legal))


def test_an_edit_changes_one_cell_and_keeps_its_fallback():
    edited = CHART.with_cell("hard 12", 2, "double")
    assert edited["hard 12", 2] == (Action.DOUBLE, Action.HIT)
    assert CHART["hard 12", 2] == (Action.HIT,)
    changed = {cell for cell in edited.cells if edited.cells[cell] != CHART.cells[cell]}
    assert changed == {Cell(Row("hard", 12), "2")}


def test_an_edit_may_cover_a_span_and_is_priced():
    timid = CHART.with_cell("hard 12+", "K", "stand")
    assert {timid[total, 10][0] for total in range(12, 21)} == {Action.STAND}
    assert timid[11, 10] == CHART[11, 10]
    assert house_edge(CASINO, timid) > house_edge(CASINO, CHART)


@pytest.mark.parametrize(
    ("edit", "code", "words"),
    [
        (("hard 25", 2, "hit"), "unknown_cell", "nearest row is 'hard 20'"),
        (("hrad 12", 2, "hit"), "unknown_cell", "like 'hard 16'"),
        ((10**5000, 2, "hit"), "unknown_cell", "not a hand"),
        (("hard 12", 12, "hit"), "unknown_cell", "'10' or 'A'"),
        (("hard 12", 2, "stnad"), "unknown_action", "'stand'"),
        (("hard 12", 2, "split"), "not_offered", "never let"),
        (("hard 12", 2, "insure"), "not_a_play", "cannot insure"),
        (("hard 12", 2), "not_a_play", "name an action"),
    ],
    ids=range(8),
)
def test_a_bad_edit_is_refused(edit, code, words):
    with pytest.raises((InvalidRules, IllegalAction), match=words) as caught:
        CHART.with_cell(*edit)
    assert caught.value.code == code


def test_a_cell_that_no_hand_could_find_is_refused():
    with pytest.raises(InvalidRules, match="not a cell"):
        Chart(rules=CASINO, cells={Cell(Row("hard", 16), 10): [Action.HIT]})


def test_it_is_a_value():
    copy = pickle.loads(pickle.dumps(CHART))
    assert copy == CHART
    assert len({copy, CHART, CHART.with_cell(12, 2, "stand")}) == 2


def test_text_shows_what_the_csv_does():
    shown = [line.split() for line in str(CHART).splitlines()]
    header, *lines = CSV.replace(",", " ").splitlines()
    assert shown.count(header.split()[1:]) == 3
    assert [line.split() for line in lines] == [line for line in shown if len(line) == 12]


def test_text_can_be_cut_to_a_width_and_styled():
    lines = CHART.to_text(width=28, style=lambda cell: cell.replace("Dh", "**")).splitlines()
    assert [line for line in lines if line.startswith("hard 11")] == [
        "hard 11  **  **  **  **  **",
        "hard 11  **  **  **  **  H",
    ]


def test_pontoon_is_shown_by_cards_and_in_its_own_words():
    chart = Chart(rules=PONTOON, cells={}).with_cell("hard 16", "any", "stick")
    text = str(chart.with_cell("hard 16 with 4 cards", "any", "buy"))
    assert ["hard", "16", "S", "S", "Ds"] in [line.split() for line in text.splitlines()]
    assert "H twist, S stick, D buy, P split." in text


def test_html_colours_every_cell_and_keeps_names_as_text():
    chart = evolve(CHART, rules=evolve(CASINO, name="<script>", terms={"hit": "<b>"}))
    html = chart._repr_html_()
    cells = [line for line in html.split("<td")[1:] if "background:#" in line.split(">")[0]]
    assert len(cells) == len(CHART.cells)
    assert "<script>" not in html
    assert "<b>" not in html
    assert "&lt;script&gt;" in html


# The chart for Zappit takes seconds, and test_offers.py saves one.
@pytest.mark.sampled(4)
@pytest.mark.parametrize("name", [name for name in PRESETS if name != "zappit"])
def test_basic_strategy_fills_its_chart_and_survives_both_formats(name):
    rules = PRESETS[name]
    chart = basic_strategy(rules)
    assert {cell.dealer for cell in chart.cells} == set(columns_of(rules))
    assert Chart.parse(chart.to_json()) == chart
    assert Chart.parse(chart.to_csv(), rules) == chart


@pytest.mark.parametrize(
    ("field", "value"),
    [("cards_dealt", 1), ("half_points", True), ("ace_points", {3: 1}), ("two_aces_total", 21)],
)
def test_a_chart_is_not_played_where_its_rows_would_mislead(field, value):
    with pytest.raises(InvalidRules, match=f"differs from this table in {field}"):
        answer(CHART, "9S 6H 5D KC", rules=evolve(BLACKJACK, **{field: value}))


def test_a_chart_declines_a_raise_and_does_not_play_the_bank():
    rules, chart = evolve(BLACKJACK, max_raise=2, banker_chooses=True), basic_strategy(BLACKJACK)
    seats = {"bankrolls": {"ann": 100, "bob": 100}, "banker": "bob"}
    table = deal(new_table(rules, shoe=Shoe.stacked("10S 6H 9D KC"), **seats), {"ann": 10})
    for action in (Action.DECLINE, Action.STAND):
        assert chart(view_of(table, "ann")) is action
        table = play(table, action)
    with pytest.raises(IllegalAction, match="cannot play the bank") as caught:
        chart(view_of(table, "bob"))
    assert caught.value.code == "wrong_turn_kind"
