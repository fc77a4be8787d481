"""What every game in the terminal does: ask until someone quits, buy in, and write a record."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from attrs import define, field
from rich.console import Console

from cardrules import IllegalAction, InvalidBet, Table, baccarat, dumps, format_money
from cardrules._cli.common import files, notices
from cardrules._cli.common.answers import QUIT_KEY, NotUnderstood, typed_amount
from cardrules._cli.common.terminal import line
from cardrules._cli.game.autosave import is_private, last_record
from cardrules._cli.game.refusals import player_message
from cardrules._cli.game.seats import is_multiplayer, seat_named
from cardrules._cli.game.tally import Tally

T = TypeVar("T", Table, baccarat.Table)


@define(kw_only=True)
class Session(ABC, Generic[T]):
    """One run of ``cardrules play``. Everything that is saved is in ``table``."""

    console: Console
    table: T
    save: Callable[[T], None]
    """Called with each new table before it is shown, so that what was seen cannot be undone."""
    _tally: Tally = field(factory=Tally, init=False)

    @property
    @abstractmethod
    def _player(self) -> str:
        """The person who is asked next."""

    @abstractmethod
    def _play_until_asked(self) -> None: ...

    @abstractmethod
    def _ask(self) -> str: ...

    @abstractmethod
    def _handle(self, answer: str) -> None: ...

    @abstractmethod
    def _with_more_money(self, player: str, amount: str) -> T: ...

    def _leave(self) -> None:
        """Clear away whatever must not stay on the screen."""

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
            self._leave()
        for sentence in self._tally.summary(self.table):
            self.console.print(line(sentence))

    def _is_handled_as_a_command(self, answer: str) -> bool:
        word, _, rest = answer.partition(" ")
        match word.lower():
            case "limits":
                self.console.print(notices.limits(self.table.rules))
            case "pays" | "paytable":
                self.console.print(notices.pays(self.table.rules))
            case "rules":
                self.console.print(notices.rules_card(self.table.rules))
            case "buy" if rest.lower().split()[:1] == ["in"]:
                self._buy_in(rest.strip()[len("in") :].strip())
            case "record":
                self._write_record(rest.strip())
            case _:
                return False
        return True

    def _buy_in(self, words: str) -> None:
        if not self.table.funds_checked:
            raise NotUnderstood("this table has no bankroll limit, so you need not buy in")
        if not words:
            raise NotUnderstood("say how much, like buy in 100")
        amount, _, name = words.partition(" for ")
        player = seat_named(self.table.bankrolls, name.strip()) if name else self._player
        self.table = self._with_more_money(player, typed_amount(amount.strip().lower()))
        self.save(self.table)
        whose = f"{player} has" if is_multiplayer(self.table) else "Bankroll"
        self.console.print(line(f"{whose} {format_money(self.table.bankrolls[player])}."))

    def _write_record(self, name: str) -> None:
        if is_private(record := last_record(self.table)):
            raise NotUnderstood("this round's record would give hidden cards away, so it is secret")
        if not name:
            raise NotUnderstood("name the file, like record round.json")
        try:
            files.write_new(Path(os.path.expanduser(name.strip("\"'"))), dumps(record))
        except files.FileTrouble as trouble:
            raise NotUnderstood(trouble.message) from None
        self.console.print(line(f"Written. To see it: cardrules replay {name}"))

    def _refuse(self, refusal: Exception) -> None:
        self.console.print(line(player_message(refusal), "yellow"))
