"""A baccarat table. ``cardrules.baccarat`` is its public face.

Nobody decides anything, so one call plays a whole coup. ``judging`` holds every rule.
The shoe, the money and the conditions on cards are those of the main engine.
"""
