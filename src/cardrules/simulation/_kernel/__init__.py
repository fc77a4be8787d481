"""The compiled simulator. It repeats the engine's order of play, and decides no rule itself.

``tabulate`` asks the judge and the strategy for the arrays that ``lookup`` describes. ``run`` is
the entry point, and ``rounds`` plays the deal, the ``offers``, the ``boxes``, the ``showdown`` and
the ``side_bets``. Compiled code allocates nothing: all that changes is in the ``shoe`` and the
``game_state``. An agent plays the same round by ``asking``.
"""
