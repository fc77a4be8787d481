"""What each way of playing a hand is worth."""
