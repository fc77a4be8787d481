"""A host at the simulated table, whose fees come out of the one bankroll behind every box."""

from collections.abc import Callable
from random import Random

from cardrules import Host, Table, react
from cardrules._engine.round.turn_context import cover_of
from cardrules._engine.state.journal import results_in
from cardrules._values.errors import InvalidRules
from cardrules._values.outcome import Reason
from cardrules._values.wording import printable, quoted
from cardrules.simulation._slow_path.bettor import Bettor


class FeeUnpaid(Exception):
    """The bankroll cannot pay a fee and still cover the open wagers."""


def new_host(factory: Callable[[Random], Host], random: Random) -> Host:
    try:
        host = factory(random)
    except Exception as error:
        raise InvalidRules(
            "invalid_host",
            f"calling the host with a random.Random raised {type(error).__name__}: "
            f"{printable(str(error))}. Its class needs a method like __init__(self, random)",
        ) from error
    if not callable(getattr(host, "on_event", None)):
        cause = f"the host that was made, {quoted(host)}, needs a method on_event(event, table)"
        raise InvalidRules("invalid_host", cause)
    return host


def react_within(bettor: Bettor, host: Host, table: Table, before_deal: Table) -> Table:
    """``react``, but raise ``FeeUnpaid`` where a table that held the bankroll would refuse."""
    after = react(host, table)
    if bettor.available is None or after.step == table.step:
        return after
    results = results_in(after.last_events)
    payments = [result.net for result in results if result.reason is Reason.PAYMENT]
    players, cover = {box.owner for box in after.boxes}, cover_of(after._state)
    spare = bettor.funds + sum(
        after.bankrolls[name] - before_deal.bankrolls.get(name, 0) - cover.max_loss(name)
        for name in players
    )
    for net in reversed(payments):
        if spare < 0:
            raise FeeUnpaid
        spare -= net
    bettor.available = max(bettor.available + sum(payments), 0)
    return after
