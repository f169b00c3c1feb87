"""The command line, the terminal game, the playtest and the HTTP service."""
