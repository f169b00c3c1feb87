"""The words, such as 右 and 引, that tell apart pieces which can reach the same square.

They follow the Japan Shogi Association's rules, and are always as the mover sees the board.
"""

from variantry import Position

SIDEWAYS, FORWARDS = "左右直", "上寄引"
# Dragons and horses are left or right of each other, and other pieces of the square they go to.
_RANGING = ("+R", "+B")


def origins(position: Position, letter: str, target: int, words: str = "") -> list[int]:
    """The cells of the mover's pieces that the words fit. A pinned piece counts too."""
    board, sign = position.variant.board, 1 if position.turn == position.variant.sides[0] else -1
    found = {
        cell: (
            sign * (board.file(cell) - board.file(target)),
            sign * (board.rank(target) - board.rank(cell)),
        )
        for cell in position.attackers(target, position.turn)
        if (piece := position.at(cell)) and piece.letter == letter
    }
    for word in sorted(words, key=SIDEWAYS.__contains__):
        if word in "左右":
            way = 1 if word == "右" else -1
            most = max((way * right for right, _ in found.values()), default=0)
            most = most if letter in _RANGING else max(most, 0)
            found = {cell: at for cell, at in found.items() if way * at[0] == most}
        else:
            found = {cell: at for cell, at in found.items() if word in _ways(*at)}
    return list(found)


def _ways(right: int, advance: int) -> str:
    return "引" if advance < 0 else "寄" if advance == 0 else "上" + "直" * (right == 0)


def words_for(position: Position, letter: str, origin: int | None, target: int) -> str:
    """The fewest words that name the piece. A drop is 打 if a piece could also move there."""
    if origin is None:
        return "打" * bool(origins(position, letter, target))
    choices = ["", *FORWARDS, *"直" * (letter not in _RANGING), "左", "右"]
    choices += (side + way for side in "左右" for way in FORWARDS)
    return next(each for each in choices if origins(position, letter, target, each) == [origin])
