"""What a table is made of: its mutable state, its journal, and the values that users read.

Nothing here plays a round. A ``State`` that a ``Table`` holds is never changed again.
"""
