"""Rewrites the generated parts of the manual: python docs/generate.py [PAGE ...]

A part begins with `<!-- generated: WRITER WORDS -->` and ends with `<!-- end -->`.
"""

import os
import re
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

DOCS = Path(__file__).parent
PAGES = sorted(DOCS.rglob("*.md"))
BY_NAME = {page.name: page for page in PAGES}
PART = re.compile(r"(<!-- generated: (\w+)(.*?) -->\n).*?(<!-- end -->)", re.DOTALL)
TOML = re.compile(r"^```toml\n(.*?)^```", re.MULTILINE | re.DOTALL)
WRITERS = {
    writer.__name__: writer
    for module in iter_modules([str(DOCS / "writers")])
    for writer in import_module(f"writers.{module.name}").WRITERS
}


def generated(page):
    def relative(link):
        target = BY_NAME[link[1]]
        path = os.path.relpath(target, page.parent).replace(os.sep, "/")
        return "](" + ("" if target.samefile(page) else path)

    def rewrite(part):
        # A drawing shows the example that comes before it.
        words = TOML.findall(part.string, 0, part.start())[-1:] if part[2] == "drawing" else []
        text = WRITERS[part[2]](*words, *part[3].split())
        # Writers and docstrings link to a page by the name of its file, without the folder.
        return part[1] + re.sub(r"\]\(([\w-]+\.md)", relative, text) + part[4]

    return PART.sub(rewrite, page.read_text("utf-8"))


if __name__ == "__main__":
    for page in map(Path, sys.argv[1:]) if sys.argv[1:] else PAGES:
        page.write_text(generated(page), "utf-8")
