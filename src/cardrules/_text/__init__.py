"""Rules as text: reading and writing rules files, and describing a game to its players.

Whatever is written reads back as equal rules, and a spelling with two meanings is refused.
"""
