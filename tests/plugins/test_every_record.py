"""Whatever we write, we open: every bundled game, every example, and variants of one's own."""

import json
import random

import pytest
from games import EXAMPLES, loaded
from records import line, one, random_record

import variantry
from variantry import IllegalMove, Outcome, Record, RecordError

GAMES = [*variantry.names(), *EXAMPLES]
KNIGHTS = 'extends = "chess"\npieces.knight.moves = "C"'


def assert_reads_back(record, format=None):
    again = one(variantry.writes(record, format=format))
    assert again.variant == record.variant
    assert [node.position for node in again.walk()] == [node.position for node in record.walk()]
    assert [(n.move, n.side) for n in again.walk()] == [(n.move, n.side) for n in record.walk()]
    if outcome := record.outcome:
        found = again.outcome
        assert (found.winners, found.reason) == (outcome.winners, outcome.reason)
        assert found.ranking == outcome.ranking or not outcome.ranking
    return again


@pytest.mark.parametrize("game", GAMES, ids=lambda game: getattr(game, "name", game))
def test_every_game_reads_back(game):
    variant = loaded(game)
    if variant.disabled:
        return
    record = random_record(variant, len(variant.name), plies=24)
    for format in {variantry.format_for(variant).name, "pgn"}:
        assert one(variantry.writes(record, format=format)) == record
    assert one(variantry.writes(record, format="epd")).start == record.end


@pytest.mark.parametrize("name", ["hex", "checkers", "connect4", "capturego"])
def test_a_finished_game_keeps_its_result(name):
    position, draw = loaded(name).start(), random.Random(1)
    while position.outcome() is None:
        position = position.after(draw.choice(position.legal_moves()))
    for format in (None, "pgn"):
        assert assert_reads_back(Record(position), format).outcome == position.outcome()


@pytest.mark.parametrize("game", ["fourplayer", "fourplayer-ffa", "three-colour-go"])
@pytest.mark.parametrize("seed", range(4))
def test_sides_that_leave_at_any_moment(game, seed):
    variant = variantry.load(next((path for path in EXAMPLES if path.stem == game), game))
    position, draw = variant.start(), random.Random(seed)
    while position.outcome() is None:
        if draw.random() < 0.2:
            side = draw.choice([side for side in variant.sides if side not in position.out])
            position = position.put_out(side, draw.choice(["resignation", "timeout", "abandoned"]))
        else:
            position = position.after(draw.choice(position.legal_moves()))
    for format in (None, "pgn"):
        assert assert_reads_back(Record(position), format).outcome == position.outcome()


def test_a_node_can_put_a_side_out():
    node = Record(variantry.load("fourplayer-ffa").start()).root.add("out:y:timeout")
    assert (node.side, node.position.out, node.position.turn) == ("yellow", ("yellow",), "red")
    with pytest.raises(IllegalMove, match="still in a game"):
        node.add(node.move)
    with pytest.raises(IllegalMove, match="the game is over"):
        node.add("out:r:timeout").add("out:b:timeout").add("out:g:timeout")


def test_a_result_that_the_board_does_not_show():
    record = Record(variantry.load("fourplayer-ffa").start().after("h2h3"))
    scores = {"red": 1, "blue": 2.5, "yellow": -1, "green": 1}
    ranking = ("blue",), ("green",), ("red", "yellow")
    record.outcome = Outcome("blue", "adjudication", scores=scores, ranking=ranking)
    text = variantry.writes(record, format="pgn")
    assert '[Result "0-1-0-0"]' in text and '[Places "3 1 3 2"]' in text
    for format in ("pgn", "pgn4", "epd"):
        outcome = one(variantry.writes(record, format=format)).outcome
        assert (outcome, outcome.ranking) == (record.outcome, ranking)


@pytest.mark.parametrize(
    ("text", "move", "format"),
    [
        (KNIGHTS + '\ntitle = "a \\"b\\" \\\\ ]} é 炮"', "b1a4", "pgn"),
        ('extends = "go"\noptions.size.default = 9\nrules.ko = false', "E5", "sgf"),
        ('extends = "go"\noptions.size.default = 9\nrules.swap = true', "E5", "pgn"),
        ('extends = "draughts"\nrules.forced_capture = false', "32-28", "pdn"),
        ('extends = "fourplayer"\nrules.promotion.zone = "own9"', "h2h3", "pgn"),
    ],
)
def test_a_variant_of_ones_own_travels_with_its_record(text, move, format):
    mine = variantry.loads(text)
    assert variantry.format_for(mine).name == format
    again = assert_reads_back(Record(mine.start().after(move)))
    assert (again.variant.name, again.variant.title) == ("custom", mine.title)
    assert not again.tags.keys() & {"VariantDefinition", "VRULES"}
    assert_reads_back(again, "pgn")


@pytest.mark.parametrize(
    ("name", "change", "move"),
    [("chess", 'pieces.knight.moves = "C"', "b1a4"), ("go", "rules.ko = false", "E5")],
)
def test_an_installed_variant_of_the_same_name_is_not_taken_for_it(name, change, move, tmp_path):
    (tmp_path / f"{name}.toml").write_text(f'extends = "{name}"\n{change}')
    mine = variantry.load(tmp_path / f"{name}.toml")
    record = Record(mine.start().after(move), {"Variant": name})
    assert f"{name} (edited)" in variantry.writes(record)
    assert assert_reads_back(record).variant.name == name


def test_a_definition_among_the_given_tags_is_not_trusted():
    tags = {
        "variantdefinition": json.dumps(variantry.loads(KNIGHTS).definition()),
        "GameType": "21",
    }
    assert_reads_back(Record(variantry.load("chess").start().after("Nf3"), tags))


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("[" * 100_000, "should be a definition as a JSON object"),
        ('{"board": null}', "must hold only tables"),
        ('{"extends": "../secret.toml", "board": {"files": 0}}', "VariantDefinition: "),
        (json.dumps({"title": "x" * 3_300_000}), "is longer than"),
    ],
    ids=range(4),
)
def test_a_bad_definition(value, cause):
    with pytest.raises(RecordError, match=cause) as refusal:
        one(f'[Variant "x"]\n[VariantDefinition {json.dumps(value)}]\n1. e4')
    assert refusal.value.line == 2


def test_a_name_from_a_file_holds_no_control_character():
    text = variantry.writes(variantry.loads(KNIGHTS).start()).replace("custom", "a\x1b[2Jb")
    assert one(text).variant.name == "a[2Jb"


def test_cells_whose_names_look_like_move_numbers():
    board = 'board = { files = 3, ranks = 3, cell_names = "1 2 3 / 4 5 6 / 7 8 9" }'
    mine = variantry.loads(
        f'{board}\npieces.stone = {{ letter = "S", moves = "" }}\nrules.placing = true'
    )
    assert line(assert_reads_back(Record(mine.start().after("5", "1", "9")))) == "5 1 9"


@pytest.mark.parametrize(
    ("game", "format"),
    [("chess", "pdn"), ("chess", "pgn4"), ("draughts", "sgf"), ("connect4", "sgf"), ("annan", "kif"), ("annan", "usi"), ("three-colour-go", "sgf"), ("hexagonal-go", "sgf")],
)  # fmt: skip
def test_a_format_refuses_a_game_that_it_cannot_hold(game, format):
    variant = variantry.load(next((path for path in EXAMPLES if path.stem == game), game))
    with pytest.raises(
        RecordError, match=f"{format.upper()} is for .* write this {game} game as PGN"
    ):
        variantry.writes(variant.start(), format=format)


def test_a_game_too_long_to_read_is_not_written():
    record = Record(variantry.load("chess").start())
    record.root.comment = "x" * 5_000_000
    with pytest.raises(RecordError, match="at most 5,000,000 characters"):
        variantry.writes(record)
