"""The limits of one search: how many nodes (positions) it may visit, and for how long."""

import math
from time import perf_counter
from typing import Final, final

from variantry import Effort

_NODES_BETWEEN_LOOKS: Final = 16  # at the clock


class BudgetExhausted(Exception):
    """The search has used all of its nodes or all of its time, and must stop."""


@final
class Budget:
    """With a `share` below 1, it is that part of the effort."""

    def __init__(self, effort: Effort, share: float = 1.0) -> None:
        self.nodes = 0
        self.max_nodes: Final = 1 << 60 if effort.nodes is None else int(effort.nodes * share)
        seconds = math.inf if effort.seconds is None else effort.seconds * share
        self.deadline: Final = perf_counter() + seconds
        self.next_look = 0

    def count(self, nodes: int = 1) -> None:
        self.nodes += nodes
        if self.nodes > self.max_nodes:
            raise BudgetExhausted
        if self.nodes >= self.next_look:
            self.next_look = self.nodes + _NODES_BETWEEN_LOOKS
            if perf_counter() > self.deadline:
                raise BudgetExhausted
