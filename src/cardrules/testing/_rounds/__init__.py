"""Single rounds that are written down in advance, by a user or by the shrinker.

Nothing here is random.
"""
