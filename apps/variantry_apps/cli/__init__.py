"""The `variantry` command, with one file for each of its commands."""
