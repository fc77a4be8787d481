"""``review_rules`` finds what is probably not meant, and nothing in rules that are."""

from pathlib import Path

import pytest

from cardrules import InvalidRules, load_rules, parse_rules, review_rules
from cardrules._review import class_pays
from cardrules.presets import PRESETS, SPANISH_21

EXAMPLES = Path(__file__).parents[2] / "examples"
HOUSES = sorted([*EXAMPLES.glob("houses/*"), *EXAMPLES.glob("*/house.toml")])
TWELVE_SPADES = f"ranks = {{ {', '.join(f'{rank} = 1' for rank in 'A23456789JQK')} }}"


def findings(text):
    return review_rules(parse_rules(text))


def bonuses(*conditions):
    tables = (
        f'{{ name = "{name}", {each} }}' for name, each in zip("ab", conditions, strict=False)
    )
    return f"bonuses = [{', '.join(tables)}]"


def lines(*each, looks_at="first_two"):
    tables = (f'{{ name = "{name}", {line} }}' for name, line in zip("ab", each, strict=False))
    return f'[[side_bets]]\nname = "x"\nlooks_at = "{looks_at}"\nlines = [{", ".join(tables)}]'


DEALER_BUSTS = 'also = [{ looks_at = "dealer_hand", bust = true }]'
DEALER_22 = 'also = [{ looks_at = "dealer_hand", total = 22 }]'


@pytest.mark.parametrize("name", PRESETS)
def test_no_preset_has_a_finding(name):
    assert review_rules(PRESETS[name]) == ()


@pytest.mark.parametrize("path", HOUSES, ids=lambda path: path.name)
def test_no_example_house_has_a_finding(path):
    assert review_rules(load_rules(path)) == ()


@pytest.mark.parametrize(
    ("text", "field", "words"),
    [
        (TWELVE_SPADES, "ranks", "12 cards, all spades"),
        ('ranking = [{ name = "21", total = 21 }, "natural"]', "ranking", "also '21' is paid as"),
        ('ranking = [{ name = "a", ranks = "A K" }, "natural"]', "ranking", "and not 3:2"),
        (
            'ranking = [{ name = "21", total = 21, pays = 2 }, "natural"]',
            "ranking",
            "'natural' is never paid: such a hand always ranks as '21'",
        ),
        ('ranking = ["no_natural", "five_card_charlie"]', "ranking", "there are no naturals"),
        ("ranking = []\ninsurance = true", "ranking", "insurance does nothing"),
        (
            'ranking = ["natural", "six_card_charlie", "five_card_charlie"]',
            "ranking",
            "'six_card_charlie' is never paid: no hand can end",
        ),
        ('natural_pays = "2:3"', "natural_pays", '"3:2"'),
        ("banker_stops_on = 18", "banker_stops_on", "set banker_chooses"),
        ("banker_compares_early = true", "banker_compares_early", "set banker_chooses"),
        ("ranking = []\nnatural_collects = 2", "ranking", "natural_collects does nothing"),
        ("target = 21.5\nranking = []", "points", "no hand makes 21½"),
        ('extends = "seven_and_a_half"\ntarget = 10.5', "ranking", "of 7½, short of 10½"),
        ("max_doubles = 2", "max_doubles", "double_max_cards"),
        (bonuses("ranks = [7, 7, 7]"), "bonuses", "gets 1:1 anyway, as a plain win"),
        (bonuses("pays = 2"), "bonuses", "every hand is 'a'"),
        (
            bonuses('ranks = "7 7 7", pays = 2', "total = 21, min_cards = 3, pays = 3"),
            "bonuses",
            "'a' is never paid: such a hand gets 3:1 anyway, as 'b'",
        ),
        (
            bonuses('ranks = "A K", pays = "6:5", after_split = false'),
            "bonuses",
            "gets 3:2 anyway, as 'natural'",
        ),
        (
            'extends = "pontoon"\n' + bonuses("min_cards = 6, pays = 5"),
            "bonuses",
            "no hand can end",
        ),
        ("decks = 2\n" + bonuses('ranks = "7 7 7", suit = "same", pays = 5'), "bonuses", "too few"),
        ('decks = 1\nside_bets = ["perfect_pairs"]', "side_bets", "'perfect pair' of"),
        (
            '[[side_bets]]\nextends = "perfect_pairs"\n'
            'lines = [{ extends = "perfect pair", pays = 10 }, "coloured pair"]',
            "side_bets",
            "always make 'coloured pair'",
        ),
        (
            '[[side_bets]]\nname = "x"\nlooks_at = "dealer_hand"\n'
            'lines = [{ name = "a", bust = true, pays = 2 }, { name = "b", total = 22, pays = 1 }]',
            "side_bets",
            "always make 'a'",
        ),
        ('[[side_bets]]\nname = "x"\nlines = [{ name = "a", pays = 2 }]', "side_bets", "any cards"),
        (lines("pays = 1, min_total = 13", 'pays = "push", total = 13'), "side_bets", "make 'a'"),
        (
            lines("pays = 1, max_total = 13, aces_low = true", "pays = -0.5, total = 13"),
            "side_bets",
            "make 'a'",
        ),
        (lines('pays = 3, colour = "red"', 'pays = 2, suit = "hearts"'), "side_bets", "make 'a'"),
        (lines('pays = 3, contains = "A"', 'pays = 2, contains = "AS"'), "side_bets", "make 'a'"),
        (lines("pays = 3, total = 20", 'pays = 2, ranks = "Q K"'), "side_bets", "make 'a'"),
        (lines(f"pays = 3, {DEALER_BUSTS}", f"pays = 0, {DEALER_22}"), "side_bets", "make 'a'"),
        (lines("pays = 3, natural = true, total = 20"), "side_bets", "no cards meet"),
        ("ranking = []\n" + lines("pays = 3, dealer_natural = true"), "side_bets", "no cards meet"),
        ("decks = 1\n" + lines('pays = 3, contains = "AS AS"'), "side_bets", "too few"),
        (
            "decks = 1\n" + bonuses('ranks = "7 7 7", colour = "red", pays = 5'),
            "bonuses",
            "too few",
        ),
        (
            'win_pays = "6:5"\n' + bonuses('colour = "red", pays = 1.1'),
            "bonuses",
            "gets 6:5 anyway",
        ),
        ('extends = "spanish_21"\n' + lines("pays = 3, only_ranks = 10"), "side_bets", "too few"),
        ("win_pays = 2", "natural_pays", "lower win_pays"),
    ],
)
def test_one_slip_is_one_finding(text, field, words):
    ((found_field, message),) = findings(text)
    assert found_field == field
    assert words in message


@pytest.mark.parametrize(
    "text",
    [
        "ranking = []",
        "cards_dealt = 1\nmax_doubles = 2",  # On one card, and again on two.
        'extends = "pontoon"\nmax_hands = 1',
        'target = 31\nranking = ["five_card_charlie"]',
        'ranking = [{ name = "a", ranks = "A K", pays = 2 }, "natural"]',
        "decks = 3\n" + bonuses('ranks = "7 7 7", suit = "same", pays = 5'),
        'decks = "infinite"\nside_bets = ["perfect_pairs", "lucky_ladies", "21+3", "buster"]',
        bonuses('ranks = "A K", pays = "6:5"'),  # After a split it is no natural.
        bonuses('ranks = "7 7 7", pays = 2', "total = 21, pays = 3, after_double = false"),
        bonuses('max_cards = 2, suit = "hearts", pays = 2'),
        'win_pays = "19:20"\nnatural_pays = "19:20"\n' + bonuses('colour = "red", pays = 1'),
        'side_bets = ["over_13", "under_13", "super_sevens"]',
        lines("pays = 1, min_total = 14", "pays = -0.5"),
        lines("pays = 1, min_total = 13, aces_low = true", 'pays = "push", total = 13'),
        lines(f"pays = 3, {DEALER_22}", f"pays = 0, {DEALER_BUSTS}"),
        lines("pays = 3, total = 14", "pays = 2, first = 2, total = 14", looks_at="first_three"),
    ],
)
def test_what_may_well_be_meant_is_no_finding(text):
    assert findings(text) == ()


def test_the_advice_for_a_deck_of_one_suit_gives_48_cards():
    ((_, message),) = findings(TWELVE_SPADES)
    assert "48 cards" in message
    assert parse_rules(message.partition("write ")[2]).ranks == SPANISH_21.ranks


def test_a_walk_that_is_cut_short_claims_nothing(monkeypatch):
    monkeypatch.setattr(class_pays, "MAX_HANDS_WALKED", 50)
    assert review_rules(SPANISH_21) == ()


def test_a_bonus_below_a_plain_win_is_found_without_the_walk(monkeypatch):
    monkeypatch.setattr(class_pays, "MAX_STEPS", 0)
    ((_, message),) = findings('win_pays = "6:5"\n' + bonuses("straight = true, pays = 1.1"))
    assert "a plain win gets 6:5 anyway" in message


def test_a_presets_name_is_not_rules():
    with pytest.raises(InvalidRules, match="is not a TableRules"):
        review_rules("pontoon")
