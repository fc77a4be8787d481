"""Compiling with numba. Nothing here knows a game, and no failure of the cache ends a run."""
