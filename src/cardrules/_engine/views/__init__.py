"""What each player may know."""
