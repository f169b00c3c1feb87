"""Playing a game of Go to its end at random, without ruining a seki; compiled where possible."""

from typing import Final, final

EDGE: Final = 3
_MAX_EYE_SIZE: Final = 6


@final
class Playout:
    """A board with a border of EDGE cells, which keeps count of each chain's liberties.

    A chain is a group of connected stones. A liberty is counted once for each stone beside it. For
    each chain we keep the number of liberties, the sum of their cell numbers and the sum of their
    squares. These three show at once whether all are the same point, which means atari.
    """

    def __init__(self, colours: list[int], width: int, seed: int) -> None:
        size = len(colours)
        self.sides: Final = [-width, -1, 1, width]
        self.corners: Final = [-width - 1, -width + 1, width - 1, width + 1]
        self.state = seed % 2147483646 + 1
        self.colour = [EDGE if colour == EDGE else 0 for colour in colours]
        self.head = [0] * size
        self.next = [0] * size
        self.stones = [0] * size
        self.count = [0] * size
        self.total = [0] * size
        self.squares = [0] * size
        self.empty = [cell for cell in range(size) if colours[cell] == 0]
        self.ko = 0
        self.taken: list[int] = []
        for cell in range(size):
            if 0 < colours[cell] < EDGE:
                self._add(cell, colours[cell])
        self.saved: Final = [array.copy() for array in self._arrays()]

    def _arrays(self) -> list[list[int]]:
        return [
            self.colour,
            self.head,
            self.next,
            self.stones,
            self.count,
            self.total,
            self.squares,
            self.empty,
        ]

    def finish(self, colour: int, tally: list[int]) -> None:
        """Play one game from the starting board, and add its result to `tally`.

        A cell gains 1 if the first side ends up owning it, and loses 1 if the second side does.
        """
        self.reset()
        self.play_out(colour, 0, [0] * len(self.colour))
        self.add_owners(tally)

    def reset(self) -> None:
        for array, saved in zip(self._arrays(), self.saved, strict=True):
            array[:] = saved
        self.ko = 0
        self.taken = []

    def play_out(self, colour: int, last: int, first_players: list[int]) -> int:
        """Play on after the move `last`, and return the number of moves.

        A cell of `first_players` that holds 0 gets the colour that first plays there.
        """
        passes = moves = 0
        while moves < 2 * len(self.colour):
            last = self.choose(colour, last)
            passes = 0 if last else passes + 1
            if passes == 2:
                break
            self.play(last, colour)
            if first_players[last] == 0:
                first_players[last] = colour
            colour, moves = 3 - colour, moves + 1
        return moves

    def add_owners(self, tally: list[int]) -> int:
        """Returns how many more cells the first side owns than the second."""
        lead = 0
        for cell in range(len(self.colour)):
            owner = self.colour[cell]
            if owner == 0:
                for side in self.sides:
                    if self.colour[cell + side] != EDGE:
                        owner |= self.colour[cell + side]
            if owner == 1:
                tally[cell] += 1
                lead += 1
            elif owner == 2:
                tally[cell] -= 1
                lead -= 1
        return lead

    def random_below(self, count: int) -> int:
        self.state = self.state * 48271 % 2147483647  # Park-Miller, the same in every build
        return self.state % count

    def choose(self, colour: int, last: int) -> int:
        """A move, or 0 to pass."""
        if last:
            for cell in self._urgent_replies(colour, last):
                if self.is_sensible(cell, colour):
                    return cell
            if self.random_below(4):
                start = self.random_below(8)
                ring = self.sides + self.corners
                for turn in range(8):
                    cell = last + ring[(start + turn) % 8]
                    if (
                        self.colour[cell] == 0
                        and self._touches_both_colours(cell, colour)
                        and self.is_sensible(cell, colour)
                        and len(self.liberties_after(cell, colour, 2)) > 1
                    ):
                        return cell
        empty = self.empty
        for left in range(len(empty), 0, -1):
            pick = self.random_below(left)
            cell = empty[pick]
            if self.is_sensible(cell, colour):
                return cell
            empty[pick] = empty[left - 1]
            empty[left - 1] = cell
        return 0

    def _urgent_replies(self, colour: int, last: int) -> list[int]:
        """Replies to the last move: capture it, take an eye's vital point, or escape atari."""
        replies: list[int] = []
        point = self.atari(self.head[last])
        if point:
            replies.append(point)
        if 3 <= len(self.taken) <= _MAX_EYE_SIZE:
            replies.append(self._vital_point(self.taken))
        for side in self.sides:
            if self.colour[last + side] == colour:
                head = self.head[last + side]
                point = self.atari(head)
                if point:
                    for stone in self._chain(head):
                        for way in self.sides:
                            if self.colour[stone + way] == 3 - colour:
                                counter = self.atari(self.head[stone + way])
                                if counter:
                                    replies.append(counter)
                    if len(self.liberties_after(point, colour, 2)) > 1:
                        replies.append(point)
            elif self.colour[last + side] == 0:
                space = self._eye_space(last + side)
                if len(space) >= 3:
                    replies.append(self._vital_point(space))
        return replies

    def _eye_space(self, start: int) -> list[int]:
        """The empty region at `start` if it is small and one colour encloses it."""
        space = [start]
        walls = 0
        for cell in space:
            for side in self.sides:
                colour = self.colour[cell + side]
                if colour == 0:
                    if cell + side not in space:
                        space.append(cell + side)
                elif colour != EDGE:
                    walls |= colour
            if len(space) > _MAX_EYE_SIZE or walls == 3:
                return []
        return space

    def _touching(self, cell: int, cells: list[int]) -> int:
        touching = 0
        for side in self.sides:
            if cell + side in cells:
                touching += 1
        return touching

    def _vital_point(self, space: list[int]) -> int:
        best = space[0]
        for cell in space:
            if self._touching(cell, space) > self._touching(best, space):
                best = cell
        return best

    def _touches_both_colours(self, cell: int, colour: int) -> bool:
        """Whether the point touches both colours, so that a move there blocks, cuts or connects."""
        own = enemy = False
        for side in self.sides:
            own = own or self.colour[cell + side] == colour
            enemy = enemy or self.colour[cell + side] == 3 - colour
        if enemy and not own:
            for corner in self.corners:
                own = own or self.colour[cell + corner] == colour
        return own and enemy

    def is_sensible(self, cell: int, colour: int) -> bool:
        """Legal, not filling an eye, and not giving away stones for nothing."""
        if cell == self.ko or self.colour[cell] != 0:
            return False
        free = friends = enemies = 0
        for side in self.sides:
            beside = self.colour[cell + side]
            if beside == 0:
                free += 1
            elif beside == colour:
                friends += 1
            elif beside != EDGE:
                if self.atari(self.head[cell + side]):
                    return True
                enemies += 1
        if free > 1:
            return True
        if free == 0 and enemies == 0 and self._is_eye(cell, colour):
            return False
        liberties = self.liberties_after(cell, colour, 2)
        if len(liberties) != 1:
            return len(liberties) > 1 and not (enemies and self._spoils_a_seki(cell, colour))
        shared = self._touches(liberties[0], 3 - colour)
        return friends == 0 or (shared and self._kills_an_eye(cell, colour))

    def _spoils_a_seki(self, cell: int, colour: int) -> bool:
        """Whether the move starts to capture enemy stones inside the only eye of its own chain.

        That is bad when the captured stones would leave a space that makes just one eye.
        """
        for side in self.sides:
            head = self.head[cell + side]
            if self.colour[cell + side] == 3 - colour and 3 <= self.stones[head] <= _MAX_EYE_SIZE:
                shape = self._chain(head)
                inside: list[int] = []
                self.add_liberties(head, 0, inside, 3)
                walls = {
                    self.head[stone + way]
                    for stone in shape
                    for way in self.sides
                    if self.colour[stone + way] == colour
                }
                if len(inside) == 2 and len(walls) == 1 and self._is_one_eye(shape):
                    return self._eyes(walls.pop()) == 0
        return False

    def _touches(self, cell: int, colour: int) -> bool:
        for side in self.sides:
            if self.colour[cell + side] == colour:
                return True
        return False

    def _eyes(self, head: int) -> int:
        """How many of the chain's first few liberties no enemy stone touches."""
        liberties: list[int] = []
        self.add_liberties(head, 0, liberties, 8)
        return sum([not self._touches(cell, 3 - self.colour[head]) for cell in liberties])

    def _is_one_eye(self, shape: list[int]) -> bool:
        """Whether capturing these stones leaves a space that one move can reduce to one eye."""
        size = len(shape)
        most = self._touching(self._vital_point(shape), shape)
        links = sum([self._touching(stone, shape) for stone in shape]) // 2
        return size <= _MAX_EYE_SIZE and (most == size - 1 or (links == size and most >= size - 2))

    def _is_eye(self, cell: int, colour: int) -> bool:
        held = edge = 0
        for corner in self.corners:
            if self.colour[cell + corner] == EDGE:
                edge = 1
            elif self.colour[cell + corner] == 3 - colour:
                held += 1
        return held + edge < 2

    def _kills_an_eye(self, cell: int, colour: int) -> bool:
        """Whether a self-atari here is a useful sacrifice.

        It is if the enemy has few liberties, and would get only one eye by capturing the stones.
        """
        shape = [cell]
        for side in self.sides:
            if self.colour[cell + side] == colour and cell + side not in shape:
                if self.stones[self.head[cell + side]] >= _MAX_EYE_SIZE:
                    return False
                shape += self._chain(self.head[cell + side])
        if not self._is_one_eye(shape):
            return False
        for stone in shape:
            for side in self.sides:
                if self.colour[stone + side] == 3 - colour:
                    found: list[int] = []
                    self.add_liberties(self.head[stone + side], cell, found, 4)
                    if len(found) > 3 or self._eyes(self.head[stone + side]) > 1:
                        return False
        return True

    def liberties_after(self, cell: int, colour: int, enough: int) -> list[int]:
        found = [cell + side for side in self.sides if self.colour[cell + side] == 0]
        for side in self.sides:
            if self.colour[cell + side] == colour and len(found) < enough:
                self.add_liberties(self.head[cell + side], cell, found, enough)
        return found

    def add_liberties(self, head: int, filled: int, found: list[int], enough: int) -> None:
        stone = head
        while len(found) < enough:
            for side in self.sides:
                cell = stone + side
                if self.colour[cell] == 0 and cell != filled and cell not in found:
                    found.append(cell)
            stone = self.next[stone]
            if stone == head:
                return

    def atari(self, head: int) -> int:
        """The chain's only liberty, or 0."""
        count, total = self.count[head], self.total[head]
        return total // count if count and count * self.squares[head] == total * total else 0

    def _chain(self, head: int) -> list[int]:
        chain = [head]
        while self.next[chain[-1]] != head:
            chain.append(self.next[chain[-1]])
        return chain

    def _count_liberty(self, head: int, cell: int, change: int) -> None:
        self.count[head] += change
        self.total[head] += change * cell
        self.squares[head] += change * cell * cell

    def _add(self, cell: int, colour: int) -> None:
        self.colour[cell] = colour
        self.head[cell] = self.next[cell] = cell
        self.stones[cell] = 1
        self.count[cell] = self.total[cell] = self.squares[cell] = 0
        for side in self.sides:
            if self.colour[cell + side] == 0:
                self._count_liberty(cell, cell + side, 1)
            elif self.colour[cell + side] != EDGE:
                self._count_liberty(self.head[cell + side], cell, -1)
        for side in self.sides:
            if self.colour[cell + side] == colour and self.head[cell + side] != self.head[cell]:
                self._join(self.head[cell + side], self.head[cell])

    def _join(self, big: int, small: int) -> None:
        if self.stones[big] < self.stones[small]:
            big, small = small, big
        for stone in self._chain(small):
            self.head[stone] = big
        self.next[big], self.next[small] = self.next[small], self.next[big]
        self.stones[big] += self.stones[small]
        self.count[big] += self.count[small]
        self.total[big] += self.total[small]
        self.squares[big] += self.squares[small]

    def play(self, cell: int, colour: int) -> None:
        self.ko = 0
        self.taken = []
        if not cell:
            return
        self.empty.remove(cell)
        self._add(cell, colour)
        for side in self.sides:
            if self.colour[cell + side] == 3 - colour and self.count[self.head[cell + side]] == 0:
                chain = self._chain(self.head[cell + side])
                self.taken += chain
                for stone in chain:
                    self.colour[stone] = 0
                for stone in chain:
                    for way in self.sides:
                        if self.colour[stone + way] == colour:
                            self._count_liberty(self.head[stone + way], stone, 1)
        self.empty += self.taken
        if len(self.taken) == 1 and self.next[cell] == cell and self.count[cell] == 1:
            self.ko = self.taken[0]
