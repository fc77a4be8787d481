"""The expected value of each action, for an *opening*: the kinds of a box's first cards.

A round that a dealer's natural ends before the play counts as 0 here, and ``round`` adds it back.
"""
