"""The examples in the README and the docs run, and say what they claim."""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest
from terminal import run

import variantry
from variantry.extension.plugin_hooks import PluginHooks
from variantry.extension.rule_hooks import RuleHooks
from variantry_plugins import roles
from variantry_plugins.bot_hooks import BotHooks

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
BUNDLED = next(plugin for plugin in variantry.plugins() if plugin.distribution == "variantry")
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def check_console(text):
    for session in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, wanted = session.split("\n", 1)
        program, *arguments = shlex.split(command)
        assert program == "variantry"
        done = run(*arguments)
        assert doctest.OutputChecker().check_output(
            wanted, done.stdout + done.stderr, doctest.ELLIPSIS
        ), done


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_examples(page, tmp_path, monkeypatch, install):
    """A block whose first line is a comment with a file's name is saved for those after it."""
    monkeypatch.chdir(tmp_path)
    names = {"variantry": variantry, "Path": Path}
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if saved := re.match(r"# ([\w-]+\.(toml|py|ini|pgn|sgf))\n", text):
            Path(saved[1]).write_text(text, "utf-8")
        elif language == "toml":
            variant = variantry.loads(text)
            assert variant.start(0).legal_moves()
            if variant.definition().get("tests"):
                assert list(map(str, variantry.check(text=text))) == []
        elif language == "console":
            check_console(text)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        headings = (
            re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if anchor else [""]
        )
        assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_references_follow_the_code(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs")
    generate = runpy.run_path(str(ROOT / "docs" / "generate.py"))["generated"]
    stale = [name_of(page) for page in PAGES if generate(page) != page.read_text("utf-8")]
    assert not stale, "run python docs/generate.py"


def test_every_bundled_rule_is_in_the_reference():
    page = "".join(each.read_text("utf-8") for each in ROOT.glob("docs/reference/rules/*.md"))
    assert sorted(re.findall(r"generated: rule (\w+)", page)) == sorted(BUNDLED.rules)


def test_every_stage_of_hooks_is_in_the_reference():
    page = (ROOT / "docs/reference/hooks.md").read_text("utf-8")
    stages = [stage.__name__ for stage in (*RuleHooks.__bases__, BotHooks, PluginHooks)]
    assert re.findall(r"generated: hooks (\w+)", page) == stages


def test_every_bundled_variant_is_in_the_reference():
    page = (ROOT / "docs/reference/games/index.md").read_text("utf-8")
    assert [name for name in BUNDLED.variants if f"| `{name}`" not in page] == []


def test_every_public_module_is_in_the_reference():
    text = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/reference/*.md"))
    surface = runpy.run_path(str(ROOT / "tests/compatibility/surface.py"))
    listed = re.findall(r"^### `(variantry[\w.]*)`", text, re.MULTILINE)
    assert sorted([*listed, "variantry", "variantry_plugins.roles"]) == sorted(surface["MODULES"])


def test_every_role_is_in_the_reference():
    page = (ROOT / "docs/reference/roles.md").read_text("utf-8")
    assert sorted(re.findall(r"^### (\w+)", page, re.MULTILINE)) == sorted(roles.__all__)


def test_the_architecture_names_real_files():
    page = (ROOT / "docs/project/architecture.md").read_text("utf-8")
    paths = re.findall(r"`([\w.]*/[\w./]*)`", page)
    roots = [ROOT, *ROOT.glob("*/variantry*"), ROOT / "apps" / "variantry_apps" / "service"]
    assert len(paths) > 50
    assert [path for path in paths if not any((root / path).exists() for root in roots)] == []


def test_the_tutorial_shows_the_example():
    rule = ROOT / "examples" / "variantry-circe" / "variantry_circe" / "rule.py"
    assert rule.read_text("utf-8") in (ROOT / "docs/tutorials/first-rule.md").read_text("utf-8")
