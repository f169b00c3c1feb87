"""Capturing by jumping over pieces, as in draughts."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Literal

from pydantic import Field

from variantry import Betza, Move, Options, Piece, PieceName, Position, Rule, View, hookimpl, say

from .. import roles
from ..support.captures import Captures
from ..support.jump_search import Chain, Jumper, JumpSearch, Line
from ..support.lines import directions_in
from ..support.other_rules import has
from ..support.phrases import cell_word, sentences
from ..support.reachable import in_play, may_end_on
from ..support.reaches import Reach, distance, reaches

_MAY_FOLLOW: dict[str, Callable[[int, int], bool]] = {
    "any": lambda last, way: True,
    "not_back": lambda last, way: way != -last,
    "none": lambda last, way: way == last,
}


class JumpingOptions(Options):
    pieces: dict[PieceName, Betza] = Field(
        min_length=1,
        description=(
            'For each piece that jumps, its directions in Betza notation. With "F" it jumps a '
            'diagonal neighbour and lands just behind it. With a rider such as "B", any number of '
            "empty cells may lie before and behind the victim."
        ),
    )
    chains: Literal["compulsory", "optional", "none"] = Field(
        "compulsory",
        description=(
            "Whether the piece goes on jumping in the same move. With `compulsory` it must, for as "
            "long as it can. With `optional` it may stop at any time. With `none` it jumps once."
        ),
    )
    turns: Literal["any", "not_back", "none"] = Field(
        "any",
        description=(
            "How a chain may change direction. With `not_back` it may not go straight back, and "
            "with `none` it must keep its direction."
        ),
    )
    lifted: Literal["after", "during"] = Field(
        "after",
        description=(
            "When the victims leave the board. With `after` they block the way until the move is "
            "over, and none can be jumped twice. With `during` each leaves as it is jumped."
        ),
    )
    lands: Literal["anywhere", "next"] = Field(
        "anywhere", description="With `next`, even a rider must land just behind its victim."
    )
    promotion: Literal["at_end", "stops", "continues"] = Field(
        "at_end",
        description=(
            "What happens if the piece passes a cell where it promotes. With `at_end` it promotes "
            "only if the move ends there. With `stops` it promotes, and the move ends. With "
            "`continues` it promotes and jumps on as the new piece."
        ),
    )


class Jumping(Rule[JumpingOptions], roles.GivesMoves, roles.AddsVictims, roles.KeepsKinds):
    """Lets a piece capture by jumping over an enemy to an empty cell, as in draughts.

    A chain of jumps is one move. It is written with every cell on which the piece lands, as in
    `c3e5g7`. The first and the last cell are enough if only one chain fits them. Chains that take
    the same pieces and end on the same cell are listed once. The piece keeps its ordinary `moves`,
    so write those with `m` if it must not capture by them.
    """

    name = "jumping"
    max_sides = 8
    any_board = True

    @hookimpl
    def prepare(self) -> None:
        options = self.options
        self.legs = {
            name: directions_in(self, "pieces", ways) for name, ways in options.pieces.items()
        }
        self.search = self._search(options.chains != "compulsory")
        # In a stack, the order of the victims matters.
        self.taken: Callable[..., object] = tuple if has(self.variant, roles.Stacks) else frozenset
        self._moves = lru_cache(20_000)(self._make_moves)

    def _search(self, may_stop: bool) -> JumpSearch:
        options = self.options
        return JumpSearch(
            may_stop,
            options.lifted == "during",
            options.lands == "next",
            (lambda last, way: False) if options.chains == "none" else _MAY_FOLLOW[options.turns],
        )

    @cached_property
    def _cut_short(self) -> JumpSearch | None:
        """If a rule may forbid the end of a chain, its beginnings are moves too."""
        is_banned = any(rule.bans_captures() for rule in self.variant.having(roles.BansCaptures))
        return self._search(True) if is_banned and self.options.chains == "compulsory" else None

    @hookimpl(tryfirst=True)
    def narrow(self, position: Position, moves: list[Move]) -> list[Move] | None:
        if self._cut_short is None:
            return None
        return [
            move
            for move in moves
            if move.tag != "cut_short"
            or not any(m.origin == move.origin and {*m.victims} > {*move.victims} for m in moves)
        ]

    @hookimpl
    def why_narrowed(self) -> str:
        return say("this piece must jump on")

    @hookimpl
    def why_withheld(self, position: Position) -> Iterator[tuple[Move, str]]:
        placement, legal = position.placement, set(position.legal_moves())
        jumpers = self._jumpers.get(position.turn, [])
        for origin in self.search.origins(placement, jumpers) if jumpers else ():
            piece, jumper = position.at(origin), jumpers[placement[origin]]
            assert piece is not None and jumper is not None
            whole = {path for _, path, _ in self.search.chains(placement, jumper, origin)}
            begun = {path[:length] for path in whole for length in range(2, len(path))}
            for chain in self._search(True).chains(placement, jumper, origin):
                if chain[1] not in whole:
                    reason = self._why_not_stop(piece, chain[1][-1], chain[1] in begun)
                    moves = self._make_moves(piece, (chain,), False)
                    yield from ((move, reason) for move in moves if move not in legal)

    def _why_not_stop(self, piece: Piece, cell: int, can_go_on: bool) -> str:
        if not can_go_on:
            return say("the {piece} must land where it can jump again", piece=piece.name)
        name = self.variant.board.names[cell]
        return say("the {piece} must jump on from {cell}", piece=piece.name, cell=name)

    @cached_property
    def _jumpers(self) -> dict[str | None, list[Jumper | None]]:
        """For each side, its jumpers by their codes."""
        variant, prey = self.variant, Captures(self.variant).prey
        leaps = {leg.leap for legs in self.legs.values() for leg in legs}
        ways = {leap: n for n, leap in enumerate(sorted(leaps), 1)}
        ways |= {
            tuple(-part for part in leap): -n for leap, n in ways.items() if leap > (0,) * len(leap)
        }
        made: dict[int, Jumper] = {}
        for piece in variant.pieces():
            moves, within = (
                self.options.pieces.get(piece.name, []),
                variant.kinds[piece.name].within,
            )
            lines = [
                [
                    Line(cells, leg.limit or len(cells), ways[leg.leap])
                    for leg, cells in variant.lines(piece, cell, moves)
                    if len(cells) > 1
                ]
                for cell in variant.board.cells
            ]
            lands = bytes(not within or cell in within[piece.side] for cell in variant.board.cells)
            victims = bytes(code in prey[piece.code] for code in range(256))
            made[piece.code] = Jumper(piece.code, lines, victims, lands)
        jumping = variant.pieces(self.options.pieces)
        for piece in jumping if self.options.promotion != "at_end" else ():
            for cell in variant.board.cells:
                new = [m.becomes for m in variant.expand(Move("?", piece, cell, cell)) if m.becomes]
                if new:
                    goes_on = self.options.promotion == "continues"
                    made[piece.code].changes[cell] = made[new[0].code] if goes_on else None
        codes = {side: {p.code for p in jumping if p.side == side} for side in self.sides}
        return {s: [made[c] if c in codes[s] else None for c in range(256)] for s in self.sides}

    @hookimpl
    def alter_moves(self, view: View, side: str, moves: list[Move]) -> list[Move] | None:
        placement, jumpers = view.placement, self._jumpers[side]
        jumps: list[Move] = []
        for origin in self.search.origins(placement, jumpers):
            jumper = jumpers[placement[origin]]
            assert jumper is not None
            # Chains that differ only in their path do the same, so they are one move.
            alike: dict[tuple[int, int, object], list[Chain]] = {}
            whole = self.search.chains(placement, jumper, origin)
            every = self._cut_short.chains(placement, jumper, origin) if self._cut_short else whole
            for chain in every:
                alike.setdefault((chain[0], chain[1][-1], self.taken(chain[2])), []).append(chain)
            for chains in alike.values():
                jumps += self._moves(
                    view.at(origin), tuple(chains), every is whole or chains[0] in whole
                )
        if not jumps:
            return None
        taken, names = set(moves), self.variant.board.names
        return moves + [
            jump.changed(f"{jump}x{names[jump.victims[0]]}") if jump in taken else jump
            for jump in jumps
        ]

    def _make_moves(self, piece: Piece, chains: tuple[Chain, ...], is_whole: bool) -> list[Move]:
        (code, path, victims), join = chains[0], self.variant.board.join
        move = Move(
            join(*path),
            piece,
            path[0],
            path[-1],
            victims=victims,
            via=path[1:-1],
            tag="" if is_whole else "cut_short",
        )
        if code == piece.code:
            moves = self.variant.expand(move)
        else:
            new = self.variant.pieces()[code - 1]
            moves = (move.becoming(new, new.letter.lower()),)
        texts = dict.fromkeys([*(join(*chain[1]) for chain in chains), join(path[0], path[-1])])
        suffixes = [str(each).removeprefix(str(move)) for each in moves]
        return [
            each.changed(
                aliases=tuple(
                    text + end
                    for text in texts
                    for end in dict.fromkeys((suffix, suffix * (len(moves) > 1)))
                )
            )
            for each, suffix in zip(moves, suffixes, strict=True)
        ]

    @hookimpl
    def creates(self, piece: Piece, cell: int) -> bool:
        return piece.name in self.options.pieces and may_end_on(self.variant, piece, cell)

    @hookimpl
    def warn(self) -> Iterator[str]:
        if not any(self.legs[name] for name in in_play(self.variant, self.legs)):
            yield "no piece has a direction to jump in"

    @hookimpl
    def describe(self) -> str:
        options, cell = self.options, cell_word(self.variant)
        jumps = [
            self._jump_in_words(name, reach)
            for name, moves in options.pieces.items()
            for reach in reaches(self.variant, moves, self.sides)
        ]
        if options.chains == "none":
            return sentences(*jumps)
        goes_on = say("If it can jump again, it may go on in the same move")
        if options.chains == "compulsory":
            goes_on = say("If it can jump again, it must go on in the same move")
        turns = {
            "any": say("{goes_on}, and may change direction.", goes_on=goes_on),
            "not_back": say("{goes_on}, but not straight back.", goes_on=goes_on),
            "none": say("{goes_on} in the same direction.", goes_on=goes_on),
        }
        promotion = {
            "at_end": say("A piece does not promote on a {cell} that it only passes.", cell=cell),
            "stops": say("A piece that reaches a {cell} where it promotes stops there.", cell=cell),
            "continues": say("A piece that promotes on its way jumps on as the new piece."),
        }
        return sentences(
            *jumps,
            turns[options.turns],
            say(
                "The captured pieces stay on the board until the move is over, and none can be "
                "jumped twice."
            )
            if options.lifted == "after"
            else say("Each captured piece leaves the board as it is jumped."),
            self.variant.having(roles.Promotion) and promotion[options.promotion],
        )

    def _jump_in_words(self, name: str, reach: Reach) -> str:
        cell, far = cell_word(self.variant), distance(self.variant, reach)
        if reach.limit != 1:
            victim = say("one enemy that is {distance} away, with no piece between", distance=far)
        elif reach.is_step:
            victim = say("an enemy that is next to it")
        else:
            victim = say("an enemy that is {distance} away", distance=far)
        if reach.limit != 1 and self.options.lands != "next":
            landing = say("an empty {cell} {distance} behind it", cell=cell, distance=far)
        elif reach.is_step:
            landing = say("the empty {cell} just behind it", cell=cell)
        else:
            landing = say("the empty {cell} one leap behind it", cell=cell)
        return say(
            "{subject} captures by jumping {ways} over {victim}, to {landing}.",
            subject=reach.subject(name),
            ways=reach.ways,
            victim=victim,
            landing=landing,
        )
