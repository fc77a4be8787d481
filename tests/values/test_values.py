"""Cards, money, errors, and the promise that every value is frozen, hashable and picklable."""

import copy
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import product
from unicodedata import bidirectional, category, lookup

import attrs
import pytest

from cardrules import (
    Bet,
    Card,
    CardRulesError,
    InvalidBet,
    InvalidCard,
    InvalidRules,
    Rank,
    Shoe,
    Suit,
    TableRules,
    cash_out,
    deal,
    format_money,
    format_ratio,
    new_table,
    play,
    view_of,
)
from cardrules._values.wording import printable, quoted
from cardrules.presets import CASINO, PRESETS
from tests.engine.helpers import blackjack, position, refused, spades


@pytest.mark.parametrize(
    "text",
    [
        *(
            "10H",
            "10h",
            "TH",
            "th",
            " 10♥ ",
            "T♡",
            "10♥\ufe0f",
            "H10",
            "ht",
            "♥\ufe0f10",
            "10 ♥",
            "🂺",
        ),
        *("Ten of Hearts", "10 of hearts", "ten hearts", "10_of_hearts", "HEART-TEN", "TenHearts"),
    ],
)
def test_reading_a_card(text):
    assert Card.parse(text) == Card(Rank.TEN, Suit.HEARTS) == Card("10", "hearts") == Card(text)


@pytest.mark.parametrize(
    "text", ["", "A", "1S", "11S", "AX", "SS", "AS KH", "1 0H", "-5H", "🂬", "🂠", None, 7, "A" * 99]
)
def test_a_bad_card(text):
    with refused(InvalidCard, "invalid_card", '"AS"'):
        Card.parse(text)


def test_every_card_in_every_spelling():
    for rank, suit in product(Rank, Suit):
        words = f"{rank.name} of {suit.name}"
        spellings = [words, lookup(f"PLAYING CARD {words}")]
        for one, other in product((rank.value, rank.name), (suit[0], suit.symbol, suit, suit[:-1])):
            spellings += [one + other, other + one, f"{one} {other}"]
        assert {Card.parse(text) for text in spellings} == {Card(rank, suit)}


def test_one_text_may_mix_the_spellings():
    assert Shoe.stacked("Queen of Clubs, ace  OF spades D10 🂡🂾") == Shoe.stacked("QC AS 10D AS KH")


def test_a_card_from_one_text_keeps_or_takes_a_label():
    assert Card("JS:joker") == Card("JS", label="joker") == Card("J", "S", label="joker")
    with pytest.raises(InvalidCard, match="and then a suit"):
        Card("A")


def test_cards_sort_by_rank_then_suit_then_label():
    in_order = [*map(Card, ["AS", "AC", "2H", "9S", "10S", "JS", "JS:a", "JS:b", "JH", "KS"])]
    assert sorted(in_order[1::2] + in_order[::2]) == in_order
    assert Card("KS") >= Card("KS") > Card("QC")
    with pytest.raises(TypeError):
        sorted([Card("AS"), "KS"])


def test_a_card_formats_with_a_width():
    card = Card.parse("AS")
    assert f"{card}|{card:4}|{card:>3}" == "AS|AS  | AS"


def test_a_subclass_of_card_is_dealt_as_its_face():
    class Plain(Card):
        pass

    @attrs.frozen
    class Sprite(Card):
        image: str = "back.png"

    assert Shoe.stacked([Plain("A", "S"), Sprite("K", "H")]) == Shoe.stacked("AS KH")
    assert {Card("A", "S"): 6}[Plain("A", "S")] == 6
    assert Plain("A", "S") not in (Card("A", "H"), Card("A", "S", label="x"), Sprite("A", "S"))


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


def test_money_of_any_length_as_text():
    huge, zeros = 10**5000, "0" * 5000
    assert format_money(-huge) == f"-1{zeros}"
    assert format_money(huge + Fraction(1, 2)) == f"1{zeros}.50"
    assert format_money(Fraction(1, huge)) == f"1/1{zeros}"
    assert format_ratio(Fraction(huge)) == f"1{zeros}:1"


def test_a_bankroll_too_long_for_python_to_print(request):
    request.addfinalizer(partial(sys.set_int_max_str_digits, sys.get_int_max_str_digits()))
    sys.set_int_max_str_digits(640)  # This is the lowest limit that a host can set.
    table = new_table(blackjack(), seed=1, bankrolls={"ann": 1000})
    for odd in range(1, 40, 2):
        table = deal(table, 2 + Fraction(1, 10**98 + odd))
        while table.turn:
            table = play(table, "stand")
    bankroll = table.bankrolls["ann"]
    assert bankroll.denominator > 10**640
    bottom = str(Decimal(bankroll.denominator))
    holders = table, view_of(table, "ann"), table.bankrolls, cash_out(table, "ann").events
    assert all(bottom in repr(holder) and bottom in str(holder) for holder in holders)
    assert pickle.loads(pickle.dumps(table)) == table
    with refused(InvalidBet, "insufficient_funds", bottom):
        deal(table, 10**6)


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
        setattr(value, next(iter(attrs.fields_dict(type(value))), "box"), None)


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
    assert quoted(name) == f"'{name}'"


def test_quoting_keeps_unsafe_characters_and_backslashes_spelt_out():
    text = "\x1b\n\u202e\ud800 \\xa0"
    assert quoted(text) == repr(text)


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
    assert set(loaded) <= {"attr", "attrs", "typing_extensions", "cardrules"}


def test_an_unpickled_dealer_draws_on():
    table = pickle.loads(pickle.dumps(position(blackjack(), spades("TT96 5"))))
    assert play(table, "stand").dealer.total == 21


@pytest.mark.parametrize(
    ("typed", "amount"),
    [("7,50", "15/2"), ("0,125", "1/8"), ("1.125", "9/8"), ("\uff11\uff10", "10"), ("١٢", "12")],
)
def test_a_stake_is_read_as_people_type_it(typed, amount):
    assert Bet("ann", typed).amount == Fraction(amount)


@pytest.mark.parametrize(
    ("typed", "way_out"),
    [("1.000", "1000 or 1"), ("2,500", "2500 or 2.5"), ("1.234,50", "1234.5"), ("10²", "7.50")],
)
def test_a_stake_that_could_be_misread_is_refused(typed, way_out):
    with pytest.raises(InvalidBet, match=way_out):
        Bet("ann", typed)
