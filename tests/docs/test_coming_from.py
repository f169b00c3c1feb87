"""Both sides of each row in the tables for users of other libraries give the same answer."""

import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs/guides/coming-from.md").read_text("utf-8")


def rows():
    for section in PAGE.split("\n## ")[1:]:
        names = re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]
        for line in re.findall(r"^\| .*", section, re.MULTILINE)[2:]:
            purpose, theirs, ours = (cell.strip(" `") for cell in line.strip("|").split("|"))
            yield pytest.param(names, theirs, ours, id=f"{section.split()[0]}: {purpose}")


def answer(names, code):
    *statements, last = code.split("; ")
    exec("\n".join([names, *statements]), scope := {})
    return eval(last, scope)


@pytest.mark.parametrize(("names", "theirs", "ours"), list(rows()))
def test_a_row(names, theirs, ours):
    assert answer(names, ours) == answer(names, theirs)
