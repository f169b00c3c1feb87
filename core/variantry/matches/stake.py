"""What a match is played for. We work out who is owed what, and hold no money."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from fractions import Fraction

from ..errors import Refused, quote
from ..model.outcome import Outcome

_EXACT = Context(prec=100)  # more digits than the limits below can give
_PLACES = 18
_FEE_PLACES = 2 * _PLACES + 2  # what a percentage of an amount can have


@dataclass(frozen=True)
class Settlement:
    """What each side has won or lost. `gains` has an amount for each side, which is negative for a
    loss. `fee` is what the site keeps. Together they add up to 0.
    """

    gains: dict[str, Decimal]
    fee: Decimal


@dataclass(frozen=True, init=False)
class Stake:
    """What a match is played for. Each side risks `amount`. The `fee` is taken from each stake
    that is lost, and is an amount such as "0.50" or a share such as "5%". The sides in the first
    place share the rest. An outcome with `shares` moves only a part of the stake.

    `unit` is the smallest amount that your currency has, such as "0.01". If you give it, the fee is
    rounded down to a multiple of it, and every gain is a multiple of it too.

    An outcome's `multiplier` multiplies the amount and the fee, but a side never loses more than
    the `limit`. That is a multiple of the amount, and by default it is the amount itself.
    """

    amount: Decimal
    fee: Decimal
    unit: Decimal | None = None
    limit: Decimal | None = None

    def __init__(
        self,
        amount: Decimal | int | str,
        fee: Decimal | int | str = 0,
        unit: Decimal | int | str | None = None,
        limit: Decimal | int | str | None = None,
    ) -> None:
        whole = _exact("amount", amount)
        if isinstance(fee, str) and fee.endswith("%"):
            fee = _EXACT.divide(_EXACT.multiply(whole, _exact("fee", fee[:-1])), 100)
        else:
            fee = _exact("fee", fee, _FEE_PLACES)
        if fee > whole:
            raise Refused("bad_stake", "the fee is more than the stake")
        if unit is not None:
            unit = _exact("unit", unit)
            if not unit:
                raise Refused("bad_stake", "the unit must be above 0")
            if _EXACT.remainder(whole, unit):
                raise Refused("bad_stake", f"the amount is not a multiple of the unit {unit:f}")
            fee = _EXACT.multiply(_EXACT.divide_int(fee, unit), unit)
        if limit is not None:
            limit = _exact("limit", limit)
            if not 0 < whole <= limit or _EXACT.remainder(limit, whole):
                raise Refused(
                    "bad_stake", f"the limit should be a multiple of the amount {whole:f}"
                )
        vars(self).update(amount=whole, fee=fee, unit=unit, limit=limit)

    def _settle(self, sides: tuple[str, ...], outcome: Outcome) -> Settlement:
        if self.limit and outcome.multiplier > 1:
            times = min(outcome.multiplier, int(_EXACT.divide_int(self.limit, self.amount)))
            amount, fee = (_EXACT.multiply(each, times) for each in (self.amount, self.fee))
            return Stake(amount, fee, self.unit)._settle(sides, outcome)
        if outcome.shares and len(sides) == 2:
            return self._split(sides, outcome.shares)
        first = outcome.winners or (
            outcome.ranking[0] if len(sides) > 2 and outcome.ranking else ()
        )
        winners = [side for side in sides if side in first]
        if len(winners) in (0, len(sides)):
            return Settlement(dict.fromkeys(sides, Decimal(0)), Decimal(0))
        with localcontext(_EXACT):
            losers = len(sides) - len(winners)
            shares = self._shares((self.amount - self.fee) * losers, len(winners))
            gains = dict.fromkeys(sides, -self.amount) | dict(zip(winners, shares, strict=True))
            return Settlement(gains, self.fee * losers)

    def _split(self, sides: tuple[str, ...], shares: Mapping[str, float]) -> Settlement:
        """The side with the smaller share loses a part of its stake, and that part of the fee."""
        loser, winner = sorted(sides, key=shares.__getitem__)
        with localcontext(_EXACT):
            times, over = (1 - 2 * round(Fraction(shares[loser]), 9)).as_integer_ratio()
            lost, fee = (whole * times / over for whole in (self.amount, self.fee))
            if self.unit:
                lost, fee = (part // self.unit * self.unit for part in (lost, fee))
            gains = {winner: lost - fee, loser: 0 - lost}
            return Settlement({side: gains[side] for side in sides}, fee)

    def _shares(self, pot: Decimal, count: int) -> list[Decimal]:
        """If they cannot be equal, the units that are left over go to the last ones."""
        unit = self.unit or Decimal(1).scaleb(min(-_PLACES, int(pot.as_tuple().exponent)))
        units, spare = divmod(pot / unit, count)
        if not spare:
            return [pot / count] * count
        return [(units + (place >= count - spare)) * unit for place in range(count)]


def _exact(name: str, value: object, places: int = _PLACES) -> Decimal:
    is_modest = isinstance(value, Decimal) and abs(value.adjusted()) < 100
    text = f"{value:f}" if is_modest else str(value)
    if isinstance(value, float) or not re.fullmatch(
        rf"[0-9]{{1,20}}(\.[0-9]{{1,{places}}})?", text
    ):
        raise Refused(
            "bad_stake",
            f'the {name} should be exact, like "2.50", with at most 20 digits before the point '
            f"and {places} after it, not {quote(value)}",
        )
    return Decimal(text)
