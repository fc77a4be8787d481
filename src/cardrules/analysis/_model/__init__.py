"""A game and its shoe as arrays. Every fact about a hand comes from ``_judging``.

A docstring gives an array's axes in brackets, as in ``[hand, column]``, with these words:

- A *value* is a group of cards that are alike to the dealer, such as all ten-values.
- A *kind* is a group that is alike to the player too, such as the kings where pairs go by rank.
- A *column* is one set of the dealer's face-up cards, as in a chart.
- An *ending* is all that a verdict can know of the dealer's final hand.
- A *state* is what the rules know of a hand, with its stake: a soft 17 that may double, say.
- A *move* is any action but a split.
- A *case* is how many of a split pair's cards lie in the box's other hands.
"""
