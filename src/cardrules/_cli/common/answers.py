"""Reading the amounts and bets that people type, at a prompt or in an option."""

import re
from collections.abc import Iterable

from cardrules import Bet, Money, SideBet, TableRules, baccarat, format_money
from cardrules._values.money import round_up
from cardrules._values.separators import plain_spellings
from cardrules._values.wording import listed, quoted

QUIT_KEY = "q"

_AMBIGUOUS = re.compile(r"\d,\d|(?<![\d.])0*[1-9]\d{0,2}\.\d{3}(?!\d)")


class NotUnderstood(Exception):
    """An answer that cannot be used. The player is told why, and asked again."""


def typed_amount(text: str) -> str:
    """The amount as typed. "1,500" and "1.500" are refused, since each has two readings."""
    if _AMBIGUOUS.search(text):
        # A fourth decimal place shows that the point of 1.125 does not set off thousands.
        meanings = (f"{it}0" if _AMBIGUOUS.search(it) else it for it in plain_spellings(text))
        plain = listed(meanings) or "digits, like 1500 or 1.5"
        raise NotUnderstood(f"{quoted(text)} could be misread: type {plain}")
    return text


def parse_bets(rules: TableRules, player: str, answer: str) -> list[Bet]:
    """Read an amount for each box, each followed by its side bets: ``10 pairs=5 25``."""
    boxes: list[tuple[str, dict[str, str]]] = []
    for word in re.sub(r" ?= ?", "=", " ".join(answer.split())).split():
        name, is_side_bet, amount = word.rpartition("=")
        if not is_side_bet:
            boxes.append((typed_amount(amount), {}))
            continue
        name = side_bet_named(rules, name)
        if not boxes:
            raise NotUnderstood(f"a side bet follows its box's bet, like {example_bet(rules)}")
        side = boxes[-1][1]
        if name in side:
            raise NotUnderstood(f"{rules.term(name)} is given twice for one box: give it once")
        side[name] = typed_amount(amount)
    return [Bet(player, amount, side=side) for amount, side in boxes]


def format_bets(bets: Iterable[Bet]) -> str:
    """Bets as a player would type them."""
    words = []
    for bet in bets:
        words.append(format_money(bet.amount))
        words += [f"{as_typed(name)}={format_money(stake)}" for name, stake in bet.side.items()]
    return " ".join(words)


def smallest_bet(
    rules: TableRules | baccarat.BaccaratRules, side_bet: SideBet | None = None
) -> Money:
    """The minimum bet, rounded up to a whole number of chips."""
    return round_up((side_bet or rules).min_bet, rules.chip)


def example_bet(rules: TableRules) -> str:
    side = {bet.name: smallest_bet(rules, bet) for bet in rules.side_bets[:1]}
    return format_bets([Bet("player", smallest_bet(rules), side=side)])


def as_typed(name: str) -> str:
    """A side bet's name as one word, such as "perfect_pairs"."""
    return "_".join(name.lower().replace("-", " ").split())


def side_bet_named(rules: TableRules, typed: str) -> str:
    """The side bet with this name, or else the only one whose name contains it."""
    names = [bet.name for bet in rules.side_bets]
    if not names:
        raise NotUnderstood(f"this table has no side bets: leave {quoted(typed)} out")
    spellings = {name: (as_typed(name), as_typed(rules.term(name))) for name in names}
    part = as_typed(typed)
    exact = [name for name in names if part in spellings[name]]
    found = exact or [name for name in names if part and part in " ".join(spellings[name])]
    if len(found) != 1:
        choices = listed(map(as_typed, found or names))
        raise NotUnderstood(f"{quoted(typed)} does not name one side bet: use {choices}")
    return found[0]
