"""What a server adds to a table: the seats, the bank, the next round's bets, and a clock.

The room always has one question open: a turn, or else the next round's bets. It never waits for a
player who is away.
"""

from dataclasses import dataclass, field

from cardrules import Table, buy_in, deal, default_action, leave, narrate, pass_bank, play, view_of

from .cover import bank_is_spent, check_slip, fault_in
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
    last_bets: dict[str, Slip] = field(default_factory=dict)
    away: dict[str, float] = field(default_factory=dict)  # Who sits out, and since when.
    news: list[tuple[int, str]] = field(default_factory=list)  # Numbered sentences.
    notice: str = ""  # What the room last did unasked.

    def sit(self, browser: str, name: str, now: float) -> None:
        if browser in self.seats:
            raise Refused("You already have a seat.")
        rules = self.table.rules
        if len(self.seats) >= rules.max_boxes // rules.boxes_per_bet:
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
            self.waiting_since = now
        self._move_on(now)

    def sit_out(self, browser: str, now: float) -> None:
        player = self._player(browser)
        self.away.setdefault(player, now)
        self._take_back_bet(player)
        if player == self.table.banker and not self.table.turn:
            self._keep(pass_bank(self.table, None))
        self._move_on(now)

    def come_back(self, browser: str) -> None:
        if self.away.pop(self._player(browser), None) is not None:
            self.notice = ""

    def take_bank(self, browser: str, now: float) -> None:
        player = self._player(browser)
        banked = pass_bank(self.table, player)
        if self.table.banker is not None:
            raise Refused(f"{self.table.banker} holds the bank.")
        if bank_is_spent(banked, {}):
            raise Refused("You could not cover the least bet: buy chips first.")
        self._keep(banked)
        self.come_back(browser)
        self._take_back_bet(player)
        notices = []
        while self.bets and (fault := fault_in(banked, self.bets)):
            self._take_back_bet(bettor := fault.details["bettor"])
            notices.append(f"{player}'s bank cannot cover {bettor}'s bet, which is taken back.")
        self._announce(*notices)
        self.waiting_since = now
        self._move_on(now)

    def give_up_bank(self, browser: str, now: float) -> None:
        if self._player(browser) != self.table.banker:
            raise Refused("You do not hold the bank.")
        self._keep(pass_bank(self.table, None))
        self.waiting_since = now
        self._move_on(now)

    def bet(self, browser: str, slip: Slip, step: int, now: float) -> None:
        player = self._player(browser)
        bets = still_standing(self.bets | {player: slip})
        if bets.get(player) != slip:
            raise Refused("Bet on a box of your own, or behind one that has a bet on it.")
        if slip.boxes > (most := self._boxes_open_to(player)):
            boxes = most * self.table.rules.boxes_per_bet
            raise Refused(f"Bet on fewer boxes: there is room for {boxes}.")
        check_slip(self.table, bets, player, step)
        if not self.bets:
            self.waiting_since = now
        self.bets, self.last_bets[player] = bets, slip
        self.come_back(browser)
        self._move_on(now)

    def act(
        self, browser: str, action: str, amount: str | None, box: int | None, step: int, now: float
    ) -> None:
        player = self._player(browser)
        self._keep(play(self.table, action, amount=amount, box=box, player=player, step=step))
        self.waiting_since = now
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
        excused = {*self.bets, *self.away, self.table.banker}
        return [name for name in self.seats.values() if name not in excused]

    def _boxes_open_to(self, player: str) -> int:
        """Linked boxes count as one. One is kept for each other player who has yet to bet."""
        rules = self.table.rules
        taken = sum(slip.boxes for name, slip in self.bets.items() if name != player)
        kept = len({*self.waiting_for()} - {player})
        free = rules.max_boxes // rules.boxes_per_bet - taken
        return min(rules.max_boxes_per_player // rules.boxes_per_bet, free, max(free - kept, 1))

    def _move_on(self, now: float) -> None:
        """Deal if no more bets can come, and answer for those who are away."""
        left_out = self.waiting_for()
        if self.bets and (not left_out or bank_is_spent(self.table, self.bets)):
            self._announce("The bank can cover no more bets this round." if left_out else "")
            self._keep(deal(self.table, bets_of(self.bets, [*self.seats.values()])))
            self.bets, self.waiting_since = {}, now
        while self.table.turn and self.table.turn.player in self.away:
            self._keep(play(self.table, default_action(self.table)))
            self.waiting_since = now
        if not self.table.turn and not self.bets:
            self.waiting_since = None
            self._relieve_banker()

    def _relieve_banker(self) -> None:
        """One who is away or broke does not keep the bank. The rules know nothing of absence."""
        banker = self.table.banker
        if banker is not None and banker in self.away:
            self._keep(pass_bank(self.table, self._heir_of(banker)))
        elif bank_is_spent(self.table, {}):
            self._announce(f"{banker} can no longer cover a bet, and gives up the bank.")
            self._keep(pass_bank(self.table, None))

    def _heir_of(self, banker: str) -> str | None:
        """The house, unless the bank goes round the table: then an empty chair does not stop it."""
        if self.table.rules.bank_passes == "in_turn":
            players = [*self.seats.values()]
            seat = players.index(banker)
            for heir in players[seat:] + players[:seat]:
                if heir not in self.away and not bank_is_spent(pass_bank(self.table, heir), {}):
                    return heir
        return None

    def _keep(self, table: Table) -> None:
        # Told now, since a page may miss a call, and as a spectator sees it, since all read it.
        self.table = table
        self._tell(*narrate(view_of(table)))

    def _announce(self, *sentences: str) -> None:
        self.notice = " ".join(sentences)
        self._tell(*sentences)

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
