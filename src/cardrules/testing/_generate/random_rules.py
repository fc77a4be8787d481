"""The strategy for rules."""

from collections.abc import Collection
from contextlib import suppress
from fractions import Fraction
from typing import Any

from attrs import evolve, fields_dict
from hypothesis import strategies as st

from cardrules import (
    BLACKJACK,
    FIVE_CARD_CHARLIE,
    FIVE_CARD_TRICK,
    NATURAL,
    Also,
    Card,
    CustomCard,
    HandClass,
    InvalidRules,
    PayLine,
    Rank,
    SideBet,
    Suit,
    TableRules,
)
from cardrules._values.money import whole_number
from cardrules.presets import PRESETS
from cardrules.side_bets import SIDE_BETS
from cardrules.testing._features import (
    CASINO_VARIANTS,
    CONDITIONS,
    CUSTOM_CARDS,
    HOME_RULES,
    features_in,
)

Changes = dict[str, Any]

_RANKS = st.sampled_from(Rank)
_RATIOS = st.sampled_from(["1:1", "2:1", "3:2", "6:5", "7:3", "1:2", "10:1"])
_TIES = st.sampled_from(["dealer", "player", "push"])
_CARD_LIMITS = st.sampled_from([None, 3, 4])
_SHAPES: st.SearchStrategy[Changes] = st.sampled_from(
    [
        {"min_cards": 3},
        {"min_cards": 4},
        {"min_cards": 3, "max_cards": 3},
        {"total": 21},
        {"total": 20, "max_cards": 2},
        {"total": 7},
        {"ranks": "7 7 7"},
        {"ranks": "A 2 3"},
        {"ranks": "A A"},
        {"ranks": "A J"},
        {"ranks": "A K", "suit": "spades"},
        {"max_cards": 3, "suit": "same"},
    ]
)
_LINE_SHAPES: st.SearchStrategy[Changes] = st.sampled_from(
    [
        {"same_rank": True},
        {"same_colour": True},
        {"straight": True},
        {"suit": "same"},
        {"suit": "hearts"},
        {"total": 20},
        {"bust": True},
    ]
)


@st.composite
def _hand_classes(draw: st.DrawFn) -> HandClass:
    return HandClass(
        name=draw(st.sampled_from(["house hand", "special", "lucky hand"])),
        pays=draw(_RATIOS),
        after_split=not draw(st.booleans()),
        after_double=not draw(st.booleans()),
        dealer_too=draw(st.booleans()),
        ends_hand=draw(st.booleans()),
        **draw(_SHAPES),
    )


@st.composite
def _invented_side_bets(draw: st.DrawFn) -> SideBet:
    lines = [
        PayLine(
            name=f"line {n}",
            pays=draw(_RATIOS),
            dealer_natural=draw(st.booleans()) or None,
            **shape,
        )
        for n, shape in enumerate(draw(st.lists(_LINE_SHAPES, min_size=1, max_size=3)), 1)
    ]
    looks_at: Any = st.sampled_from(
        ["first_two", "first_two_and_up_card", "each_with_up_card", "dealer_hand"]
    )
    return SideBet(
        name="house bet",
        looks_at=draw(looks_at),
        lines=lines,
        min_bet=draw(st.sampled_from([1, 2])),
        max_bet=draw(st.sampled_from([None, 5])),
    )


def _entries(each: st.SearchStrategy[Any]) -> st.SearchStrategy[list[Any]]:
    return st.lists(each, min_size=1, max_size=3, unique_by=lambda entry: entry.name)


def _totals(rules: TableRules) -> st.SearchStrategy[list[int]]:
    run = st.integers(2, rules.target).map(lambda last: list(range(max(last - 8, 2), last + 1)))
    return st.just([9, 10, 11]) | run


_READY_BONUSES = [entry for preset in PRESETS.values() for entry in preset.bonuses]
_ON_REQUEST = "over_13", "under_13", "super_sevens"
_USUAL_SIDE_BETS = [bet for name, bet in SIDE_BETS.items() if name not in _ON_REQUEST]
_RANKED = _entries(st.sampled_from([FIVE_CARD_TRICK, FIVE_CARD_CHARLIE]) | _hand_classes())

# These go together, because a new target rarely suits the old cards.
_DECKS: st.SearchStrategy[Changes] = st.sampled_from(
    [
        {"ranks": PRESETS["spanish_21"].ranks},
        {"decks": 1, "ranks": "A A 2 3 5 6 8 8 9 10 J K", "penetration": 1},
        {"decks": 1, "ranks": "A 2 2 3 8 8 K", "penetration": "1/2"},
        {"ranks": "A A 2 2 3 3 3 3", "points": {"A": (1, 4)}, "target": 7, "dealer_stands_on": 6},
        {"points": {"J": 11, "Q": 12, "K": 13, "A": (1, 14)}, "target": 24, "dealer_stands_on": 20},
        {"points": {"2": (2, 7), "J": 2, "Q": 3, "K": 4}},
        {"points": {"A": 10}},
        {"target": 15, "dealer_stands_on": 12},
    ]
)

_FIELDS: dict[str, st.SearchStrategy[Any]] = {
    "name": st.sampled_from(["House rules", 'Vingt-et-un "à la maison"']),
    "terms": st.sampled_from([{"hit": "twist"}, {"stand": "stay", "natural": "vingt-un"}]),
    "decks": st.sampled_from([1, 2, 8, None]),
    "penetration": st.sampled_from(["1/2", "3/4", "1/10", 1]),
    "burn_cards": st.sampled_from([1, 2, 5, 40]),
    "dealer_up_cards": st.sampled_from([0, 2]),
    "hole_card": st.sampled_from(["none", "no_peek", "peek_ace"]),
    "dealer_natural_takes": st.just("original"),
    "auto_stand": st.sampled_from(["hard_21", "never"]),
    "max_doubles": st.sampled_from([0, 2, 3]),
    "double_max_cards": _CARD_LIMITS,
    "max_hands": st.sampled_from([1, 2, 3, 6]),
    "split_on": st.just("value"),
    "free_split_on": st.just(list(Rank)) | st.lists(_RANKS, min_size=1, unique=True),
    "surrender": st.sampled_from(["late", "early"]),
    "surrender_max_cards": _CARD_LIMITS,
    "insurance_pays": _RATIOS,
    "natural_pays": _RATIOS,
    "ranking": st.one_of(
        _RANKED.map(lambda others: [NATURAL, *others]),
        _RANKED.flatmap(lambda others: st.permutations([NATURAL, *others])),
        st.just([]) | _RANKED,
    ),
    "bonuses": _entries(st.sampled_from(_READY_BONUSES) | _hand_classes()),
    "ties": _TIES,
    "natural_ties": _TIES,
    "min_bet": st.sampled_from([2, 5, Fraction(1, 2)]),
    "max_bet": st.sampled_from([100, 10, 5]),
    "chip": st.sampled_from([1, 5, Fraction(1, 2)]),
    "max_boxes": st.integers(1, 9),
    "max_boxes_per_player": st.integers(1, 7),
    "max_back_bets": st.integers(1, 3),
    "side_bets": _entries(st.sampled_from(_USUAL_SIDE_BETS) | _invented_side_bets()),
} | {
    name: st.just(not getattr(BLACKJACK, name))
    for name in (
        "dealer_hits_soft_17",
        "double_after_split",
        "hit_after_double",
        "double_for_less",
        "hit_after_split",
        "resplit_aces",
        "hit_split_aces",
        "double_split_aces",
        "natural_after_split",
        "surrender_against_ace",
        "surrender_after_split",
        "surrender_after_double",
        "insurance",
        "face_down",
    )
}

_HOME_DECKS: st.SearchStrategy[Changes] = st.sampled_from(
    [
        {
            name: getattr(PRESETS[game], name)
            for name in ("ranks", "points", "target", "half_points", "dealer_stands_on", "ranking")
        }
        for game in ("seven_and_a_half", "seventeen_and_four")
    ]
)

# Some of these change several fields, because one of them needs the others.
_HOME_CHANGES: list[list[Changes]] = [
    [{"ace_points": {2: 11, 3: (1, 10), 4: 1}}, {"ace_points": {3: 1}}],
    [{"cards_dealt": 1}, {"cards_dealt": 1, "hole_card": "none", "dealer_up_cards": 0}],
    [{"max_raise": 4}, {"max_raise": 1}],
    [{"max_double_bets": 2}, {"max_double_bets": 3, "max_doubles": 3, "double_max_cards": None}],
    [{"double_after_hit": False}],
    [{"face_down": True, "face_down_draws": hidden} for hidden in ("all", "doubles")],
    [{"natural_collects": 2}, {"natural_collects": 3}],
    [{"banker_chooses": True}],
    [{"banker_chooses": True, "banker_compares_early": True}],
    [{"bank_passes": "in_turn"}, {"bank_passes": "to_top_class"}],
]
_HOME_SHAPES: st.SearchStrategy[Changes] = _SHAPES | st.sampled_from(
    [{"only_ranks": "J Q K"}, {"only_ranks": "A 2 3 7", "min_cards": 3}]
)


@st.composite
def _with_a_home_class(draw: st.DrawFn, ranking: tuple[HandClass, ...]) -> list[HandClass]:
    for_the_dealer = draw(st.booleans())
    added = HandClass(
        name="home hand",
        pays=draw(_RATIOS),
        ends_hand=draw(st.booleans()),
        dealer_too=for_the_dealer,
        dealer_only=for_the_dealer and draw(st.booleans()),
        collects=draw(st.integers(1, 3)) if for_the_dealer else 1,
        **draw(_HOME_SHAPES),
    )
    place = draw(st.integers(0, len(ranking)))
    return [*ranking[:place], added, *ranking[place:]]


# Each of these opens a part of the round that the usual rules never reach.
_VARIED_OFTEN = {
    "hole_card",
    "surrender",
    "insurance",
    "max_back_bets",
    "side_bets",
    "dealer_natural_takes",
}


def _near_the_target(rules: TableRules) -> st.SearchStrategy[int]:
    return st.integers(0, 8).map(lambda short: max(rules.target - short, 2))


def _home_fields_that_follow(rules: TableRules) -> dict[str, st.SearchStrategy[Any]]:
    return {
        "two_aces_total": _near_the_target(rules),
        "banker_min_stand_total": _near_the_target(rules),
        "banker_stops_on": _near_the_target(rules),
        "ranking": _with_a_home_class(rules.ranking),
    }


def _casino_variants(rules: TableRules) -> list[st.SearchStrategy[Changes]]:
    linked: Changes = {"switch_second_cards": True, "boxes_per_bet": 2}
    limited: Changes = {"first_ace_gets_one_card": True}
    every_total = st.just(list(range(2, rules.target + 1)))
    return [
        st.sampled_from([linked, linked, linked, {"boxes_per_bet": 2}, {"boxes_per_bet": 3}]),
        st.fixed_dictionaries({"redraw_on": every_total | _totals(rules)}),
        st.sampled_from([limited | {"cards_dealt": 1}, limited]),
    ]


_CUSTOM_CARD = st.builds(
    CustomCard,
    st.builds(
        Card,
        st.sampled_from([Rank.JACK, Rank.ACE, Rank.ACE, Rank.SEVEN, Rank.EIGHT, Rank.TWO]),
        st.sampled_from(Suit),
        label=st.sampled_from(["joker", "relic", "Lucky Seven", '<b> & "é"|\n']),
    ),
    points=st.sampled_from([None, 0, -3, 1, 5, 10, (1, 7), (1, 11), (-2, 0, 4), range(1, 8)]),
    copies=st.sampled_from([1, 2, 4, 12, 0]),
)
_HAND_LIMITS = st.sampled_from([5, 2, 3, 4, 8])


def _custom_cards() -> list[st.SearchStrategy[Changes]]:
    cards = st.lists(_CUSTOM_CARD, min_size=1, max_size=6, unique_by=lambda custom: custom.card)
    no_tens = {"ranks": "A 2 3 4 5 6 7 8 9"}  # Then only a custom card makes a natural.
    return [
        st.fixed_dictionaries({"custom_cards": cards}, optional={"max_hand_cards": _HAND_LIMITS}),
        st.sampled_from([{}, no_tens, {"ranks": ()}, {"max_hand_cards": 4}]),
    ]


_CONDITIONS: list[Changes] = [
    *(
        {name: value}
        for name in ("same_rank", "same_suit", "same_colour")
        for value in (True, False)
    ),
    *({name: value} for name in ("straight", "soft", "bust", "natural") for value in (True, False)),
    *({"contains": needs} for needs in ("7", "A AS", "2 2", "KH")),
    *({"first": count} for count in (1, 2, 3)),
    {"min_total": 14, "max_total": 18},
    {"max_total": 12, "aces_low": True},
    {"min_total": 19},
    {"colour": "red"},
    {"colour": "black"},
    {"only_ranks": "A 2 3 7 K"},
    {"ranks": "A 2 3 4"},
    {"min_cards": 3},
]
_GROUPS = (
    "first_two",
    "first_three",
    "final_hand",
    "dealer_hand",
    "first_two_and_up_card",
    "up_card",
)


@st.composite
def _with_conditions(draw: st.DrawFn, rules: TableRules, field: str) -> Changes:
    """Add a class, a bonus or a side bet whose conditions are drawn, unless they clash."""

    def conditions() -> Changes:
        parts = draw(st.lists(st.sampled_from(_CONDITIONS), min_size=1, max_size=2))
        return {name: value for part in parts for name, value in part.items()}

    def line(number: int) -> PayLine:
        groups = draw(st.lists(st.sampled_from(_GROUPS), max_size=1))
        return PayLine(
            name=f"line {number}",
            pays=draw(st.sampled_from(["push", "-1:2", "-1:1", "12:1"]) if number else _RATIOS),
            dealer_natural=draw(st.sampled_from([None, None, None, False, True])),
            also=[Also(looks_at=group, **conditions()) for group in groups],
            **conditions(),
        )

    entries, name = list(getattr(rules, field)), f"odd {len(getattr(rules, field))}"
    with suppress(InvalidRules):
        if field == "side_bets":
            looks_at: Any = draw(st.sampled_from([*_GROUPS, "each_with_up_card"]))
            lines = map(line, range(draw(st.integers(1, 3))))
            added: Any = SideBet(name=name, looks_at=looks_at, lines=list(lines))
        else:
            flags: Changes = {it: draw(st.booleans()) for it in ("dealer_too", "ends_hand")}
            added = HandClass(
                name=f"{name} in {field}", pays=draw(_RATIOS), **flags, **conditions()
            )
        entries.insert(draw(st.integers(0, len(entries))), added)
    return {field: entries}


def _fields_that_follow_the_target(rules: TableRules) -> dict[str, st.SearchStrategy[Any]]:
    return {
        "dealer_stands_on": _near_the_target(rules),
        "min_stand_total": _near_the_target(rules),
        "dealer_pushes_on": st.integers(rules.target + 1, rules.target + 3),
        "double_on": _totals(rules),
        "free_double_on": _totals(rules),
    }


def table_rules(*, including: Collection[str] = (), **pinned: Any) -> st.SearchStrategy[TableRules]:
    """Valid rules that vary in every field of a casino's, and shrink toward ``BLACKJACK``.

    With ``including="home_rules"`` the fields of the home games vary too, such as the raise.
    ``"casino_variants"`` adds linked boxes, the switch, the redraw and one card to a first ace.
    ``"custom_cards"`` adds those, now and then as the whole deck, and ``max_hand_cards``.
    ``"conditions"`` adds every condition on cards, side bets that depend on play, and ``win_pays``.
    Pin a field with a value or a strategy: ``table_rules(decks=1, ties=st.just("dealer"))``.
    Pins that contradict each other raise ``InvalidRules`` when an example is drawn.
    """
    if unknown := pinned.keys() - fields_dict(TableRules).keys():
        raise InvalidRules(
            "unknown_field", f"cannot pin {', '.join(sorted(unknown))}: name fields of TableRules"
        )
    return _table_rules(pinned, features_in(including))


@st.composite
def _table_rules(draw: st.DrawFn, pinned: Changes, features: frozenset[str]) -> TableRules:
    pins = {
        name: draw(pin) if isinstance(pin, st.SearchStrategy) else pin
        for name, pin in pinned.items()
    }
    rules, at_home = _simplest_with(pins), HOME_RULES in features

    def vary(changes: st.SearchStrategy[Changes], *, often: bool = False) -> None:
        """Now and then make a change, unless it contradicts what is already chosen."""
        nonlocal rules
        if draw(st.sampled_from([False, often, True])):
            free = {name: value for name, value in draw(changes).items() if name not in pins}
            with suppress(InvalidRules):
                rules = evolve(rules, **free)

    vary(_DECKS)
    if at_home:
        vary(_HOME_DECKS)
    for name, values in (_FIELDS | _fields_that_follow_the_target(rules)).items():
        vary(st.fixed_dictionaries({name: values}), often=name in _VARIED_OFTEN)
    if at_home:
        for changes in _HOME_CHANGES:
            vary(st.sampled_from(changes))
        for name, values in _home_fields_that_follow(rules).items():
            vary(st.fixed_dictionaries({name: values}))
    for variant in _casino_variants(rules) if CASINO_VARIANTS in features else ():
        vary(variant, often=True)
    for variant in _custom_cards() if CUSTOM_CARDS in features else ():
        vary(variant, often=True)
    if CONDITIONS in features:
        vary(st.fixed_dictionaries({"win_pays": st.sampled_from(["19:20", "6:5", "2:1"])}))
        ready = st.sampled_from(_ON_REQUEST)
        vary(ready.map(lambda bet: {"side_bets": [*rules.side_bets, SIDE_BETS[bet]]}))
        for field in ("ranking", "bonuses", "side_bets", "side_bets"):
            vary(_with_conditions(rules, field), often=field != "ranking")
    return rules


def _simplest_with(pins: Changes) -> TableRules:
    """``BLACKJACK`` with these fields, and with the others moved only as far as they force."""
    room: Changes = {}
    while True:
        try:
            return TableRules(**room, **pins)
        except InvalidRules as error:
            draw_options = _adjustments_for(pins, [problem.field for problem in error.problems])
            untried = {
                name: draw_options[name] for name in draw_options.keys() - room.keys() - pins.keys()
            }
            if not untried:
                raise
            room |= untried


def _adjustments_for(pins: Changes, conflicting: list[str]) -> Changes:
    target = whole_number(pins.get("target", BLACKJACK.target))
    if target is None:
        return {}
    boxes = whole_number(pins.get("boxes_per_bet")) or 1
    draw_options: dict[str, Changes] = {
        "dealer_stands_on": {"dealer_stands_on": target, "target": pins.get("dealer_stands_on")},
        "min_stand_total": {"target": pins.get("min_stand_total")},
        "points": {"ranks": [r for r in BLACKJACK.ranks if BLACKJACK.points[r][0] <= target]},
        "ranking": {"ranking": ()},
        "min_bet": {"min_bet": pins.get("max_bet")},
        "burn_cards": {"decks": None},
        "custom_cards": {"max_hand_cards": 8},
        "face_down_draws": {"face_down": True},
        "switch_second_cards": {"boxes_per_bet": 2},
        "boxes_per_bet": dict.fromkeys(
            ["max_boxes", "max_boxes_per_player"], max(boxes, BLACKJACK.max_boxes)
        ),
    }
    return {
        name: value for field in conflicting for name, value in draw_options.get(field, {}).items()
    }
