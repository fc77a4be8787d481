"""Run this to write ``docs/reference/rules.md`` from the fields' kinds, defaults and meanings."""

from collections.abc import Iterable, Mapping
from itertools import groupby, starmap
from pathlib import Path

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
from cardrules._rules.conditions import CONDITIONS, Conditions
from cardrules._rules.fields import About, changed_fields, described_fields
from cardrules._rules.hand_class import HAND_CLASSES
from cardrules._shoe.deck import STANDARD_DECK
from cardrules._text.phrases import numbers
from cardrules._values import kinds
from cardrules._values.wording import listed
from cardrules.baccarat import PUNTO_BANCO, BaccaratRules, CoupLine, PayTable
from cardrules.side_bets import SIDE_BETS

FILE = Path(__file__).parents[1] / "reference" / "rules.md"
COMMAND = "python docs/_ext/rule_reference.py"

PAGE = """\
# Rule reference

These are the fields of `TableRules`, and the keys of a [rules file](../rules-files.md). Values are
shown as in Python. The defaults make [blackjack](games.md#blackjack), and
[How a round runs](round.md) has the corner cases. [Baccarat](#baccarat) has its own fields.

This page is generated from the fields. To update it, run `{command}`.

- A hand is **soft** while an ace in it counts 11.
- A **natural** is two cards that make the target.
- A **box** is one betting spot. Its **owner** plays it, and a **back bettor** only bets on it.
- "21" and "17" in a name stand for `target` and `dealer_stands_on`.

Rules that contradict each other are refused. A field may have no effect, as `resplit_aces` has
none with `max_hands=1`. Text has up to {longest_text} characters.

{topics}

## Custom cards

A `CustomCard` goes in `custom_cards`. Conditions see the rank and suit of its face, and `contains`
can ask for its label.

{custom_card_fields}

## Conditions

Hand classes, pay lines and `Also` share these fields, all unset by default. Cards must meet every
one that is set. `False` means "not", except for `aces_low`.

{conditions}

## Hand classes

A `HandClass` goes in `ranking` or `bonuses`. A hand matches it if it has not bust and meets its
[conditions](#conditions). A hand ranks by its first match in `ranking`. A winning hand is paid the
highest ratio among that class (`win_pays` for a plain total) and its matching bonuses.

{hand_class_fields}

These classes are built in, and may be given by name. `natural_pays` and `natural_after_split`
govern the natural. Without it in `ranking`, there are no naturals.

{hand_classes}

## Side bets

A `SideBet` goes in `side_bets`. It pays the best line that its cards match.

{side_bet_fields}

### Pay lines

Each line is a `PayLine`, with [conditions](#conditions) on the cards that the bet looks at. An
`Also` has conditions too, and its own `looks_at`, which may be any group but `each_with_up_card`.

{pay_line_fields}

## Built-in side bets

These are in `cardrules.side_bets`, and may be given by name. To read one's conditions, run
`cardrules rules blackjack --set side_bets=buster`.

{side_bets}

## Baccarat

These are the fields of `baccarat.BaccaratRules`, and the keys of a rules file that extends a
[baccarat preset](games.md#baccarat). The defaults make punto banco. In a field's name, "player" is
the first of `hands` and "banker" the second.

{baccarat_fields}

### Wagers

A `PayTable` goes in `wagers` or `side_bets`. It pays the best line that matches, or else loses.

{pay_table_fields}

Each line is a `CoupLine`: a [pay line](#pay-lines) with these fields in place of `dealer_natural`.
Only a hand has a total or a natural, and nothing is soft or bust. An `Also` looks at a hand
or `"all"`.

{coup_line_fields}

### Built-in wagers

These may be given by name. All but `tie` need punto banco's hands.

{wagers}
"""

TAKES = {
    kinds.Flag: "`bool`",
    kinds.Ratio: "a ratio",
    kinds.Payout: 'a ratio from -1, or `"push"`',
    kinds.RanksAndCards: "ranks and cards",
    kinds.Share: '0 to 1, like `"3/4"`',
    kinds.Amount: "an amount above 0",
    kinds.Text: "text",
    kinds.RankPoints: 'a mapping, like `{"K": 0}`',
    kinds.TotalsByTotal: "a mapping, like `{6: (6, 7)}`",
    kinds.TwoNames: 'two names, other than `"all"` and `"tie"`',
    kinds.SuitCondition: '`"same"` or a suit',
    kinds.Points: 'a mapping, like `{"A": (1, 11)}`',
    kinds.AcePoints: "a mapping, like `{3: (1, 10), 4: 1}`",
    kinds.LabelledCard: "a `Card` with a label, or its text",
    kinds.CardValues: f"one or more values from -{kinds.MAX_TOTAL} to {kinds.MAX_TOTAL}",
    kinds.Terms: 'a mapping, like `{"hit": "twist"}`',
}


def rule_reference() -> str:
    fields = described_fields(TableRules)
    topics = groupby(fields, lambda name: fields[name].topic)
    return PAGE.format(
        command=COMMAND,
        longest_text=kinds.MAX_NAME_LENGTH,
        topics="\n\n".join(
            f"## {topic}\n\n{_field_table(TableRules, names)}" for topic, names in topics
        ),
        custom_card_fields=_field_table(CustomCard, described_fields(CustomCard)),
        conditions=_conditions_table(),
        hand_class_fields=_own_fields(HandClass),
        hand_classes=_table(["Name", "Pays", "Fields"], map(_class_row, HAND_CLASSES.values())),
        side_bet_fields=_field_table(SideBet, described_fields(SideBet)),
        pay_line_fields=_own_fields(PayLine),
        side_bets=_wagers_table(SIDE_BETS.values()),
        baccarat_fields=_field_table(BaccaratRules, described_fields(BaccaratRules)),
        pay_table_fields=_field_table(PayTable, described_fields(PayTable)),
        coup_line_fields=_field_table(CoupLine, ["winner", "wins_by"]),
        wagers=_wagers_table(PUNTO_BANCO.pay_tables.values()),
    )


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    def line(row: list[str]) -> str:
        cells = (" ".join(cell.split()).replace("|", r"\|") for cell in row)
        return f"| {' | '.join(cells)} |"

    return "\n".join([line(header), "|---" * len(header) + "|", *map(line, rows)])


def _field_table(cls: type, names: Iterable[str]) -> str:
    def row(name: str) -> list[str]:
        about = described_fields(cls)[name]
        default = attrs.fields_dict(cls)[name].default
        shown = "required" if default is attrs.NOTHING else _shown(default, about.kind)
        return [f"`{name}`", about.meaning, shown, _accepted(about.kind)]

    return _table(["Field", "Meaning", "Default", "Takes"], map(row, names))


def _conditions_table() -> str:
    def row(name: str, about: About) -> list[str]:
        kind = about.kind.kind if isinstance(about.kind, kinds.OrNone) else about.kind
        return [f"`{name}`", about.meaning, _accepted(kind)]

    return _table(["Field", "Meaning", "Takes"], starmap(row, described_fields(Conditions).items()))


def _own_fields(cls: type[Conditions]) -> str:
    return _field_table(cls, (name for name in described_fields(cls) if name not in CONDITIONS))


def _wagers_table(wagers: Iterable[SideBet | PayTable]) -> str:
    def row(wager: SideBet | PayTable) -> list[str]:
        pays = (f"{it.name} ({format_ratio(it.pays) if it.pays else 'push'})" for it in wager.lines)
        return [f"`{wager.name}`", f"`{wager.looks_at}`", ", ".join(pays)]

    return _table(["Name", "Looks at", "Pays"], map(row, wagers))


def _class_row(entry: HandClass) -> list[str]:
    changed = changed_fields(entry).items()
    settings = [f"`{name}={value}`" for name, value in changed if name not in ("name", "pays")]
    return [f"`{entry.name}`", format_ratio(entry.pays), ", ".join(settings)]


def _shown(value: object, kind: kinds.Kind) -> str:
    match value:
        case _ if value is STANDARD_DECK:
            return "four of each rank"
        case _ if value is kinds.STANDARD_POINTS:
            return "as in blackjack"
        case _ if value == PUNTO_BANCO.points:
            return "ace 1, tens and court cards 0"
        case Mapping() if isinstance(kind, kinds.TotalsByTotal):
            return "; ".join(f"{total}: {numbers(against)}" for total, against in value.items())
        case tuple():
            return ", ".join(_shown(item, kind) for item in value) or "empty"
        case Mapping():
            return f"`{dict(value)}`" if value else "empty"
        case HandClass() | SideBet() | PayTable():
            return _shown(value.name, kind)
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
            return f"{kind.least}\N{EN DASH}{kind.most:,}"
        case kinds.Totals():
            return f"totals from {kind.least} to {kinds.MAX_TOTAL}"
        case kinds.Choice():
            return listed(f'`"{option}"`' for option in kind.options)
        case kinds.Ranks():
            return f"{kind.least}\N{EN DASH}{kind.most} ranks"
        case kinds.Entries():
            return f"{kind.least}\N{EN DASH}{kind.most} of `{kind.of.__name__}`"
    # A kind with no wording here is described by its own docstring.
    return TAKES.get(type(kind)) or type(kind).__doc__ or type(kind).__name__


if __name__ == "__main__":
    FILE.write_text(rule_reference(), encoding="utf-8", newline="\n")
