"""Work that is too slow for the main process."""
