"""Makes two tests of each variant that pytest's `--variantry` flag or `variantry` setting names."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..loading.lint import check
from .invariants import check_variant

if TYPE_CHECKING:
    import pytest


def pytest_addoption(parser: "pytest.Parser") -> None:
    about = "a variantry variant, by name or .toml path, to check and to play at random"
    parser.getgroup("variantry").addoption(
        "--variantry", action="append", default=[], metavar="VARIANT", help=about
    )
    parser.addini("variantry", about, type="args")


def pytest_collection_modifyitems(session: "pytest.Session", items: list["pytest.Item"]) -> None:
    import pytest

    config = session.config
    for folder, names in (
        (config.rootpath, config.getini("variantry")),
        (config.invocation_params.dir, config.getoption("variantry")),
    ):
        for name in names:
            source = folder / name if name.lower().endswith(".toml") else name
            for what, test in (("definition", _assert_clean), ("invariants", check_variant)):
                run = partial(test, source)
                items.append(
                    pytest.Function.from_parent(
                        session, name=f"{what}[{name}]", callobj=lambda run=run: run()
                    )
                )


def _assert_clean(source: str | Path) -> None:
    __tracebackhide__ = True
    if errors := [str(problem) for problem in check(source) if not problem.warning]:
        raise AssertionError("\n".join(errors))
