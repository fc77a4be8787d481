"""What is on the screen, and who may see it."""

from collections.abc import Sequence

from attrs import define, field
from rich.console import Console

from cardrules import Table, View, baccarat, format_money, view_of
from cardrules._cli.common import notices
from cardrules._cli.common.answers import example_bet
from cardrules._cli.common.terminal import clear, line
from cardrules._cli.game.commentary import highlights
from cardrules._cli.game.drawing import draw_heading, draw_row, draw_table
from cardrules._cli.game.seats import is_multiplayer, people_at
from cardrules._cli.game.tally import round_summary


@define
class Screen:
    """A screen that people share shows a spectator's view until one of them takes the keyboard."""

    console: Console
    _private_to: str | None = field(default=None, init=False)
    """The person whose face-down cards are on a shared screen."""

    def show(self, table: Table, moves: Sequence[Table]) -> None:
        """Draw the table, and tell what happened in the moves that led to it."""
        if not table.turn or table.turn.player != self._private_to:
            self.hide_cards()
        people = people_at(table)
        viewer = people[0] if len(people) == 1 else self._private_to
        self._draw(view := view_of(table, viewer))
        for move in moves:
            for sentence in highlights(view_of(move, viewer)):
                self.console.print(sentence)
        if not view.turn and len(view.results) > 1:
            self.console.print(line(f"This round: {round_summary(view)}", "bold"))

    def must_pass_keyboard(self, table: Table) -> bool:
        """Whether the person in turn has cards to see that the others must not."""
        if not table.turn or len(people_at(table)) == 1 or table.turn.player == self._private_to:
            return False
        return view_of(table, table.turn.player).boxes != view_of(table).boxes

    def show_cards_of(self, table: Table, player: str) -> None:
        self._private_to = player
        self._draw(view_of(table, player))

    def hide_cards(self) -> None:
        if self._private_to is not None:
            clear(self.console)
            self._private_to = None

    def _draw(self, view: View) -> None:
        rules = view.rules
        draw_bankrolls(self.console, view, self._private_to)
        if view.boxes:
            draw_table(self.console, view)
            return
        bets = notices.bet_range(rules.min_bet, rules.max_bet)
        self.console.print(f"Bet {bets}. Type limits, pays or rules at any time.")
        if rules.side_bets:
            self.console.print(line(f"Add a side bet like this: {example_bet(rules)}"))


def draw_bankrolls(
    console: Console, view: View | baccarat.View, private_to: str | None = None
) -> None:
    """Draw the game's name, and what each player has."""
    title, banker = view.rules.name, view.banker if isinstance(view, View) else None
    if not is_multiplayer(view):
        draw_heading(console, f"{title}, bankroll {format_money(sum(view.bankrolls.values()))}")
        return
    draw_heading(console, f"{title}, for {private_to} only" if private_to else title)
    funds = (
        f"{name}{' (bank)' * (name == banker)}: {format_money(has)}"
        for name, has in view.bankrolls.items()
    )
    draw_row(console, [line(each, "dim") for each in funds])
