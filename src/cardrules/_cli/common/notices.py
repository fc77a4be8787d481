"""What a table posts for its players: the limits and the pay table."""

from collections.abc import Iterable

from rich.table import Table as Grid

from cardrules import Money, TableRules, baccarat, describe, format_money, paytable
from cardrules._cli.common.terminal import line
from cardrules._cli.common.wording import printable_lines
from cardrules._values.wording import capitalised


def grid(rows: Iterable[tuple[str, str]], first_style: str = "") -> Grid:
    """Two columns without borders."""
    columns = Grid.grid(padding=(0, 2))
    columns.add_column(style=first_style, overflow="fold")
    columns.add_column(overflow="fold")
    for row in rows:
        columns.add_row(*map(line, row))
    return columns


def bet_range(least: Money, most: Money | None) -> str:
    if most is None:
        return f"{format_money(least)} or more"
    return f"{format_money(least)} to {format_money(most)}"


def limits(rules: TableRules | baccarat.BaccaratRules) -> Grid:
    chip = [("Smallest chip", format_money(rules.chip))] if rules.chip else []
    if not isinstance(rules, TableRules):
        wagers = rules.pay_tables.values()
        return grid([*((it.name, bet_range(*rules.limits_of(it))) for it in wagers), *chip])
    most, linked = min(rules.max_boxes, rules.max_boxes_per_player), rules.boxes_per_bet
    each = f" ({linked} for each bet)" if linked > 1 else ""
    rows = [
        ("Bet", bet_range(rules.min_bet, rules.max_bet)),
        ("Boxes", f"up to {most - most % linked}{each}"),
        *chip,
    ]
    for bet in rules.side_bets:
        rows.append((capitalised(rules.term(bet.name)), bet_range(bet.min_bet, bet.max_bet)))
    return grid(rows)


def pays(rules: TableRules | baccarat.BaccaratRules) -> Grid:
    rows = paytable(rules) if isinstance(rules, TableRules) else baccarat.paytable(rules)
    return grid((capitalised(hand), paid) for hand, paid in rows)


def rules_card(rules: TableRules | baccarat.BaccaratRules) -> str:
    card = describe(rules) if isinstance(rules, TableRules) else baccarat.describe(rules)
    return printable_lines(card)
