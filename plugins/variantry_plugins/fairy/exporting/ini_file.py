"""Putting one section into a variants.ini that may hold others."""

import os
import re
import shutil
from pathlib import Path
from tempfile import NamedTemporaryFile

from variantry import VariantryError, quote

from ..converting import MAX_LENGTH

# A section ends with its last option. The comments after that belong to the next one.
_SECTION = r"(?:^|(?<=\A\xef\xbb\xbf))\[{}[:\]].*(?:(?:\n(?![ \t]*\[).*)*\n[ \t]*[^\s#;\[].*)?\n?"


def add_section(path: Path, name: str, section: str, *, replace: bool) -> None:
    """Every other byte of the file stays as it is, and a failure leaves the whole file so."""
    path, old = Path(os.path.realpath(path)), ""
    if path.exists():
        if not path.is_file() or path.stat().st_size > MAX_LENGTH:
            raise VariantryError(f"{path}: should be a file of at most {MAX_LENGTH:,} bytes")
        old = path.read_bytes().decode("latin-1")
    if "\0" in old:
        raise VariantryError(f"{path}: is not UTF-8 text; save it as UTF-8")
    ending = "\r\n" if "\r\n" in old else "\n"
    section = section.replace("\n", ending)
    if found := re.search(_SECTION.format(re.escape(name)), old, re.MULTILINE):
        if found[0].split() == section.split():
            return
        if not replace:
            raise VariantryError(
                f"{path}: has a section {quote(name)} that differs; --force replaces it, and "
                "--name gives the new one another name"
            )
        new = old[: found.start()] + section + old[found.end() :]
    else:
        new = old + ending * (bool(old) + (old[-1:] not in ("", "\n"))) + section
    if not path.exists():
        path.write_bytes(new.encode("latin-1"))
        return
    with NamedTemporaryFile(dir=path.parent, delete=False) as file:
        try:
            file.write(new.encode("latin-1"))
            file.close()
            shutil.copymode(path, file.name)
            os.replace(file.name, path)
        finally:
            Path(file.name).unlink(missing_ok=True)
