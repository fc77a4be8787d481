"""Odds in mid-round. They use one player's view, and never a card that it hides."""
