"""Every decision of the game, each made once, as pure functions of the rules and a few facts.

Nothing here sees a table or a bankroll. ``facts`` says what a hand is, ``allowed_actions`` what it
may do, ``dealer`` what the dealer does, ``verdicts`` and ``side_bets`` who wins, ``stakes`` how
much, and ``cover`` what may be staked. ``judge`` caches their answers as two small state machines,
which the engine walks and the kernels tabulate.
"""
