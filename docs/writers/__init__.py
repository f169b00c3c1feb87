"""Each module lists in `WRITERS` the functions that a page may name in a generated part."""
