"""The chance of each net result of a round.

A box's hands share one dealer and one shoe, so their results are not independent. But every order
of the same cards is as likely as any other, and each hand is played by its own cards. So:

- ``ways`` counts the orders of cards in which one hand can come to each finish.
- ``branches`` and ``splitter`` cut the round into branches, in each of which it is known what hands
  there are.
- ``by_listing`` puts a branch's hands together, for every set of cards that they can take.
- ``by_series`` does that where the sets are too many to list, as after splitting again.
- ``round_odds`` adds up the branches.
"""
