"""The names that each format has for the same tags, and how each writes a date."""

import re
from collections.abc import Mapping

# Each table gives PGN's name for a format's own. In PGN, the side that moves first is White unless
# the other side is called white, so shogi's sente is White.
SGF = {"EV": "Event", "PC": "Site", "DT": "Date", "RO": "Round", "PB": "Black", "PW": "White"}
SGF |= {"BR": "BlackRank", "WR": "WhiteRank", "BT": "BlackTeam", "WT": "WhiteTeam"}
SGF |= {"AN": "Annotator", "GN": "Title", "ON": "Opening", "SO": "Source"}
# SGF lets a program add properties of its own. These say what RU, SZ and KM cannot.
SGF_VARIANT = {"VARIANT": "Variant", "VOPTIONS": "VariantOptions", "VRULES": "VariantDefinition"}
KIF = {
    "開始日時": "Date",
    "終了日時": "EndDate",
    "棋戦": "Event",
    "場所": "Site",
    "戦型": "Opening",
}
KIF |= {"先手": "White", "後手": "Black", "下手": "White", "上手": "Black", "対局日": "Date"}
KIF |= {
    "表題": "Title",
    "出典": "Source",
    "備考": "Note",
    "作者": "Author",
    "持ち時間": "TimeLimit",
}
CSA = {"N+": "White", "N-": "Black", "EVENT": "Event", "SITE": "Site", "START_TIME": "Date"}
CSA |= {"END_TIME": "EndDate", "OPENING": "Opening", "NOTE": "Note", "TIME_LIMIT": "TimeLimit"}
GIB = {"대회명": "Event", "대국장소": "Site", "대국일자": "Date", "회전": "Round"}
GIB |= {"초대국자": "White", "한대국자": "Black", "제한시간": "TimeLimit"}

VARIANT_TAGS = (*SGF_VARIANT.values(), "VariantFEN", "Game", "Format", "SetUp", "FEN")
RESULT_TAGS = ("Result", "Termination", "Reason", "Margin")
ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?"}
ROSTER |= {"Result": "*"}

_PGN_NAMES = SGF | SGF_VARIANT | KIF | CSA | GIB
_SPELLINGS = {name.lower(): name for name in (*ROSTER, *VARIANT_TAGS, *RESULT_TAGS[:2])}
_DATE = re.compile(
    r"([0-9]{4})(?:[-./年]([0-9]{1,2}|\?\?)(?:[-./月]([0-9]{1,2}|\?\?)日?)?)?"
    r"(?: ?[(（].[)）])?(?:[ T]([0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?))?"
)


def is_unknown(value: str) -> bool:
    return not value.strip("?.* ")


def usual_spelling(name: str) -> str:
    """`Result` for `RESULT` or `result`, and likewise for PGN's other well-known tags."""
    return _SPELLINGS.get(name.lower(), name)


def one_line(text: str) -> str:
    return " ".join(text.splitlines())


def for_pgn(tags: Mapping[str, str]) -> dict[str, str]:
    """The tags under PGN's names. If two would get one name, the second keeps its own."""
    renamed: dict[str, str] = {}
    for name, value in tags.items():
        new = _PGN_NAMES.get(name) or usual_spelling(name)
        if new != name and not is_unknown(renamed.get(new) or tags.get(new, "")):
            new = name
        elif new == "Date" and name in _PGN_NAMES and (date := _DATE.fullmatch(value.strip())):
            value = ".".join((part or "??").zfill(2) for part in date.groups()[:3])
            renamed |= {"Time": date[4]} if date[4] and "Time" not in tags else {}
        if new not in renamed or not is_unknown(value):
            renamed[new] = value
    return renamed


def for_format(tags: Mapping[str, str], names: Mapping[str, str], dash: str) -> dict[str, str]:
    """The tags under the names in one of the tables, with `dash` between the parts of the date.

    The tags that only say how PGN holds the variant and the result are left out.
    """
    own = {pgn: name for name, pgn in reversed(list(names.items()))}
    renamed: dict[str, str] = {}
    for name, value in tags.items():
        pgn = _PGN_NAMES.get(name) or usual_spelling(name)
        if pgn in (*VARIANT_TAGS, *RESULT_TAGS) or (pgn == name in ROSTER and is_unknown(value)):
            continue
        new = name if name in names else own.get(pgn, pgn)
        if new != name and (new in renamed or new in tags):
            new = name
        if new != name and pgn == "Date":
            value = date_with(value, dash)
        renamed[new] = value
    return renamed


def date_with(text: str, dash: str) -> str:
    """`2024.3.5` as `2024-03-05`, and `2024.??.??` as `2024`. Other text is left as it is."""
    if (date := _DATE.fullmatch(text.strip())) is None:
        return text
    known = dash.join((part or "??").zfill(2) for part in date.groups()[:3]).partition(f"{dash}?")[
        0
    ]
    return f"{known} {date[4]}" if date[4] else known
