"""Playing whole games beside the user's code, and reporting the first failure.

A ``Run`` starts games, a driver chooses each step, and a ``Session`` takes it, checks it and
records it. Only the session calls the user's code, so the recorded steps repeat the game.
"""
