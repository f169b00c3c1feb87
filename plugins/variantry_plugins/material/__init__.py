"""Working out whether a side still has the pieces to win."""
