"""The limits of one search: how many nodes (positions) it may visit, and for how long."""

import math
from time import perf_counter

from variantry import Effort


class BudgetExhausted(Exception):
    """The search has used all of its nodes or all of its time, and must stop."""


class Budget:
    def __init__(self, effort: Effort) -> None:
        self.nodes = 0
        self.max_nodes = math.inf if effort.nodes is None else effort.nodes
        self.deadline = math.inf if effort.seconds is None else perf_counter() + effort.seconds

    def count_node(self) -> None:
        self.nodes += 1
        if self.nodes > self.max_nodes or perf_counter() > self.deadline:
            raise BudgetExhausted
