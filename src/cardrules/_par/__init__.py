"""The par sheet, which is public as ``cardrules.analysis.par_sheet``.

``builder`` works out the ``findings``, from the analyser in ``exact`` and otherwise from the
simulator in ``simulated``. ``sections`` words them once, for ``text`` and ``page`` to lay out.
``baccarat`` does the first two jobs for its games.
Every figure says whether it is exact, and two edges are compared only if they are for the same
kind of play.
"""
