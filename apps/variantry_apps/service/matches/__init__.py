"""The matches that are being played, and what the service does for them by itself."""
