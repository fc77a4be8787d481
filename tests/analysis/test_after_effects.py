"""Hints after effects equal an exhaustive search through the engine, or are refused by name.

For a longer run, use ``python -m tests.analysis.test_after_effects 200``.
"""

import sys
from collections import Counter
from functools import partial
from random import Random

import pytest
from attrs import evolve

from cardrules import (
    Action,
    Bet,
    CustomCard,
    HandClass,
    IllegalAction,
    Shoe,
    TurnKind,
    UnsupportedRules,
    apply,
    deal,
    new_table,
    play,
    view_of,
)
from cardrules.analysis import action_values, basic_strategy, dealer_odds
from cardrules.effects import (
    DealerCard,
    Discard,
    HandCard,
    Insert,
    Pay,
    Replace,
    Reveal,
    ShoeCard,
    Swap,
)
from cardrules.presets import BLACKJACK
from tests.analysis.search import Search
from tests.analysis.small_games import small_rules, small_variant
from tests.analysis.test_against_the_engine import exactly, insured

UP, HOLE, NEXT = DealerCard(0), DealerCard(1), ShoeCard(0)
MINE = HandCard(0, 0, 0)
GIFT = CustomCard("7D:gift", (1, 4), copies=0)


def look(*places):
    return [Reveal(place, to="player") for place in places]


TRICKS = {
    "hole": look(HOLE),
    "next": look(NEXT),
    "gap": look(ShoeCard(1)),
    "hole and two": look(HOLE, NEXT, ShoeCard(1)),
    "swap with the up card": [Swap(MINE, UP)],
    "swap with the hole card": [Swap(MINE, HOLE)],
    "swap with the next": [Swap(MINE, NEXT)],
    "hole card to the shoe": [Swap(HOLE, NEXT)],
    "hole card under the next": [Swap(HOLE, ShoeCard(1))],
    "discard the hole card": [Discard(HOLE)],
    "discard the up card": [Discard(UP)],
    "discard mine": [Discard(MINE)],
    "a gift for me": [Replace(MINE, GIFT.card)],
    "a gift for the dealer": [Replace(UP, GIFT.card)],
    "a gift to come": [Replace(NEXT, GIFT.card), *look(NEXT)],
    "one more for me": [Insert(MINE, GIFT.card)],
    "one more for the dealer": [Insert(UP, "2S")],
    "one more under the hole card": [Insert(DealerCard(2), "AS"), *look(DealerCard(2))],
    "one more to come": [Insert(NEXT, "2S"), *look(NEXT)],
}


class SearchAfter(Search):
    """The effects are applied at the first turn of this kind. Earlier turns are declined."""

    def __init__(self, rules, effects, kind=TurnKind.PLAY, every=1):
        super().__init__(rules)
        self.effects, self.kind, self.every = effects, kind, every
        self.tampered, self.deals = False, 0

    def seen(self, table):
        view = view_of(table, "player")
        hands = [hand.cards for box in view.boxes for hand in box.hands]
        return [*hands, view.dealer.cards, view.next_cards]

    def _decide(self, worlds):
        if self.tampered:
            return super()._decide(worlds)
        if (kind := worlds[0].table.turn.kind) is not self.kind:
            call = partial(play, action=Action.DECLINE)
            later = [] if kind is TurnKind.PLAY else worlds
            return self.worth([new for old in later for new in self.after(old, call)])
        self.deals += 1
        if self.deals % self.every:
            return 0
        for effect in self.effects:
            worlds = [new for old in worlds for new in self._applied(old, effect)]
        self.tampered = True
        self.worth(worlds)
        self.tampered = False
        return 0

    def _applied(self, world, effect):
        try:
            return self.after(world, partial(apply, effect=effect))
        except IllegalAction as error:
            if not isinstance(error.details["place"], ShoeCard):
                return []
        return [new for old in self.with_another_card(world) for new in self._applied(old, effect)]


def check(rules, trick, kind=TurnKind.PLAY, every=1, most=15):
    """Returns how many hints were right, and the reasons for those that were refused."""
    search = SearchAfter(evolve(rules, custom_cards=[GIFT]), TRICKS[trick], kind, every)
    search.expectation()
    decisions = [(v, x) for v, x in search.decisions if not (insured(v) or v.hand.from_split)]
    splits = [(view, values) for view, values in decisions if Action.SPLIT in values]
    found = Counter()
    for view, values in splits[:most] + Random(0).sample(decisions, min(len(decisions), most)):
        if view.turn.kind is TurnKind.INSURANCE:
            values = {action: values[action] - values[Action.DECLINE] for action in values}
        try:
            assert action_values(view) == exactly(values), view
            found["right"] += 1
        except UnsupportedRules as error:
            found[str(error)] += 1
    return found


TINY = evolve(
    BLACKJACK,
    ranks={"A": 2, "2": 2, "K": 3},
    decks=4,
    points={"A": (1, 3), "K": 3},
    target=6,
    dealer_stands_on=5,
    dealer_hits_soft_17=False,
    max_hands=1,
    surrender="late",
    insurance=False,
)
ONE_CARD_EACH = evolve(TINY, max_hands=2, hit_after_split=False, double_after_split=False)
RESPLITS = evolve(ONE_CARD_EACH, ranks="2 K", ranking=(), decks=None, max_hands=4)


@pytest.mark.parametrize("trick", TRICKS)
def test_every_trick_on_a_small_deck(trick):
    assert set(check(ONE_CARD_EACH, trick, every=3 if "two" in trick else 1)) == {"right"}


@pytest.mark.parametrize("trick", ["hole", "next", "gap"])
def test_resplits(trick):
    assert set(check(RESPLITS, trick)) == {"right"}


@pytest.mark.parametrize("hole_card", ["none", "no_peek"])
def test_the_next_card_without_a_peek(hole_card):
    rules = evolve(ONE_CARD_EACH, hole_card=hole_card, dealer_natural_takes="original")
    assert set(check(rules, "next")) == {"right"}


@pytest.mark.parametrize("trick", ["hole", "next"])
@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (TurnKind.INSURANCE, {"insurance": True}),
        (TurnKind.EARLY_SURRENDER, {"surrender": "early"}),
        (TurnKind.REDRAW, {"redraw_on": (5,)}),
    ],
)
def test_offers(kind, fields, trick):
    assert set(check(evolve(TINY, **fields), trick, kind)) == {"right"}


@pytest.mark.parametrize("trick", ["hole", "swap with the hole card"])
def test_the_switch(trick):
    linked = {"boxes_per_bet": 2, "max_boxes": 2, "switch_second_cards": True}
    rules = evolve(TINY, ranks="A K", decks=None, max_doubles=0, surrender="none", **linked)
    search = SearchAfter(evolve(rules, hole_card="no_peek"), TRICKS[trick], TurnKind.SWITCH, 3)
    search.expectation()
    switches = [each for each in search.decisions if each[0].turn.kind is TurnKind.SWITCH]
    assert switches
    for view, values in switches:
        assert action_values(view) == exactly(values)


def view_after(cards, effects, rules=BLACKJACK, bets=10):
    table = deal(new_table(rules, shoe=Shoe.stacked(cards)), bets)
    for effect in effects:
        table = apply(table, effect)
    return view_of(table, "player")


def test_a_hint_uses_the_hole_card_and_a_chart_does_not():
    view = view_after("10S KH 5D 9C", look(HOLE))
    assert action_values(view)[Action.STAND] == -1
    assert dealer_odds(view) == {19: 1}
    assert basic_strategy(BLACKJACK)(view_after("10S 6H 5D 5C", look(HOLE))) is Action.STAND


def test_a_hint_uses_the_next_card():
    view = view_after("10S KH 6D 6C 5S", look(HOLE, NEXT))
    assert action_values(view)[Action.STAND] == -1
    assert dealer_odds(view) == {21: 1}


def test_a_pair_is_valued_with_the_cards_that_each_hand_will_get():
    view = view_after("8S 9H 8D 9C 3S KS AH", look(HOLE, NEXT, ShoeCard(1), ShoeCard(2)))
    assert action_values(view)[Action.SPLIT] == 3  # 8-3 doubles to 21, and 8-A stands.


def test_what_a_peek_told_stays_true_of_the_card():
    rules = evolve(BLACKJACK, insurance=False, dealer_stands_on=12, dealer_hits_soft_17=False)
    odds = dealer_odds(view_after("10S AH 6D 6C", [Replace(UP, "KS")], rules))
    assert set(odds) == {*range(12, 20), 21}  # The hole card is no ten, and an ace no natural.


def test_another_players_look_changes_nothing():
    plain, tracked = (view_after("10S KH 5D 9C", e) for e in ([], [Reveal(HOLE, to="bob")]))
    assert action_values(tracked) == action_values(plain)


@pytest.mark.parametrize("function", [action_values, dealer_odds])
@pytest.mark.parametrize("place", [HOLE, NEXT])
@pytest.mark.parametrize("effect", [Replace, Insert])
def test_a_new_card_that_is_hidden_is_refused(function, place, effect):
    with pytest.raises(UnsupportedRules, match=effect.__name__) as caught:
        function(view_after("10S KH 5D 9C 2S", [effect(place, "5S")]))
    assert caught.value.code == "effect_used"


def test_a_dealers_class_that_only_an_inserted_card_can_make_is_refused():
    tens = HandClass(name="two tens and an ace", ranks="10 10 A", dealer_too=True)
    rules = evolve(BLACKJACK, ranking=[*BLACKJACK.ranking, tens], hole_card="no_peek")
    with pytest.raises(UnsupportedRules, match="an inserted card"):
        action_values(view_after("9S 10H 5D 9C", [Insert(UP, "10S")], rules))


@pytest.mark.parametrize("others", [[], look(HOLE)])
def test_a_payment_changes_no_hint(others):
    fee = Pay("player", -1, "fee")
    plain, paid = (view_after("8S KH 8D 9C", e) for e in (others, [fee, *others, fee]))
    assert (action_values(paid), dealer_odds(paid)) == (action_values(plain), dealer_odds(plain))


def test_a_known_card_that_a_later_hand_may_take_is_refused_unless_the_dealer_stands():
    bets, cards = [Bet("player", 10), Bet("bob", 10)], "10S 9S KH 6D 4D 9C 5S"
    with pytest.raises(UnsupportedRules, match="other hands"):
        action_values(view_after(cards, look(NEXT), bets=bets))
    assert action_values(view_after(cards, look(NEXT, HOLE), bets=bets))[Action.HIT] == 1


def test_a_known_card_under_too_many_others_is_refused(monkeypatch):
    monkeypatch.setattr("cardrules.analysis._hints.lookahead.MAX_WORK", 100)
    with pytest.raises(UnsupportedRules, match="too many unknown cards"):
        action_values(view_after("2S 6H 2D 5C 3S 4S 5S", look(ShoeCard(2))))


def test_a_split_hand_leaves_the_next_card_to_the_one_that_waits():
    rules = evolve(BLACKJACK, decks=None)
    table = play(deal(new_table(rules, shoe=Shoe.stacked("8S 6H 8D KC 9S 5S")), 10), "split")
    plain, shown = (view_of(each, "player") for each in (table, apply(table, *look(NEXT))))
    assert action_values(shown)[Action.STAND] == exactly(action_values(plain)[Action.STAND])
    assert action_values(shown)[Action.HIT] == -1


@pytest.mark.parametrize("place", [UP, MINE])
def test_a_chart_draws_to_a_low_hand_for_which_a_discard_leaves_it_no_cell(place):
    assert basic_strategy(BLACKJACK)(view_after("2S KH 5D 9C", [Discard(place)])) is Action.HIT


if __name__ == "__main__":
    for seed in range(int(sys.argv[1])):
        random = Random(seed)
        rules = random.choice([small_rules, small_variant])(seed)
        trick = random.choice([*TRICKS])
        print(seed, trick, dict(check(rules, trick, every=3)), flush=True)
