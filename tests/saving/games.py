"""Seeded random games that reach every kind of table."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from attrs import evolve

from cardrules import (
    Bet,
    CardRulesError,
    CustomCard,
    HandClass,
    PayLine,
    Shoe,
    SideBet,
    Table,
    TableRules,
    apply,
    buy_in,
    cash_out,
    change_rules,
    deal,
    leave,
    new_table,
    options,
    pass_bank,
    play,
    react,
    reseed,
    sample_table,
    stack,
    view_of,
    withdraw,
)
from cardrules._rules.ready_side_bets import SIDE_BETS
from cardrules.effects import (
    DealerCard,
    Discard,
    Effect,
    HandCard,
    Insert,
    Pay,
    Place,
    Replace,
    Reveal,
    ShoeCard,
    Swap,
)
from cardrules.events import WagerSettled
from cardrules.presets import PRESETS

PLAYERS = ("ann", "7", 'Zoë "</script>\n', "2")

BUST_OR_PUSH = SideBet(
    name="bust",
    looks_at="final_hand",
    lines=[
        PayLine(name="bust", pays=2, bust=True),
        PayLine(name="long", pays="push", min_cards=3, dealer_natural=False),
    ],
)

CHANGES = {
    "decks": [1, 2, None],
    "penetration": [0, "1/3", 1],
    "burn_cards": [0, 1, 2],
    "ranks": ["A A 2 2 3 3 8 8 9 9 K K", "A A 2 2 2 3 3 3 4 4"],
    "hole_card": ["peek_ace", "no_peek", "none"],
    "dealer_natural_takes": ["original"],
    "surrender": ["early", "late"],
    "insurance": [True],
    "double_for_less": [True],
    "max_doubles": [3],
    "natural_pays": ["6:5", "7:3"],
    "chip": [1, "0.50"],
    "max_back_bets": [2],
    "face_down": [True],
    "side_bets": [list(SIDE_BETS), ["perfect_pairs", "buster"], [BUST_OR_PUSH]],
    "win_pays": ["19:20"],
    "bonuses": [
        [
            HandClass(name="red", pays=2, colour="red"),
            HandClass(name="x", pays=3, first=2, same_suit=False, contains="8"),
        ]
    ],
    "max_raise": [0, 2],
    "banker_chooses": [True],
    "banker_compares_early": [True],
    "bank_passes": ["in_turn", "to_top_class"],
    "natural_collects": [3],
    "max_double_bets": [3],
    "cards_dealt": [1],
    "face_down_draws": ["all"],
    "custom_cards": [
        [
            CustomCard("JS:joker", 0, 2),
            CustomCard('7H:"1, or 7"', [1, 7]),
            CustomCard("AS:x", None, 0),
        ],
        [CustomCard("3C:curse", -3, 3), CustomCard("AD:relic")],
    ],
    "max_hand_cards": [6],
    "redraw_on": [range(8, 19)],
}


def random_rules(random: Random) -> TableRules:
    rules = random.choice(list(PRESETS.values()))
    for name in random.sample(list(CHANGES), 10):
        try:
            rules = evolve(rules, **{name: random.choice(CHANGES[name])})
        except CardRulesError:
            continue
    return rules


def short_shoe(rules: TableRules) -> TableRules:
    """The rules with a shoe that often runs out in mid-round, if they allow one."""
    try:
        return evolve(rules, decks=1, penetration=1, ranks="A A 2 3 4 5 6 7 7 7 8 8 9 K K")
    except CardRulesError:
        return rules


def random_cards(random: Random, rules: TableRules, count: int) -> list[str]:
    cards = [rank + suit for rank in rules.ranks for suit in "SHDC"]
    return random.choices(cards + [each.name for each in rules.custom_cards] * 12, k=count)


def random_place(random: Random, table: Table) -> Place:
    roll = random.random()
    if table.turn and roll < 0.5:
        box = random.randrange(len(table.boxes))
        hand_index = random.randrange(len(hands := table.boxes[box].hands))
        return HandCard(box, hand_index, random.randrange(len(hands[hand_index].cards)))
    if table.turn and roll < 0.7:
        return DealerCard(random.randrange(len(table.dealer.cards)))
    return ShoeCard(random.choice([0, 0, 1, 2, 7]))


def random_effect(random: Random, table: Table) -> Effect:
    place, (card,) = random_place(random, table), random_cards(random, table.rules, 1)
    look, swap = (
        Reveal(place, random.choice([None, *PLAYERS])),
        Swap(place, random_place(random, table)),
    )
    past_it = evolve(place, index=place.index + 1) if hasattr(place, "index") else place
    insert = Insert(random.choice([place, past_it]), card)
    pay = Pay(random.choice(PLAYERS), random.choice([-20, -1, "0.25", 50]), "prize")
    return random.choice([look, swap, Replace(place, card), Discard(place), insert, pay])


class Rake:
    """Collects from each win, so that some payments come after a round has ended."""

    def on_event(self, event, table):
        if isinstance(event, WagerSettled) and event.result.stake and event.result.net > 0:
            yield Pay(event.result.player, -1, "rake")


def random_bets(random: Random, rules: TableRules, banker: str | None = None) -> list[Bet]:
    bets, bettors = [], [player for player in PLAYERS if player != banker]
    for owner in random.choices(bettors, k=random.randint(1, 3)):
        others = [player for player in bettors if player != owner]
        backers = random.sample(others, random.randint(0, min(rules.max_back_bets, 2)))
        side = {side.name: 2 for side in rules.side_bets if random.random() < 0.5}
        amount = random.choice([10, 5, Fraction(15, 2)])
        bets.append(Bet(owner, amount, behind=dict.fromkeys(backers, 4), side=side))
    return bets


def random_call(random: Random, table: Table) -> Table:
    roll = random.random()
    if roll < 0.1:
        return stack(table, random_cards(random, table.rules, random.choice([0, 3, 30])))
    if roll < 0.13:
        return sample_table(view_of(table, random.choice([None, *PLAYERS])), seed=1)
    if roll < 0.17:
        return leave(table, random.choice(PLAYERS))
    if roll < 0.2:
        return buy_in(table, random.choice(PLAYERS), 30, now=True)
    if table.turn:
        view = view_of(table, table.turn.player)
        option = random.choice([option for option in options(view) if not option.refusal])
        amount = max(option.least, 1) if option.least and roll < 0.5 else None
        return play(table, option.action, amount=amount, box=option.box)
    if roll > 0.97:
        return reseed(table, random.random().hex())
    if roll > 0.94:
        return withdraw(table, random.choice(PLAYERS), 5)
    if roll > 0.9:
        rules = evolve(table.rules, burn_cards=random.randint(0, 3), penetration="2/3")
        return change_rules(table, rules, keep_shoe=True)
    if roll > 0.86:
        return pass_bank(table, random.choice([None, *PLAYERS]))
    if roll < 0.28:
        return buy_in(table, random.choice(PLAYERS), random.choice([30, "10/3"]))
    if roll < 0.3:
        return cash_out(table, random.choice(PLAYERS))
    if roll < 0.35:
        return change_rules(table, random_rules(random))
    if roll < 0.38:
        return new_table(table.rules, shoe=table.shoe)
    return deal(table, random_bets(random, table.rules, table.banker))


def random_game(seed: int, calls: int = 40) -> Iterator[Table]:
    """Each table of one game, perhaps with effects or a host. A refused call is skipped."""
    random = Random(seed)
    rules = random_rules(random) if seed % 4 else short_shoe(random_rules(random))
    bankrolls = random.choice([None, {player: random.choice([14, 60, 400]) for player in PLAYERS}])
    banker = random.choice([None, random.choice(PLAYERS)])
    if random.random() < 0.3:
        shoe = Shoe.stacked(random_cards(random, rules, 40))
        table = new_table(rules, shoe=shoe, bankrolls=bankrolls, banker=banker)
    else:
        table = new_table(rules, seed=seed, bankrolls=bankrolls, banker=banker)
    yield table
    for _ in range(calls):
        try:
            if seed % 3 == 0 and random.random() < 0.3:
                table = apply(table, random_effect(random, table))
            else:
                table = random_call(random, table)
            if seed % 5 == 1 and random.random() < 0.8:
                table = react(Rake(), table)
        except CardRulesError:
            continue
        yield table
