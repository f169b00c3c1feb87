"""The long property names of old SGF files, such as `PlayerBlack` for PB."""

import re
from functools import lru_cache

# As the first version of SGF spells them: the capitals are the short name.
_LONG_NAMES = """
    Black White AddBlack AddWhite AddEmpty PLayer Comment Name SiZe KoMi HAndicap RUles REsult DaTe
    EVent ROund PlaCe GaMe GameName GameComment PlayerBlack PlayerWhite BlackRank WhiteRank TiMe
    BlackTeam WhiteTeam BlackLeft WhiteLeft OverTime SOurce USer FileFormat CoPyright ChArset
    APplication ANnotation OpeNing LaBel MArk TRiangle CiRcle SQuare TEsuji BadMove VieW
    TerritoryBlack TerritoryWhite
"""
_SHORT_NAMES = {name.lower(): re.sub("[a-z]", "", name) for name in _LONG_NAMES.split()}


@lru_cache(256)
def short_name(name: str) -> str:
    """SZ for `SiZe`, and also for `Size`, `SIZE`, `Sz` and `sz`."""
    if short := _SHORT_NAMES.get(name.lower()):
        return short
    return name.upper() if len(name) == 2 else re.sub("^[a-z0-9]+|[a-z]", "", name) or name.upper()
