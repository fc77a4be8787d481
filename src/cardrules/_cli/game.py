"""The terminal game: ask, call the library, keep the result, show it."""

import os
from collections.abc import Callable
from pathlib import Path

from attrs import define, field
from rich.console import Console

from cardrules import (
    Bet,
    CardRulesError,
    IllegalAction,
    InvalidBet,
    Money,
    Table,
    View,
    buy_in,
    deal,
    describe,
    dumps,
    format_money,
    play,
    record_of,
    view_of,
)
from cardrules._cli import files, notices, prompts
from cardrules._cli.answers import (
    QUIT_KEY,
    NotUnderstood,
    example_bet,
    format_bets,
    parse_action,
    parse_bets,
    smallest_bet,
    typed_amount,
)
from cardrules._cli.commentary import beyond_the_picture
from cardrules._cli.drawing import draw_choices, draw_heading, draw_table
from cardrules._cli.hints import hint
from cardrules._cli.terminal import ask, line
from cardrules._cli.wording import printable_lines
from cardrules._values.wording import capitalised, quoted


@define(kw_only=True)
class Game:
    """One player's sitting. ``table`` is the whole state of the game itself."""

    console: Console
    table: Table
    player: str
    keep: Callable[[Table], None]
    """Called with each new table before it is shown, so that what was seen cannot be undone."""
    always_hint: bool = False
    _rounds: int = field(default=0, init=False)
    _net: Money = field(default=0, init=False)

    @property
    def _view(self) -> View:
        return view_of(self.table, self.player)

    @property
    def _bankroll(self) -> Money:
        return self.table.bankrolls.get(self.player, 0)

    def run(self) -> None:
        """Play until the player quits, presses Ctrl-C or has no more to say."""
        try:
            self._show()
            while (answer := self._ask()).lower() not in (QUIT_KEY, "quit", "exit"):
                try:
                    self._obey(answer)
                except (NotUnderstood, InvalidBet, IllegalAction) as refusal:
                    self._refuse(refusal)
        except (EOFError, KeyboardInterrupt):
            self.console.print()
        played = f"Rounds played: {self._rounds}. Net {_signed(self._net)}."
        self.console.print(f"{played} Bankroll {format_money(self._bankroll)}.")
        if self.table.turn:
            self.console.print("A round is unfinished, and its stakes are still on the table.")

    def _ask(self) -> str:
        if self.table.turn:
            draw_choices(self.console, prompts.action_choices(self._view))
        else:
            if self.table.funds_checked and self._bankroll < smallest_bet(self.table.rules):
                self.console.print(
                    "You cannot cover the smallest bet. Type buy in AMOUNT for more."
                )
            draw_choices(self.console, prompts.bet_choices(format_bets(self._usual_bets())))
        return ask(self.console)

    def _obey(self, answer: str) -> None:
        if self.table.turn and (chosen := parse_action(self._view, answer)):
            action, amount = chosen
            self._move_to(play(self.table, action, amount=amount))
            return
        rules = self.table.rules
        word, _, rest = answer.partition(" ")
        match word.lower():
            case "?" | "hint" if self.table.turn or word != "?":
                self.console.print(hint(self._view))
            case "?" | "help":
                self.console.print(notices.grid(prompts.help_rows(rules), prompts.KEY_STYLE))
            case "limits":
                self.console.print(notices.limits(rules))
            case "pays" | "paytable":
                self.console.print(notices.pays(rules))
            case "rules":
                self.console.print(printable_lines(describe(rules).rstrip()))
            case "buy" if rest.lower().split()[:1] == ["in"]:
                self._buy_in(rest.strip().lower().removeprefix("in").strip())
            case "record":
                self._write_record(rest.strip())
            case "" if self.table.turn:
                pass
            case "" | "rebet" if not self.table.turn:
                self._move_to(deal(self.table, self._usual_bets()))
            case _ if not self.table.turn and any(char.isdigit() for char in answer):
                self._move_to(deal(self.table, parse_bets(rules, self.player, answer)))
            case _:
                wanted = "an action" if self.table.turn else "a bet"
                raise NotUnderstood(f"{quoted(answer)} is not {wanted}: type help for the choices")

    def _usual_bets(self) -> list[Bet]:
        last = [box.bet for box in self.table.boxes if box.owner == self.player]
        mine = [Bet(self.player, bet.amount, side=bet.side) for bet in last]
        return mine or [Bet(self.player, smallest_bet(self.table.rules))]

    def _buy_in(self, amount: str) -> None:
        if not amount:
            raise NotUnderstood("say how much, like buy in 100")
        self.table = buy_in(self.table, self.player, typed_amount(amount))
        self.keep(self.table)
        self.console.print(f"Bankroll {format_money(self._bankroll)}.")

    def _write_record(self, name: str) -> None:
        record = record_of(self.table)
        if not name:
            raise NotUnderstood("name the file, like record round.json")
        try:
            files.write_new(Path(os.path.expanduser(name.strip("\"'"))), dumps(record))
        except files.FileTrouble as trouble:
            raise NotUnderstood(trouble.message) from None
        self.console.print(line(f"Written. To see it: cardrules replay {name}"))

    def _move_to(self, table: Table) -> None:
        self.keep(table)
        self.table = table
        if not table.turn:
            self._rounds += 1
            self._net += _net_of(table)
        self._show()

    def _show(self) -> None:
        view, rules = self._view, self.table.rules
        draw_heading(self.console, f"{rules.name}, bankroll {format_money(self._bankroll)}")
        if not view.boxes:
            bets = notices.bet_range(rules.min_bet, rules.max_bet)
            self.console.print(f"Bet {bets}. Type limits, pays or rules at any time.")
            if rules.side_bets:
                self.console.print(line(f"Add a side bet like this: {example_bet(rules)}"))
            return
        draw_table(self.console, view)
        for sentence in beyond_the_picture(view):
            self.console.print(sentence)
        if not view.turn and len(view.results) > 1:
            self.console.print(line(f"This round: {_signed(_net_of(self.table))}", "bold"))
        if view.turn and self.always_hint:
            try:
                self.console.print(hint(view))
            except NotUnderstood as refusal:
                self._refuse(refusal)

    def _refuse(self, refusal: Exception) -> None:
        self.console.print(line(capitalised(_to_the_player(refusal)), "yellow"))


def _to_the_player(refusal: Exception) -> str:
    """A refusal for the only player at the table, who need not be told whom it is about."""
    if not isinstance(refusal, CardRulesError):
        return str(refusal)
    match refusal.code, refusal.details:
        case "insufficient_funds", {"amount": amount, "limit": limit, "action": action}:
            short = f"that takes {format_money(amount)}, and you have {format_money(limit)}"
            return short if action else f"{short}: bet less, or type buy in AMOUNT"
        case "round_in_progress", _:
            return "that must wait until the round is over"
        case _, {"player": player}:
            name = quoted(player)
            return str(refusal).removesuffix(f" (for {name})").replace(f"{name} may", "you may")
    return str(refusal)


def _signed(amount: Money) -> str:
    return f"{'+' if amount > 0 else ''}{format_money(amount)}"


def _net_of(table: Table) -> Money:
    return sum(result.net for result in table.results)
