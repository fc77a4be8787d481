"""What a server adds to a table: who sits where, the bets for the next round, and a clock.

The room always has one question open: a turn, or else the next round's bets. It never waits for a
player who is away.
"""

from dataclasses import dataclass, field

from cardrules import Table, buy_in, deal, default_action, leave, narrate, play, view_of

from .names import checked_name
from .slips import Slip, bets_of, still_standing
from .wording import Refused

CHIPS = 200
SEAT_KEPT_SECONDS = 600
LINES_OF_NEWS = 80


@dataclass
class Room:
    table: Table
    seats: dict[str, str] = field(default_factory=dict)  # A browser's secret, to its player.
    bets: dict[str, Slip] = field(default_factory=dict)
    waiting_since: float | None = None
    asked_at: int = 0  # The table's step when the open question was put.
    last_bets: dict[str, Slip] = field(default_factory=dict)
    away: dict[str, float] = field(default_factory=dict)  # Who sits out, and since when.
    news: list[tuple[int, str]] = field(default_factory=list)  # Numbered sentences.
    notice: str = ""  # Who last ran out of time.

    def sit(self, browser: str, name: str, now: float) -> None:
        if browser in self.seats:
            raise Refused("You already have a seat.")
        if len(self.seats) >= self.table.rules.max_boxes:
            self._free_a_seat(now)
        name = checked_name(name, taken=self.table.bankrolls)
        self._keep(buy_in(self.table, name, CHIPS, now=True))
        self.seats[browser] = name

    def buy_chips(self, browser: str) -> None:
        self._keep(buy_in(self.table, self._player(browser), CHIPS, now=True))

    def leave(self, browser: str, now: float) -> None:
        player, turn = self._player(browser), self.table.turn
        del self.seats[browser]
        self.last_bets.pop(player, None)
        self.away.pop(player, None)
        self._take_back_bet(player)
        self._keep(leave(self.table, player))
        if turn and turn.player == player:
            self._ask_next(now)
        self._move_on(now)

    def sit_out(self, browser: str, now: float) -> None:
        player = self._player(browser)
        self.away.setdefault(player, now)
        self._take_back_bet(player)
        self._move_on(now)

    def come_back(self, browser: str) -> None:
        if self.away.pop(self._player(browser), None) is not None:
            self.notice = ""

    def bet(self, browser: str, slip: Slip, step: int, now: float) -> None:
        player = self._player(browser)
        bets = still_standing(self.bets | {player: slip})
        if bets.get(player) != slip:
            raise Refused("Bet on a box of your own, or behind one that has a bet on it.")
        if slip.boxes > (most := self._boxes_open_to(player)):
            raise Refused(f"Bet on fewer boxes: there is room for {most}.")
        # A trial: it raises for a bad, stale or untimely bet.
        deal(self.table, bets_of(bets, [*self.seats.values()]), step=self._caught_up(step))
        if not self.bets:
            self.waiting_since = now
        self.bets, self.last_bets[player] = bets, slip
        self.come_back(browser)
        self._move_on(now)

    def act(self, browser: str, action: str, amount: str | None, step: int, now: float) -> None:
        player, step = self._player(browser), self._caught_up(step)
        self._keep(play(self.table, action, amount=amount, player=player, step=step))
        self._ask_next(now)
        self._move_on(now)

    def stop_waiting(self, now: float) -> None:
        """Time is up: whoever the table was waiting for sits out, and play goes on."""
        late = self.waiting_for()
        self.away |= dict.fromkeys(late, now)
        notice = " ".join(f"{name} ran out of time and sits out." for name in late)
        self._tell(notice)
        self._move_on(now)
        self.notice = notice

    def waiting_for(self) -> list[str]:
        if self.table.turn:
            return [self.table.turn.player]
        return [name for name in self.seats.values() if name not in {*self.bets, *self.away}]

    def _boxes_open_to(self, player: str) -> int:
        """One box is kept for each other player who has yet to bet."""
        rules = self.table.rules
        taken = sum(slip.boxes for name, slip in self.bets.items() if name != player)
        kept = len({*self.waiting_for()} - {player})
        free = rules.max_boxes - taken
        return min(rules.max_boxes_per_player, free, max(free - kept, 1))

    def _move_on(self, now: float) -> None:
        """Deal if every bet is in, and answer for those who are away."""
        if self.bets and not self.waiting_for():
            self._keep(deal(self.table, bets_of(self.bets, [*self.seats.values()])))
            self.bets, self.notice = {}, ""
            self._ask_next(now)
        while self.table.turn and self.table.turn.player in self.away:
            self._keep(play(self.table, default_action(self.table)))
            self._ask_next(now)
        if not self.table.turn and not self.bets:
            self.waiting_since = None

    def _ask_next(self, now: float) -> None:
        self.asked_at, self.waiting_since = self.table.step, now

    def _caught_up(self, step: int) -> int:
        """Others' comings and goings raise the step, but make no answer stale."""
        return self.table.step if self.asked_at <= step <= self.table.step else step

    def _keep(self, table: Table) -> None:
        # Told now, since a page may miss a call, and as a spectator sees it, since all read it.
        self.table = table
        self._tell(*narrate(view_of(table)))

    def _tell(self, *sentences: str) -> None:
        first = self.news[-1][0] + 1 if self.news else 0
        self.news = [*self.news, *enumerate(filter(None, sentences), first)][-LINES_OF_NEWS:]

    def _take_back_bet(self, player: str) -> None:
        self.bets.pop(player, None)
        self.bets = still_standing(self.bets)

    def _free_a_seat(self, now: float) -> None:
        since = {browser: self.away.get(name, now) for browser, name in self.seats.items()}
        longest_away = min(since, key=since.__getitem__)
        if now - since[longest_away] < SEAT_KEPT_SECONDS:
            raise Refused("The table is full: open another from the lobby.")
        self.leave(longest_away, now)

    def _player(self, browser: str) -> str:
        # Never None: `play(player=None)` would act for whoever is in turn.
        if browser not in self.seats:
            raise Refused("Take a seat first.")
        return self.seats[browser]
