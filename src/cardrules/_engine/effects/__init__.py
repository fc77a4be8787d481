"""Reaching into a round: finding the card at an effect's place, and judging the hands again.

A wager that is settled never reopens, and the order of the shoe never changes.
"""
