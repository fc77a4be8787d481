"""What a server adds to a table: the seats, the bank, the next round's bets, and a clock.

The room always has one question open: a turn, or else the next round's bets. It never waits for a
player who is away.
"""

from dataclasses import dataclass, field

from cardrules import LANGUAGES, Table, buy_in, deal, leave, narrate, pass_bank, play, view_of

from .absent import action_for_the_absent
from .cover import bank_is_spent, check_slip, fault_in
from .language import Refused, Text, say
from .names import checked_name
from .slips import Slip, bets_of, still_standing

CHIPS = 200
SEAT_KEPT_SECONDS = 600
UNWATCHED_SECONDS = 3  # An open page polls twice a second.
LINES_OF_NEWS = 80
NOTICES_SHOWN = 3


@dataclass
class Room:
    table: Table
    seats: dict[str, str] = field(default_factory=dict)  # A browser's secret, to its player.
    bets: dict[str, Slip] = field(default_factory=dict)
    waiting_since: float | None = None
    watched_at: float = 0  # The last poll while the clock ran.
    last_bets: dict[str, Slip] = field(default_factory=dict)
    away: dict[str, float] = field(default_factory=dict)  # Who sits out, and since when.
    news: list[tuple[int, Text]] = field(default_factory=list)  # Numbered sentences.
    notices: list[Text] = field(default_factory=list)  # What the room has lately done unasked.

    # What a player can ask for

    def sit(self, browser: str, name: str, now: float) -> None:
        if browser in self.seats:
            raise Refused(say("You already have a seat."))
        rules = self.table.rules
        if len(self.seats) >= rules.max_boxes // rules.boxes_per_bet:
            self._free_a_seat(now)
        name = checked_name(name, taken=self.table.bankrolls)
        self._keep(buy_in(self.table, name, CHIPS, now=True))
        self.seats[browser] = name
        self._give_time_to_bet(now)

    def buy_chips(self, browser: str, now: float) -> None:
        player = self._player(browser)
        self._keep(buy_in(self.table, player, CHIPS, now=True))
        if player == self.table.banker:  # A bet that was refused may now be covered.
            self.notices = []
            self._give_time_to_bet(now)

    def leave(self, browser: str, now: float) -> None:
        player, turn = self._player(browser), self.table.turn
        del self.seats[browser]
        for by_player in self.bets, self.last_bets, self.away:
            by_player.pop(player, None)
        self._keep(leave(self.table, player))
        if turn and turn.player == player:
            self.waiting_since = now
        self._move_on(now)

    def sit_out(self, browser: str, now: float) -> None:
        player = self._player(browser)
        self.away.setdefault(player, now)
        self.bets.pop(player, None)
        if player == self.table.banker and not self.table.turn:
            self._keep(pass_bank(self.table, None))
        self._move_on(now)

    def come_back(self, browser: str, now: float) -> None:
        if self.away.pop(self._player(browser), None) is not None:
            self.notices = []
            self._give_time_to_bet(now)

    def take_bank(self, browser: str, now: float) -> None:
        player = self._player(browser)
        banked = pass_bank(self.table, player)
        if self.table.banker is not None:
            raise Refused(say("%(name)s holds the bank.", name=self.table.banker))
        if bank_is_spent(banked, {}):
            raise Refused(say("You could not cover the least bet: buy chips first."))
        self._keep(banked)
        self.come_back(browser, now)
        self.bets.pop(player, None)
        notices = []
        while (fault := fault_in(banked, self.bets)) and fault.code == "bank_too_small":
            del self.bets[name := fault.details["bettor"]]
            notices += [
                say("The bank cannot cover %(name)s's bet, so it is taken back.", name=name)
            ]
        self._give_time_to_bet(now)
        self._move_on(now, *notices)

    def give_up_bank(self, browser: str, now: float) -> None:
        if self._player(browser) != self.table.banker:
            raise Refused(say("You do not hold the bank."))
        self._keep(pass_bank(self.table, None))
        self._give_time_to_bet(now)
        self._move_on(now)

    def bet(self, browser: str, slip: Slip, step: int, now: float) -> None:
        player = self._player(browser)
        bets = still_standing(self.bets | {player: slip})
        if bets.get(player) != slip:
            raise Refused(say("Bet on a box of your own, or behind one that has a bet on it."))
        if slip.boxes > (most := self._boxes_open_to(player)):
            boxes = most * self.table.rules.boxes_per_bet
            raise Refused(say("Bet on fewer boxes: there is room for %(count)s.", count=boxes))
        check_slip(self.table, bets, player, step)
        if not self.bets:
            self.waiting_since = now
        self.bets[player] = self.last_bets[player] = slip
        self.come_back(browser, now)
        self._move_on(now)

    def act(
        self, browser: str, action: str, amount: str | None, box: int | None, step: int, now: float
    ) -> None:
        player = self._player(browser)
        self._keep(play(self.table, action, amount=amount, box=box, player=player, step=step))
        self.waiting_since = now
        self._move_on(now)

    # What the room does by itself

    def run_clock(self, allowed: float, now: float) -> float | None:
        """The seconds that are left. At 0, whoever is waited for sits out, and play goes on."""
        if self.waiting_since is None:
            return None
        if now - max(self.watched_at, self.waiting_since) > UNWATCHED_SECONDS:
            self.waiting_since = now  # Every page was closed, or the server was down.
        self.watched_at = now
        if now - self.waiting_since >= allowed:
            late = self.waiting_for()
            self.away |= dict.fromkeys(late, now)
            notices = [say("%(name)s ran out of time and sits out.", name=name) for name in late]
            self._move_on(now, *notices)
        return None if self.waiting_since is None else self.waiting_since + allowed - now

    def waiting_for(self) -> list[str]:
        if self.table.turn:
            return [self.table.turn.player]
        excused = {*self.bets, *self.away, self.table.banker}
        return [name for name in self.seats.values() if name not in excused]

    def announce(self, *notices: Text) -> None:
        fresh = [notice for notice in notices if notice not in self.notices]
        self.notices = [*self.notices, *fresh][-NOTICES_SHOWN:]
        self._add_news(*fresh)

    def _move_on(self, now: float, *notices: Text) -> None:
        """Deal if no more bets can come, and answer for those who are away."""
        notices += self._drop_stranded_back_bets(now)
        left_out = self.waiting_for()
        dealing = self.bets and (not left_out or bank_is_spent(self.table, self.bets))
        if dealing or notices:
            self.notices = []
        self.announce(*notices)
        if dealing:
            if left_out:
                self.announce(say("The bank can cover no more bets until its holder buys chips."))
            self._keep(deal(self.table, bets_of(self.bets, [*self.seats.values()])))
            self.bets, self.waiting_since = {}, now
        while self.table.turn and self.table.turn.player in self.away:
            self._keep(play(self.table, action_for_the_absent(self.table)))
            self.waiting_since = now
        if not self.table.turn and not self.bets:
            self.waiting_since = None
            self._relieve_banker()

    def _drop_stranded_back_bets(self, now: float) -> tuple[Text, ...]:
        placed, self.bets = self.bets, still_standing(self.bets)
        notices = tuple(
            say(
                "%(owner)s no longer has a box, so %(name)s's bet behind it is taken back.",
                owner=owner,
                name=name,
            )
            for name, slip in placed.items()
            for owner in slip.behind
            if name not in self.bets or owner not in self.bets[name].behind
        )
        if notices:
            self._give_time_to_bet(now)
        return notices

    def _give_time_to_bet(self, now: float) -> None:
        if self.bets:
            self.waiting_since = now

    def _boxes_open_to(self, player: str) -> int:
        """Linked boxes count as one. One is kept for each other player who has yet to bet."""
        rules = self.table.rules
        taken = sum(slip.boxes for name, slip in self.bets.items() if name != player)
        kept = len({*self.waiting_for()} - {player})
        free = rules.max_boxes // rules.boxes_per_bet - taken
        return min(rules.max_boxes_per_player // rules.boxes_per_bet, free, max(free - kept, 1))

    def _relieve_banker(self) -> None:
        """One who is away or broke does not keep the bank. The rules know nothing of absence."""
        if (name := self.table.banker) is None:
            return
        if name in self.away:
            self._keep(pass_bank(self.table, self._heir_of(name)))
        elif bank_is_spent(self.table, {}):
            self.announce(
                say("%(name)s can no longer cover a bet, and gives up the bank.", name=name)
            )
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
        self.table, view = table, view_of(table)
        tellings = zip(*(narrate(view, language=language) for language in LANGUAGES), strict=True)
        self._add_news(*(dict(zip(LANGUAGES, each, strict=True)) for each in tellings))

    def _add_news(self, *sentences: Text) -> None:
        first = self.news[-1][0] + 1 if self.news else 0
        self.news = [*self.news, *enumerate(sentences, first)][-LINES_OF_NEWS:]

    def _free_a_seat(self, now: float) -> None:
        since = {browser: self.away.get(name, now) for browser, name in self.seats.items()}
        longest_away = min(since, key=since.__getitem__)
        if now - since[longest_away] < SEAT_KEPT_SECONDS:
            raise Refused(say("The table is full: open another from the lobby."))
        self.leave(longest_away, now)

    def _player(self, browser: str) -> str:
        # Never None: `play(player=None)` would act for whoever is in turn.
        if browser not in self.seats:
            raise Refused(say("Take a seat first."))
        return self.seats[browser]
