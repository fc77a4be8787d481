"""The compiled simulator. It repeats the order of play, and looks every decision up.

``tabulate`` asks the judge and the strategy for the arrays that ``tables`` describes. ``rounds``
walks them: the deal, the ``offers``, the ``boxes`` and the ``showdown``. The cards come from the
``shoe``, the wagers lie on the ``felt``, and ``run`` is the way in.
"""
