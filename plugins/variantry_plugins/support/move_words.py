"""Moves in Betza notation, as whole sentences."""

from collections.abc import Sequence
from itertools import groupby

from variantry import Betza, Leg, Variant

from .directions import is_step, leap_words, shape, step_words, turn, turn_words
from .phrases import cell_word, place, series


def move_sentences(
    variant: Variant, moves: Betza, name: str, sides: Sequence[str], verb: str = ""
) -> list[str]:
    """How a piece of that name moves. With a `verb` such as "shoots", only how it captures."""
    board, sentences = variant.board, []
    for way in moves:
        start = "" if way.origins is None else f"From {place(variant, way.origins, sides)}"
        ending = "" if way.targets is None else f", ending on {place(variant, way.targets, sides)}"
        shown = (leg for leg in way.legs if leg.captures or leg.then or not verb)
        for _, group in groupby(shown, lambda leg: _sentence_key(leg, is_step(board, leg.leap))):
            legs = list(group)
            opening = start
            if legs[0].initial:
                where = f"a {cell_word(variant)} where one of its side's {name}s starts the game"
                opening = f"{start}, if that is {where}," if start else f"From {where},"
            subject = f"{opening} it" if opening else "It"
            sentences.append(f"{subject} {_movement(variant, legs, way.blocked_at, verb)}{ending}.")
    return sentences


def _sentence_key(leg: Leg, is_one_step: bool) -> tuple[object, ...]:
    """Legs that differ only in their direction share one sentence."""
    manner = leg.blockable, leg.must_jump, leg.initial, leg.modifiers, leg.marks, leg.text
    return leg.limit, leg.moves, leg.captures, is_one_step, *manner


def _movement(variant: Variant, legs: Sequence[Leg], blocked_at: str | None, verb: str) -> str:
    leg = legs[0]
    if leg.then:
        return _several_legs(variant, legs, verb)
    hints = [
        rule.modifiers[letter]
        for rule in variant.rules
        for letter in leg.modifiers
        if letter in rule.modifiers
    ]
    text = f"{verb or _verb(leg)} {_way(variant, legs, blocked_at)}"
    return text + (f", but it {series(dict.fromkeys(hints), 'and')}" if hints else "")


def _verb(leg: Leg) -> str:
    captures = ("", "captures", "captures en passant", "captures (also en passant)")
    verbs = list(
        filter(None, ["moves" * leg.moves, captures[leg.captures + 2 * ("e" in leg.marks)]])
    )
    verbs += ["makes a special move that a rule describes"] * bool(leg.marks.replace("e", ""))
    return "moves, without capturing," if verbs == ["moves"] else series(verbs)


def _way(variant: Variant, legs: Sequence[Leg], blocked_at: str | None = None) -> str:
    board, leg, cell = variant.board, legs[0], cell_word(variant)
    leaps = {leg.leap for leg in legs}
    if is_step(board, leg.leap):
        if leg.must_jump and leg.limit == 1:
            return f"by a leap of 2 {step_words(board, leaps)}"
        is_open = leg.modifiers not in ("", "t") and leg.limit <= 1  # the rule says how far it goes
        distance = "" if is_open else f"{_distance(leg, cell)} "
        skips = f", always skipping the first {cell}, whatever stands there" * leg.must_jump
        return distance + step_words(board, leaps) + skips
    count = {0: "any number of leaps", 1: "a leap"}.get(leg.limit, f"up to {leg.limit} leaps")
    text = f"by {count} of {series(leap_words(board, leaps))}"
    if leg.limit != 1:
        text += f", all in the same direction and all but the last to an empty {cell}"
    if leg.blockable or leg.must_jump:
        term = f" (its {blocked_at})" if blocked_at else ""
        text += f", {'unless' if leg.blockable else 'but only if'} a piece stands in its way{term}"
        for long, short, *more in dict.fromkeys(shape(board, leap) for leap in leaps):
            if 0 < short < long and not any(more):
                text += (
                    f". Its way is {_steps(long - short, cell)} straight and then "
                    f"{_steps(short, cell)} diagonally outward"
                )
    return text


def _steps(count: int, cell: str) -> str:
    return f"one {cell}" if count == 1 else f"{count} {cell}s"


def _distance(leg: Leg, cell: str) -> str:
    return {0: "any distance", 1: f"one {cell}"}.get(leg.limit, f"up to {leg.limit} {cell}s")


def _several_legs(variant: Variant, legs: Sequence[Leg], last_verb: str) -> str:
    board, leg, cell = variant.board, legs[0], cell_word(variant)
    parts, first_turn = [f"First it goes {_way(variant, legs)}{_stop(leg, cell)}"], 0
    while leg.then:
        angles = {turn(board, leg.leap, following.leap) for following in leg.then}
        heading = _heading(angles, first_turn)
        chosen = max(leg.then, key=lambda each: turn(board, leg.leap, each.leap) % 180)
        if (
            not first_turn
            and (size := turn(board, leg.leap, chosen.leap)) % 180
            and -size in angles
        ):
            first_turn = size
        leg = chosen
        length = _distance(leg, cell)
        if not is_step(board, leg.leap):
            size_words = " by ".join(map(str, filter(None, shape(board, leg.leap))))
            length = f"by {'a leap' if leg.limit == 1 else 'repeated leaps'} of {size_words}"
            length += ", if no piece is in the way," * leg.blockable
        verb = "goes" if leg.then else last_verb or _verb(leg)
        parts.append(f"Then it {verb} {length} {heading}{_stop(leg, cell) if leg.then else ''}")
    return f"has a move of {len(parts)} parts, which must all be made. " + ". ".join(parts)


def _stop(leg: Leg, cell: str) -> str:
    ends = [f"an empty {cell}"] * leg.moves + ["an enemy, which it captures"] * leg.captures
    return ", to " + ", or to ".join(ends + ["any piece, which stays there"] * leg.hops)


def _heading(angles: set[int], first_turn: int) -> str:
    """`first_turn` is the turn by which the piece has chosen between left and right, or 0."""
    if len(angles) == 7 and 180 not in angles:
        return "in any direction but straight back"
    turns = angles - {0, 180}
    words = ["in the same direction"] * (0 in angles)
    if first_turn and len({each > 0 for each in turns}) == 1:
        sizes = series(str(abs(each)) for each in sorted(turns, key=abs))
        way = "same way as" if (max(turns) > 0) == (first_turn > 0) else "other way than"
        words.append(f"after turning {sizes} degrees the {way} at its first turn")
    elif turns:
        words.append(f"after turning {turn_words(turns)}")
    return series(words + ["straight back"] * (180 in angles))
