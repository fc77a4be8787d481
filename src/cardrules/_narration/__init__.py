"""A round in plain English, in the table's own words.

Everything here is told from a view, so it cannot give a hidden card away. ``happenings`` words
events, ``reasons`` words results, and both read the hands from a ``scene``.
"""
