"""The shoe: a deck's cards, shuffled by a key or stacked in a given order. It knows no game.

A key always gives the same order, in every release, and nothing here changes that order.
"""
