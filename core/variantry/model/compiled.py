"""The few things that differ between the compiled build and the plain one."""

from typing import Final, cast

COMPILED: Final = not __file__.endswith(".py")


def lookup_table(values: bytes) -> bytes:
    """The values, only to be indexed. The interpreter indexes a tuple faster than bytes."""
    return values if COMPILED else cast(bytes, tuple(values))


def make_read_only(value_type: type, caches: tuple[str, ...] = ()) -> None:
    """Let each attribute but the `caches` be set only once. The compiler does this by itself."""

    def set_once(self: object, name: str, value: object) -> None:
        if name not in caches and hasattr(self, name):
            raise AttributeError(f"{type(self).__name__}.{name} is read-only")
        object.__setattr__(self, name, value)

    if not COMPILED:
        type.__setattr__(value_type, "__setattr__", set_once)
