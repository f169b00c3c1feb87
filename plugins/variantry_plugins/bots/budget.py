"""Counting a search's nodes and watching its time."""

import math
from time import perf_counter

from variantry import Effort


class Spent(Exception):
    """The search must stop."""


class Budget:
    def __init__(self, effort: Effort) -> None:
        self.nodes = 0
        self.most = math.inf if effort.nodes is None else effort.nodes
        self.deadline = math.inf if effort.seconds is None else perf_counter() + effort.seconds

    def spend(self) -> None:
        self.nodes += 1
        if self.nodes > self.most or perf_counter() > self.deadline:
            raise Spent
