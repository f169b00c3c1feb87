"""How the service is set up, and the limits that it holds requests to."""

import logging
from dataclasses import dataclass, field
from pathlib import Path

LOG = logging.getLogger("variantry")
MAX_BODY = 512_000
MAX_SOCKET_MESSAGE = 4_096
MAX_DEFINITION = 20_000
MAX_REFEREE_MOVES = 2_000
MAX_STREAMS = 500  # open at once, for each client
MAX_JOBS = 24  # running or waiting, for each client
JOB_SECONDS = 10
MAX_BOT_SECONDS = 5
MAX_PLAYTEST_GAMES = 200
PLAYTEST_SECONDS = 900
SLOWEST_PLY = 0.1  # in seconds, for a custom definition
BURST_SECONDS = 5
COST_OF_A_MATCH = 5  # in requests


@dataclass(frozen=True)
class Settings:
    database: str | None = field(repr=False)  # None for the default one
    rate: int
    plugins: tuple[Path, ...] = ()
    followed: Path | None = None  # a definition that the workshop shows as it is edited
    operator_key: str | None = field(default=None, repr=False)
    origins: tuple[str, ...] = ()  # of the web pages that may call the service
    workshop: bool = True
    refund_downtime: bool = True
    paused: bool = False  # whether to pause every match at the start
    metrics_key: str | None = field(default=None, repr=False)
    prefix: str = ""  # the path under which browsers reach the service, such as "/referee"
    hosts: tuple[str, ...] = ()  # its public names, which may begin with *
    proxies: tuple[str, ...] = ()  # the addresses and networks whose X-Forwarded-For is believed
