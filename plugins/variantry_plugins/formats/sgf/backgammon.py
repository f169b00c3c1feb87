"""Reading backgammon as GNU Backgammon writes it. A move such as `31hefe` is the two dice, and
then two letters for each checker that moves.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from string import ascii_lowercase

import variantry
from variantry import (
    Move,
    Node,
    Outcome,
    Position,
    Record,
    RecordError,
    Variant,
    VariantryError,
    quote,
)

from ... import roles
from ..results import UNKNOWN, on_board
from .reading import TreeReader
from .scanner import ScannedNode, ScannedTree

_BAR, _OFF = "yz"  # a to x are the points 1 to 24, by White's numbers
_MOVE = re.compile(r"([1-6])([1-6])((?:[a-z]{2}){0,4})")
_RESULT = re.compile(r"([BW])\+([1-9][0-9]{0,5})(R(?:ESIGN)?)?")
_SET_UP = ("AE", "AW", "AB", "PL", "CV", "CP", "DI")
_MATCH_TAGS = {"length": "MatchLength", "game": "MatchGame", "ws": "WhiteScore", "bs": "BlackScore"}
# White's checkers in the other games that RU can name. Black's are their mirror image.
_STARTS = {"nackgammon": "xxwwmmmmhhhffff", "hypergammon1": "x", "hypergammon2": "xw"}
_STARTS |= {"hypergammon3": "xwv"}
_CHECKERS = 15
_load = lru_cache(2)(variantry.load)
Steps = list[tuple[int, int]]  # the cells from which and to which the checkers go


def _rules(tags: Mapping[str, str]) -> set[str]:
    return set(re.findall(r"\w+", tags.get("RU", "").lower()))


def backgammon_variant(tags: Mapping[str, str]) -> Variant:
    """Nobody may double in the Crawford game, which follows when a side first needs one point."""
    return _load("backgammon", cube=_rules(tags).isdisjoint(("nocube", "crawfordgame")))


def _join_set_ups(tree: ScannedTree) -> None:
    """One position is given in several nodes, and is not valid until the last of them."""
    children = Counter(node.parent for node in tree.nodes)
    joined: dict[ScannedNode | None, ScannedNode] = {}
    for node in tree.nodes:
        is_only_child = children[node.parent] == 1
        parent = node.parent = joined.get(node.parent, node.parent)
        if parent is None or not is_only_child or node.properties.keys().isdisjoint(_SET_UP):
            continue
        names = node.properties.keys() | parent.properties.keys()
        if names.isdisjoint("BW") and not ("AE" in node.properties and "AE" in parent.properties):
            for name, values in node.properties.items():
                parent.properties.setdefault(name, []).extend(values)
            joined[node] = parent
    tree.nodes = [node for node in tree.nodes if node not in joined]


class BackgammonReader(TreeReader):
    def __init__(self, tree: ScannedTree, variant: Variant) -> None:
        _join_set_ups(tree)
        super().__init__(tree, variant)
        self.stacks, self.checkers = variant.having(roles.Stacks)[0], _CHECKERS
        self.beavers: set[Node] = set()

    def record(self, tags: dict[str, str]) -> Record:
        root = self.tree.nodes[0].properties
        for value in root.pop("MI", None) or [tags.pop("MI", "")]:
            key, _, number = value.lower().partition(":")
            if key in _MATCH_TAGS:
                tags[_MATCH_TAGS[key]] = number.strip()
        return super().record(tags)

    def outcome(self, record: Record) -> Outcome | None:
        """RE has the points that the game was worth, and an R if the loser resigned."""
        shown = on_board(record.end)
        if (stated := _RESULT.fullmatch(record.tags.get("RE", "").strip().upper())) is None:
            return super().outcome(record) or shown
        winner, points = self.sides[stated[1]], int(stated[2])
        shown = shown or self.endings.get(record.main_line[-1])
        if shown and shown.winner == winner:
            return replace(shown, multiplier=points)
        return Outcome(winner, "resignation" if stated[3] else UNKNOWN, multiplier=points)

    def start(self, root: ScannedNode, tags: dict[str, str]) -> Position:
        for name in ("CV", "DI"):
            if name in tags:
                root.properties.setdefault(name, []).insert(0, tags.pop(name))
        for white in (_STARTS[name] for name in sorted(_rules(tags) & _STARTS.keys())):
            self.checkers = len(white)
            if "AE" not in root.properties:
                black = [ascii_lowercase[23 - ascii_lowercase.index(point)] for point in white]
                root.properties |= {"AE": ["a:y"], "AW": list(white), "AB": black}
        return self.set_up(self.variant.start(), root, is_root=True)

    def set_up(
        self, position: Position, scanned: ScannedNode, *, is_root: bool = False
    ) -> Position:
        given = {
            name: scanned.properties.pop(name) for name in _SET_UP if name in scanned.properties
        }
        if not given:
            return position
        last = {name: values[-1].strip().lower() for name, values in given.items()}
        setup, info = self.variant.blank(), position.info()
        for letter, stone in self.stones.items():
            counts = self._checkers(position, letter, given)
            for cell, count in counts.items():
                if count and setup.at(cell):
                    name = self.variant.board.names[cell]
                    raise RecordError(f"both sides have checkers on point {name}")
                if count:
                    self.stacks.put_stack(setup, cell, [stone] * count)
        mover = last.get("PL", "").upper() or self.next_mover.get(scanned) or ""
        setup.give_turn(self.sides.get(mover, position.turn))
        fields = setup.freeze(position.number).fen().split()
        owners = info.get("cube_owner", {})
        if "CP" in last:
            owners = {side: x.lower() == last["CP"] for x, side in self.sides.items()}
        cube = last.get("CV", str(info.get("cube", 1)))
        if cube != "1" and "cube" in info and any(owners.values()):
            marks = ",".join(str(int(owners[side])) for side in self.variant.sides)
            fields[4:4] = f"cube={''.join(cube.split())}", f"cube_owner={marks}"
        elif cube != "1":
            cause = f"CV: a cube that nobody owns cannot show {quote(cube)}; read as 1"
            self.tree.notes.append(RecordError(cause, line=scanned.line))
        if re.fullmatch("[1-6]{2}", dice := last.get("DI", "")):
            fields.insert(4, f"dice={'.'.join(dice * (1 + (dice[0] == dice[1])))}")
        try:
            return self.variant.position(" ".join(fields))
        except VariantryError as error:
            raise RecordError(f"this position cannot be used: {error}") from None

    def _checkers(
        self, position: Position, letter: str, given: Mapping[str, list[str]]
    ) -> dict[int, int]:
        """How many checkers the side has on each cell. Those that are not on the board are off."""
        cells = {point: self._cell(letter, point) for point in ascii_lowercase[:-1]}
        stone = self.stones[letter]
        counts = {cell: self.stacks.stack(position, cell).count(stone) for cell in cells.values()}
        for value in given.get("AE", ()):
            first, _, last = value.strip().lower().partition(":")
            counts |= {cells[point]: 0 for point in cells if first <= point <= (last or first)}
        for point in (value.strip().lower() for value in given.get(f"A{letter}", ())):
            if point in cells:
                counts[cells[point]] += 1
            elif point not in ("", _OFF):
                raise RecordError(f"A{letter}: {quote(point)} is not a point, which is a to y")
        if (off := self.checkers - sum(counts.values())) < 0:
            raise RecordError(f"A{letter}: a side has only {self.checkers} checkers")
        return counts | {self._cell(letter, _OFF): off}

    def _cell(self, letter: str, point: str) -> int:
        name = {_BAR: f"{letter}b", _OFF: f"{letter}o"}.get(point)
        return self.variant.board.names.index((name or str(ord(point) - ord("a") + 1)).lower())

    def play(self, node: Node, letter: str, value: str, fault: RecordError) -> Node:
        text, position = "".join(value.lower().split()), node.position
        if not text and position.info().get("opening"):  # a site's way to let Black begin
            return node
        if node in self.beavers and text in ("take", "drop"):
            if text == "drop":
                self.endings[node] = Outcome(self.variant.opponent(self.sides[letter]), "dropped")
            return node
        if text == "double" and (node in self.beavers or position.info().get("doubled")):
            return self._beaver(node, fault)
        if text in ("double", "take", "drop"):
            self.require_turn(node, letter, fault)
            return self.step(node, text, fault)
        if (found := _MOVE.fullmatch(text)) is None:
            cause = f"{quote(value)} is not a move, such as 31hefe, double, take or drop"
            raise RecordError(cause, move=fault.move)
        node = self._roll(node, letter, sorted(found.group(1, 2), reverse=True), fault)
        cells = [self._cell(letter, point) for point in found[3]]
        steps = list(zip(cells[::2], cells[1::2], strict=True))
        if not steps:  # either no move is possible, or the record ends with the roll
            is_stuck = [move.tag for move in node.position.legal_moves()] == ["pass"]
            return node.add("pass") if is_stuck else node
        if (moves := _in_order(node.position, steps)) is None:
            for origin, target in steps:  # one of them will say why
                node = self.step(node, self.variant.board.join(origin, target), fault)
            raise RecordError("this leaves a die that must be played", move=fault.move)
        for move in moves:
            node = node.add(move)
        return node

    def _beaver(self, node: Node, fault: RecordError) -> Node:
        """A side takes a double, doubles again at once, and keeps the cube. No move says that."""
        if node not in self.beavers:
            node = node.add("take")
        cube = str(2 * node.position.info()["cube"])
        edit = Node(self.set_up(node.position, ScannedNode(fault.line or 0, None, {"CV": [cube]})))
        node.children.append(edit)
        self.beavers.add(edit)
        cause = f"a beaver is not in the rules, so the cube is turned to {cube} as an edit"
        self.tree.notes.append(RecordError(cause, line=fault.line, move=fault.move))
        return edit

    def _roll(self, node: Node, letter: str, dice: list[str], fault: RecordError) -> Node:
        info = node.position.info()
        if info.get("opening"):  # White's die comes first, and the higher one begins
            if dice[0] == dice[1]:
                raise RecordError("the dice of the opening roll must differ", move=fault.move)
            return self.step(node, f"roll:{'.'.join(dice[:: 1 if letter == 'W' else -1])}", fault)
        self.require_turn(node, letter, fault)
        if {str(die) for die in info["dice"]} == set(dice):
            return node
        if any(str(move) == "roll" for move in node.position.legal_moves()):
            node = node.add("roll")
        return self.step(node, f"roll:{'.'.join(dice)}", fault)


def _in_order(position: Position, steps: Steps) -> list[Move] | None:
    """Legal moves that make these steps and use up the dice. A file may give the steps in any
    order, and may join several of one checker, which then hits nothing on its way if it need not.
    """
    moves = [move for move in position.legal_moves() if move.tag == "race"]
    if not (steps and moves):
        return None if steps or moves else []
    choices = [
        (move.target != target, move.target != target and move.captures, index, move)
        for index, (origin, target) in enumerate(steps)
        for move in moves
        if move.origin == origin
    ]
    for goes_on, _, index, move in sorted(choices, key=lambda choice: choice[:3]):
        assert move.target is not None
        rest = [(move.target, steps[index][1])] * goes_on + steps[:index] + steps[index + 1 :]
        if (later := _in_order(position.after(move), rest)) is not None:
            return [move, *later]
    return None
