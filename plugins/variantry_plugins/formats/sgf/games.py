"""Which variants SGF can hold, and how each of its games writes a move."""

from string import ascii_letters

from variantry import Move, RecordError, Variant, quote

from ... import roles
from ...support.other_rules import first, has, has_own_parts, with_hooks

GO, GOMOKU, BACKGAMMON, HEX, AMAZONS = "1", "4", "6", "11", "18"  # the values of GM
NAMES = {GO: "Go", GOMOKU: "gomoku", BACKGAMMON: "backgammon", HEX: "Hex", AMAZONS: "Amazons"}
SWAP = "swap-pieces"
_PLAIN_MOVES = {GO: (roles.Placing, roles.Passing), HEX: (roles.Placing, roles.Swap)}
_BACKGAMMON_CELLS = {*map(str, range(1, 25)), "wb", "bb", "wo", "bo"}


def game_of(variant: Variant) -> str | None:
    """The game whose kinds of board, pieces and moves the variant has, or else None."""
    board, kinds = variant.board, variant.kinds.values()
    if len(variant.sides) > 2 or sum(not kind.neutral for kind in kinds) != 1:
        return None
    if has(variant, roles.NumberDice) and has(variant, roles.Stacks):
        return BACKGAMMON if set(board.names) == _BACKGAMMON_CELLS else None
    if len(kinds) > 1 or not has(variant, roles.Placing):
        is_amazons = len(kinds) == 2 and has(variant, roles.NeutralMover) and board.is_rectangle
        return AMAZONS if is_amazons else None
    if board.is_rectangle:
        return GO if has(variant, roles.Liberties) else GOMOKU if _is_gomoku(variant) else None
    is_rhombus = board.lattice.name == "hex_rows" and len(board.cells) == board.files * board.ranks
    is_usual = is_rhombus and board.names[0] == "a1" and not board.lattice.mirrored
    return HEX if is_usual and has(variant, roles.Connection) else None


def _is_gomoku(variant: Variant) -> bool:
    """Whether a move only adds a stone, on any point. Othello and Connect Four are not so."""
    changing = with_hooks(variant, "on_move", "on_transform", "on_remove", but=roles.Placing)
    if changing or has_own_parts(variant):
        return False
    targets = {move.target for move in variant.start(0).legal_moves()}
    return targets.issuperset(variant.board.cells)


def has_only_plain_moves(variant: Variant) -> bool:
    """Whether SGF has a way to write every move that the variant's rules can offer."""
    game, swap = game_of(variant), first(variant, roles.Swap)
    if game not in _PLAIN_MOVES or any(
        way.legs for kind in variant.kinds.values() for way in kind.moves
    ):
        return False
    offering = with_hooks(variant, "add_moves", "alter_moves", "chances", but=_PLAIN_MOVES[game])
    return not (offering or has_own_parts(variant)) and (swap is None or swap.mirrors)


def point_text(variant: Variant, cell: int) -> str:
    board = variant.board
    if not board.is_rectangle:
        return board.names[cell]
    return ascii_letters[board.file(cell)] + ascii_letters[board.ranks - 1 - board.rank(cell)]


def move_text(variant: Variant, move: Move) -> str:
    """Raises RecordError for a move that SGF has no way to write."""
    if move.target is not None and move.origin is None and move.tag == "place":
        return point_text(variant, move.target)
    if game_of(variant) in (GO, GOMOKU) and move.tag in ("pass", "null"):
        return ""
    if move.tag == "null":
        return "pass"
    if move.tag == "swap" and game_of(variant) == HEX and has_only_plain_moves(variant):
        return SWAP
    raise RecordError(f"SGF cannot hold the move {quote(str(move))}; write this game as PGN")
