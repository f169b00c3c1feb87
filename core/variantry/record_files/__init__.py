"""Reading and writing record files, in any installed format."""
