"""Properties that take more than two tables to check. The machine tries them as it plays."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, cast

from cardrules import (
    Action,
    Bet,
    CardRulesError,
    IllegalAction,
    InvalidBet,
    InvalidRecord,
    Record,
    Shoe,
    ShoeExhausted,
    Table,
    View,
    apply,
    change_rules,
    deal,
    dumps,
    events,
    format_money,
    legal_actions,
    loads,
    new_table,
    options,
    play,
    record_of,
    replay,
    sample_table,
    view_of,
    why_not,
)
from cardrules.effects import DealerCard, Place, Replace, Reveal, ShoeCard
from cardrules.testing._call import Call, call_of
from cardrules.testing._generate.bad_calls import a_bettor
from cardrules.testing._generate.random_calls import Choose
from cardrules.testing._invariants.readings import Reading, snapshot
from cardrules.testing._invariants.recorded_effects import has_an_effect
from cardrules.testing._invariants.transition import opening_bankrolls, players_at, referee_at
from cardrules.testing._referee.cover import stake_limits
from cardrules.testing._referee.event_reader import bets_placed, cards_in_order, seat_changes_in
from cardrules.testing._referee.model import round_down, smallest_bet
from cardrules.testing._referee.referee import Referee
from cardrules.testing._referee.scoring import deck_of
from cardrules.testing._rounds.scripted_round import calls_after_the_deal


class ProbeFailed(AssertionError):
    def __init__(self, message: str, script: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.script = script
        """Code about ``table`` that should run, and fails."""


def _require(holds: bool, name: str, fault: str, table: Table, claim: str | None = None) -> None:
    if not holds:
        raise ProbeFailed(f"{name}: {fault}\n{table}", [f"assert {claim}"] if claim else [])


@contextmanager
def _never_refused(name: str, table: Table, claim: str) -> Iterator[None]:
    try:
        yield
    except InvalidRecord as error:
        raise ProbeFailed(f"{name}: {error}\n{table}", [f"assert {claim}"]) from error


def accepted_exactly_when_listed(table: Table) -> None:
    """``play``, ``legal_actions`` and ``why_not`` agree about every action."""
    for action in Action:
        code = None
        try:
            play(table, action)
        except IllegalAction as refusal:
            code = refusal.code
        except ShoeExhausted:
            pass
        except Exception as crash:
            script = [str(call_of(play, action))]
            raise ProbeFailed(f"nothing_crashes: {crash!r}", script) from crash
        reason, listed = why_not(table, action), action in legal_actions(table)
        fault = f"{action} is {'' if listed else 'not '}listed, play says {code}, why_not {reason}"
        agree = listed == (code is None) and code == (reason and reason.code)
        _require(agree, "accepted_exactly_when_listed", fault, table)


def refusals_name_who_is_short(table: Table) -> None:
    """The least bet that is not covered is refused, with who is short and the most that is."""
    rules, player = table.rules, a_bettor(table)
    if table.turn or not table.funds_checked or player not in table.bankrolls:
        return
    limits = stake_limits(rules, table.bankrolls, table.banker, [], player)
    limits = {who: Fraction(limits[who], rules.boxes_per_bet) for who in limits}
    most = round_down(rules, min(limits.values()))
    amount = max(most + (rules.chip or Fraction(1, 100)), smallest_bet(rules, rules.min_bet))
    if amount > (rules.max_bet or amount):
        return
    call = call_of(deal, (Bet(player, amount),))
    told: tuple[object, object] | None = None
    try:
        call(table)
    except InvalidBet as refusal:
        told = refusal.details.get("player"), refusal.details.get("limit")
    except ShoeExhausted:
        pass  # It got as far as dealing.
    due = [(who, most) for who in limits if limits[who] < amount]
    if told not in due:
        fault = f"{call} should be refused with the (player, limit) {due[0]}, and has {told}"
        check = f'assert format_money(error.details["limit"]) == {format_money(most)!r}'
        raise ProbeFailed(
            f"refusals_name_who_is_short: {fault}\n{table}", refusal_script(call, check)
        )


def refusal_script(call: Call, check: str = "") -> list[str]:
    """Code that fails unless the call is refused."""
    lines = ["try:", f"    {call}", "except CardRulesError as error:"]
    lines += ["    assert not isinstance(error, ShoeExhausted), 'it got as far as dealing'"]
    lines += [f"    {check}"] if check else []
    return [*lines, "else:", "    raise AssertionError('it was accepted')"]


def bad_calls_are_refused(reading: Reading, call: Call, code: str | None) -> CardRulesError:
    """A bad call raises one of our errors. A bad effect raises ``code``, and changes nothing."""
    name, table, was = "refused_effects_change_nothing", reading.table, code and reading.snapshot
    try:
        call(table)
    except ShoeExhausted:
        pass  # It got as far as dealing.
    except CardRulesError as refusal:
        if code not in (None, refusal.code):
            fault = f"{name}: {call} is refused as {refusal.code}, and not {code}\n{table}"
            raise ProbeFailed(
                fault, refusal_script(call, f"assert error.code == {code!r}")
            ) from None
        if code and snapshot(table) != was:
            raise ProbeFailed(f"{name}: {call} changed it from {was}\n{table}") from None
        return refusal
    raise ProbeFailed(f"bad_calls_are_refused: {call} was accepted\n{table}", refusal_script(call))


def saves_restore_the_table(table: Table) -> Table:
    """A saved table or view loads as an equal one, and a round's record replays to its results."""
    name = "saves_restore_the_table"
    with _never_refused(name, table, claim := "loads(dumps(table), Table) == table"):
        restored = loads(dumps(table), Table)
    same = restored == table and snapshot(restored) == snapshot(table)
    _require(same, name, f"it loads as {restored!r}", table, claim)
    viewer = table.turn.player if table.turn else None
    view, code = view_of(table, viewer), f"view_of(table, {viewer!r})"
    with _never_refused(name, table, claim := f"loads(dumps({code}), View) == {code}"):
        _require(loads(dumps(view), View) == view, name, "a view loads as another", table, claim)
    if table.boxes and not table.turn:
        record, code = record_of(table, private=True), "record_of(table, private=True)"
        claim = f"[*replay(loads(dumps({code}), Record))][-1].results == table.results"
        with _never_refused(name, table, claim):
            *_, replayed = replay(loads(dumps(record), Record))
        if record.private:
            bad_calls_are_refused(Reading(table), Call(cast(Any, record_of)), "private_record")
        same = replayed.results == table.results
        _require(same, name, "the record replays otherwise", table, claim)
        changes = [seat_changes_in(it.events, players_at(table)) for it in (replayed, table)]
        claim = f"len({code}.seat_changes) >= {len(changes[1])}"
        _require(changes[0] == changes[1], name, f"the record replays {changes[0]}", table, claim)
    return restored


def old_tables_never_change(old: Table, was: str, call: Call, led_to: Table) -> None:
    """A table reads the same after later play, and the same call has the same result."""
    name = "old_tables_never_change"
    _require(snapshot(old) == was, name, f"it was {was}", old)
    same = snapshot(call(old)) == snapshot(led_to)
    _require(same, name, f"{call} now has another result", old)


def hidden_cards_change_no_view(table: Table, choose: Choose) -> None:
    """If a face-down card had been another, those who cannot see it would see no difference."""
    if not table.turn or has_an_effect(table.events):
        return
    cards, card = cards_in_order(table), choose(deck_of(table.rules))
    dealt = [e for e in table.events if isinstance(e, events.CardDealt | events.DealerCardDealt)]
    for index in (index for index, event in enumerate(dealt) if event.card is None):
        actual = referee_at(table, cards)
        other = referee_at(table, [*cards[:index], card, *cards[index + 1 :]])
        if _public_history(actual) != _public_history(other):
            continue  # For example, the peek now finds a natural.
        one, two = _played_again(table, actual), _played_again(table, other)
        for viewer in (None, *players_at(table)):
            if actual.visible_to(viewer) == other.visible_to(viewer):
                fault = f"{viewer!r} can tell {cards[index]} from {card}"
                _require(
                    _look_the_same(one, two, viewer), "hidden_cards_change_no_view", fault, table
                )


def private_looks_leak_nothing(table: Table, choose: Choose) -> None:
    """If a card is put in face down and shown to one player, nobody else can tell which it is."""
    if not table.bankrolls:
        return
    cards = [choose(deck_of(table.rules)) for _ in range(2)]
    player = choose(list(table.bankrolls))
    hidden = [n for n, card in enumerate(view_of(table).dealer.cards) if card is None]
    places: list[Place] = [*map(DealerCard, hidden)]
    places += [] if table.shoe.remaining == 0 else [ShoeCard()]
    for place in places:
        slips = [call_of(apply, Replace(place, card)) for card in cards]
        look = call_of(apply, Reveal(place, player))
        try:
            one, two = (slip(table) for slip in slips)
        except ShoeExhausted:
            continue
        if None not in view_of(one).dealer.cards and place != ShoeCard():
            continue  # With no natural to wait for, the round has gone on and shown it.
        one, two = look(one), look(two)
        for viewer in (it for it in (None, *table.bankrolls) if it != player):
            if not _look_the_same(one, two, viewer):
                seen = "dumps(view_of({}, {!r}))"
                script = [f"one, two = {slips[0]}, {slips[1]}"]
                script += [f"one, two = ({look} for table in (one, two))"]
                script += [f"assert {seen.format('one', viewer)} == {seen.format('two', viewer)}"]
                fault = f"{viewer!r} can tell {cards[0]} from {cards[1]} at {place}"
                raise ProbeFailed(f"private_looks_leak_nothing: {fault}\n{table}", script)


def _look_the_same(one: Table, two: Table, viewer: str | None) -> bool:
    seen, twin = view_of(one, viewer), view_of(two, viewer)
    same = seen == twin and str(seen) == str(twin) and dumps(seen) == dumps(twin)
    return same and _told_to(viewer, one) == _told_to(viewer, two)


def _told_to(viewer: str | None, table: Table) -> object:
    """The viewer's buttons, and the errors that their plays would raise."""
    in_turn = table.turn and table.turn.player == viewer
    errors = [why_not(table, action) for action in Action] if in_turn else []
    return options(view_of(table, viewer)), [(str(it), it.details) for it in errors if it]


def _public_history(referee: Referee) -> object:
    asked = [(question[:4], answer) for question, answer in referee.answered]
    shown = [[hand.face_down for hand in box.hands] for box in referee.boxes]
    # Side bets are left out, so that one which is paid on a hidden card shows as a leak.
    settled = [it for it in referee.cashier.settlements if it.wager in ("main", "insurance")]
    now = referee.question and referee.question[:4]
    return asked, now, shown, settled, len(referee.dealt)


def _played_again(table: Table, referee: Referee) -> Table:
    bankrolls = opening_bankrolls(table) if table.funds_checked else None
    again = new_table(
        table.rules,
        shoe=Shoe.stacked(referee.dealt),
        bankrolls=bankrolls,
        banker=table.round_banker,
    )
    again = deal(again, bets_placed(table))
    for call in calls_after_the_deal(referee):
        again = call(again)
    return again


def samples_agree_with_the_view(table: Table, choose: Choose) -> None:
    """A table that ``sample_table`` makes up from a view looks the same to that viewer."""
    viewer, seed = choose([None, *players_at(table)]), table.step
    name, view = "samples_agree_with_the_view", view_of(table, viewer)
    code = f"view_of(table, {viewer!r})"
    claim = f"view_of(sample_table({code}, seed={seed}), {viewer!r}) == {code}"
    with _never_refused(name, table, claim):
        sampled = view_of(sample_table(view, seed=seed), viewer)
    _require(sampled == view, name, f"{viewer!r} sees {sampled!r}", table, claim)


def host_gets_the_shoe_asked_for(before: Table, call: Call, after: Table) -> None:
    """A seed gives a new table's shoe, and a kept shoe deals on. No event says which it is."""
    name = "host_gets_the_shoe_asked_for"
    if call.name == "reseed":
        (seed,) = call.arguments
        same = after.shoe == new_table(before.rules, seed=seed).shoe
        claim = f"{call}.shoe == new_table(table.rules, seed={seed}).shoe"
        _require(same, name, f"{call} has other cards than a new table", before, claim)
    elif call.keywords.get("keep_shoe"):
        same = change_rules(after, before.rules, keep_shoe=True).shoe == before.shoe
        claim = f"change_rules({call}, table.rules, keep_shoe=True).shoe == table.shoe"
        _require(same, name, f"{call} has another shoe", before, claim)
