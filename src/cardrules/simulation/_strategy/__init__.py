"""How hands are played in a run."""
