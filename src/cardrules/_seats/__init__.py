"""Players and their money. It knows no game.

Amounts are exact. Where funds are checked no bankroll goes below zero, and however many players
there are, their table can be saved.
"""
