"""What the bot thinks a position is worth, and how it learns that for a variant."""
