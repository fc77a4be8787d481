"""The game's loop: ask a question, call the library, save the result and show it."""

from attrs import Factory, define, field

from cardrules import (
    Action,
    Bet,
    Table,
    View,
    buy_in,
    deal,
    legal_actions,
    pass_bank,
    play,
    view_of,
)
from cardrules._cli.common import notices
from cardrules._cli.common.answers import (
    NotUnderstood,
    format_bets,
    parse_bets,
)
from cardrules._cli.common.terminal import ask
from cardrules._cli.game import prompts
from cardrules._cli.game.betting import Betting, can_bank, next_banker
from cardrules._cli.game.computer import computer_move
from cardrules._cli.game.drawing import draw_row
from cardrules._cli.game.hints import hint
from cardrules._cli.game.moves import parse_move
from cardrules._cli.game.screen import Screen
from cardrules._cli.game.seats import (
    banker_named,
    computers_at,
    is_multiplayer,
    people_at,
)
from cardrules._cli.game.session import Session
from cardrules._values.wording import quoted


@define(kw_only=True)
class Game(Session[Table]):
    """A game in which people and computers play hands."""

    always_hint: bool = False
    _screen: Screen = field(
        default=Factory(lambda game: Screen(game.console), takes_self=True), init=False
    )
    _betting: Betting = field(factory=Betting, init=False)

    @property
    def _player(self) -> str:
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

    def _leave(self) -> None:
        self._screen.hide_cards()

    def _with_more_money(self, player: str, amount: str) -> Table:
        return buy_in(self.table, player, amount)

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
        if self._is_handled_as_a_command(answer):
            return
        word, _, rest = answer.partition(" ")
        match word.lower():
            case "?" | "hint" if self.table.turn or word != "?":
                self.console.print(hint(self._view))
            case "?" | "help":
                self.console.print(notices.grid(prompts.help_rows(self._view), prompts.KEY_STYLE))
            case "bank" if is_multiplayer(self.table) or self.table.banker:
                if not rest.strip():
                    raise NotUnderstood("say who takes it, like bank house")
                self._pass_bank(banker_named(self.table.bankrolls, rest.strip()))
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


def _forced_move(table: Table) -> Table | None:
    """Decline a redraw that is offered to a face-down hand only to keep its total secret."""
    return play(table, Action.DECLINE) if legal_actions(table) == (Action.DECLINE,) else None
