import pytest
from servers import PostgreSQL, Server

SLOW = """
import time, variantry

class Slow(variantry.Rule):
    "Each ply from the move number `since` on takes `seconds`."

    name = "slow"

    @variantry.hookimpl
    def add_moves(self, position):
        since, seconds = map(float, self.variant.description.split())
        began = time.process_time()
        while position.last_move and position.number >= since and time.process_time() < began + seconds:
            pass
"""


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def database(request, tmp_path_factory, program):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path_factory.mktemp('service')}/matches.db"
    else:
        with PostgreSQL(program("initdb")) as postgresql:
            yield postgresql.url


@pytest.fixture(scope="session")
def pair(database):
    first, second = (
        Server(database, key="secret") for _ in range(2)
    )  # they race to make the tables
    with first, second:
        yield first, second


@pytest.fixture
def server(pair):
    return pair[0]


@pytest.fixture(scope="session")
def lone(tmp_path_factory):
    """What does not depend on the database is tried once."""
    folder = tmp_path_factory.mktemp("lone")
    (folder / "slow.py").write_text(SLOW)
    with Server(f"sqlite:///{folder}/a.db", "--plugin", folder / "slow.py") as server:
        yield server
