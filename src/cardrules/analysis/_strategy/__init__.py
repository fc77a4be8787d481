"""Working out basic strategy."""
