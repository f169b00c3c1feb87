"""The tables as they are today. The migrations must make exactly these."""

import sqlalchemy as sa

TABLES = sa.MetaData()
MATCHES = sa.Table(
    "matches",
    TABLES,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("opening", sa.Text, nullable=False),  # the saved match, before any action
    sa.Column("seats", sa.Text, nullable=False),  # JSON: each seat's tokens' hashes, or its bot
    sa.Column("seats_version", sa.Integer, nullable=False, server_default="0"),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("due", sa.Double, index=True),  # when the service itself must next act
    sa.Column("status", sa.String(16)),  # None until a match of format 1 has been replayed
    # Whether nobody could play it for a time, through our fault, since it was last changed.
    sa.Column("is_stalled", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("tags", sa.Text, nullable=False, server_default="{}"),
    sa.Column("ending", sa.Text),  # JSON: its last state, with the outcome and the settlement
    sa.Column("end_number", sa.BigInteger, index=True, unique=True),  # its place in the list
    sa.Column("request_key", sa.String(64), index=True, unique=True),  # an Idempotency-Key's hash
    sa.Column("request_hash", sa.String(64)),  # of the body that came with that key
    sa.Index("ix_matches_status", "status", "id"),
)
ACTIONS = sa.Table(
    "actions",
    TABLES,
    sa.Column("match_id", sa.String(32), sa.ForeignKey("matches.id"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("data", sa.Text, nullable=False),
)
# It has one row. A transaction holds the row's lock from taking a number until it commits, so
# a reader never sees a number before a lower one. A sequence would not ensure that.
END_COUNTER = sa.Table("end_counter", TABLES, sa.Column("last", sa.BigInteger, nullable=False))
# It has one row: when any instance last reached the database, and where PostgreSQL then kept it.
HEARTBEAT = sa.Table("heartbeat", TABLES, sa.Column("time", sa.Double), sa.Column("home", sa.Text))
OUTAGES = sa.Table(
    "outages",
    TABLES,
    sa.Column("began", sa.Double, primary_key=True, autoincrement=False),
    sa.Column("ended", sa.Double, nullable=False),
)
BACKLOGS = sa.Table(
    "backlogs",
    TABLES,
    sa.Column("instance", sa.String(32), primary_key=True),
    sa.Column("time", sa.Double, nullable=False),
    sa.Column("requests", sa.Text, nullable=False),  # JSON: each one's match, and when it came
)
# The seats that have a stream or a socket. The instance that holds one keeps putting off `until`.
CONNECTIONS = sa.Table(
    "connections",
    TABLES,
    sa.Column("match_id", sa.String(32), primary_key=True),
    sa.Column("seat", sa.Text, primary_key=True),
    sa.Column("until", sa.Double, nullable=False),
)
