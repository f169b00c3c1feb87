"""What the command line, the playtest and the service share."""
