"""Card counting: a system as data, the count that it gives, and its playing indices.

Nothing here deals a card. The kernel and the engine both get the count from ``bands.band_of``.
"""
