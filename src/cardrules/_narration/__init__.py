"""What a player is told, in the table's own words and the player's language.

Everything about a round is told from a view, so it cannot give a hidden card away. ``narrate`` and
``effects`` word events and ``explain`` results, all from a ``scene``. ``prompt`` words a turn, and
``tell`` a refusal.
"""
