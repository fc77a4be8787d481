"""A run at baccarat: random games, a stacked coup for each line that they missed, and reports."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import count, groupby
from math import ceil
from random import Random
from typing import Any, NamedTuple, cast

from cardrules import Money, Outcome, Shoe, baccarat
from cardrules._values.frozen_map import FrozenMap
from cardrules.baccarat import BaccaratRules, PayTable, Table
from cardrules.testing._call import Call, arguments_as_code, as_code, call_of
from cardrules.testing._generate.winning_coups import winning_coup
from cardrules.testing._invariants.baccarat_invariants import Broken, check_saves, checked
from cardrules.testing._machine.coverage import Coverage
from cardrules.testing._referee.cashier import outcome_by_sign

_PLAYERS = "ann", "bob", "cat"
_CALLS_IN_A_SHORT_GAME = 30
_CHANCE_OF_A_SAVE = 0.1
_IMPORTS = {
    "contextlib": "suppress",
    "fractions": "Fraction",
    "attrs": "evolve",
    "cardrules": "Card CardRulesError Outcome Shoe baccarat dumps loads",
}


class Game(NamedTuple):
    """A new table, whose shoe is a seed or stacked cards, and the calls that it has accepted."""

    rules: BaccaratRules
    shoe: int | str
    bankrolls: dict[str, Money] | None
    calls: list[Call]

    def table(self) -> Table:
        shoe: Any = {"seed": self.shoe}
        if isinstance(self.shoe, str):
            shoe = {"shoe": Shoe.stacked(self.shoe)}
        table = baccarat.new_table(self.rules, bankrolls=self.bankrolls, **shoe)
        for call in self.calls:
            table = cast(Table, call(table))
        return table

    def failure_of(self, call: Call) -> Exception | None:
        try:
            check_saves(checked(self.table(), call, stacked=isinstance(self.shoe, str)))
        except Exception as error:
            return error
        return None


class BaccaratRun:
    def __init__(self, rules: BaccaratRules, seed: int) -> None:
        self.rules, self.random = rules, Random(f"{seed}")
        self.transitions = self.longest_game = 0
        self.results: Counter[Any] = Counter()
        """Counts outcomes, and also each wager's name with the line that it was paid by."""

    def play_all(self, transitions: int, rounds: int) -> Coverage:
        __tracebackhide__ = True
        for number in count():
            # Short games come first, because their failures are shorter.
            self._play_game(rounds if number % 3 == 2 else None)
            if number >= 2 and self.transitions >= transitions:
                break
        lines: Counter[str] = Counter()
        outcomes = {Outcome.LOSE}
        for wager in self.rules.pay_tables.values():
            for line in dict.fromkeys(wager.lines):
                key = wager.name, line
                if not self.results[key] and (cards := winning_coup(self.rules, wager, line)):
                    game = Game(self.rules, " ".join(map(str, cards)), None, [])
                    bets = {"ann": {wager.name: self._least(wager)}}
                    self._check(game, game.table(), call_of(baccarat.deal, bets))
                lines[f"{wager.name}: {line.name}"] += self.results[key]
                outcomes.add(outcome_by_sign(line.pays))
        return Coverage(
            transitions=self.transitions,
            actions=FrozenMap(),
            outcomes=FrozenMap((it, self.results[it]) for it in Outcome if it in outcomes),
            reasons=FrozenMap(),
            hand_classes=FrozenMap(),
            pay_lines=FrozenMap(lines),
            longest_game=self.longest_game,
        )

    def _play_game(self, rounds: int | None) -> None:
        """A game of so many ``rounds`` keeps its shoe, and lasts at least until a reshuffle."""
        __tracebackhide__ = True
        bankrolls = {player: self._sum() for player in _PLAYERS[:2]}
        game = Game(self.rules, self._seed(), self.random.choice([None, bankrolls, bankrolls]), [])
        table, shuffles = game.table(), 0
        for number in count(1):
            before, table = table, self._check(game, table, self._choose(table, not rounds))
            shuffles += table.step > before.step and before.shoe.shuffle_due
            if table.step >= rounds and shuffles > 1 if rounds else number > _CALLS_IN_A_SHORT_GAME:
                return

    def _check(self, game: Game, before: Table, call: Call) -> Table:
        __tracebackhide__ = True
        try:
            table = checked(before, call, stacked=isinstance(game.shoe, str))
            if self.random.random() < _CHANCE_OF_A_SAVE or not game.calls:
                check_saves(table)
        except Exception as error:
            cause = None if isinstance(error, Broken) else error
            raise AssertionError(_shortest_report(game, before, call, error)) from cause
        if table is not before:
            game.calls.append(call)
        if table.step > before.step:
            self.transitions += 1
            self.longest_game = max(self.longest_game, table.step)
            self.results.update(
                key for it in table.results for key in (it.outcome, (it.wager, it.line))
            )
        return table

    def _choose(self, table: Table, may_reseed: bool) -> Call:
        random = self.random
        has = table.bankrolls.get(player := random.choice(_PLAYERS), 0)
        if random.random() < 0.7:
            bettors = [name for name in _PLAYERS if name in table.bankrolls or name == player]
            bets = {it: self._stakes() for it in bettors if random.random() < 0.6}
            return call_of(baccarat.deal, bets, step=random.choice([None, table.step] * 9 + [0]))
        return random.choice(
            [
                *[call_of(baccarat.buy_in, player, self._sum())] * 3,
                call_of(baccarat.buy_in, player, random.choice([0, -1])),
                call_of(baccarat.withdraw, player, random.choice([1, has, has + 1, 0])),
                call_of(baccarat.cash_out, player),
                call_of(baccarat.rebet),
                *[call_of(baccarat.reseed, self._seed())] * may_reseed,
            ]
        )

    def _stakes(self) -> dict[str, Money]:
        """One player's bets. A few break a limit, or name no wager."""
        random, stakes, unit = self.random, {}, self.rules.chip or 1
        for wager in random.choices([*self.rules.pay_tables.values()], k=random.randint(1, 4)):
            least, most = self._least(wager), wager.max_bet or self.rules.max_bet
            stake = least + unit * random.choice([0, 1, 6, 19])
            odd = [
                0,
                least - unit,
                least + Fraction(unit, 3),
                most or least,
                (most or least) + unit,
            ]
            stake = min(stake, most // unit * unit or least) if most else stake
            stakes[wager.name] = random.choice(odd) if random.random() < 0.05 else stake
        return stakes | ({"no such wager": 1} if random.random() < 0.02 else {})

    def _least(self, wager: PayTable) -> Money:
        least, chip = wager.min_bet or self.rules.min_bet, self.rules.chip
        return ceil(Fraction(least) / chip) * chip if chip else least

    def _sum(self) -> Money:
        least = max(map(self._least, self.rules.pay_tables.values()))
        return least * self.random.choice([2, 50, 1000])

    def _seed(self) -> int:
        return self.random.randrange(10**6)


def _name_of(error: Exception | None) -> str:
    return str(error).partition(":")[0] if isinstance(error, Broken) else type(error).__name__


def _shortest_report(game: Game, before: Table, call: Call, error: Exception) -> str:
    for shorter in _shorter_games(game, before):
        for simpler in (*_single_bets(call), call):
            if (again := shorter.failure_of(simpler)) and _name_of(again) == _name_of(error):
                return _report(shorter, simpler, again)
    return _report(game, call, error)


def _single_bets(call: Call) -> Iterator[Call]:
    if call.name == "deal":
        yield call_of(baccarat.deal, {})
        for player, stakes in call.arguments[0].items():
            yield from (call_of(baccarat.deal, {player: {it: stakes[it]}}) for it in stakes)


def _shorter_games(game: Game, before: Table) -> Iterator[Game]:
    """The next cards alone, and then the same shoe with no bet or change of seats."""
    bankrolls = dict(before.bankrolls) if before.funds_checked else None
    shoe = baccarat.new_table(game.rules, shoe=before.shoe).shoe
    cards = shoe.draw(min(shoe.remaining or game.rules.most_cards, game.rules.most_cards))[0]
    yield Game(game.rules, " ".join(map(str, cards)), bankrolls, [])
    seed = game.shoe
    deals: list[Call] = []
    for call in game.calls:
        if call.name == "reseed":
            seed, deals = call.arguments[0], []
        elif call.name in ("deal", "rebet"):
            deals.append(call_of(baccarat.deal))
    yield Game(game.rules, seed, bankrolls, deals)


def _report(game: Game, call: Call, error: Exception) -> str:
    def code(call: Call, table: str) -> str:
        return f"baccarat.{call.name}({arguments_as_code(table, call, as_code)})"

    preset = next((name for name, it in baccarat.PRESETS.items() if it == game.rules), None)
    rules = preset.upper() if preset else f"parse_rules({baccarat.format_rules(game.rules)!r})"
    shoe = (
        f"shoe=Shoe.stacked({game.shoe!r})" if isinstance(game.shoe, str) else f"seed={game.shoe}"
    )
    lines = [
        f"table = baccarat.new_table(baccarat.{rules}, {shoe}, bankrolls={as_code(game.bankrolls)})"
    ]
    for line, same in groupby(f"table = {code(each, 'table')}" for each in game.calls):
        lines.append(f"for _ in range({times}): {line}" if (times := len([*same])) > 1 else line)
    last = f"table = {code(call, 'before')}"
    if _name_of(error) in ("bad_calls_are_refused", "old_tables_never_change"):
        last = f"with suppress(CardRulesError):\n    {last}"
    lines += ["before = table", last, *([error.source] if isinstance(error, Broken) else [])]
    message = str(error) if isinstance(error, Broken) else f"nothing_crashes: {error!r}"
    words = set(re.findall(r"\w+", "\n".join(lines)))
    used = {module: sorted(words & {*names.split()}) for module, names in _IMPORTS.items()}
    imports = [f"from {module} import {', '.join(used[module])}" for module in used if used[module]]
    return "\n".join([message, "", "To repeat it:", *imports, *lines])
