"""Pieces of Markdown."""


def table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    return "".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines
    )


def prose(thing):
    return " ".join((thing if isinstance(thing, str) else thing.__doc__ or "").split())


def entry(code, about):
    """One item of a list: a signature, and its docstring's paragraphs."""
    first, *rest = map(prose, about.split("\n\n"))
    return f"- `{code}`<br>\n  {first}\n" + "".join(f"\n  {paragraph}\n" for paragraph in rest)


WRITERS = []
