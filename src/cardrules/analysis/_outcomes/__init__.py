"""The chance of each net result of a round. The mean is always minus the house edge.

Split hands share a dealer and a shoe, so their results are not independent. But every order of the
same cards is equally likely, so ``ways`` counts the orders that bring one hand to each *finish*,
the state on which it ends. ``branches`` sorts rounds by the hands that they have. ``by_listing``
combines a branch's hands, or ``by_series`` if their sets of cards are too many to list.
"""
