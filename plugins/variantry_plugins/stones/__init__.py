"""Groups, liberties, and life and death on a board of stones."""
