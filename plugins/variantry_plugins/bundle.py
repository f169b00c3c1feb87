"""The entry point through which the bundled rules, notations and variants are found."""

from functools import cache
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from pkgutil import walk_packages
from types import ModuleType
from typing import Any

from variantry import Notation, Player, Position, RecordFormat, Rule, hookimpl

from . import bots, formats, notations, rules

# The names of the first release. Any later one may already be in use by somebody's own plugin.
_FIRM_NAMES = """
andernach antichess atomic attacking_material balancedarmy bent builtin capablanca castling check
check_count chess chess960 chinese countdown counting crazyhouse cylinder dhtmlxq double_step
drop_limits duck en_passant explosion extinction extra_moves facing fairy-stockfish flipping footing
forced_capture forced_drop full_board gnugo go go-aga go-chinese go-japanese go-newzealand
go-tromptaylor goal gomoku handicap hands hodges horde iccs immunity insufficient_material janggi
kingofthehill ko losing_material makruk marseillais mating_material minishogi move_limit
neutral_move no_checks nocastling noqueen othello passing perpetual pgn piece_limit placing
prisoners promotion pseudo_royal pychess racingkings random_army randomarmy repetition row san
screens self_capture sfen sgf shogi shuffle stalemate standoff stockfish surround threecheck
tiebreak turncoat uci usi vietnamese wrap wxf xboard xiangqi xqf zone_promotion
"""


@cache
def _classes(package: ModuleType, base: type) -> list[Any]:
    """The classes with a `name` in a package, so that a new file needs no entry here."""
    found = walk_packages(package.__path__, f"{package.__name__}.")
    modules = [import_module(module.name) for module in found]
    return [
        item
        for module in modules
        for item in vars(module).values()
        if isinstance(item, type)
        and issubclass(item, base)
        and item.__module__ == module.__name__
        and "name" in vars(item)
    ]


@hookimpl
def register_rules() -> list[type[Rule[Any]]]:
    return _classes(rules, Rule)


@hookimpl
def register_notations() -> list[type[Notation]]:
    return _classes(notations, Notation)


@hookimpl
def register_formats() -> list[type[RecordFormat]]:
    return _classes(formats, RecordFormat)


@hookimpl
def register_players() -> list[type[Player]]:
    return _classes(bots, Player)


@hookimpl
def register_variants() -> list[Path]:
    return [Path(str(files("variantry_variants")))]


@hookimpl
def yielding_names() -> set[str]:
    classes: list[Any] = [*register_rules(), *register_notations()]
    classes += [*register_formats(), *register_players()]
    variants = (path.stem for folder in register_variants() for path in folder.glob("*.toml"))
    return {*(each.name for each in classes), *variants}.difference(_FIRM_NAMES.split())


@hookimpl
def render_svg(position: Position) -> str:
    from .diagrams import svg  # here, since most programs draw nothing

    return svg(position)
