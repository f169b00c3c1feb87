"""The statistics of a playtest, as data and as text."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rich.cells import cell_len

from variantry import Outcome, Variant, say, say_many
from variantry_plugins.bots.choosing import BUILTIN
from variantry_plugins.support.phrases import capital, listed, noted, sentences, series
from variantry_plugins.views.outcomes import what_happened

from ..support.language import padded, spoken, verbatim
from .activity import watched
from .games import WEAK_LEVEL, PlayedGame, Terms
from .intervals import interval

Findings = dict[str, Any]


def findings(
    variant: Variant,
    played: Sequence[PlayedGame],
    terms: Terms,
    values: Mapping[str, float],
    skill: Sequence[PlayedGame],
) -> Findings:
    games, lengths = len(played), [game.length for game in played]
    effort = terms.effort
    ended = [game.outcome for game in played if game.outcome]
    counts = {_wins(team): sum(team[0] in o.winners for o in ended) for team in variant.teams}
    counts |= {say("draws"): sum(not o.winners for o in ended), say("cut off"): games - len(ended)}
    endings = dict(Counter(outcome.reason for outcome in ended).most_common())
    moved = sum((game.movers for game in played), Counter[str]())
    movers = [name for name, kind in variant.kinds.items() if not kind.neutral or name in moved]
    return {
        "variant": variant.name,
        "title": say(variant.title),
        "games": games,
        "different_games": len({(game.fen, *game.moves) for game in played}),
        "effort": {"seconds": effort.seconds, "nodes": effort.nodes, "level": effort.level},
        "player": terms.player,
        "method": _method(terms),
        "results": {
            label: {
                "text": label,
                "games": count,
                "share": count / games,
                "interval": interval(count, games),
            }
            for label, count in counts.items()
        },
        "skill": _skill(variant, skill),
        "piece_values": dict(values),
        "lengths": lengths,
        "branching": round(sum(game.choices for game in played) / max(1, sum(lengths)), 1),
        "endings": endings,
        "ending_texts": {reason: _ending_text(variant, reason, ended) for reason in endings},
        "moves_by_piece": {name: moved[name] for name in movers},
        "never_moved": [name for name in movers if not moved[name]],
        "never_applied": [
            k for k in watched(variant) if not any(k in game.acted for game in played)
        ],
    }


def _wins(team: Sequence[str]) -> str:
    if team[1:]:
        return say("{sides} win", sides=series(team, "and"))
    return say("{side} wins", side=team[0])


def _ending_text(variant: Variant, reason: str, ended: Sequence[Outcome]) -> str:
    """The details are left out, since they differ from game to game."""
    winners = dict.fromkeys(outcome.winners for outcome in ended if outcome.reason == reason)
    outcomes = (Outcome(next(iter(each), None), reason, winners=each) for each in winners)
    return series(sorted({what_happened(variant, outcome) for outcome in outcomes}))


def _method(terms: Terms) -> str:
    effort = terms.effort
    limits = [say("{count} positions", count=format(effort.nodes, ","))] if effort.nodes else []
    limits += [say("{count} seconds", count=format(effort.seconds, "g"))] if effort.seconds else []
    who = say("The bot played every side at level {level}", level=effort.level)
    if terms.player != BUILTIN:
        who = say("The player {player} played every side", player=terms.player)
    return say(
        "{who}, with at most {limits} for a move. No move was made at random. The games "
        "differ because it picks freely among moves that it finds about equally good.",
        who=who,
        limits=series(limits),
    )


def _skill(variant: Variant, played: Sequence[PlayedGame]) -> Findings | None:
    if not played:
        return None
    points = sum(game.points(game.strong, len(variant.teams)) for game in played)
    bounds = interval(points, len(played))
    return {
        "games": len(played),
        "against_level": WEAK_LEVEL,
        "score": round(points / len(played), 4),
        "interval": bounds,
        "counts": bounds[0] > 1 / len(variant.teams),
    }


def summary(found: Findings) -> list[str]:
    lengths, wins = found["lengths"], list(found["results"].values())[:-2]
    endings = listed(
        noted(found["ending_texts"][key], str(n)) for key, n in found["endings"].items()
    )
    # These are the names of a definition's tables, by which a designer finds them.
    idle = verbatim(", ".join(found["never_applied"])) or say("none")
    still = listed(found["never_moved"]) or say("none")
    endings = endings or say("no game reached its end")
    lines = [
        say(
            "Game length: median {median} plies, from {least} to {most} "
            "(a ply is one move by one side)",
            median=format(statistics.median(lengths), "g"),
            least=min(lengths),
            most=max(lengths),
        ),
        say("Legal moves in a position: {count} on average", count=format(found["branching"], "g")),
        say("How the games ended: {endings}", endings=endings),
        say("Pieces that never moved: {pieces}", pieces=still),
        say("Endings and conditions that never came into play: {rules}", rules=idle),
    ]
    if values := found["piece_values"].items():
        each = (say("{name} {value}", name=name, value=format(n, ".1f")) for name, n in values)
        lines.append(say("Piece values: {values}", values=listed(each)))
    lines.append(
        say(
            "Different games: {count} of {games}",
            count=found["different_games"],
            games=found["games"],
        )
    )
    decided = sum(result["games"] for result in wins)
    often = [
        capital(say("{result} more often than chance would explain.", result=result["text"]))
        for result in wins
        if decided and interval(result["games"], decided)[0] > 1 / len(wins)
    ]
    skill = [_skill_text(found, found["skill"])] if found["skill"] else []
    return [*lines, *often, *skill, say("Method: {method}", method=found["method"])]


def _skill_text(found: Findings, skill: Findings) -> str:
    score = noted(f"{skill['score']:.0%}", range_text(skill["interval"]))
    values = {"score": score, "games": skill["games"], "weak": skill["against_level"]}
    if found["player"] == BUILTIN:
        text = say(
            "Level {level} scores {score} in {games} more games against level {weak}.",
            level=found["effort"]["level"],
            **values,
        )
    else:
        text = say(
            "The player {player} scores {score} in {games} more games against level {weak} of the "
            "bot.",
            player=found["player"],
            **values,
        )
    if skill["counts"]:
        return sentences(text, say("So skill counts."))
    return sentences(text, say("That does not show that skill counts."))


def range_text(shares: Sequence[float]) -> str:
    return say("{first} to {last}", first=format(shares[0], ".0%"), last=format(shares[1], ".0%"))


def heading(found: Findings) -> str:
    return say_many(
        "{title}: {count} game", "{title}: {count} games", found["games"], title=found["title"]
    )


def as_text(found: Findings) -> str:
    """It is in the language that the command speaks."""
    head = ["", say("games"), say("share"), say("95% confidence interval")]
    rows = [
        [each["text"], f"{each['games']:5}", f"{each['share']:5.0%}", range_text(each["interval"])]
        for each in found["results"].values()
    ]
    table = spoken([head, *rows])
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    lines = ["  ".join(map(padded, row, widths)).rstrip() for row in table]
    return "\n".join(spoken([heading(found), "", *lines, "", *summary(found)]))
