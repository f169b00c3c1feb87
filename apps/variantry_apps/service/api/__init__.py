"""The routes under /v1, with their JSON, limits and errors."""
