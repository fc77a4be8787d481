"""Random valid rules, drawn from the fields' kinds so that a new field is covered unasked.

These reach further than a playable game does: the largest numbers, and names made of the
characters that TOML and JSON treat specially.
"""

from contextlib import suppress
from fractions import Fraction
from random import Random

import attrs

from cardrules import (
    Action,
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
from cardrules._rules.fields import described_fields
from cardrules._rules.side_bet import CARDS_LOOKED_AT
from cardrules._values import kinds
from cardrules.presets import PRESETS

AWKWARD_NAMES = (
    *("none", "21", "yes", "Natural", "five_card_trick", "Five card trick", "perfect_pairs"),
    *("mixed pair", "a, b", "a-b", "a b", "-", " padded ", "extends", "decks", "Hit", '"""', "'''"),
)
CHARACTERS = "ab Z9\"'\\#=[]{}.,`é♠\xa0\u2028\ufeff\U0001f0a1"
LABEL_CHARACTERS = CHARACTERS + ":\n\r\t\0\x1b\x7f\x85\u202e"
BLANKS = {
    Also: Also(looks_at="dealer_hand"),
    CustomCard: CustomCard("JS:joker"),
    HandClass: HandClass(name="class"),
    PayLine: PayLine(name="line", pays=1),
    SideBet: SideBet(name="bet", lines=[PayLine(name="line", pays=1)]),
}


def random_rules(seed: int) -> TableRules:
    random = Random(seed)
    return _changed(random, random.choice(list(PRESETS.values())), random.randint(1, 40))


def random_conditions(seed: int) -> TableRules:
    """Rules with many conditions. With a custom card, no condition is refused as out of reach."""
    random = Random(seed)
    lines = [BLANKS[PayLine]]
    for _ in range(4):
        line, also = (_changed(random, BLANKS[cls], 12) for cls in (PayLine, Also))
        with suppress(InvalidRules):
            line = attrs.evolve(line, also=[also] * random.randint(0, 1))
            lines = SideBet(name="bet", looks_at="final_hand", lines=[*lines, line]).lines
    return TableRules(
        half_points=random.random() < 0.3,
        custom_cards=[BLANKS[CustomCard]],
        bonuses=[
            attrs.evolve(_changed(random, BLANKS[HandClass], 12), dealer_only=False, collects=1)
        ],
        side_bets=[SideBet(name="bet", looks_at="final_hand", lines=lines)],
    )


def _changed(random, value, attempts):
    fields = described_fields(type(value))
    for name in random.choices(list(fields), k=attempts):
        with suppress(InvalidRules):
            value = attrs.evolve(value, **{name: _value(random, fields[name].kind, value)})
    return value


def _value(random, kind, owner):
    some = range(random.randint(0, 4))
    match kind:
        case kinds.OrNone():
            return None if random.random() < 0.3 else _value(random, kind.kind, owner)
        case kinds.Flag():
            return random.random() < 0.5
        case kinds.Whole():
            return random.randint(kind.least, min(kind.most, random.choice([3, 21, kind.most])))
        case kinds.Payout() if random.random() < 0.4:
            return random.choice(["push", -1, -min(number := _number(random), 1 / number)])
        case kinds.Ratio() | kinds.Amount():
            return _number(random)
        case kinds.Share():
            return min(number := _number(random), 1 / number)
        case kinds.Choice():
            return random.choice(kind.options)
        case kinds.Text() if isinstance(owner, Also):
            return random.choice(list(CARDS_LOOKED_AT))
        case kinds.RanksAndCards():
            return random.choices(["A", 7, 10, "KS", "7H"], k=random.randint(1, 2))
        case kinds.Text():
            return _name(random)
        case kinds.SuitCondition():
            return random.choice(["same", "spades", "hearts", "diamonds", "clubs"])
        case kinds.Totals():
            return [random.randint(1, 21) for _ in some]
        case kinds.Ranks():
            return random.choices(
                list(Rank), k=random.randint(kind.least, min(kind.most, random.choice([3, 30])))
            )
        case kinds.Points():
            values = (random.sample(range(1, 12), random.randint(1, 2)) for _ in some)
            return {random.choice(list(Rank)): points for points in values}
        case kinds.AcePoints():
            values = (random.sample(range(1, 12), random.randint(1, 3)) for _ in some)
            return {random.randint(2, kinds.MAX_ACE_CARDS): points for points in values}
        case kinds.LabelledCard():
            label = random.choice([_name(random), "".join(random.choices(LABEL_CHARACTERS, k=4))])
            return Card(random.choice(list(Rank)), random.choice(list(Suit)), label=label)
        case kinds.CardValues():
            most = random.choice([3, 11, kinds.MAX_TOTAL])
            return random.sample(range(-most, most + 1), random.randint(1, 4))
        case kinds.Terms():
            names = [entry.name for entry in (*owner.ranking, *owner.bonuses, *owner.side_bets)]
            return {random.choice([*map(str, Action), *names]): _name(random) for _ in some}
        case kinds.Entries():
            starts = [*kind.ready_made.values(), BLANKS[kind.of], BLANKS[kind.of]]
            return [_changed(random, random.choice(starts), random.randint(0, 6)) for _ in some]
    raise NotImplementedError(f"teach random_rules about {kind}")


def _number(random):
    top = random.randrange(1, 10 ** random.choice([1, 2, 4, 17, 100]))
    return Fraction(top, random.choice([1, 1, 2, 3, 8, 100, 1000, 2**18, 10**99]))


def _name(random):
    if random.random() < 0.5:
        return random.choice(AWKWARD_NAMES)
    return "".join(random.choices(CHARACTERS, k=random.choice([1, 5, 200])))
