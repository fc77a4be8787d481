"""A round in plain English, in the table's own words.

Everything here is told from a view, so it cannot give a hidden card away. ``narrate`` and
``effects`` word events, ``explain`` words results, and all read the hands from a ``scene``.
"""
