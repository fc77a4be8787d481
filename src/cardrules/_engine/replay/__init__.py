"""Building a table again: by repeating its calls, from its events, or as a guess from a view.

Saves and records are built on this, but no file format is known here.
"""
