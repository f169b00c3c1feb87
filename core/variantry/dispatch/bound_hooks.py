"""A variant's hooks as plain functions, which cost a tenth of a call through pluggy."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

Call = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class RuleLabel:
    """What the dispatch knows of a rule. These are copies of the `Rule`'s own attributes."""

    key: str
    name: str
    foresees: tuple[str, ...]
    sides: tuple[str, ...] | None = None  # if it is for only some of them
    changes_attacks: bool = True


Calls = Mapping[str, Mapping[RuleLabel, Call]]  # by hook, and then by rule in the rules' order


class BoundHooks:
    """`blame(error, subject)` raises a PluginError if the error came out of a rule's code."""

    def __init__(self, calls: Calls, blame: Callable[[Exception, object], None]) -> None:
        self._calls = calls
        self.blame = blame

    def by_rule(self, hook: str) -> Mapping[RuleLabel, Call]:
        return self._calls[hook]

    def calls(self, hook: str) -> list[Call]:
        return list(self._calls[hook].values())

    def collect(self, hook: str, *arguments: Any) -> list[Any]:
        """Every answer but None, in the rules' order."""
        answers = []
        try:
            for call in self._calls[hook].values():
                answer = call(*arguments)
                if answer is not None:
                    answers.append(answer)
        except Exception as error:
            self.blame(error, arguments[0] if arguments else None)
            raise
        return answers

    def answers(self, hook: str, *arguments: Any) -> dict[RuleLabel, Any]:
        """The same, by rule."""
        try:
            answers = {rule: call(*arguments) for rule, call in self._calls[hook].items()}
        except Exception as error:
            self.blame(error, arguments[0] if arguments else None)
            raise
        return {rule: answer for rule, answer in answers.items() if answer is not None}

    def first(self, hook: str, *arguments: Any) -> Any:
        return next(iter(self.collect(hook, *arguments)), None)
