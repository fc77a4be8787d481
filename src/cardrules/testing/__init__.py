"""Property testing for your own rules and your own game code. Needs the ``testing`` extra."""

from cardrules._values.extras import needs_extra

with needs_extra("testing"):
    from cardrules.testing._call import Call
    from cardrules.testing._check_rules import check_machine, check_rules, coverage
    from cardrules.testing._coverage import Coverage
    from cardrules.testing._invariants import check_transition
    from cardrules.testing._known_round import check_round
    from cardrules.testing._machine import TableMachine, table_machine
    from cardrules.testing._random_rules import table_rules
    from cardrules.testing._strategies import actions, bets, tables

__all__ = [
    "Call",
    "Coverage",
    "TableMachine",
    "actions",
    "bets",
    "check_machine",
    "check_round",
    "check_rules",
    "check_transition",
    "coverage",
    "table_machine",
    "table_rules",
    "tables",
]
