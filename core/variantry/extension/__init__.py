"""What a plugin can offer, and the registry of those that are installed."""
