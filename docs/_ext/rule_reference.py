"""The rule reference, from the fields' own kinds, defaults and meanings."""

from collections.abc import Iterable, Mapping
from itertools import groupby

import attrs

from cardrules import (
    CustomCard,
    HandClass,
    PayLine,
    SideBet,
    TableRules,
    format_money,
    format_ratio,
)
from cardrules._rules import kinds
from cardrules._rules.fields import changed_fields, described_fields
from cardrules._rules.hand_class import HAND_CLASSES
from cardrules._rules.table_rules import STANDARD_DECK
from cardrules._values.wording import listed
from cardrules.side_bets import SIDE_BETS

PAGE = """\
# Rule reference

Every field of `TableRules`. The names are also the keys of a [rules file](../rules-files.md), and
the defaults are the `BLACKJACK` preset. [How a round runs](../round.md) says when each
applies, and settles the corner cases.

Number cards count their face value and court cards 10. An ace counts 11 if that does not bust the
hand, which is then **soft**, and 1 otherwise. A **natural** is two cards that make the target.
"21" and "17" in a name stand for `target` and `dealer_stands_on`. A **box** is one betting spot,
whose **owner** makes its decisions; a **back bettor** has a stake on someone else's box.

A contradictory set of rules is refused when it is built, with every problem named. A field that
another makes idle, such as `resplit_aces` with `max_hands=1`, is no contradiction.

{topics}

## Custom cards

A `CustomCard` goes in `custom_cards`. Hand classes and side bets that ask for a rank or a suit go
by its face.

{custom_card_fields}

## Hand classes

A `HandClass` goes in `ranking` or `bonuses`. A hand is in it if it has not bust and meets every
condition that is set. A hand ranks by the first class in `ranking` that it matches. If it wins, it
is paid the highest ratio among that class (1:1 for a plain total) and the bonuses that it matches.

{hand_class_fields}

These are ready-made, and may be given by name. `natural_pays` and `natural_after_split` govern
the natural, and without it in `ranking` there are no naturals.

{hand_classes}

## Side bets

A `SideBet` goes in `side_bets`. The best line that its cards match is paid.

{side_bet_fields}

Each of its lines is a `PayLine`.

{pay_line_fields}

These are ready-made in `cardrules.side_bets`, and may be given by name.

{side_bets}
"""


def rule_reference() -> str:
    fields = described_fields(TableRules)
    topics = groupby(fields, lambda name: fields[name].topic)
    return PAGE.format(
        topics="\n\n".join(
            f"## {topic}\n\n{_field_table(TableRules, names)}" for topic, names in topics
        ),
        custom_card_fields=_field_table(CustomCard, described_fields(CustomCard)),
        hand_class_fields=_field_table(HandClass, described_fields(HandClass)),
        hand_classes=_pay_table(HAND_CLASSES.values()),
        side_bet_fields=_field_table(SideBet, described_fields(SideBet)),
        pay_line_fields=_field_table(PayLine, described_fields(PayLine)),
        side_bets="\n\n".join(
            f'### `{name}`\n\n`looks_at="{bet.looks_at}"`\n\n{_pay_table(bet.lines)}'
            for name, bet in SIDE_BETS.items()
        ),
    )


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _field_table(cls: type, names: Iterable[str]) -> str:
    def row(name: str) -> list[str]:
        kind, meaning, _ = described_fields(cls)[name]
        default = attrs.fields_dict(cls)[name].default
        shown = "required" if default is attrs.NOTHING else _shown(default, kind)
        return [f"`{name}`", meaning, shown, _accepted(kind)]

    return _table(["Field", "Meaning", "Default", "Takes"], map(row, names))


def _pay_table(entries: Iterable[HandClass | PayLine]) -> str:
    def row(entry: HandClass | PayLine) -> list[str]:
        settings = [
            f"{name}: {_shown(value, described_fields(type(entry))[name].kind)}"
            for name, value in changed_fields(entry).items()
            if name not in ("name", "pays")
        ]
        return [entry.name, format_ratio(entry.pays), "; ".join(settings)]

    return _table(["Name", "Pays", "Fields"], map(row, entries))


def _shown(value: object, kind: kinds.Kind) -> str:
    match value:
        case _ if value is STANDARD_DECK:
            return "four of each rank"
        case _ if value is kinds.STANDARD_POINTS:
            return "as in blackjack"
        case tuple() | Mapping():
            return ", ".join(f"`{getattr(item, 'name', item)}`" for item in value) or "empty"
        case str():
            return f'`"{value}"`'
        case None | bool():
            return f"`{value}`"
    return format_ratio(value) if isinstance(kind, kinds.Ratio) else format_money(value)


def _accepted(kind: kinds.Kind) -> str:
    match kind:
        case kinds.OrNone():
            word = "" if kind.word == "none" else f" for {kind.word}"
            return f"{_accepted(kind.kind)}, or `None`{word}"
        case kinds.Whole():
            return f"{kind.least} to {kind.most:,}"
        case kinds.Choice():
            return listed(f'`"{option}"`' for option in kind.options)
        case kinds.Ranks():
            return f"{kind.least} to {kind.most} ranks"
        case kinds.Entries():
            return f"{kind.least} to {kind.most} of `{kind.of.__name__}`"
    return {
        kinds.Flag: "`True` or `False`",
        kinds.Ratio: 'a ratio, like `"3:2"`',
        kinds.Share: '0 to 1, like `"3/4"`',
        kinds.Amount: "an amount above 0",
        kinds.Text: f"up to {kinds.MAX_NAME_LENGTH} characters",
        kinds.Totals: f"totals from 1 to {kinds.MAX_TOTAL}",
        kinds.SuitCondition: '`"same"` or a suit',
        kinds.Points: 'a mapping, like `{"A": (1, 11)}`',
        kinds.AcePoints: "a mapping, like `{3: (1, 10), 4: 1}`",
        kinds.LabelledCard: "a `Card` with a label, or its text",
        kinds.CardValues: f"one or more values from -{kinds.MAX_TOTAL} to {kinds.MAX_TOTAL}",
        kinds.Terms: 'a mapping, like `{"hit": "twist"}`',
    }[type(kind)]
