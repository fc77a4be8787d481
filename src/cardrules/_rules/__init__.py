"""The rules as data: ``TableRules``, and the hand classes, side bets and custom cards in it.

Every value here is immutable, hashable and checked when it is made. Nothing here plays a hand.
"""
