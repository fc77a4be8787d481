"""The game's loop: ask a question, call the library, save the result and show it."""

import os
from collections.abc import Callable
from pathlib import Path

from attrs import Factory, define, field
from rich.console import Console

from cardrules import (
    Action,
    Bet,
    IllegalAction,
    InvalidBet,
    Table,
    View,
    buy_in,
    deal,
    describe,
    dumps,
    format_money,
    legal_actions,
    pass_bank,
    play,
    record_of,
    view_of,
)
from cardrules._cli.common import files, notices
from cardrules._cli.common.answers import (
    QUIT_KEY,
    NotUnderstood,
    format_bets,
    parse_bets,
    typed_amount,
)
from cardrules._cli.common.terminal import ask, line
from cardrules._cli.common.wording import printable_lines
from cardrules._cli.game import prompts
from cardrules._cli.game.betting import Betting, can_bank, next_banker
from cardrules._cli.game.computer import computer_move
from cardrules._cli.game.drawing import draw_row
from cardrules._cli.game.hints import hint
from cardrules._cli.game.moves import parse_move
from cardrules._cli.game.refusals import player_message
from cardrules._cli.game.screen import Screen
from cardrules._cli.game.seats import (
    banker_named,
    computers_at,
    is_multiplayer,
    people_at,
    seat_named,
)
from cardrules._cli.game.tally import Tally
from cardrules._values.wording import capitalised, quoted


@define(kw_only=True)
class Game:
    """One run of ``cardrules play``. Everything that is saved is in ``table``."""

    console: Console
    table: Table
    save: Callable[[Table], None]
    """Called with each new table before it is shown, so that what was seen cannot be undone."""
    always_hint: bool = False
    _screen: Screen = field(
        default=Factory(lambda game: Screen(game.console), takes_self=True), init=False
    )
    _betting: Betting = field(factory=Betting, init=False)
    _tally: Tally = field(factory=Tally, init=False)

    @property
    def _player(self) -> str:
        """The person who is asked next."""
        table = self.table
        if table.turn:
            return table.turn.player
        bettor, banker = self._betting.next_bettor(table), table.banker
        if banker in people_at(table) and (bettor is None or not can_bank(table, banker)):
            return banker
        assert bettor is not None  # The last person's bet starts the round.
        return bettor

    @property
    def _view(self) -> View:
        return view_of(self.table, self._player)

    def run(self) -> None:
        """Play until someone quits, presses Ctrl-C or ends the input."""
        try:
            self._play_until_asked()
            while (answer := self._ask()).lower() not in (QUIT_KEY, "quit", "exit"):
                try:
                    self._handle(answer)
                except (NotUnderstood, InvalidBet, IllegalAction) as refusal:
                    self._refuse(refusal)
        except (EOFError, KeyboardInterrupt):
            self.console.print()
        finally:
            self._screen.hide_cards()
        for sentence in self._tally.summary(self.table):
            self.console.print(line(sentence))

    def _ask(self) -> str:
        table, player = self.table, self._player
        if self._screen.must_pass_keyboard(table):
            choices = prompts.pass_keyboard_choices(player)
        elif table.turn:
            choices = prompts.action_choices(self._view)
        elif player == table.banker:
            choices = prompts.banker_choices(self._view, can_bank(table, player))
        else:
            if refusal := self._betting.why_not(table, player):
                self.console.print(prompts.why_no_bet(refusal))
            choices = prompts.bet_choices(self._view, format_bets(self._default_bets()))
        draw_row(self.console, choices)
        return ask(self.console)

    def _handle(self, answer: str) -> None:
        if self._screen.must_pass_keyboard(self.table):
            if answer:  # The last player may have typed one move too many.
                raise NotUnderstood("press Enter alone to see the cards")
            self._screen.show_cards_of(self.table, self._player)
            self._auto_hint()
            return
        if self.table.turn and (move := parse_move(self._view, answer)):
            self._advance(play(self.table, move.action, amount=move.amount, box=move.box))
            return
        rules = self.table.rules
        word, _, rest = answer.partition(" ")
        match word.lower():
            case "?" | "hint" if self.table.turn or word != "?":
                self.console.print(hint(self._view))
            case "?" | "help":
                self.console.print(notices.grid(prompts.help_rows(self._view), prompts.KEY_STYLE))
            case "limits":
                self.console.print(notices.limits(rules))
            case "pays" | "paytable":
                self.console.print(notices.pays(rules))
            case "rules":
                self.console.print(printable_lines(describe(rules).rstrip()))
            case "buy" if rest.lower().split()[:1] == ["in"]:
                self._buy_in(rest.strip()[len("in") :].strip())
            case "bank" if is_multiplayer(self.table) or self.table.banker:
                if not rest.strip():
                    raise NotUnderstood("say who takes it, like bank house")
                self._pass_bank(banker_named(self.table.bankrolls, rest.strip()))
            case "record":
                self._write_record(rest.strip())
            case "" if self.table.turn:
                pass
            case _ if self.table.turn:
                raise NotUnderstood(f"{quoted(answer)} is not an action: type help for the choices")
            case _ if self._player == self.table.banker:
                self._handle_banker(answer)
            case _:
                self._handle_bettor(answer)

    def _handle_banker(self, answer: str) -> None:
        if answer.lower() not in ("", "deal"):
            raise NotUnderstood("you hold the bank, and place no bet: type help for the choices")
        if can_bank(self.table, self._player):
            self._deal()
        else:
            self._pass_bank(next_banker(self.table))

    def _handle_bettor(self, answer: str) -> None:
        player = self._player
        if answer.lower() in ("", "rebet"):
            bets = self._default_bets()
        elif answer.lower() == prompts.SIT_OUT and is_multiplayer(self.table):
            bets = []
        elif any(char.isdigit() for char in answer):
            bets = parse_bets(self.table.rules, player, answer)
        else:
            raise NotUnderstood(f"{quoted(answer)} is not a bet: type help for the choices")
        self._betting.place(self.table, player, bets)
        if self._betting.next_bettor(self.table) is None:
            self._deal()

    def _default_bets(self) -> list[Bet]:
        """What Enter bets. Someone who cannot bet sits out, so as not to hold up the others."""
        if is_multiplayer(self.table) and self._betting.why_not(self.table, self._player):
            return []
        return self._betting.last_bets(self.table, self._player)

    def _deal(self) -> None:
        if not (bets := self._betting.close(self.table)):
            raise NotUnderstood("nobody has bet, so there is no round")
        playing = {self.table.banker, *(bet.player for bet in bets)}
        for name in computers_at(self.table):
            if name not in playing:
                self.console.print(f"{name} sits out: the table can take no more bets.")
        self._advance(deal(self.table, bets))

    def _pass_bank(self, banker: str | None) -> None:
        table = pass_bank(self.table, banker)
        self._betting.reset()  # The bets so far were covered by another bank.
        self._advance(table)

    def _buy_in(self, words: str) -> None:
        if not self.table.funds_checked:
            raise NotUnderstood("this table has no bankroll limit, so you need not buy in")
        if not words:
            raise NotUnderstood("say how much, like buy in 100")
        amount, _, name = words.partition(" for ")
        player = seat_named(self.table.bankrolls, name.strip()) if name else self._player
        self.table = buy_in(self.table, player, typed_amount(amount.strip().lower()))
        self.save(self.table)
        whose = f"{player} has" if is_multiplayer(self.table) else "Bankroll"
        self.console.print(line(f"{whose} {format_money(self.table.bankrolls[player])}."))

    def _write_record(self, name: str) -> None:
        if (record := record_of(self.table, private=True)).private:
            raise NotUnderstood("this round's record would give hidden cards away, so it is secret")
        if not name:
            raise NotUnderstood("name the file, like record round.json")
        try:
            files.write_new(Path(os.path.expanduser(name.strip("\"'"))), dumps(record))
        except files.FileTrouble as trouble:
            raise NotUnderstood(trouble.message) from None
        self.console.print(line(f"Written. To see it: cardrules replay {name}"))

    def _advance(self, table: Table) -> None:
        self._commit(table)
        self._play_until_asked()

    def _commit(self, table: Table) -> None:
        self.save(table)
        self.table = table
        self._tally.count(table)

    def _play_until_asked(self) -> None:
        """Let the computers move until a person is needed, and show all of it."""
        moves = [self.table]
        while table := _forced_move(self.table) or computer_move(self.table):
            self._commit(table)
            moves.append(table)
        self._screen.show(self.table, moves)
        if not self._screen.must_pass_keyboard(self.table):
            self._auto_hint()

    def _auto_hint(self) -> None:
        if self.table.turn and self.always_hint:
            try:
                self.console.print(hint(self._view))
            except NotUnderstood as refusal:
                self._refuse(refusal)

    def _refuse(self, refusal: Exception) -> None:
        self.console.print(line(capitalised(player_message(self.table.rules, refusal)), "yellow"))


def _forced_move(table: Table) -> Table | None:
    """Decline a redraw that is offered to a face-down hand only to keep its total secret."""
    return play(table, Action.DECLINE) if legal_actions(table) == (Action.DECLINE,) else None
