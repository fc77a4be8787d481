"""The catalogues, and everything that a player is told in each language."""

import gettext
import re
from io import BytesIO
from xml.etree import ElementTree

import pytest
from attrs import evolve
from babel.messages import Catalog

from cardrules import (
    BLACKJACK,
    LANGUAGES,
    PONTOON,
    Card,
    CustomCard,
    HandClass,
    InvalidRules,
    Shoe,
    apply,
    baccarat,
    deal,
    explain,
    format_money,
    narrate,
    new_table,
    options,
    paytable,
    play,
    prompt,
    svg,
    tell,
    view_of,
    why_not,
)
from cardrules.effects import DealerCard, Discard, HandCard, Insert, Pay, Reveal, ShoeCard, Swap
from cardrules.presets import CASINO, PRESETS
from cardrules.side_bets import SIDE_BETS
from tests.narration.rounds import played
from tests.narration.test_narrate import GAMES, random_tables
from tests.svg.test_svg import SCENES
from tools import catalogues

ENGLISH = catalogues.template()
VIEW = view_of(played(PONTOON, "KS 2H 4D 3C 9H", "twist"), "ann")


def keys(catalogue):
    return {(tuple(catalogues.forms(it.id)), it.context) for it in catalogue if it.id}


def own(messages, locale="en"):
    catalogue = Catalog(locale=locale, fuzzy=False)
    for english, translation in messages.items():
        catalogue.add(english, translation)
    return gettext.GNUTranslations(BytesIO(catalogues.compiled(catalogue)))


def all_that_is_told(view, language):
    refusals = (option.refusal for option in options(view) if option.refusal)
    return [
        *narrate(view, language),
        *(explain(view, result, language) for result in view.results),
        *(option.label for option in options(view, language)),
        *(tell(refusal, language) for refusal in refusals),
        prompt(view, language),
    ]


def text_of(picture):
    return [text for text in ElementTree.fromstring(picture).itertext() if text.strip()]


def test_the_template_has_every_message():
    assert keys(catalogues.read(catalogues.TEMPLATE)) == keys(ENGLISH), catalogues.__doc__


@pytest.mark.parametrize("path", catalogues.TRANSLATED.values(), ids=catalogues.TRANSLATED)
def test_a_catalogue_is_whole_compiled_and_marked_as_model_written(path):
    catalogue = catalogues.read(path)
    assert [*catalogues.faults(catalogue, ENGLISH)] == []
    assert keys(catalogue) == keys(ENGLISH)
    assert "model-written" in catalogue.header_comment
    shipped = gettext.GNUTranslations(BytesIO(path.with_suffix(".mo").read_bytes()))
    fresh = gettext.GNUTranslations(BytesIO(catalogues.compiled(catalogue)))
    assert shipped._catalog | {"": ""} == fresh._catalog | {"": ""}, catalogues.__doc__


@pytest.mark.parametrize("wrong", ["", "{player} setzt.", "{spieler} setzt {amount}."])
def test_a_missing_sentence_or_a_wrong_placeholder_is_found(wrong):
    catalogue = catalogues.read(catalogues.TRANSLATED["de"])
    catalogue["{player} stakes {amount}."].string = wrong
    (fault,) = catalogues.faults(catalogue, ENGLISH)
    assert "{player} stakes {amount}." in fault


def english_left_in(texts, names=()):
    """Chinese has no lower-case Latin letter, outside the names that the test itself gave."""
    text = "\n".join(texts)
    for name in sorted(names, key=len, reverse=True):
        text = text.replace(name, "")
    return set(re.findall(r".*[a-z].*", text))


@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)
def test_no_english_is_left_in_a_game(rules):
    for number, table in enumerate(random_tables(rules, rounds=6)):
        view = view_of(table, table.turn.player if table.turn else "ann")
        told = all_that_is_told(view, "zh") + all_that_is_told(view_of(table), "zh")
        told += text_of(svg.draw(view, "zh")) if number % 5 == 0 else []
        assert english_left_in(told, ["ann", "bo", "cy"]) == set()


def test_no_english_is_left_in_effects():
    table = played(BLACKJACK, "KS 9H 6D 8C AH" + " 2S" * 30, bets={"安": 10})
    for effect in (
        Reveal(DealerCard(1), "安"),
        Reveal(ShoeCard(20)),
        Swap(HandCard(0, 0, 0), ShoeCard(1)),
        Insert(HandCard(0, 0, 2), "2H"),
        Discard(HandCard(0, 0, 1)),
        Pay("安", -1, "台费"),
    ):
        table = apply(table, effect)
        for view in view_of(table, "安"), view_of(table):
            told = all_that_is_told(view, "zh") + text_of(svg.draw(view, "zh"))
            assert english_left_in(told) == set()


@pytest.mark.parametrize("rules", baccarat.PRESETS.values(), ids=baccarat.PRESETS)
def test_no_english_is_left_in_baccarat(rules):
    table = baccarat.new_table(rules, seed=1)
    told = [text for row in baccarat.paytable(rules, "zh") for text in row]
    for _ in range(8):
        table = baccarat.deal(table, {"安": dict.fromkeys(rules.pay_tables, 20)})
        told += baccarat.narrate(baccarat.view_of(table, "安"), "zh")
    assert english_left_in(told + text_of(svg.draw(baccarat.view_of(table), "zh"))) == set()


def test_no_english_is_left_in_a_pay_table():
    games = [*PRESETS.values(), evolve(CASINO, side_bets=[*SIDE_BETS])]
    rows = [text for rules in games for row in paytable(rules, "zh") for text in row]
    assert english_left_in(rows) == set()


@pytest.mark.parametrize("language", ["de", "zh"])
def test_every_scene_can_be_drawn_and_names_its_language(language):
    for view in SCENES.values():
        assert ElementTree.fromstring(svg.draw(view, language)).get("lang") == language


def test_a_round_in_german():
    assert narrate(VIEW, "de") == (
        "Du wählst „nehmen“.",
        "Du bekommst Herz-Neun und hast 23.",
        "Du verlierst 10: Die Hand ist mit 23 überkauft.",
        "Der Dealer deckt Herz-Zwei und Kreuz-Drei auf und hat 5.",
        "Die Runde ist zu Ende.",
    )
    assert paytable(PONTOON, "de")[:2] == (("Pontoon", "2:1"), ("Fünf-Karten-Trick", "2:1"))


def test_a_coup_in_chinese():
    table = baccarat.new_table(baccarat.PUNTO_BANCO, shoe=Shoe.stacked("9S 3H KD 4C"))
    table = baccarat.deal(table, {"安": {"player": 10}})
    assert baccarat.narrate(baccarat.view_of(table, "安"), "zh")[-2:] == (
        "闲家以9点对7点获胜。",
        "你在闲家上赢了10：闲家赢的赔率为1:1。",  # noqa: RUF001
    )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("word", ["хватит", "buy", "stand", "twist", "push", "{action}"])
def test_a_houses_own_term_wins(language, word):
    table = played(evolve(PONTOON, terms={"stand": word}), "KS 2H 4D 3C")
    assert options(view_of(table, "ann"), language)[1].label == word
    assert word in tell(why_not(table, "stand"), language)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["{player}", "{0.__class__}", "}{", "%s %(x)d", "you", "tie"])
def test_a_name_or_label_is_neither_a_template_nor_translated(language, name):
    card = Card("A", "S", label=name)
    rules = evolve(BLACKJACK, custom_cards=[CustomCard(card)])
    view = view_of(played(rules, [card, "9H", "KD", "9C"], bets={name: 10}))
    assert sum(sentence.count(name) for sentence in narrate(view, language)[:3]) == 3
    assert name in text_of(svg.draw(view, language))


def test_a_class_of_the_houses_own_keeps_its_name():
    rules = evolve(BLACKJACK, bonuses=[HandClass(name="{hand} 99", ranks="9 9", pays=4)])
    view = view_of(played(rules, "9S 9H 9D 8C", "stand"))
    assert explain(view, view.results[0], "de").endswith("{hand} 99 zahlt 4:1.")


@pytest.mark.parametrize("code", ["DE", "de-AT", "de_CH"])
def test_a_region_is_ignored(code):
    assert narrate(VIEW, code) == narrate(VIEW, "de")


@pytest.mark.parametrize("language", ["fr", "", "../de", None, 7, ["de"]])
def test_an_unknown_language_is_refused_with_those_that_there_are(language):
    idle = baccarat.view_of(baccarat.new_table(baccarat.PUNTO_BANCO))
    for call in (
        *(lambda say=say: say(VIEW, language) for say in (narrate, options, prompt, svg.draw)),
        lambda: explain(VIEW, VIEW.results[0], language),
        lambda: paytable(PONTOON, language),
        lambda: tell(why_not(played(PONTOON, "KS 2H 4D 3C"), "stick"), language),
        lambda: baccarat.narrate(idle, language),
        lambda: baccarat.paytable(idle.rules, language),
    ):
        with pytest.raises(InvalidRules, match="'en', 'de' or 'zh'") as refusal:
            call()
        assert refusal.value.code == "unknown_language"


def test_a_hosts_catalogue_chooses_its_own_plurals_and_leaves_the_rest_in_english():
    burnt = tuple(f"The shoe is shuffled, with {{count}} {it} burnt." for it in ("card", "cards"))
    polish = own({burnt: ("{count} karta", "{count} karty", "{count} kart")}, "pl")
    for count, told in (1, "1 karta"), (3, "3 karty"), (5, "5 kart"), (22, "22 karty"):
        table = deal(new_table(evolve(CASINO, burn_cards=count), seed=1), 10)
        assert {"A new round begins.", told} <= set(narrate(view_of(table), polish))


@pytest.mark.parametrize("wrong", ["{punkte}", "{total.__class__}", "{total:>999999}", "{", "{}"])
def test_a_hosts_wrong_placeholder_is_refused_with_the_right_ones(wrong):
    with pytest.raises(InvalidRules, match=r"use only \{total\}") as refusal:
        narrate(VIEW, own({"the hand busts with {total}": wrong}))
    assert refusal.value.code == "invalid_translation"


def test_german_has_a_decimal_comma():
    view = view_of(played(BLACKJACK, "AS 9H KD 9C", bets={"ann": "1.25"}), "ann")
    assert "Du gewinnst 1,875: Blackjack zahlt 3:2." in narrate(view, "de")
    assert "gewinnt 1,875" in text_of(svg.draw(view, "de"))
    assert [format_money("7.5", code) for code in LANGUAGES] == ["7.50", "7,50", "7.50"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_play_reads_every_label(language):
    for rules in PRESETS.values():
        for table in random_tables(rules, rounds=2):
            for option in options(view_of(table, table.turn and table.turn.player), language):
                refusal = why_not(table, option.label)
                assert (refusal and refusal.code) == (option.refusal and option.refusal.code)
                assert refusal or play(table, option.label) == play(table, option.action)
