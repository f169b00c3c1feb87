"""What import-linter cannot check about the layout of the code."""

import re
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[2]


def test_the_core_names_no_game():
    words = re.compile(
        r"chess|xiangqi|shogi|castl|passant|\b(kings?|pawns?|ko|komi|cannons?)\b", re.I
    )
    sources = list((ROOT / "core").rglob("*.py"))
    assert sources
    assert [(p.name, w[0]) for p in sources for w in words.finditer(p.read_text("utf-8"))] == []


def test_bundled_code_uses_no_private_attribute_of_the_core():
    private = re.compile(r"(?<!\bself)\._[a-z]\w*")
    sources = [*(ROOT / "plugins").rglob("*.py"), *(ROOT / "apps").rglob("*.py")]
    assert sources
    assert [(p.name, w[0]) for p in sources for w in private.finditer(p.read_text("utf-8"))] == []


def test_only_its_own_module_reads_a_variants_private_attributes():
    sources = [path for path in (ROOT / "core").rglob("*.py") if path.name != "variant.py"]
    assert [path.name for path in sources if "variant._" in path.read_text("utf-8")] == []


def test_no_circle_of_imports_has_more_than_ten_files():
    graph = grimp.build_graph("variantry", "variantry_plugins", "variantry_apps", cache_dir=None)
    circles = [
        graph.find_upstream_modules(m) & graph.find_downstream_modules(m) for m in graph.modules
    ]
    assert 1 < max(map(len, circles)) + 1 <= 10
