"""Drawing and playing in a terminal."""
