"""The ready-made games. Each is nothing but values; ``PRESETS`` holds them by lower-case name."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from cardrules._rules.hand_class import FIVE_CARD_TRICK, NATURAL, HandClass
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import Rank
from cardrules._values.frozen_map import FrozenMap

__all__ = [
    "BAN_LUCK",
    "BLACKJACK",
    "CASINO",
    "DOUBLE_DOWN_MADNESS",
    "DOUBLE_EXPOSURE",
    "EUROPEAN",
    "FREE_BET",
    "HAND_HELD",
    "HOME_PONTOON",
    "PONTOON",
    "PRESETS",
    "SEVENTEEN_AND_FOUR",
    "SEVEN_AND_A_HALF",
    "SNACKJACK",
    "SPANISH_21",
    "SUPER_FUN_21",
    "SWITCH",
    "ZAPPIT",
]

BLACKJACK = TableRules()

CASINO = TableRules(
    name="Casino blackjack",
    penetration="3/4",
    burn_cards=1,
    split_on="value",
    surrender="late",
    insurance=True,
    max_back_bets=2,
)

HAND_HELD = TableRules(
    name="Hand-held blackjack",
    decks=2,
    penetration="3/5",
    burn_cards=1,
    dealer_hits_soft_17=True,
    auto_stand="never",
    split_on="value",
    surrender="late",
    insurance=True,
    face_down=True,
)

EUROPEAN = TableRules(
    name="European blackjack",
    penetration="3/4",
    burn_cards=1,
    hole_card="none",
    double_on=(9, 10, 11),
    split_on="value",
    insurance=True,
    max_back_bets=2,
)

PONTOON = TableRules(
    name="Pontoon",
    terms={"hit": "twist", "stand": "stick", "double": "buy", "natural": "pontoon"},
    dealer_hits_soft_17=True,
    dealer_up_cards=0,
    min_stand_total=15,
    auto_stand="hard_21",
    double_max_cards=4,
    hit_after_double=True,
    max_hands=3,
    split_on="value",
    resplit_aces=True,
    hit_split_aces=True,
    double_split_aces=True,
    natural_after_split=True,
    natural_pays=2,
    ranking=(NATURAL, FIVE_CARD_TRICK),
    ties="dealer",
)

SPANISH_21 = TableRules(
    name="Spanish 21",
    ranks={rank: 4 for rank in Rank if rank is not Rank.TEN},
    dealer_hits_soft_17=True,
    double_max_cards=None,
    split_on="value",
    resplit_aces=True,
    hit_split_aces=True,
    double_split_aces=True,
    surrender="late",
    surrender_after_double=True,
    insurance=True,
    ranking=(NATURAL, HandClass(name="21", total=21)),
    bonuses=(
        HandClass(
            name="five-card 21", pays="3:2", total=21, min_cards=5, max_cards=5, after_double=False
        ),
        HandClass(
            name="six-card 21", pays=2, total=21, min_cards=6, max_cards=6, after_double=False
        ),
        HandClass(name="21 in seven or more", pays=3, total=21, min_cards=7, after_double=False),
        HandClass(name="6-7-8", pays="3:2", ranks="6 7 8", after_double=False),
        HandClass(name="suited 6-7-8", pays=2, ranks="6 7 8", suit="same", after_double=False),
        HandClass(name="6-7-8 in spades", pays=3, ranks="6 7 8", suit="spades", after_double=False),
        HandClass(name="7-7-7", pays="3:2", ranks="7 7 7", after_double=False),
        HandClass(name="suited 7-7-7", pays=2, ranks="7 7 7", suit="same", after_double=False),
        HandClass(name="7-7-7 in spades", pays=3, ranks="7 7 7", suit="spades", after_double=False),
    ),
    natural_ties="player",
)

DOUBLE_EXPOSURE = TableRules(
    name="Double Exposure",
    dealer_up_cards=2,
    double_on=(9, 10, 11),
    double_after_split=False,
    max_hands=2,
    split_on="value",
    natural_pays=1,
    ties="dealer",
    natural_ties="player",
)

FREE_BET = TableRules(
    name="Free Bet blackjack",
    dealer_hits_soft_17=True,
    dealer_pushes_on=22,
    free_double_on=(9, 10, 11),
    split_on="value",
    resplit_aces=True,
    free_split_on="A 2 3 4 5 6 7 8 9",
    insurance=True,
)

SUPER_FUN_21 = TableRules(
    name="Super Fun 21",
    decks=1,
    dealer_hits_soft_17=True,
    double_max_cards=None,
    split_on="value",
    resplit_aces=True,
    hit_split_aces=True,
    double_split_aces=True,
    surrender="late",
    surrender_max_cards=None,
    surrender_after_split=True,
    surrender_after_double=True,
    insurance=True,
    natural_pays=1,
    ranking=(
        NATURAL,
        HandClass(
            name="21 in five or more",
            pays=2,
            total=21,
            min_cards=5,
            after_double=False,
            ends_hand=True,
        ),
        HandClass(name="six cards", min_cards=6, after_double=False, ends_hand=True),
    ),
    bonuses=(
        HandClass(
            name="blackjack in diamonds",
            pays=2,
            total=21,
            max_cards=2,
            suit="diamonds",
            after_split=False,
        ),
    ),
    natural_ties="player",
)

SNACKJACK = TableRules(
    name="Snackjack",
    terms={"natural": "snackjack"},
    decks=1,
    ranks="A A 2 2 3 3 3 3",
    points={"A": (1, 4)},
    target=7,
    dealer_stands_on=6,
    double_after_split=False,
    max_hands=2,
    hit_after_split=False,
)

_PUSHING_22: Mapping[str, Any] = {
    "dealer_hits_soft_17": True,
    "dealer_pushes_on": 22,
    "insurance": True,
}

SWITCH = TableRules(
    **_PUSHING_22,
    name="Blackjack Switch",
    switch_second_cards=True,
    split_on="value",
    natural_pays=1,
    boxes_per_bet=2,
)

ZAPPIT = TableRules(**_PUSHING_22, name="Zappit", redraw_on=(15, 16, 17, 18), split_on="value")

DOUBLE_DOWN_MADNESS = TableRules(
    **_PUSHING_22,
    name="Double Down Madness",
    cards_dealt=1,
    first_ace_gets_one_card=True,
    max_doubles=20,
    double_max_cards=None,
    hit_after_double=True,
    max_hands=1,
    bonuses=(HandClass(name="suited blackjack", pays=2, total=21, max_cards=2, suit="same"),),
)

_AT_HOME: Mapping[str, Any] = {
    "decks": 1,
    "dealer_up_cards": 0,
    "face_down": True,
    "banker_chooses": True,
}

HOME_PONTOON = evolve(
    PONTOON,
    **_AT_HOME,
    name="Home Pontoon",
    dealer_hits_soft_17=False,
    bank_passes="to_top_class",
    auto_stand="never",
    max_doubles=3,
    double_after_hit=False,
    max_double_bets=2,
    max_hands=4,
    split_on="rank",
    natural_collects=2,
    ranking=(NATURAL, evolve(FIVE_CARD_TRICK, collects=2)),
    max_raise=4,
    face_down_draws="doubles",
)

_FIVE_CARDS = HandClass(name="five-card hand", pays=2, min_cards=5, ends_hand=True)
_BANKS_FIVE_CARDS = evolve(_FIVE_CARDS, pays=1, dealer_too=True, dealer_only=True)

BAN_LUCK = TableRules(
    **_AT_HOME,
    name="Ban Luck",
    terms={"natural": "ban-luck"},
    ace_points={2: 11, 3: (1, 10), 4: 1},
    two_aces_total=21,
    dealer_stands_on=16,
    banker_min_stand_total=16,
    banker_compares_early=True,
    min_stand_total=16,
    max_doubles=0,
    max_hands=1,
    natural_pays=2,
    natural_collects=2,
    ranking=(
        HandClass(name="ban-ban", pays=3, ranks="A A", dealer_too=True, ends_hand=True, collects=3),
        NATURAL,
        HandClass(name="7-7-7", pays=7, ranks="7 7 7", ends_hand=True),
        evolve(_FIVE_CARDS, name="five-card 21", pays=3, total=21),
        _FIVE_CARDS,
        evolve(_BANKS_FIVE_CARDS, name="five-card 21 of the bank", total=21, collects=3),
        evolve(_BANKS_FIVE_CARDS, name="five-card hand of the bank", collects=2),
    ),
    face_down_draws="all",
)

_FROM_ONE_CARD: Mapping[str, Any] = {
    **_AT_HOME,
    "cards_dealt": 1,
    "hole_card": "none",
    "max_raise": 4,
    "max_doubles": 0,
    "max_hands": 1,
    "ties": "dealer",
}

SEVEN_AND_A_HALF = TableRules(
    **_FROM_ONE_CARD,
    name="Seven and a half",
    ranks=dict.fromkeys("A234567JQK", 4),
    half_points=True,
    points={"A": 2, **{str(pips): 2 * pips for pips in range(2, 11)}, **dict.fromkeys("JQK", 1)},
    target=15,
    dealer_stands_on=10,
    bank_passes="to_top_class",
    ranking=(HandClass(name="7½", pays=2, total=15, dealer_too=True, ends_hand=True),),
)

SEVENTEEN_AND_FOUR = TableRules(
    **_FROM_ONE_CARD,
    name="Seventeen and four",
    ranks=dict.fromkeys("789TJQKA", 4),
    points={"J": 2, "Q": 3, "K": 4, "A": 11},
    two_aces_total=21,
    banker_stops_on=21,
    bank_passes="in_turn",
    ranking=(HandClass(name="21", total=21, ends_hand=True),),
)

PRESETS: Mapping[str, TableRules] = FrozenMap(
    {
        "blackjack": BLACKJACK,
        "casino": CASINO,
        "hand_held": HAND_HELD,
        "european": EUROPEAN,
        "pontoon": PONTOON,
        "spanish_21": SPANISH_21,
        "double_exposure": DOUBLE_EXPOSURE,
        "free_bet": FREE_BET,
        "super_fun_21": SUPER_FUN_21,
        "snackjack": SNACKJACK,
        "home_pontoon": HOME_PONTOON,
        "ban_luck": BAN_LUCK,
        "seven_and_a_half": SEVEN_AND_A_HALF,
        "seventeen_and_four": SEVENTEEN_AND_FOUR,
        "switch": SWITCH,
        "zappit": ZAPPIT,
        "double_down_madness": DOUBLE_DOWN_MADNESS,
    }
)
