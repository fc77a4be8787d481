"""The rules card, the hints and the review, for the switch, the redraw and the first ace."""

import re

import pytest
from attrs import evolve

from cardrules import BLACKJACK, HandClass, InvalidRules, describe, parse_rules, review_rules
from cardrules.presets import SWITCH, ZAPPIT


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (SWITCH, "7 boxes, and one player may play 2"),
        (SWITCH, "pays 1:1, but not after you split or switch"),
        (evolve(ZAPPIT, terms={"redraw": "zap"}), "a hard 15 to 18, you may zap, once"),
    ],
)
def test_the_rules_card(rules, words):
    assert words in " ".join(describe(rules).split())


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("zap = true", "write redraw_on = [15, 16, 17, 18]"),
        ("allow_zap = false", "write redraw_on = []"),
        ("burn = [13, 14]", "write redraw_on = [13, 14]"),
        ("burn = 14", "write redraw_on = [14]"),
        ("burn = 1", "write burn_cards = 1"),
        ("burning = true", "did you mean 'redraw_on'?"),
        ("swap = true", "write switch_second_cards = true"),
        ("hands_per_bet = 2", "write boxes_per_bet = 2"),
        ('extends = "blackjack switch"', "did you mean 'switch'?"),
        ('terms = { zap = "burn" }', "did you mean 'redraw'?"),
    ],
)
def test_other_words(line, hint):
    with pytest.raises(InvalidRules, match=re.escape(hint)):
        parse_rules(line)


@pytest.mark.parametrize("idle", [{"first_ace_gets_one_card": True}, {"redraw_on": [2, 21]}])
def test_a_rule_that_never_applies_is_pointed_out(idle):
    assert [finding.field for finding in review_rules(evolve(BLACKJACK, **idle))] == [*idle]


def test_a_bonus_that_only_a_redrawn_hand_is_paid_is_no_mistake():
    ace_jack = HandClass(name="ace-jack", ranks="A J", pays="6:5", after_split=False)
    assert review_rules(evolve(BLACKJACK, bonuses=[ace_jack]))
    assert not review_rules(evolve(ZAPPIT, bonuses=[ace_jack]))
