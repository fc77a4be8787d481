"""The shoe: shuffled or stacked cards. It knows no game."""
