"""The keys that a definition may have, as pydantic models."""
