"""Random games of seeds, walls, turning zones and races beside OpenSpiel."""

from collections import Counter
from pathlib import Path
from random import Random

import pyspiel
import pytest
from depth import sized
from games import coordinates, loaded

import variantry
from variantry_plugins import roles

EXAMPLES = Path(__file__).parents[2] / "examples" / "variants"
PITS = [f"{file}1" for file in "abcdef"] + [f"{file}2" for file in "fedcba"]


def assert_same_games(game, variant, written, games):
    """`written` gives our moves for one of their actions."""
    for seed in range(games):
        state, position, random = game.new_initial_state(), variant.start(), Random(seed)
        while not state.is_terminal():
            theirs = {written(state, action): action for action in state.legal_actions()}
            assert position.outcome() is None, position.fen()
            assert position.turn == variant.sides[state.current_player()]
            assert coordinates(position) == sorted({moves[0] for moves in theirs}), position.fen()
            moves = random.choice(sorted(theirs))
            state.apply_action(theirs[moves])
            position = position.after(*moves)
        winner = dict(zip(state.returns(), variant.sides, strict=True)).get(1)
        assert position.outcome().winner == winner, position.fen()


def test_kalah():
    def written(state, action):
        return (PITS[action - 1 - (action > 7)],)

    assert_same_games(pyspiel.load_game("mancala"), loaded("kalah"), written, sized(30, 500))


def test_oware():
    def written(state, action):
        return (PITS[action + 6 * state.current_player()],)

    assert_same_games(pyspiel.load_game("oware"), loaded("oware"), written, sized(30, 500))


def test_pentago():
    """OpenSpiel counts its ranks from the top, and looks for a row only after the turn."""
    turns = "a4ccw a4cw d4ccw d4cw d1ccw d1cw a1ccw a1cw".split()

    def written(state, action):
        cell, turn = divmod(action, 8)
        return f"{'abcdef'[cell % 6]}{6 - cell // 6}", turns[turn]

    variant = variantry.load("pentago", early_win=False)
    assert_same_games(pyspiel.load_game("pentago"), variant, written, sized(15, 300))


def test_dots_and_boxes():
    def written(state, action):
        way, row, column = state.action_to_string(action)[3:-1].split(",")
        row, column = int(row), int(column)
        if way == "h":
            return (f"{'abc'[column]}{max(1, row)}{'h' if row else 'b'}",)
        return (f"{'abc'[max(0, column - 1)]}{row + 1}{'v' if column else 'l'}",)

    game = pyspiel.load_game("dots_and_boxes", {"num_rows": 3, "num_cols": 3})
    variant = variantry.load(EXAMPLES / "dots-and-boxes.toml", size=3)
    assert_same_games(game, variant, written, sized(10, 100))


@pytest.mark.parametrize("size", [5, 9])
def test_quoridor(size):
    """It counts its ranks from the top. The small board makes the pawns meet."""
    start = "/".join(
        [f"{size // 2}p{size // 2}", *[str(size)] * (size - 2), f"{size // 2}P{size // 2}"]
    )
    variant = variantry.loads(
        f'extends = "quoridor"\nboard = {{ files = {size}, ranks = {size} }}\nstart = "{start}"\n'
        f"rules = {{ repetition = false, walls.supply = {size - 1} }}"
    )
    game = pyspiel.load_game("quoridor", {"board_size": size, "wall_count": size - 1})

    def written(position, text):
        if text[2:]:
            return f"{text[0]}{size - int(text[1])}{text[2]}"
        (origin,) = position.find(variant.pieces(side=position.turn))
        return f"{variant.board.names[origin]}{text[0]}{size + 1 - int(text[1])}"

    for seed in range(sized(12 if size == 5 else 3, 100)):
        state, position, random = game.new_initial_state(), variant.start(), Random(seed)
        while not state.is_terminal():
            theirs = {
                written(position, state.action_to_string(a)): a for a in state.legal_actions()
            }
            assert coordinates(position) == sorted(theirs), position.fen()
            steps = sorted(text for text in theirs if text[3:])
            move = random.choice(steps if random.random() < 0.7 else sorted(theirs))
            state.apply_action(theirs[move])
            position = position.after(move)
        winner = dict(zip(state.returns(), variant.sides, strict=True)).get(1)
        if winner is None:  # At its limit on length it calls a draw, even if that move has won.
            mover = position.previous.turn
            winner = mover if move[3:] == str(size if mover == "white" else 1) else None
        assert (position.outcome() and position.outcome().winner) == winner


def points(position):
    """Each side's checkers, from White's point 24 down."""
    (stacks,), cell = position.variant.having(roles.Stacks), position.variant.board.cell
    piles = [stacks.stack(position, cell(str(point))) for point in range(24, 0, -1)]
    return tuple(sum(p.side == side for p in pile) for side in ("white", "black") for pile in piles)


def our_turns(position):
    """The position after each whole turn, by its points."""
    found, waiting = {}, {position.fen(): position}
    while waiting:
        later = (each.after(move) for each in waiting.values() for move in each.legal_moves())
        waiting = {}
        for each in later:
            if each.turn == position.turn and not each.outcome():
                waiting[each.fen()] = each
            else:
                found[points(each)] = each
    return found


def their_turns(state):
    """It plays a double as two actions."""
    found = {}
    for child in map(state.child, state.legal_actions()):
        if child.current_player() == state.current_player():
            found |= their_turns(child)
        else:
            found[tuple(child.board(side, point) for side in (0, 1) for point in range(24))] = child
    return found


def our_roll(state, action):
    text = state.action_to_string(action)
    return "roll:" + ".".join(sorted(text[-3:-1], reverse="O starts" not in text))


def test_backgammon():
    game = pyspiel.load_game("backgammon", {"scoring_type": "full_scoring"})
    for seed in range(sized(3, 60)):
        state, position, random = (
            game.new_initial_state(),
            loaded("backgammon").start(),
            Random(seed),
        )
        while not state.is_terminal():
            rolls = {action: our_roll(state, action) for action in state.legal_actions()}
            chances = Counter()
            for action, chance in state.chance_outcomes():
                chances[rolls[action]] += chance
            assert {str(m): float(p) for m, p in position.chances().items()} == pytest.approx(
                chances
            )
            action, roll = random.choice(list(rolls.items()))
            state.apply_action(action)
            position = position.after(roll)
            assert position.turn == position.variant.sides[state.current_player()]
            ours, theirs = our_turns(position), their_turns(state)
            assert ours.keys() == theirs.keys(), position.fen()
            key = random.choice(sorted(ours))
            position, state = ours[key], theirs[key]
        outcome = position.outcome()
        assert state.returns()[0] == outcome.multiplier * (1 if outcome.winner == "white" else -1)
