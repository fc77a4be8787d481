"""Random rules on decks small enough to search, and random charts for them."""

from contextlib import suppress
from random import Random

from attrs import evolve

from cardrules import (
    NATURAL,
    Action,
    Also,
    CustomCard,
    HandClass,
    InvalidRules,
    PayLine,
    SideBet,
    TableRules,
    TurnKind,
)
from cardrules.analysis import basic_strategy
from cardrules.analysis._chart.offers import shape_of

PLAYS = [Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER]


def small_rules(seed, *, max_hands=1, suits=False):
    random = Random(seed)
    while True:
        try:
            return TableRules(**_fields(random, max_hands, suits))
        except InvalidRules:
            continue


def small_variant(seed, *, max_hands=1, suits=False, **fixed):
    """Small rules with some of the home games' and the casino variants' fields."""
    random = Random(seed)
    while True:
        fields = _fields(random, max_hands, suits)
        try:
            return TableRules(**fields | _variant_fields(random, fields) | fixed)
        except InvalidRules:
            continue


def small_custom(seed, *, max_hands=1, suits=False):
    """Small rules or a variant, with custom cards that add points and perhaps a limit to a hand."""
    random = Random(seed)
    while True:
        make = random.choice([small_rules, small_variant])
        rules = make(random.randrange(10**6), max_hands=max_hands, suits=suits)
        ace = rules.points["A"]
        points = [None, 1, 2, (1, 3), (2, 3, 4), ace, (2, 40), rules.target, rules.target + 1]
        faces = random.sample(["AS:odd", "2H:odd", "KS:odd", "JD:odd"], random.choice([1, 2]))
        custom = [CustomCard(face, random.choice(points), random.choice([1, 2])) for face in faces]
        custom.append(CustomCard("3C:unsold", -1, copies=0))
        try:
            return evolve(
                rules,
                ranks={"A": 2, "2": 1, "K": 2},
                decks=rules.decks and rules.decks + 1,
                custom_cards=custom[: random.choice([2, 3])],
                max_hand_cards=random.choice([None, 3, 3, 4]),
            )
        except InvalidRules:
            continue


def small_conditions(seed, *, max_hands=1, suits=True):
    """Small rules or a variant, whose classes and bonuses have random conditions."""
    random = Random(seed)

    def hand_class(name, **fields):
        flags = {flag: random.random() < 0.7 for flag in ("after_split", "after_double")}
        pays = random.choice([1, 2, 3])
        return HandClass(name=name, pays=pays, **_conditions(random, rules), **flags, **fields)

    while True:
        make = random.choice([small_rules, small_rules, small_variant])
        rules = make(random.randrange(10**6), max_hands=max_hands, suits=suits)
        flags = {flag: random.random() < 0.5 for flag in ("dealer_too", "ends_hand")}
        try:
            ranking = [each for each in rules.ranking if each == NATURAL]
            if random.random() < 0.6:
                ranking.insert(random.choice([0, 1]), hand_class("ranked", **flags))
            return evolve(
                rules,
                ranking=ranking,
                bonuses=[hand_class(name) for name in ("one", "two")[: random.choice([1, 2])]],
                win_pays=random.choice([1, "19:20", "1:2"]),
            )
        except InvalidRules:
            continue


def with_side_bets(rules, seed, count):
    """The rules with random side bets on every group of cards that the analyser prices."""
    random = Random(seed)
    groups = ["first_two", "first_two_and_up_card", "dealer_hand", "first_three", "up_card"]

    def line(name):
        others = random.sample(groups, random.choice([0, 0, 1, 2]))
        return PayLine(
            name=name,
            pays=random.choice([1, 2, 5, 9, "push", "-1:2"]),
            dealer_natural=random.choice([None, None, None, True, False]),
            also=[Also(looks_at=group, **_conditions(random, rules)) for group in others],
            **_conditions(random, rules),
        )

    while len(rules.side_bets) < count:
        looks_at = random.choice([*groups, "each_with_up_card", "first_three"])
        with suppress(InvalidRules):
            lines = [line(name) for name in "abc"[: random.choice([1, 2, 3])]]
            bet = SideBet(name=f"bet {len(rules.side_bets)}", looks_at=looks_at, lines=lines)
            rules = evolve(rules, side_bets=[*rules.side_bets, bet])
    return rules


def _conditions(random, rules):
    yes_or_no = "same_rank same_suit same_colour straight soft bust natural"
    choices = dict.fromkeys(yes_or_no.split(), (True, False)) | {
        "min_cards": (2, 3),
        "max_cards": (2, 3),
        "total": (rules.target, rules.target - 1),
        "min_total": (3, 5),
        "max_total": (3, 5),
        "ranks": ("A 2", "2 2", "A A 2"),
        "only_ranks": ("A 2", "2 K"),
        "suit": ("same", "spades"),
        "colour": ("red", "black"),
        "contains": (["A"], ["2", "2"], ["AS"], ["2", "2S"]),
    }
    names = random.sample(list(choices), random.choice([1, 1, 2]))
    chosen = {name: random.choice(choices[name]) for name in names}
    low = any("total" in name for name in names) and random.random() < 0.5
    return chosen | {"aces_low": low, "first": random.choice([None, None, None, 1, 1, 2, 3])}


def random_chart(rules, seed):
    """Any order of preference in each cell, but most pairs are split."""
    random = Random(seed)
    chart = basic_strategy(rules)
    cells = {}
    for cell in chart.cells:
        plays = [a for a in random.sample(PLAYS, 5) if cell.row.kind == "pair" or a != Action.SPLIT]
        if cell.row.kind == "pair" and random.random() < 0.7:
            plays.sort(key=lambda action: action is not Action.SPLIT)
        cells[cell] = plays
    early = [cell for cell in cells if rules.surrender == "early" and random.random() < 0.2]
    raises, switches, redraws = (
        [cell for cell in shape_of(rules, kind).cells() if random.random() < 0.6]
        for kind in (TurnKind.RAISE, TurnKind.SWITCH, TurnKind.REDRAW)
    )
    values = {cell: random.randint(-999, 999) for cell in switches}
    return evolve(
        chart,
        cells=cells,
        early_surrender=early,
        raises=raises,
        redraws=redraws,
        switch_values=values,
    )


def _variant_fields(random, fields):
    def pick(*choices):
        return random.choice(choices)

    target, dealt = fields["target"], pick(1, 2)
    ranking = [
        evolve(each, collects=pick(1, 2)) if each.name == "trick" and each.dealer_too else each
        for each in fields["ranking"]
    ]
    aces = HandClass(name="aces", ranks="A A", pays=3, dealer_too=True, ends_hand=True, collects=3)
    low = HandClass(
        name="low", only_ranks="A 2", min_cards=3, dealer_too=True, dealer_only=pick(False, True)
    )
    size = pick(None, 1, 3)
    redraws = pick((), (4, 5)) if dealt == 2 else ()
    return {
        "decks": fields["decks"] and fields["decks"] + bool(redraws),
        "cards_dealt": dealt,
        "hole_card": pick(fields["hole_card"], "none") if dealt == 1 else fields["hole_card"],
        "dealer_stands_on": pick(fields["dealer_stands_on"], fields["dealer_stands_on"], 3),
        "first_ace_gets_one_card": pick(False, False, True),
        "half_points": pick(False, True),
        "ace_points": pick({}, {}, {2: fields["points"]["A"][1], 3: (1, 2), 4: 1}, {3: 2}),
        "two_aces_total": pick(None, target, target - 1),
        "max_raise": pick(0, 2),
        "redraw_on": redraws,
        "double_after_hit": pick(False, True),
        "max_double_bets": size,
        "free_double_on": () if size else fields["free_double_on"],
        "natural_collects": pick(1, 2),
        "ranking": pick(ranking, [aces, *ranking], [*ranking, low]),
        "face_down": (face_down := pick(False, False, True)),
        "face_down_draws": pick("none", "doubles", "all") if face_down else "none",
    }


def _fields(random, max_hands, suits):
    def pick(*choices):
        return random.choice(choices)

    def flag():
        return pick(False, True)

    target = pick(5, 6) if suits or max_hands > 1 else pick(6, 7, 8)
    high = pick(3, 4) if target > 6 else 3
    up_cards = pick(0, 1, 1, 1, 2)
    trick = HandClass(
        name="trick",
        pays=pick(1, 2),
        dealer_too=flag(),
        ends_hand=flag(),
        after_double=flag(),
        after_split=flag(),
        **pick({"min_cards": 3}, {"min_cards": 4}, {"total": target}, {"ranks": "A A 2"}),
    )
    bonus = HandClass(
        name="bonus",
        pays=pick("3:2", 3),
        after_double=flag(),
        **pick({"suit": "same", "max_cards": pick(2, 3)}, {"suit": "spades", "ranks": "A 2"})
        if suits
        else pick({"ranks": "2 2"}, {"ranks": "A 2 K"}, {"min_cards": 3, "total": target}),
    )
    ranks = {"A": pick(2, 3), "2": pick(2, 3), "K": pick(2, 3)}
    if suits:
        ranks = {"A": 2, "2": 2, "K": 1}
    elif random.random() < 0.3:
        ranks["Q"] = 1
    return {
        "ranks": ranks,
        "decks": pick(max_hands + suits + 1, max_hands + 2, max_hands + 2, None),
        "points": {"A": (1, target - high), "K": high, "Q": high},
        "target": target,
        "dealer_stands_on": target - pick(1, 2),
        "dealer_hits_soft_17": flag(),
        "dealer_up_cards": up_cards,
        "hole_card": pick("peek", "peek_ace", "no_peek", "none") if up_cards == 1 else "peek",
        "dealer_natural_takes": pick("all", "original"),
        "dealer_pushes_on": pick(None, target + 1),
        "min_stand_total": pick(0, 0, target - 2),
        "auto_stand": pick("any_21", "hard_21", "never"),
        "max_doubles": pick(0, 1, 1, 2),
        "double_on": pick(None, None, (3, 4)),
        "double_max_cards": pick(2, 3, None),
        "double_after_split": flag(),
        "hit_after_double": flag(),
        "free_double_on": pick((), (4,), (4, 5)),
        "max_hands": max_hands,
        "split_on": pick("rank", "value"),
        "resplit_aces": flag(),
        "hit_split_aces": flag(),
        "double_split_aces": flag(),
        "hit_after_split": flag(),
        "natural_after_split": flag(),
        "free_split_on": pick((), "A 2"),
        "surrender": pick("none", "late", "early"),
        "surrender_against_ace": flag(),
        "surrender_max_cards": pick(2, None),
        "surrender_after_split": flag(),
        "surrender_after_double": flag(),
        "insurance": up_cards == 1 and flag(),
        "insurance_pays": pick(2, 3),
        "natural_pays": pick(1, "3:2", 2),
        "ranking": pick((NATURAL,), (NATURAL,), (NATURAL, trick), (trick, NATURAL), (trick,), ()),
        "bonuses": (bonus,) if suits or flag() else (),
        "ties": pick("push", "dealer", "player"),
        "natural_ties": pick(None, "push", "dealer", "player"),
    }
