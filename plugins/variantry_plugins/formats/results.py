"""A game's result as an `Outcome`, and as the tags of PGN and SGF."""

import re
import unicodedata
from collections.abc import Mapping

from variantry import Outcome, Position, Record, Variant

from .. import roles
from ..support.other_rules import fen_dialect, has
from ..support.results import leader
from .standings import MANY_RESULTS, number_text, place_tags, points_in, ranking_in, scores_in
from .tags import usual_spelling

UNKNOWN = "unknown"  # the reason, if a file gives only the winner
RESULTS = {"1-0": "1-0", "0-1": "0-1", "*": "*"} | dict.fromkeys(("1/2-1/2", "1/2"), "1/2-1/2")
# In international draughts a win is worth two points.
DRAUGHTS_RESULTS = {"2-0": "1-0", "0-2": "0-1", "1-1": "1/2-1/2"}
_TERMINATIONS = {"timeout": "time forfeit", "aborted": "abandoned", "adjudication": "adjudication"}
_TERMINATIONS |= {"forfeit": "abandoned", "illegal_move": "rules infraction"}
# What a Termination tag or an RE property says, in the words of the standards and of game sites.
_REASONS = {
    "timeout": r"\btime|时间|時間|超时|超時|시간",
    "resignation": r"\bresign|中盘|中盤|中押|불계",
    "illegal_move": r"\binfraction|\billegal|反則|犯规|반칙",
    "forfeit": r"\bforfeit|\babandon|不戦|不战|弃权|기권",
    "adjudication": r"\badjudicat",
    "agreement": r"\bagree",
}
_SGF_REASONS = {"resignation": "R", "timeout": "T", "forfeit": "F", "illegal_move": "F"}
_NUMBER = r"[0-9]{1,6}(?:[.,][0-9]{1,6})?"
_SGF_WIN = re.compile(r"(b|w|black|white)(?: ?\+ ?|$)(.*)")
_PROSE_WIN = re.compile(r"\b(black|white) w[io]n|([黑黒흑白백])[^黑黒흑白백]*?[胜勝승]")
_PROSE_MARGIN = re.compile(rf"({_NUMBER}) ?(?:目|집|points?\b|$)(半| ?반)?|(半目|반집)")
_SGF_DRAWS = ("0", "draw", "jigo", "和棋", "和", "持碁", "ジゴ", "무승부")


def stated_outcome(record: Record) -> Outcome | None:
    """The result to write: the one in the tags, or else `record.outcome`."""
    tags = {usual_spelling(name): value for name, value in record.tags.items()}
    if not tags.keys() & {"Result", "RE"}:
        return record.outcome
    end = record.end
    found = [_from_pgn(tags, end), from_sgf(tags.get("RE", ""), record.variant)]
    first = found[0] or found[1]
    if first and first.reason == "score" and not found[0] and has(record.variant, roles.NumberDice):
        first = Outcome(first.winner, UNKNOWN)  # in backgammon, B+2 is a number of stakes
    if first is None or first.reason != UNKNOWN:
        return first
    others = (found[0] and found[1], record.outcome, on_board(end))
    same = (o for o in others if o and o.winner in (first.winners or [None]))
    return next((o for o in same if o.reason not in (UNKNOWN, "aborted")), first)


def on_board(position: Position) -> Outcome | None:
    outcome = position.outcome()
    return None if outcome and outcome.provisional else outcome


def pgn_tags(outcome: Outcome, end: Position) -> dict[str, str]:
    """`Result` and `Termination`, and more tags for what those cannot say."""
    variant, has_many_sides = end.variant, len(end.variant.sides) > 2
    wins = (not set(team).isdisjoint(outcome.winners) for team in _teams(variant))
    result = "-".join(str(int(has_won)) if outcome.winner else "1/2" for has_won in wins)
    tags = {"Result": "*" if outcome.reason == "aborted" else result}
    tags |= place_tags(outcome, variant) if has_many_sides and outcome.reason != "aborted" else {}
    if outcome.reason == UNKNOWN:
        return tags
    tags["Termination"] = _TERMINATIONS.get(outcome.reason, "normal")
    if (read := _from_pgn(tags, end)) is None or read.reason != outcome.reason:
        tags["Reason"] = outcome.reason
    if not has_many_sides and (margin := _margin(outcome)):
        tags["Margin"] = margin
    return tags


def sgf_sides(variant: Variant) -> tuple[str, ...]:
    """The sides that SGF calls B and W. Where stones are placed, B is the one that begins."""
    is_reversed = variant.sides == ("white", "black") and not has(variant, roles.Placing)
    return variant.sides[::-1] if is_reversed else variant.sides


def sgf_result(outcome: Outcome, variant: Variant) -> str:
    if outcome.reason == "aborted":
        return "Void"
    if outcome.winner is None:
        return "0"
    how = _margin(outcome) or _SGF_REASONS.get(outcome.reason, "")
    return f"{'BW'[sgf_sides(variant).index(outcome.winner)]}+{how}"


def from_sgf(text: str, variant: Variant) -> Outcome | None:
    """The outcome in an RE property, such as `B+R`, `W+3.5` or `Black wins by resignation`."""
    text = " ".join(unicodedata.normalize("NFKC", text[:200]).lower().split())
    if text in _SGF_DRAWS or text == "void":
        return Outcome(None, "aborted" if text == "void" else UNKNOWN)
    if win := _SGF_WIN.fullmatch(text):
        colour, how = win[1], {"r": "resign", "t": "time", "f": "forfeit"}.get(win[2], win[2])
    elif win := _PROSE_WIN.search(text):
        colour, how = win[1] or win[2], text[win.start() :]
    else:
        return None
    winner = sgf_sides(variant)[colour[0] in "w白백"]
    if (reason := _reason_in(how)) is None and (margin := _PROSE_MARGIN.search(how)):
        points = float((margin[1] or "0").replace(",", ".")) + 0.5 * bool(margin[2] or margin[3])
        return Outcome(winner, "score", details={"margin": points})
    return Outcome(winner, reason or UNKNOWN)


def is_draughts(variant: Variant) -> bool:
    return bool(fen_dialect(variant, "pdn_fen"))


def is_othello(variant: Variant) -> bool:
    is_flipping = has(variant, roles.ChangesSides) and has(variant, roles.Placing)
    return is_flipping and variant.sides == ("black", "white")


def _from_pgn(tags: Mapping[str, str], end: Position) -> Outcome | None:
    variant, stated = end.variant, tags.get("Result", "*")
    has_many_sides, teams = len(variant.sides) > 2, _teams(variant)
    result = _plain_result(stated, variant)
    termination = tags.get("Termination", "").strip().lower()
    if result is None and has_many_sides:
        return _from_points(tags, end)
    if result is None:
        return from_sgf(stated, variant) if variant.sides == ("black", "white") else None
    if result == "*":
        return Outcome(None, "aborted") if termination == "abandoned" else None
    if result == "0-0":
        return Outcome(None, "double_forfeit")
    # A draw may be written with two numbers, however many teams there are.
    if len(parts := result.split("-")) != len(teams) and "1" in parts:
        return None
    winners = tuple(s for team, n in zip(teams, parts, strict=False) if n == "1" for s in team)
    winner = min(winners, key=end.out.__contains__, default=None)
    # Some sites begin with the winner's name, which could hold any word.
    reason, shown = _reason_in(termination.rpartition(" won ")[2]), None
    if re.fullmatch("[a-z][a-z0-9_]*", tags.get("Reason", "")):
        reason = tags["Reason"]
    elif reason is None and termination == "normal":
        if (shown := end.outcome()) is None:
            reason = "resignation" if winner else None
        elif set(shown.winners) == set(winners) and not shown.provisional:
            reason = shown.reason
    margin = re.fullmatch(_NUMBER, tags.get("Margin", ""))
    outcome = Outcome(
        winner,
        reason or UNKNOWN,
        scores=scores_in(tags, variant) if has_many_sides else None,
        details={"margin": float(margin[0].replace(",", "."))} if margin else {},
        winners=winners,
        ranking=ranking_in(tags, variant) if has_many_sides else (),
    )
    return _as_shown(outcome, end) if shown or has_many_sides else outcome


def _plain_result(stated: str, variant: Variant) -> str | None:
    text = re.sub(r"\s", "", stated[:100]).replace("½", "1/2")
    text = re.sub(r"0\.5(?![0-9])", "1/2", text)
    text = re.sub("[–:]", "-", text)
    if text in (*DRAUGHTS_RESULTS, "0-0") and is_draughts(variant):
        return DRAUGHTS_RESULTS.get(text, text)
    if is_draughts(variant) and (result := _result_in_points(text)):
        return result
    discs = re.fullmatch("([0-9]{1,3})-([0-9]{1,3})", text) if is_othello(variant) else None
    if discs and int(discs[1]) + int(discs[2]) > 1:  # Black's discs come first
        lead = int(discs[1]) - int(discs[2])
        return "0-1" if lead > 0 else "1-0" if lead else "1/2-1/2"
    return text if len(variant.teams) > 2 and MANY_RESULTS.fullmatch(text) else RESULTS.get(text)


def _result_in_points(text: str) -> str | None:
    """Some draughts tournaments give more than half of the points for a draw with an advantage.

    PDN names three such systems: 1+ - 1-, 1 1/2 - 1/2 and 1.01-0.99. The text has no spaces.
    """
    if re.fullmatch(r"1\+-1-|1--1\+|11/2-1/2|1/2-11/2|1\.5-1/2|1/2-1\.5", text):
        return "1/2-1/2"
    if (found := re.fullmatch(f"({_NUMBER})-({_NUMBER})", text)) is None:
        return None
    first, second = (float(points.replace(",", ".")) for points in found.groups())
    if not (first and second):
        return "1-0" if first else "0-1" if second else None
    return "1/2-1/2" if first == second or round(first + second, 6) == 2 else None


def _from_points(tags: Mapping[str, str], end: Position) -> Outcome | None:
    if tags.get("Result", "").strip().lower() == "aborted":
        return Outcome(None, "aborted")
    if (scores := points_in(tags, end.variant)) is None:
        return None
    return _as_shown(Outcome(leader(end.variant, scores), "score", scores=scores), end)


def _as_shown(stated: Outcome, end: Position) -> Outcome:
    """The position's own outcome, which has more details, if it agrees with the stated one."""
    shown = on_board(end)
    if shown is None or (shown.reason, {*shown.winners}) != (stated.reason, {*stated.winners}):
        return stated
    agrees = stated.scores in (None, shown.scores) and stated.ranking in ((), shown.ranking)
    return shown if agrees else stated


def _reason_in(text: str) -> str | None:
    return next((reason for reason, words in _REASONS.items() if re.search(words, text)), None)


def _teams(variant: Variant) -> tuple[tuple[str, ...], ...]:
    """The teams in the order of a result's numbers. Of two sides White comes first, except in
    English draughts, where 1-0 is a win for Black.
    """
    if variant.is_linked:
        return variant.seat_teams
    if variant.sides[1:] == ("white",) and not is_draughts(variant):
        return variant.teams[::-1]
    return variant.teams


def _margin(outcome: Outcome) -> str:
    scores, margin = outcome.scores, outcome.details.get("margin")
    if scores:
        margin = max(scores.values()) - min(scores.values())
    return number_text(margin) if outcome.winner and isinstance(margin, int | float) else ""
