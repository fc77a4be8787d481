"""Charts for one-card deals, halves and changing aces, and their answers to offers."""

import json
import re
from random import Random

import pytest
from attrs import evolve

from cardrules import BLACKJACK, Action, InvalidRecord, InvalidRules, TurnKind
from cardrules.analysis import Cell, Chart, Row
from cardrules.analysis._chart.cells import choices_by_row, columns_of, rows_of
from cardrules.analysis._chart.offers import shape_of
from cardrules.presets import (
    BAN_LUCK,
    DOUBLE_DOWN_MADNESS,
    DOUBLE_EXPOSURE,
    HOME_PONTOON,
    SEVEN_AND_A_HALF,
    SEVENTEEN_AND_FOUR,
    SWITCH,
    ZAPPIT,
)
from tests.analysis.chart.test_chart import answer

GAMES = [
    BAN_LUCK,
    DOUBLE_DOWN_MADNESS,
    HOME_PONTOON,
    SEVEN_AND_A_HALF,
    SEVENTEEN_AND_FOUR,
    SWITCH,
    ZAPPIT,
    evolve(DOUBLE_EXPOSURE, max_raise=1, redraw_on=(16,)),
    evolve(SEVEN_AND_A_HALF, name="Halves face up", dealer_up_cards=1, max_hands=2),
]


def random_chart(rules):
    random = Random(1)

    def some(kind):
        return [cell for cell in shape_of(rules, kind).cells() if random.random() < 0.5]

    def plays(row):
        offered = set().union(*choices_by_row(rules)[row]) & {
            Action.HIT,
            Action.STAND,
            Action.SPLIT,
        }
        return [random.choice(sorted(offered))]

    return Chart(
        rules=rules,
        cells={Cell(row, up): plays(row) for row in rows_of(rules) for up in columns_of(rules)},
        raises=some(TurnKind.RAISE),
        redraws=some(TurnKind.REDRAW),
        switch_values={cell: random.randint(-999, 999) for cell in some(TurnKind.SWITCH)},
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)
def test_every_game_survives_json_and_csv_as_a_spreadsheet_saves_it(rules):
    chart = random_chart(rules)
    text = chart.to_csv()
    assert Chart.parse(chart.to_json()) == chart
    for saved in (
        text,
        text.upper().replace("\n", ",,\r\n").encode("utf-8-sig"),
        text.replace(",", ";").replace("½", ",5"),
        re.sub("(?m)^", ",", text.replace("½", " 1/2")),
        "\n".join(",".join(reversed(line.split(","))) for line in text.splitlines()),
        "\n\n".join(reversed(text.split("\n\n"))),
    ):
        assert Chart.parse(saved, rules) == chart


@pytest.mark.parametrize("rules", [SWITCH, ZAPPIT], ids=lambda rules: rules.name)
def test_a_printed_chart_is_read_with_its_offers(rules):
    chart = random_chart(rules)
    assert Chart.parse(str(chart), rules) == chart


def test_a_first_card_has_a_row_of_its_own():
    chart = Chart(rules=DOUBLE_DOWN_MADNESS, cells={}).with_cell("hard 9", 6, "hit")
    chart = chart.with_cell("hard 9 with 1 card", 6, "double")
    assert answer(chart, "9S 6H KD") == "double"
    assert answer(chart, "4S 6H KD 5C", "hit") == "hit"
    assert chart["hard 9", 6] == (Action.HIT,)
    assert chart["hard 9 with 1 card", 6] == (Action.DOUBLE, Action.HIT)


@pytest.mark.parametrize("label", ["hard 4½", "4.5", "4,5", "hard 4 1/2", Row("hard", 9)])
def test_halves_are_named_as_people_count(label):
    chart = Chart(rules=SEVEN_AND_A_HALF, cells={}).with_cell(label, "any", "hit")
    assert set(chart.cells) == {Cell(Row("hard", 9), "")}
    assert ["hard", "4½", "H"] in [line.split() for line in str(chart).splitlines()]
    assert answer(chart, "4S 2H KD", "decline", "hit") == "hit"


def test_an_ace_that_will_count_less_makes_a_hand_soft():
    chart = Chart(rules=BAN_LUCK, cells={}).with_cell("soft 17 with 2 cards", "any", "hit")
    assert answer(chart, "AS 9H 6D 9C") == "hit"
    assert answer(chart, "KS 9H 7D 9C") == "stand"


def test_a_raise_goes_by_the_first_card_of_each_side():
    rules = evolve(DOUBLE_EXPOSURE, max_raise=2)
    chart = Chart(rules=rules, cells={}, raises=[Cell(Row("hard", 10), "6")])
    assert answer(chart, "KS 6H") is Action.ACCEPT
    assert answer(chart, "KS 7H") is answer(chart, "9S 6H") is Action.DECLINE


def test_a_redraw_tells_a_pair_from_its_total():
    chart = Chart(rules=ZAPPIT, cells={}, redraws=[Cell(Row("hard", 16), "7")])
    assert answer(chart, "KS 7H 6D 9C") is Action.ACCEPT
    assert answer(chart, "8S 7H 8D 9C") is answer(chart, "KS 6H 6D 9C") is Action.DECLINE
    never_splits = evolve(chart, rules=evolve(ZAPPIT, max_hands=1))
    assert answer(never_splits, "8S 7H 8D 9C", rules=ZAPPIT) is Action.ACCEPT


def test_a_switch_is_for_a_higher_sum_and_a_natural_counts_its_pay():
    values = {Row("pair", 10): 700, Row("hard", 11): 300, Row("soft", 21): 900}
    values |= {Row("soft", 16): 250}
    chart = Chart(rules=SWITCH, cells={}, switch_values={Cell(r, "6"): values[r] for r in values})
    assert answer(chart, "KS 5H 6C 6D QS 9C") is Action.ACCEPT
    assert answer(chart, "KS 5H 6C QS 6D 9C") is Action.DECLINE
    assert answer(chart, "AS 7H 6C KS 5D 9C") is Action.DECLINE
    assert answer(chart, "AS KH 6C KS 5D 9C") is Action.DECLINE  # 1000, against 250 + 700.


def test_a_chart_without_answers_declines_and_is_saved_in_format_1():
    chart = Chart(rules=BLACKJACK, cells={})
    assert answer(chart, "KS 5H 6C 6D QS 9C", rules=SWITCH) is Action.DECLINE
    assert answer(chart, "KS 7H 6D 9C", rules=ZAPPIT) is Action.DECLINE
    assert json.loads(evolve(chart, rules=ZAPPIT).to_json())["version"] == 1
    assert json.loads(random_chart(ZAPPIT).to_json())["version"] == 2


def test_an_offer_that_the_rules_lack_is_passed_over_with_a_warning():
    chart, rules = random_chart(ZAPPIT), evolve(ZAPPIT, redraw_on=())
    with pytest.warns(UserWarning, match="passed over \\('redraw on'"):
        assert Chart.parse(chart.to_csv(), rules).cells == chart.cells


@pytest.mark.parametrize(
    ("rules", "damage", "cause"),
    [
        (ZAPPIT, lambda text: text[: text.rindex("pair 9")], "has nothing for pair 9"),
        (ZAPPIT, lambda text: text[:-2] + "?", "'?' is not an answer"),
        (ZAPPIT, lambda text: text + "15-16" + ",Y" * 10, "two answers"),
        (ZAPPIT, lambda text: text.replace("redraw on,2", "redraw on"), "needs the columns"),
        (SWITCH, lambda text: text + "9,9" + ",1" * 10, "more cells"),
        (SWITCH, lambda text: text[:-1] + ".25", "is not a value"),
    ],
)
def test_a_damaged_table_is_refused(rules, damage, cause):
    with pytest.raises(InvalidRecord, match=re.escape(cause)):
        Chart.parse(damage(random_chart(rules).to_csv()), rules)


@pytest.mark.parametrize("table", [[], {"hard 15": {}}])
def test_a_damaged_table_in_json_is_refused(table):
    saved = json.loads(random_chart(ZAPPIT).to_json()) | {"redraw on": table}
    with pytest.raises(InvalidRecord, match="does not fit these rules"):
        Chart.parse(json.dumps(saved))


def test_a_value_is_a_whole_number():
    with pytest.raises(InvalidRules, match="whole thousandths"):
        Chart(rules=SWITCH, cells={}, switch_values={Cell(Row("hard", 16), "6"): -0.54})
