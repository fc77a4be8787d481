"""What has been won and lost, in a round and since the command started."""

from collections import defaultdict
from collections.abc import Iterator

from attrs import Factory, define

from cardrules import Money, Table, View, baccarat, events, format_money, view_of
from cardrules._cli.game.seats import is_multiplayer


@define
class Tally:
    _rounds: int = 0
    _nets: dict[str, Money] = Factory(dict)

    def count(self, table: Table) -> None:
        """Add the round that the table's last call ended, if it ended one."""
        if any(isinstance(event, events.RoundEnded) for event in table.last_events):
            self.add(view_of(table))

    def add(self, ended: View | baccarat.Table) -> None:
        self._rounds += 1
        for name, net in _nets_of_round(ended).items():
            self._nets[name] = self._nets.get(name, 0) + net

    def summary(self, table: Table | baccarat.Table) -> Iterator[str]:
        played, nets = f"Rounds played: {self._rounds}.", dict(self._nets)
        unfinished = view_of(table) if isinstance(table, Table) and table.turn else None
        for name, settled in _nets_of_round(unfinished).items() if unfinished else ():
            nets[name] = nets.get(name, 0) + settled
        if is_multiplayer(table):
            yield played
            for name, has in table.bankrolls.items():
                net = _signed(nets.get(name, 0))
                yield f"{name}: net {net}, bankroll {format_money(has)}."
        else:
            net, has = _signed(sum(nets.values())), sum(table.bankrolls.values())
            yield f"{played} Net {net}. Bankroll {format_money(has)}."
        if unfinished:
            yield "A round is unfinished, and its stakes are still on the table."


def round_summary(view: View) -> str:
    nets = _nets_of_round(view)
    if not is_multiplayer(view):
        return _signed(sum(nets.values()))
    return ", ".join(f"{name} {_signed(nets[name])}" for name in view.bankrolls if name in nets)


def _nets_of_round(view: View | baccarat.Table) -> dict[str, Money]:
    nets: dict[str, Money] = defaultdict(int)
    for result in view.results:
        nets[result.player] += result.net
    if isinstance(view, View) and (banker := view.round_banker) is not None:
        nets[banker] = -sum(nets.values())
    return nets


def _signed(amount: Money) -> str:
    return f"{'+' if amount > 0 else ''}{format_money(amount)}"
