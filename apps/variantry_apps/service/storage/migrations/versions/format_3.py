"""Matches that could not be played, requests in progress, connections and the database's home."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    stalled = sa.Column("is_stalled", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("matches", stalled)
    op.add_column("heartbeat", sa.Column("home", sa.Text))
    op.create_table(
        "backlogs",
        sa.Column("instance", sa.String(32), primary_key=True),
        sa.Column("time", sa.Double, nullable=False),
        sa.Column("requests", sa.Text, nullable=False),
    )
    op.create_table(
        "connections",
        sa.Column("match_id", sa.String(32), primary_key=True),
        sa.Column("seat", sa.Text, primary_key=True),
        sa.Column("until", sa.Double, nullable=False),
    )
