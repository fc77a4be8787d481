"""Find the bug in a small game server by driving it beside the testing kit's machine.

Run: python examples/find_a_bug.py (needs the ``testing`` extra)
"""

from hypothesis.stateful import invariant

from cardrules import BLACKJACK, Action, Table, deal, play
from cardrules.testing import Call, TableMachine, check_machine


class Server:
    """Keeps each player's balance in a ledger of its own, as a database would."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.ledger = dict(table.bankrolls)

    def bet(self, bets) -> None:
        self.table = deal(self.table, bets)
        for bet in bets:
            self.charge(bet.player, bet.amount)
        self.pay_out()

    def act(self, action: Action) -> None:
        turn = self.table.turn
        if action is Action.DOUBLE:  # The bug: a split costs a stake too.
            self.charge(turn.player, turn.hand.stake)
        self.table = play(self.table, action)
        self.pay_out()

    def charge(self, player: str, amount) -> None:
        self.ledger[player] = self.ledger.get(player, 0) - amount

    def pay_out(self) -> None:
        if self.table.turn is None:
            for result in self.table.results:
                self.ledger[result.player] += result.stake + result.net


class ServerMachine(TableMachine):
    table_rules = BLACKJACK

    def allows(self, call: Call) -> bool:
        return call.name in ("deal", "play")

    def on_start(self, table: Table) -> None:
        self.server = Server(table)

    def on_call(self, call: Call) -> None:
        if call.name == "deal":
            self.server.bet(*call.arguments)
        else:
            self.server.act(*call.arguments)

    @invariant()
    def the_ledger_is_right_between_rounds(self) -> None:
        if self.table.turn is None:
            ledger, bankrolls = self.server.ledger, self.table.bankrolls
            assert ledger == bankrolls, f"the ledger has {ledger}, and should have {bankrolls}"


def main() -> None:
    try:
        check_machine(ServerMachine)
    except AssertionError as error:
        print(f"Found it: {error}")
    else:
        raise SystemExit("The bug got away.")


if __name__ == "__main__":
    main()
