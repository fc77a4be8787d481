"""Cards, money, errors, and the promise that every value is frozen, hashable and picklable."""

import copy
import pickle
import subprocess
import sys
from fractions import Fraction
from unicodedata import bidirectional, category

import attrs
import pytest

from cardrules import (
    Bet,
    Card,
    CardRulesError,
    InvalidCard,
    InvalidRules,
    Rank,
    Shoe,
    Suit,
    TableRules,
    deal,
    format_money,
    format_ratio,
    new_table,
    play,
    view_of,
)
from cardrules._values.wording import printable
from cardrules.presets import CASINO, PRESETS
from tests.core.helpers import blackjack, position, refused, spades


@pytest.mark.parametrize("text", ["10H", "10h", "TH", "th", " 10♥ ", "T♡", "10♥\ufe0f"])
def test_reading_a_card(text):
    assert Card.parse(text) == Card(Rank.TEN, Suit.HEARTS) == Card("10", "hearts")


@pytest.mark.parametrize("text", ["", "A", "1S", "11S", "AX", "SA", "AS KH", None, 7, "A" * 99])
def test_a_bad_card(text):
    with refused(InvalidCard, "invalid_card", '"AS"'):
        Card.parse(text)


def test_bad_cards_for_a_shoe():
    for cards in ("AS ZZ", ["AS", None], 5):
        with refused(InvalidCard, "invalid_card"):
            Shoe.stacked(cards)
    with refused(InvalidCard, "too_many_cards"):
        Shoe.stacked(iter(lambda: "AS", None))


@pytest.mark.parametrize(
    "amount, text",
    [(10, "10"), ("7.5", "7.50"), (Fraction(-1, 2), "-0.50"), ("1/8", "0.125"), ("10/3", "10/3")],
)
def test_money_as_text(amount, text):
    assert format_money(amount) == text


def test_a_ratio_as_text():
    assert [format_ratio(ratio) for ratio in (Fraction(3, 2), 2)] == ["3:2", "2:1"]


def mid_round():
    bets = [Bet("ann", 10, behind={"bob": 5})]
    return position(CASINO, spades("8A88 3T 9"), "insure decline split follow", bets=bets)


def every_kind_of_value():
    table = mid_round()
    parts = table.shoe, table.turn, table.dealer, table.boxes[0], table.boxes[0].bet
    seeded = deal(new_table(CASINO, seed=1), 10)
    return [table, seeded, view_of(table, "ann"), *parts, *table.results, *table.events]


@pytest.mark.parametrize("place", range(len(every_kind_of_value())))
def test_values_compare_hash_pickle_and_are_frozen(place):
    value, twin = every_kind_of_value()[place], every_kind_of_value()[place]
    for same in (twin, pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
        assert (same, hash(same)) == (value, hash(value))
    with pytest.raises(AttributeError):
        setattr(value, attrs.fields(type(value))[0].name, None)


def test_rules_pickle():
    assert pickle.loads(pickle.dumps(PRESETS)) == PRESETS


def test_an_unpickled_table_plays_on_alike():
    table = mid_round()
    assert play(pickle.loads(pickle.dumps(table)), "double") == play(table, "double")


def test_mappings_cannot_be_changed_from_either_side():
    given = {"ann": 10}
    table = new_table(CASINO, bankrolls=given)
    given["ann"] = 99
    with pytest.raises(TypeError):
        table.bankrolls["ann"] = 99
    assert table.bankrolls == {"ann": 10}


def test_the_order_of_back_bettors_counts():
    assert Bet("ann", 1, {"bob": 1, "cat": 1}) != Bet("ann", 1, {"cat": 1, "bob": 1})


def test_errors_pickle_whole():
    with pytest.raises(InvalidRules) as caught:
        TableRules(decks=0)
    errors = [caught.value, *(kind("code", "words") for kind in CardRulesError.__subclasses__())]
    for error in errors:
        back = pickle.loads(pickle.dumps(error))
        assert (type(back), vars(back), str(back)) == (type(error), vars(error), str(error))


def test_a_name_cannot_steer_the_terminal():
    table = position(CASINO, spades("TT99"), "stand", bets={"\x1b[2J\nann": 10})
    assert "\\x1b[2J\\nann" in str(table)
    assert all("\x1b" not in text for text in (str(table), repr(table), str(table.results)))


@pytest.mark.parametrize(
    "name",
    [
        "山田\u3000太郎",
        "Jean\xa0Luc",
        "علی\u200cقلی",
        "👩\u200d👩\u200d👧",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "\U0001fae9",  # Newer than Python 3.11.
    ],
)
def test_an_ordinary_name_prints_as_it_is(name):
    table = position(CASINO, spades("TT99"), "stand", bets={name: 10})
    assert name in str(table)
    assert name in str(table.results[0])


def test_every_control_and_change_of_direction_is_spelt_out():
    directions = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    for char in map(chr, range(0x10000)):
        if category(char) in ("Cc", "Cs", "Zl", "Zp") or bidirectional(char) in directions:
            assert printable(f"a{char}").isascii() and printable(char).isprintable()


def test_importing_loads_no_other_package():
    program = (
        "import sys; before = set(sys.modules); import cardrules;"
        "[getattr(cardrules, name) for name in cardrules.__all__];"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert set(loaded) <= {"attr", "attrs", "cardrules"}


def test_an_unpickled_dealer_draws_on():
    table = pickle.loads(pickle.dumps(position(blackjack(), spades("TT96 5"))))
    assert play(table, "stand").dealer.total == 21
