"""What a match is played for. We work out who is owed what, and hold no money."""

import re
from dataclasses import dataclass
from decimal import Context, Decimal

from ..errors import Refused, quote

_EXACT = Context(prec=100)  # more digits than the limits below can give
_AMOUNT = r"[0-9]{1,20}(\.[0-9]{1,18})?"


@dataclass(frozen=True)
class Settlement:
    """What each side has won or lost. `gains` has an amount for each side, which is negative for a
    loss. `fee` is what the site keeps. Together they add up to 0.
    """

    gains: dict[str, Decimal]
    fee: Decimal


@dataclass(frozen=True, init=False)
class Stake:
    """What a match is played for. Each side risks `amount`. The `fee` is taken from the winnings,
    and is an amount such as "0.50" or a share such as "5%".
    """

    amount: Decimal
    fee: Decimal

    def __init__(self, amount: Decimal | int | str, fee: Decimal | int | str = 0) -> None:
        whole = _exact("amount", amount)
        if isinstance(fee, str) and fee.endswith("%"):
            fee = _EXACT.divide(_EXACT.multiply(whole, _exact("fee", fee[:-1])), 100)
        object.__setattr__(self, "amount", whole)
        object.__setattr__(self, "fee", _exact("fee", fee))
        if self.fee > self.amount:
            raise Refused("bad_stake", "the fee is more than the stake")

    def _settle(self, sides: tuple[str, ...], winner: str | None) -> Settlement:
        if winner is None:
            return Settlement(dict.fromkeys(sides, Decimal(0)), Decimal(0))
        won, lost = _EXACT.subtract(self.amount, self.fee), _EXACT.minus(self.amount)
        return Settlement({side: won if side == winner else lost for side in sides}, self.fee)


def _exact(name: str, value: object) -> Decimal:
    is_modest = isinstance(value, Decimal) and abs(value.adjusted()) < 100
    text = f"{value:f}" if is_modest else str(value)
    if isinstance(value, float) or not re.fullmatch(_AMOUNT, text):
        raise Refused(
            "bad_stake",
            f'the {name} should be exact, like "2.50", with at most 20 digits before the point '
            f"and 18 after it, not {quote(value)}",
        )
    return Decimal(text)
