"""What a player is told, in the table's own words and the player's language.

Everything about a round is told from a view, so it cannot give a hidden card away. ``narrate``
takes each event's sentence from ``cards``, ``play`` or ``effects``, and ``explain`` words a result,
all from a ``scene``. ``prompt`` words a turn, and ``tell`` a refusal.
"""
