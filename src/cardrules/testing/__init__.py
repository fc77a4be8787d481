"""Property testing for your own rules and your own game code. Needs the ``testing`` extra."""

from cardrules._values.extras import needs_extra

with needs_extra("testing"):
    from cardrules.testing._call import Call
    from cardrules.testing._generate.random_rules import table_rules
    from cardrules.testing._generate.strategies import actions, bets, tables
    from cardrules.testing._invariants.invariants import check_transition
    from cardrules.testing._machine.check_rules import (
        check_machine,
        check_rules,
        coverage,
        regression_test,
    )
    from cardrules.testing._machine.coverage import Coverage
    from cardrules.testing._machine.machine import TableMachine, table_machine
    from cardrules.testing._machine.replay import Replay
    from cardrules.testing._rounds.known_round import check_round

__all__ = [
    "Call",
    "Coverage",
    "Replay",
    "TableMachine",
    "actions",
    "bets",
    "check_machine",
    "check_round",
    "check_rules",
    "check_transition",
    "coverage",
    "regression_test",
    "table_machine",
    "table_rules",
    "tables",
]
