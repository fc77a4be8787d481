"""Choosing a machine's steps: for a short random game, for a long one, or from a script."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from attrs import evolve
from hypothesis import assume

from cardrules import Bet, Card, CardRulesError, ShoeExhausted, Table, TableRules, deal, stack
from cardrules.testing._call import Call, NewTable, Script, call_of
from cardrules.testing._features import BANKERS, HOSTING, OF_EFFECTS, features_in
from cardrules.testing._generate import bad_calls, random_calls, random_hosting
from cardrules.testing._generate.random_calls import Choose
from cardrules.testing._generate.random_effects import choose_effect
from cardrules.testing._generate.winning_rounds import choose_win
from cardrules.testing._machine.session import Session
from cardrules.testing._machine.steps import BadCall, Probe
from cardrules.testing._machine.table_host import ShortOfCards
from cardrules.testing._referee.event_reader import as_text
from cardrules.testing._referee.scoring import deck_of

STEP_KINDS = ["play"] * 24 + ["refusals", "host"] * 2 + ["saves", "old_table", "hidden_cards"]
"""Each as often as it is chosen. As equal Hypothesis rules, they would seldom finish a round."""

_MOST_IDLE_STEPS = 100
_CARDS_FOR_A_HOST = [2**power for power in range(12)]
"""How many more to stack, each time that a host's effects find too few."""


class StopHypothesis(BaseException):
    """Ends a Hypothesis run, which would otherwise play on, or shrink a game for minutes."""


def make_call(session: Session, call: Call, choose: Choose, deck: Sequence[Card] = ()) -> bool:
    """Make the call if the machine allows it, after stacking any cards that it needs."""
    table, deck = session.table, deck or deck_of(session.table.rules)
    # A host's effects may have spoilt a call that was planned.
    if not session.allows(call) or (session.host and refusal_of(call, table)):
        return False
    cards = session.reading.is_stacked and random_calls.cards_needed(choose, table, call, deck)
    for more in _CARDS_FOR_A_HOST:
        if cards and not make_call(session, call_of(stack, cards), choose, deck):
            return False
        with suppress(ShortOfCards):
            table = session.table
            session.take(call)
            return not session.host or session.table is not table  # A fee may be unpayable.
        cards = as_text([choose(deck) for _ in range(more)])
    return False


def refusal_of(call: Call, table: Table) -> str | None:
    try:
        call(table)
    except Exception as error:  # The real call gets any cards that it lacks, and reports a crash.
        if isinstance(error, CardRulesError) and not isinstance(error, ShoeExhausted):
            return error.code
    return None


class RandomDriver:
    """Plays a short game, ``stride`` steps each time that Hypothesis asks for one."""

    def __init__(self, session: Session, stride: int = 1) -> None:
        self.session, self._stride = session, stride
        self._random = Random(0)
        self._choose = self._random.choice
        self._features = features_in(session.machine.including)
        self._deck: list[Card] = []
        self._has_effects = self._host_is_waiting = False
        self._planned: list[Call] = []
        self._planned_for: Table | None = None

    def start(self, rules: TableRules, seed: int) -> None:
        self._random.seed(seed)
        self._deck = deck_of(rules)
        # Most games have no effects, since a shoe that they have reached is checked less closely.
        self._has_effects = not self._features.isdisjoint(OF_EFFECTS) and self._choose(
            [False, False, True]
        )
        opening = self._opening(rules, may_stack=self.session.allows(call_of(stack, "")))
        self.session.take(evolve(opening, host_seed=seed))

    def step(self, kind: str) -> None:
        # Hypothesis likes to repeat a run with small changes, and this makes each a new game.
        self._random.seed(f"{self._random.random()} {kind}")
        self._take(kind)
        for _ in range(self._stride - 1):
            self._take(self._choose(STEP_KINDS))

    def after_step(self) -> None:
        """Hypothesis has run a rule, which may be one of the user's."""

    def _opening(self, rules: TableRules, *, may_stack: bool) -> NewTable:
        bankers = BANKERS in self._features
        return random_calls.choose_table(self._choose, rules, may_stack=may_stack, bankers=bankers)

    def _take(self, kind: Any) -> None:
        if kind == "play":
            self._play()
        elif kind == "host":
            self._host()
        else:
            self.session.take(Probe(kind, seed=self._random.getrandbits(32)))
        if kind == "hidden_cards" and self._has_effects:
            self._take("private_looks")
        if kind == "refusals":
            features = self._features if self._has_effects else self._features - {*OF_EFFECTS}
            for call, code in bad_calls.bad_calls(self.session.reading, features):
                if self.session.allows(call):
                    self.session.take(BadCall(call, code))

    def make(self, call: Call) -> bool:
        return make_call(self.session, call, self._choose, self._deck)

    def _play(self) -> None:
        table, choose = self.session.reading, self._choose
        if self._planned and table == self._planned_for:
            self._follow(self._planned)
        elif self._has_effects and not choose(range(3 if table.turn else 5)):
            self._apply_an_effect()
        elif table.turn:
            first = HOSTING in self._features and random_hosting.choose_interruption(choose, table)
            if not (first and self.make(first)):
                buttons = table.view(table.turn.player).options
                self.make(random_calls.choose_play(choose, table, buttons))
        elif self._host_is_waiting:
            self._host()
        elif win := choose_win(choose, table):
            if self.make(win[0]):
                self._follow(win[1:])
        elif bets := self._bets():
            self._deck = random_calls.choose_deck(choose, table.rules)
            self.make(call_of(deal, tuple(bets), step=table.step))
        else:
            self.make(random_calls.choose_top_up(choose, table))

    def _bets(self) -> list[Bet]:
        return random_calls.choose_bets_at(self._choose, self.session.table)

    def _follow(self, calls: list[Call]) -> None:
        """Make the first call, and keep the rest for as long as nothing else changes the table."""
        self._planned = calls[1:] if self.make(calls[0]) else []
        self._planned_for = self.session.table

    def _apply_an_effect(self) -> None:
        session, choose = self.session, self._choose
        # Left to chance, a leaver and an effect would seldom meet in one round.
        if HOSTING in self._features and session.table.turn and not choose(range(4)):
            self.make(random_hosting.choose_hosting(choose, session.table))
        if not (chosen := choose_effect(choose, session.reading, self._deck, self._features)):
            return
        cards, call = chosen
        if cards and not (session.allows(call) and self.make(call_of(stack, cards))):
            return
        if self.make(call) and not choose(range(8)):
            self._take(choose(["saves", "hidden_cards"]))

    def _host(self) -> None:
        table, choose = self.session.table, self._choose
        self._host_is_waiting = table.turn is not None
        if HOSTING in self._features and choose([False, True]):
            self.make(random_hosting.choose_hosting(choose, table))
            # The next deal wipes out what the call did, so look at it soon.
            self._take(choose(["host", "host", "saves", "hidden_cards"]))
        elif table.turn:
            self._play()
        else:
            bankers = BANKERS in self._features
            self.make(random_hosting.choose_between_rounds(choose, table, bankers=bankers))


class LongGameDriver(RandomDriver):
    """Plays this many rounds, several steps at a time. One player and the shoe stay throughout."""

    def __init__(self, session: Session, *, rounds: int, seeded: bool) -> None:
        super().__init__(session)
        self._rounds, self._seeded = rounds, seeded
        self._is_simplest = False
        self._idle_steps = 0

    def start(self, rules: TableRules, seed: int) -> None:
        self._is_simplest = seed == 0
        super().start(rules, seed)
        self._has_effects = False  # They would double the cost, and each lasts only one shoe.

    def after_step(self) -> None:
        session = self.session
        if not session.is_set_up:
            return
        assume(not self._is_simplest)  # Hypothesis's first example has the least of everything.
        for _ in range(self._rounds // 12 + 1):
            step = session.table.step
            self._take(self._choose(STEP_KINDS))
            self._idle_steps = self._idle_steps + 1 if session.table.step == step else 0
            if session.rounds >= self._rounds or self._idle_steps > _MOST_IDLE_STEPS:
                raise StopHypothesis

    def make(self, call: Call) -> bool:
        first_player = random_calls.PLAYERS[0]
        leaves = call.name in ("leave", "cash_out", "withdraw") and first_player in call.arguments
        new_shoe = call.name in ("reseed", "change_rules") and "keep_shoe" not in call.keywords
        return not (leaves or new_shoe) and super().make(call)

    def _opening(self, rules: TableRules, *, may_stack: bool) -> NewTable:
        return random_calls.choose_table(
            self._choose,
            rules,
            may_stack=may_stack and not self._seeded,
            bankers=BANKERS in self._features,
            bets_to_last=1000 * self._rounds,
        )

    def _bets(self) -> list[Bet]:
        return super()._bets()[: self._choose([1, 1, 1, 2])]  # Few boxes make a round quick.


class ScriptedDriver(RandomDriver):
    """Plays one given game, as far as the machine allows its calls."""

    def __init__(self, session: Session, script: Script) -> None:
        super().__init__(session)
        self._script = script

    def start(self, rules: TableRules, seed: int) -> None:
        self.session.take(self._script.opening)

    def after_step(self) -> None:
        if self.session.is_set_up:
            for call in self._script.calls:
                if not self.make(call):
                    break
            raise StopHypothesis
