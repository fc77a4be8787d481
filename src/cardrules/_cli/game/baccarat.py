"""Baccarat in the terminal: each person bets in turn, and then the coup is dealt."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from attrs import define, field

from cardrules import Money, baccarat, format_money
from cardrules._cli.common import notices
from cardrules._cli.common.answers import NotUnderstood, as_typed, typed_amount
from cardrules._cli.common.terminal import ask, line
from cardrules._cli.game import prompts
from cardrules._cli.game.drawing import draw_coup, draw_roads, draw_row
from cardrules._cli.game.screen import draw_bankrolls
from cardrules._cli.game.seats import people_at
from cardrules._cli.game.session import Session
from cardrules._values.money import AmountLike, round_up
from cardrules._values.wording import quoted, suggestion

Stakes: TypeAlias = Mapping[str, AmountLike]


@define(kw_only=True)
class BaccaratGame(Session[baccarat.Table]):
    _placed: dict[str, Stakes] = field(factory=dict, init=False)
    """The bets on the next coup. Someone who sits it out has none."""
    _last: dict[str, Mapping[str, Money]] = field(factory=dict, init=False)

    @property
    def _player(self) -> str:
        return next(name for name in people_at(self.table) if name not in self._placed)

    @property
    def _view(self) -> baccarat.View:
        return baccarat.view_of(self.table, self._player)

    def _with_more_money(self, player: str, amount: str) -> baccarat.Table:
        return baccarat.buy_in(self.table, player, amount)

    def _play_until_asked(self) -> None:
        people = people_at(self.table)
        view = baccarat.view_of(self.table, people[0] if len(people) == 1 else None)
        draw_bankrolls(self.console, view)
        if view.coup is None:
            self.console.print(line(f"Bet like this: {_example(view.rules)}. Type ? for help."))
            return
        self._last |= view.coup.bets
        draw_roads(self.console, view)
        draw_coup(self.console, view.coup, baccarat.narrate(view))
        if view.shuffle_due:
            self.console.print("The next coup starts a new shoe.")

    def _ask(self) -> str:
        last = self._last.get(self._player, {})
        bets = " ".join(f"{as_typed(name)} {format_money(stake)}" for name, stake in last.items())
        draw_row(self.console, prompts.coup_choices(self._view, bets))
        return ask(self.console)

    def _handle(self, answer: str) -> None:
        if answer.lower() in ("?", "help"):
            rows = prompts.coup_help_rows(self._view, _example(self.table.rules))
            self.console.print(notices.grid(rows, prompts.KEY_STYLE))
        elif answer.lower() in ("", "rebet"):
            self._place(self._last.get(self._player, {}))
        elif answer.lower() in (prompts.SIT_OUT, "free"):
            self._place({})
        elif not self._is_handled_as_a_command(answer):
            self._place(parse_stakes(self.table.rules, answer))

    def _place(self, stakes: Stakes) -> None:
        bets = self._placed | {self._player: stakes}
        table = baccarat.deal(self.table, bets)  # Until the last has bet, this only checks them.
        if len(bets) < len(people_at(self.table)):
            self._placed = bets
            return
        self.save(table)
        self.table, self._placed = table, {}
        self._tally.add(table)
        self._play_until_asked()


def parse_stakes(rules: baccarat.BaccaratRules, answer: str) -> Stakes:
    """Read wagers, each followed by its amount: ``banker 20, dragon 7 5``."""
    initials = [_words(wager.name[0]) for wager in rules.wagers]
    names = {
        it: wager.name
        for it, wager in zip(initials, rules.wagers, strict=True)
        if initials.count(it) == 1
    }
    names |= {_words(name): name for name in rules.pay_tables}
    words, stakes = _words(answer), dict[str, str]()
    while words:
        # The longest name is taken, so that the 7 of "dragon 7" is no amount.
        if not (typed := max((it for it in names if words[: len(it)] == it), key=len, default=())):
            way_out = f"name the wager first, like {_example(rules)}"
            if words[0].isalpha():
                way_out = suggestion(words[0], [*map(as_typed, rules.pay_tables)])
            raise NotUnderstood(f"{quoted(words[0])} is not a wager: {way_out}")
        name, words = names[typed], words[len(typed) :]
        if name in stakes:
            raise NotUnderstood(f"{as_typed(name)} is given twice: give it once")
        if not words or words[0].isalpha():
            raise NotUnderstood(f"say how much, like {as_typed(name)} 10")
        stakes[name], words = typed_amount(words[0]), words[1:]
    if not stakes:
        raise NotUnderstood(f"{quoted(answer)} is not a bet: type help for the choices")
    return stakes


def _words(text: str) -> tuple[str, ...]:
    """A comma in a number and a minus before one are kept, to be refused."""
    return tuple(re.sub(r"[_=]|,(?!\d)|(?<=\S)-", " ", text.lower()).split())


def _example(rules: baccarat.BaccaratRules) -> str:
    stakes = ((it.name, round_up(rules.limits_of(it)[0], rules.chip)) for it in rules.wagers[-2:])
    return " ".join(f"{as_typed(name)} {format_money(stake)}" for name, stake in stakes)
