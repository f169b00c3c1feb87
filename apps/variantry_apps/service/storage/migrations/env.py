"""Alembic's entry point. The store hands it a connection, with a transaction open."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
