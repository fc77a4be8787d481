"""A Hypothesis state machine that runs a table."""

from collections.abc import Collection
from contextlib import suppress
from functools import wraps
from random import Random
from typing import Any, ClassVar, cast

from hypothesis import note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from cardrules import (
    CardRulesError,
    IllegalAction,
    InvalidBet,
    InvalidRules,
    Money,
    ShoeExhausted,
    Table,
    TableRules,
    buy_in,
    cash_out,
    change_rules,
    deal,
    events,
    rebet,
    stack,
)
from cardrules._values.wording import quoted
from cardrules.testing._call import Call, as_code, call_of
from cardrules.testing._features import BANKERS, EFFECTS, HOSTING, features_in
from cardrules.testing._generate.choosing import (
    PLAYERS,
    cards_needed,
    choose_banker,
    choose_bets,
    choose_deck,
    choose_opening,
    choose_play,
    choose_top_up,
    funds_at,
)
from cardrules.testing._generate.choosing_effects import bad_effects, choose_effect
from cardrules.testing._generate.game import Game
from cardrules.testing._generate.hosting import (
    bad_hosting_calls,
    choose_hosting,
    choose_interruption,
)
from cardrules.testing._generate.strategies import SEEDS, RulesLike, rules_strategy
from cardrules.testing._generate.winning_rounds import choose_win
from cardrules.testing._invariants.invariants import check_transition
from cardrules.testing._invariants.tampering import tells_of_an_effect
from cardrules.testing._invariants.transition import is_stacked, players_at
from cardrules.testing._machine import probes
from cardrules.testing._machine.coverage import RUNNING_TALLY, tallying
from cardrules.testing._machine.running import win_what_was_missed
from cardrules.testing._machine.watching import MACHINE_SETTINGS, STEPS_PER_GAME
from cardrules.testing._referee.layout import smallest_bet
from cardrules.testing._referee.reading import deck_of

_CHORES = st.sampled_from(
    ["play_on"] * 24
    + ["try_bad_calls", "host"] * 2
    + ["save_and_restore", "revisit_an_old_table", "change_a_hidden_card"]
)


class TableMachine(RuleBasedStateMachine):
    """A Hypothesis state machine that runs a table. Subclass it, and set ``table_rules``.

    It deals, plays, tries illegal and stale calls, buys in, cashes out, saves and restores, and
    checks every transition. Add Hypothesis invariants that read ``self.table``, or override the
    hooks to drive your own code beside it. Run it with ``check_machine``, or through its
    ``TestCase`` like any Hypothesis machine.
    """

    table_rules: ClassVar[RulesLike]
    """The rules to play, or a strategy of rules."""
    including: ClassVar[Collection[str]] = ()
    """What to try as well. ``"hosting"`` adds ``leave``, ``withdraw``, ``reseed``,
    ``buy_in(now=True)`` and ``change_rules(keep_shoe=True)``. ``"bankers"`` adds tables that a
    player banks, and ``pass_bank``. ``"effects"`` adds ``apply``."""
    table: Table
    """The table as it should be."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if "table_rules" in vars(cls):
            rules_strategy(cls.table_rules)  # Refuse anything else here, where it was written.
        features_in(cls.including)
        _set_up_test_case(cls)

    def on_start(self, table: Table) -> None:
        """Called with the new table, before the first call."""

    def on_call(self, call: Call) -> None:
        """Called after each call that was accepted; ``self.table`` is already its result."""

    def on_refusal(self, call: Call, error: CardRulesError) -> None:
        """Called after each call that was rightly refused."""

    def allows(self, call: Call) -> bool:
        """Whether to make this call. Without ``stack``, every game has a seeded shoe."""
        return True

    @initialize(seed=SEEDS, data=st.data())
    def open_the_table(self, seed: int, data: st.DataObject) -> None:
        self._chance = Random(seed)
        self._choose = self._chance.choice
        rules = data.draw(rules_strategy(require_machine(type(self)).table_rules))
        self._tries_bankers = BANKERS in features_in(self.including)
        self.table, code = self._open(rules)
        self._game_so_far = Game(self.table, code)
        self._lines = [f"rules = {as_code(self.table.rules)}", f"table = {code}"]
        self._tries_hosting = HOSTING in features_in(self.including)
        asks_for_effects = EFFECTS in features_in(self.including)
        # Most games have none, since a shoe that they have reached is checked less closely.
        self._applies_effects = asks_for_effects and self._choose([False, False, True])
        self._deck = deck_of(self.table.rules)
        self._remembered: tuple[Table, str, Call, Table] | None = None
        self._faulty: Table | None = None
        self._last_lines: list[str] = []
        self._host_is_waiting = False
        self._planned: list[Call] = []
        self._planned_for = self.table
        self.on_start(self.table)

    # One rule with weighted chores: as equal rules, they would rarely get through a round.
    @rule(chore=_CHORES)
    def take_a_step(self, chore: str) -> None:
        # Hypothesis likes to repeat a run with small changes, and this makes each a new game.
        self._chance.seed(f"{self._chance.random()} {chore}")
        try:
            self._do(chore)
        except probes.ProbeFailed as failure:
            self._last_lines = list(failure.script)
            raise

    def teardown(self) -> None:
        """Add the calls so far to the report of a failure."""
        if hasattr(self, "table"):
            note(self._script())

    def _open(self, rules: TableRules) -> tuple[Table, str]:
        """A new table, and the code that makes it."""
        opening = choose_opening(
            self._choose, rules, may_stack=self._may_stack(), bankers=self._tries_bankers
        )
        return opening(rules), repr(opening)

    def _may_stack(self) -> bool:
        return self.allows(call_of(stack, ""))

    def _do(self, chore: str) -> None:
        self._game_so_far = self._game_so_far._replace(
            probe=None if chore in ("play_on", "host") else chore
        )
        getattr(self, f"_{chore}")()

    def _play_on(self) -> None:
        table = self.table
        if self._planned and table == self._planned_for:
            self._follow(self._planned)
        elif self._applies_effects and not self._choose(range(3 if table.turn else 6)):
            self._apply_an_effect()
        elif table.turn:
            first = choose_interruption(self._choose, table) if self._tries_hosting else None
            if first and self._make(first):
                return
            self._make(choose_play(self._choose, table, table.turn.player))
        elif self._host_is_waiting:
            self._host()
        elif win := choose_win(self._choose, table):
            if self._make(win[0]):
                self._follow(win[1:])
        elif placed := choose_bets(self._choose, table.rules, funds_at(table), table.banker):
            self._deck = choose_deck(self._choose, table.rules)
            self._make(call_of(deal, tuple(placed), step=table.step))
        else:
            self._make(choose_top_up(self._choose, table))

    def _apply_an_effect(self) -> None:
        if self._tries_hosting and self.table.turn and not self._choose(range(4)):
            self._make(choose_hosting(self._choose, self.table))  # Or the two would seldom meet.
        cards, call = choose_effect(self._choose, self.table, self._deck)
        if cards and not (self.allows(call) and self._make(call_of(stack, cards))):
            return
        if self._make(call) and not self._choose(range(8)):
            self._do(self._choose(["save_and_restore", "change_a_hidden_card"]))

    def _follow(self, calls: list[Call]) -> None:
        """Make the first call, and keep the rest for as long as nothing else changes the table."""
        self._planned = calls[1:] if self._make(calls[0]) else []
        self._planned_for = self.table

    def _host(self) -> None:
        table = self.table
        self._host_is_waiting = table.turn is not None
        if self._tries_hosting and self._choose([False, True]):
            self._make(choose_hosting(self._choose, table))
            # The next deal wipes out what the call did, so look at it soon.
            self._do(self._choose(["host", "host", "save_and_restore", "change_a_hidden_card"]))
            return
        if self._host_is_waiting:
            self._play_on()
            return
        calls = [call_of(buy_in, player, self._a_few_bets()) for player in PLAYERS[:2]]
        calls += [call_of(cash_out, player) for player in list(table.bankrolls)[-2:]]
        calls += [call_of(change_rules, table.rules)]
        calls += [choose_banker(self._choose, table)] * 2 if self._tries_bankers else []
        with suppress(IllegalAction, InvalidBet):  # The last bets may be gone, or too dear now.
            with suppress(ShoeExhausted):
                rebet(table)
            calls += [call_of(rebet)] * 3
        self._make(self._choose(calls))

    def _a_few_bets(self) -> Money:
        return smallest_bet(self.table.rules, self.table.rules.min_bet) * 3

    def _make(self, call: Call) -> bool:
        """Make the call and check it, if it is allowed."""
        if not self.allows(call):
            return False
        self._last_lines = [f"table = {call}"]
        try:
            if cards := cards_needed(self._choose, self.table, call, self._deck):
                self._make(call_of(stack, cards))
        finally:  # A call that crashes belongs to the game too.
            self._game_so_far = self._game_so_far.then(call)
        before = self.table
        was = None if self._remembered else probes.everything_about(before)
        after = call(before)
        self._last_lines = [f"check_transition(table, {call})"]
        try:
            check_transition(before, after)
        except AssertionError:
            if before.turn or after.step != before.step:
                self._faulty = after
            raise
        probes.host_gets_the_shoe_asked_for(before, call, after)
        self.table, self._last_lines = after, []
        self._lines.append(f"table = {call}")
        if was and after.turn:
            self._remembered = before, was, call, after
        if after.step != before.step and (tally := RUNNING_TALLY.get()):
            tally.count(after, self._game_so_far.table.rules)
        self.on_call(call)
        return True

    def _try_bad_calls(self) -> None:
        probes.accepted_exactly_when_listed(self.table)
        probes.refusals_name_who_is_short(self.table)
        hosting = bad_hosting_calls(self.table) if self._tries_hosting else ()
        banking = probes.bad_banking_calls(self.table) if self._tries_bankers else ()
        for call in (*probes.bad_calls(self.table), *hosting, *banking):
            if self.allows(call):
                self._last_lines = probes.refusal_script(call)
                self.on_refusal(call, probes.bad_calls_are_refused(self.table, call))
        for call, code in bad_effects(self.table) if self._applies_effects else ():
            if self.allows(call):
                self._last_lines = probes.refusal_script(call)
                self.on_refusal(call, probes.refused_effects_change_nothing(self.table, call, code))
        self._last_lines = []

    def _save_and_restore(self) -> None:
        self.table = probes.saves_restore_the_table(self.table)

    def _revisit_an_old_table(self) -> None:
        if self._remembered:
            probes.old_tables_never_change(*self._remembered)
            self._remembered = None

    def _change_a_hidden_card(self) -> None:
        table = self.table
        card = self._choose(deck_of(table.rules))
        if self._applies_effects and table.bankrolls:
            cards = card, self._choose(deck_of(table.rules))
            probes.private_looks_leak_nothing(table, cards, self._choose(list(table.bankrolls)))
        story = table.events if table.turn and not tells_of_an_effect(table.events) else ()
        dealt = [e for e in story if isinstance(e, events.CardDealt | events.DealerCardDealt)]
        for place in (place for place, event in enumerate(dealt) if event.card is None):
            probes.hidden_cards_change_no_view(table, place, card)
        # A stacked shoe may hold cards that no real shoe could, which leaves nothing to sample.
        was_stacked = is_stacked(self._game_so_far.table) and events.Reseeded() in table.events
        if not (is_stacked(table) or was_stacked):
            viewer = self._choose([None, *players_at(table)])
            probes.samples_agree_with_the_view(table, viewer, seed=table.step)

    def _script(self) -> str:
        return "\n".join(["\nTo repeat it:", *self._lines, *self._last_lines])


def _set_up_test_case(machine: type[TableMachine]) -> None:
    """Give it its parent's settings, and make it end as ``check_machine`` does."""
    case: Any = machine.TestCase
    parents = [base for base in machine.__mro__[1:] if issubclass(base, TableMachine)]
    if parent := next((base for base in parents if hasattr(base, "table_rules")), None):
        case.settings = parent.TestCase.settings
    else:
        case.settings = settings(**MACHINE_SETTINGS, stateful_step_count=STEPS_PER_GAME)
    play_random_games = case.runTest

    @wraps(play_random_games)
    def run_test(self: object) -> None:
        __tracebackhide__ = True
        with tallying() as tally:
            play_random_games(self)
            win_what_was_missed(machine, tally)

    case.runTest = run_test


def require_machine(machine: object) -> type[TableMachine]:
    is_machine = isinstance(machine, type) and issubclass(machine, TableMachine)
    if not (is_machine and hasattr(machine, "table_rules")):
        raise InvalidRules(
            "invalid_machine",
            f"cannot run {quoted(machine)}: subclass TableMachine, and give it table_rules",
        )
    return cast(type[TableMachine], machine)


def table_machine(rules: RulesLike, *, including: Collection[str] = ()) -> type[TableMachine]:
    """A subclass of ``TableMachine`` with these ``table_rules``, and this ``including``."""
    features = features_in(including)

    class Machine(TableMachine):
        table_rules = rules

    if features:  # Or it would hide the request of a user's other base class.
        Machine.including = features
    return Machine
