"""Results, tags, idempotency keys and outages.

Only the rules can tell if an old match has ended, so the service fills in its status later.
"""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    add = op.add_column
    add("matches", sa.Column("seats_version", sa.Integer, nullable=False, server_default="0"))
    add("matches", sa.Column("status", sa.String(16)))
    add("matches", sa.Column("tags", sa.Text, nullable=False, server_default="{}"))
    add("matches", sa.Column("ending", sa.Text))
    add("matches", sa.Column("end_number", sa.BigInteger))
    add("matches", sa.Column("request_key", sa.String(64)))
    add("matches", sa.Column("request_hash", sa.String(64)))
    op.create_index("ix_matches_status", "matches", ["status", "id"])
    op.create_index("ix_matches_end_number", "matches", ["end_number"], unique=True)
    op.create_index("ix_matches_request_key", "matches", ["request_key"], unique=True)
    counter = op.create_table("end_counter", sa.Column("last", sa.BigInteger, nullable=False))
    op.bulk_insert(counter, [{"last": 0}])
    op.bulk_insert(op.create_table("heartbeat", sa.Column("time", sa.Double)), [{"time": None}])
    op.create_table(
        "outages",
        sa.Column("began", sa.Double, primary_key=True, autoincrement=False),
        sa.Column("ended", sa.Double, nullable=False),
    )
