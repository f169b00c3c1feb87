"""The words and the starts of chu shogi in KIF."""

from .board import Diagram

NAME, SIZE = "中将棋", 12
# A piece's names, with the letters of the pieces that have them. A promoted piece often has the
# name of another piece, whose moves it has. On a board it then has 成 before its name.
_NAMES = """
    K:玉将,王将,玉,王 Q,+X:奔王,奔 N,+O:獅子,師子,獅,師 D,+R:龍王,竜王,龍,竜 H,+B:龍馬,竜馬,馬
    R,+G:飛車,飛 B,+F:角行,角 V,+S:竪行,竪 M,+C:横行,横 E,+I:醉象,酔象,象 G,+P:金将,金
    O:麒麟,麒 X:鳳凰,鳳 T:盲虎,虎 F:猛豹,豹 S:銀将,銀 C:銅将,銅 A:反車,反 L:香車,香 I:仲人,仲
    P:歩兵,歩 +D:飛鷲,鷲 +H:角鷹,鷹 +V:飛牛,牛 +M:奔猪,猪 +E:太子,太 +T:飛鹿,鹿 +A:鯨鯢,鯨
    +L:白駒,駒 +P:と金,と,成歩 +F:小角,成角 +G:金飛車,金飛,成飛 +X:成奔 +O:成獅,成師
    +R:成龍,成竜 +B:成馬 +S:成竪 +C:成横 +I:成象
"""
PIECES = {
    name: tuple(letters.split(","))
    for letters, names in (entry.split(":") for entry in _NAMES.split())
    for name in names.split(",")
}
# The pieces that sente gains in a handicap game, by their squares, and gote's changed pieces.
_HANDICAPS = {
    "2枚獅子": {(7, 11): "+O"},
    "3枚獅子": {(7, 11): "+O", (6, 11): "+O", (6, 2): "x"},
    "2枚王": {(6, 12): "+E"},
}


def start_named(name: str) -> Diagram | None:
    diagram = Diagram.start(SIZE)
    changes = _HANDICAPS.get(name.replace("二", "2").replace("三", "3"), {})
    diagram.pieces |= changes
    diagram.is_gotes_turn = bool(changes)
    return diagram if changes or name in (NAME, "平手") else None


def is_named(name: str) -> bool:
    return name != "平手" and start_named(name) is not None
