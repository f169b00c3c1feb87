"""What the header 手合割 of a KIF game says about its start and its rules."""

import re

from variantry import RecordError, quote

from .board import Diagram, StartReader
from .kif_words import EVEN_GAMES, READ_HANDICAPS, count_text

_OTHER_GAME = re.compile("(?<![詰本])将棋|安南|安北|京都|王手|(?i:[a-z] ?shogi|annan|kyoto)")


def require_known_rules(name: str, starts: StartReader, line: int) -> None:
    """Refuse a game such as Annan shogi, which has the same board and other rules."""
    is_known = starts.chosen or name in EVEN_GAMES or "tsume" in name.lower()
    if not is_known and _OTHER_GAME.search(name):
        cause = (
            f"手合割: {quote(name)} has other rules than shogi and minishogi; "
            "to read another game, choose its variant"
        )
        raise RecordError(cause, line=line)


def starts_named(name: str) -> list[Diagram]:
    """Each start that the name can mean, with the usual one first."""
    if name in EVEN_GAMES:
        return [Diagram.start(EVEN_GAMES[name])]
    name = re.sub("^(10|[2-9])(?=枚)", lambda count: count_text(int(count[0])), name)
    is_gift = name.endswith("得")  # sente gets the pieces that gote plays without
    name = re.sub("(落ち?|得)$", "落ち", name).replace("飛落", "飛車落").replace("飛車香", "飛香")
    diagrams = []
    for squares in READ_HANDICAPS.get(name, ()):
        diagrams.append(diagram := Diagram.start())
        removed = [diagram.pieces.pop(divmod(square, 10)).upper() for square in squares]
        diagram.hands.update(removed if is_gift else "ppp" * (name == "歩三兵"))
        diagram.is_gotes_turn = True
    return diagrams
