"""How much the seeded tests try. With VARIANTRY_DEEP=1 they try more, which takes longer."""

import os

IS_DEEP = bool(os.environ.get("VARIANTRY_DEEP"))


def sized(quick, deep):
    return deep if IS_DEEP else quick
