"""Views that are hard to draw."""

from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    Bet,
    Card,
    CustomCard,
    PayLine,
    Shoe,
    SideBet,
    apply,
    deal,
    default_action,
    leave,
    new_table,
    play,
    view_of,
)
from cardrules.effects import DealerCard, HandCard, Insert, Pay, Reveal, ShoeCard, Swap
from cardrules.presets import (
    BAN_LUCK,
    CASINO,
    FREE_BET,
    HAND_HELD,
    HOME_PONTOON,
    SEVEN_AND_A_HALF,
    SEVENTEEN_AND_FOUR,
    SNACKJACK,
    SWITCH,
    ZAPPIT,
)
from cardrules.side_bets import PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE

SHARED = evolve(
    BLACKJACK, max_back_bets=2, insurance=True, side_bets=[PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE]
)
NAMES = [
    "W" * 200,
    "山田　太郎" * 6,
    "👩‍💻 Jo 🇳🇿👨‍👩‍👧‍👦👍🏽",
    "שרה כהן!",
    "عبد الرحمن بن محمد الهاشمي 2",
    "</text><script>&\x00\u202e]]>",
    "Z" + "\u0301\u0316" * 60 + "oë van der Merwe-Featherstonehaugh",
]


def played(rules, cards, bets, actions="", **options):
    table = deal(new_table(rules, shoe=Shoe.stacked(cards), **options), bets)
    for action in actions.split():
        table = play(table, action)
    return table


def finished(table):
    while table.turn:
        table = play(table, default_action(table))
    return table


def emptied(table):
    while table.turn:
        table = play(table, "hit")
    return table


FOUR_EIGHTS = evolve(ZAPPIT, decks=1, ranks="8 8 8 8", ranking=[])


def insured(actions):
    bets = [
        Bet("Ann", 10, behind={"Cy": 5}, side={"perfect_pairs": 2, "21+3": 1}),
        Bet("Bob", 25),
    ]
    cards = "8S KD AH 8H 6C 7D 3C KS QH 9C"
    return played(SHARED, cards, bets, actions, bankrolls={"Ann": 100, "Bob": 200, "Cy": 50})


def seven(names, rules=CASINO, amount=25):
    return deal(new_table(rules, seed=5), dict.fromkeys(names, amount))


def banked(rules, cards, actions="", names=("Ann", "Bob", "Cy")):
    """The first player banks, and the others bet 10."""
    banker, *others = names
    seats = {"bankrolls": dict.fromkeys(names, 500), "banker": banker}
    return played(rules, cards, dict.fromkeys(others, 10), actions, **seats)


def home_tables():
    return {
        "no bets yet": new_table(HOME_PONTOON, seed=1, bankrolls={"Ann": 500}, banker="Ann"),
        "raise": banked(HOME_PONTOON, "AS 5D 9C", "accept"),
        "bought": banked(HOME_PONTOON, "4S 5D 9C 5H KD 8C 9H", "accept decline buy stick"),
        "collected": banked(HOME_PONTOON, "4S 5D AC 5H KD KC", "accept decline"),
        "pontoon takes the bank": banked(
            HOME_PONTOON, "AS 8D 9C KH KD KC", "accept decline stick stick"
        ),
        "compare": banked(BAN_LUCK, "4S 9D 9C 5H KD 7C 8H", "hit stand stand"),
        "ban-ban": banked(BAN_LUCK, "4S AD AC 5H KD AH"),
        "halves": banked(SEVEN_AND_A_HALF, "7S KD 5C QH 3D JC", "accept decline hit hit stand hit"),
        "in turn": banked(
            SEVENTEEN_AND_FOUR,
            "AS 9D 10C AH KD QD QC 10H",
            "accept decline hit hit hit stand hit hit",
        ),
        "banker's name": banked(
            SEVENTEEN_AND_FOUR, "9S 8D 10C", "decline decline stand stand stand", NAMES[:3]
        ),
    }


def bent_tables():
    """Custom cards and effects."""
    odd = [Card("10", "D", label=name) for name in [*NAMES, "\ufdfd"]]
    wild = CustomCard("KC:matta", range(1, 8))
    deck = [CustomCard("JS:joker", 0), CustomCard("7H:Lucky Seven", (-3, 7)), wild]
    deck += (CustomCard(card, (-100, -99, 1)) for card in odd)
    rules = evolve(BLACKJACK, custom_cards=deck, max_hand_cards=12)
    bets = {"Ann": 10, "Bob": 5}
    cards = 'JS:joker 5S 9H 2D KC:matta 8C 7H:"Lucky Seven" 2S 3S 4S JS:joker 6S 7S'
    custom = played(rules, cards, bets, "hit")
    seen = custom
    for place in (DealerCard(1), *map(ShoeCard, [0, 1, 2, 3, 4, 5])):
        seen = apply(seen, Reveal(place, "Ann"))
    held = played(HAND_HELD, "KS 5S 9H 2D 6C 8C", bets)
    held = apply(
        apply(held, Reveal(HandCard(1, 0, 1), "Ann")), Swap(HandCard(0, 0, 0), DealerCard(1))
    )
    return {
        "custom": custom,
        "seen": seen,
        "swapped": held,
        "labels": played(rules, [odd[0], "9H", odd[1], "8C", *odd[2:]], 10, "hit " * 6),
    }


def hosted_tables():
    lines = [
        PayLine(name="twenty", total=20, pays=4),
        PayLine(name="nineteen", total=19, pays="push"),
        PayLine(name="near miss", total=18, pays="-1:2"),
    ]
    high = SideBet(name="high", lines=lines)
    rules = evolve(BLACKJACK, side_bets=[high], win_pays="19:20", max_back_bets=1)
    bets = [Bet("Ann", 20, side={"high": 4}), Bet("Bob", 20, side={"high": 4}, behind={"Cy": 20})]
    table = played(rules, "TS TH 7D 9S 8H TD", bets, "")
    for effect in [
        Pay("Ann", -1, "table_fee"),
        Pay("Ann", -2, "table_fee"),
        Pay("Cy", -1, "table_fee"),
        Insert(HandCard(1, 0, 1), "2C"),
    ]:
        table = apply(table, effect)
    return {"fees": table, "jackpot": apply(finished(table), Pay("Bob", 5000, "jackpot"))}


def scenes():
    plain = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus"]
    free = evolve(FREE_BET, max_back_bets=1)
    freely = [Bet("Ann", 10, behind={"Bob": 5})]
    eights = "8S 6H 8D KC " + "8H 8C " * 3 + "KS 3D " * 8
    crowd = {f"player {number}": number for number in range(1000)}
    tables = {
        "empty": new_table(BLACKJACK, seed=1),
        "crowd": new_table(PONTOON, seed=1, bankrolls=crowd),
        "insurance": insured(""),
        "follow": insured("insure insure decline split"),
        "settled": finished(insured("insure insure decline split follow double decline")),
        "free": played(free, "9S 6H 9D KC 2C 5H 4D", freely, "split follow double follow"),
        "trick": played(PONTOON, "KS 2H QD 3C 4H 2D 6S", 10, "stick"),
        "void": emptied(deal(new_table(SNACKJACK, seed=2), dict.fromkeys(plain[:3], 10))),
        "long hand": played(BLACKJACK, "2S 5D 2H 6C 2D 2C 2S 2H " + "AD AC " * 4, 10, "hit " * 12),
        "splits": played(evolve(BLACKJACK, max_hands=8), eights, 10, "split " * 7 + "stand"),
        "seven": leave(seven(plain), "Dee"),
        "seven face down": seven(plain, evolve(HAND_HELD, max_boxes=7)),
        "seven settled": finished(seven(plain, amount="112.50")),
        "names": seven(NAMES),
        "amounts": finished(seven(plain[:2], BLACKJACK, 10**30)),
        "switch": played(SWITCH, "AS TH 6D 5C KH TD", {"Ann": 10}, ""),
        "switched": played(SWITCH, "AS TH 6D 5C KH TD 6C", {"Ann": 10}, "switch stand"),
        "redraw": played(ZAPPIT, "TS 9C KD 6H 8C 7C 8S 9H", {"Ann": 10, "Bob": 5}, "redraw stand"),
        "void redraw": play(deal(new_table(FOUR_EIGHTS, seed=1), 10), "redraw"),
        **home_tables(),
        **bent_tables(),
        **hosted_tables(),
    }
    return {
        name: view_of(table, table.turn.player if table.turn else None)
        for name, table in tables.items()
    }
