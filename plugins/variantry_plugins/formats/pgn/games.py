"""Reading each game of a file in its own dialect."""

from collections.abc import Iterator

from variantry import Record, RecordError, RecordSource

from .bpgn_reading import BpgnReader
from .dialects import dialect_of
from .pdn_reading import PdnReader
from .pgn4_reading import Pgn4Reader
from .scanner import scan
from .unnamed import PgnReader


def read_games(source: RecordSource, usual: str) -> Iterator[Record | RecordError]:
    """`usual` is the dialect of a game that shows no sign of one, and names no variant."""
    readers = {"pgn": PgnReader(source), "pdn": PdnReader(source), "pgn4": Pgn4Reader(source)}
    readers["bpgn"] = BpgnReader(source)
    for game in scan(source):
        tags = game.plain_tags()
        dialect = dialect_of(tags, game.tokens) or ("pgn" if "variant" in tags else usual)
        yield readers[dialect].read(game)
