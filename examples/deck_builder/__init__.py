"""A deck-builder for the terminal. Run ``python -m examples.deck_builder``."""
