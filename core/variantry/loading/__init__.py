"""From TOML text to a variant that is ready to play."""
