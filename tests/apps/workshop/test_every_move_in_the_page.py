"""In every bundled and example game, each legal move can be made without typing it."""

import json
from pathlib import Path
from random import Random

import pytest

import variantry
from variantry_plugins.diagrams.layout import Layout
from variantry_plugins.views import move_view, position_view

pytestmark = pytest.mark.xdist_group("workshop")
FOLDER = Path(__file__).parents[3] / "examples" / "variants"
EXAMPLES = sorted({*FOLDER.glob("*.toml")} - {FOLDER / "madrasi.toml"})  # that one has no board
# Random games seldom get to these.
RARE = {
    "chess960": ["4k3/8/8/8/8/8/8/R5KR w HA"],
    "draughts": ["1m8/10/10/6m3/10/10/10/2m7/10/K9 w", "10/10/10/10/3m1m4/10/3m1m4/4M5/10/10 w"],
    "russian": ["8/4m3/8/2m3m1/1M6/8/8/8 w"],
    "seirawan": ["4k3/1P6/8/8/8/8/8/R3K2R[HE] w KQ"],
    "sittuyin": ["4k3/8/8/3P4/8/8/8/4K3[] w"],
}

# It clicks on every cell and on the hand, and then on every mark that appears.
FOLLOW_THE_MARKS = """async text => {
  const { MoveEntry } = await import("./component/static/play/move-entry.js");
  return JSON.parse(text).map(({ variant, position, clicks }) => {
    const entry = new MoveEntry(variant, position);
    const enter = (cells) => {
      entry.preview("start again");
      return cells.map((cell) => entry.click(cell, false)).at(-1);
    };
    const follow = (cells) => {
      const moves = enter(cells);
      if (moves.length || !entry.clicks.length) return [moves];
      const { target = [], capturable = [] } = entry.marks;
      const onward = [...new Set([...target, ...capturable])];
      return [entry.finished, ...onward.flatMap((cell) => follow([...cells, cell]))];
    };
    const first = [...variant.board.cells.map(({ name }) => name), ...Object.keys(position.targets)];
    const meant = (cells) => [...enter(cells), ...(entry.isChoosingVictim ? ["?"] : entry.finished)];
    return {
      offered: [...new Set(first)].flatMap((cell) => follow([cell])),
      handles: [...entry.handles.keys(), entry.pass],
      buttons: entry.otherMoves,
      missed: clicks.filter(([move, cells]) => !meant(cells).some((m) => [move, "?"].includes(m))),
    };
  });
}"""
LABELS = """async text => {
  const { difference } = await import("./component/static/play/move-chooser.js");
  return JSON.parse(text).map(([variant, all]) => all.map((one) => difference(one, all, variant)));
}"""


def natural_clicks(variant, move):
    """What a player would click: the piece, each cell on its way, and the cell aimed at."""
    names = variant.board.names
    if (
        move.tag
        or not move.piece
        or move.origin is None
        or (move.aim == move.origin and not move.via)
    ):
        return []
    paths = [[names[cell] for cell in (move.origin, *move.via, move.aim)]]
    for alias in move.aliases if move.via else ():
        paths += [
            path for path in [[n for n in variant.board.split(alias) if n in names]] if path[2:]
        ]
    return [(str(move), path) for path in paths]


def kind_of(move):
    is_still = move.aim == move.origin
    return move.tag, len(move.via), not move.becomes, not move.adds, not move.victims, is_still


def views_of(variant):
    """Each position of a random game that has a new kind of move, as the side to move sees it."""
    position, random, kinds = variant.start(0), Random(1), set()
    for _ in range(40):
        if not (legal := position.legal_moves()):
            break
        ends = [(move.origin, move.aim) for move in legal]
        new = {(kind_of(move), len(set(ends)) < len(ends)) for move in legal} - kinds
        if new and not position.chances():
            kinds |= new
            yield position.seen_by(position.turn) if variant.has_secrets else position
        position = position.after(random.choice(legal))
    yield from map(variant.position, RARE.get(variant.name, ()))


def for_the_page(variant):
    """It is the part of `variant_view` that is needed, which is much quicker to make."""
    places = zip(variant.board.names, Layout(variant).centres, strict=True)
    return {
        "board": {"cells": [{"name": name, "centre": centre} for name, centre in places]},
        "tokens": {
            p.token: {"name": p.name, "side": p.side, "letter": p.letter} for p in variant.pieces()
        },
    }


def test_every_move_is_made_by_pointing_or_by_a_plain_word(visit):
    variants = [variantry.load(source) for source in (*variantry.names(), *EXAMPLES)]
    pages = {variant.name: for_the_page(variant) for variant in variants}
    views = [view for variant in variants if not variant.disabled for view in views_of(variant)]
    assert {view.variant.name for view in views} == set(pages) - {"randomarmy"}
    cases = [
        {
            "variant": pages[view.variant.name],
            "position": position_view(view),
            "clicks": [way for m in view.legal_moves() for way in natural_clicks(view.variant, m)],
        }
        for view in views
    ]
    page, choosers = visit("variant=gomoku"), {}
    for view, found in zip(views, page.evaluate(FOLLOW_THE_MARKS, json.dumps(cases)), strict=True):
        name, legal = view.variant.name, {str(move): move for move in view.legal_moves()}
        pointed = {move for moves in found["offered"] for move in moves} | {*found["handles"]}
        assert set(legal) - pointed == set(found["buttons"]), (name, view.fen())
        assert found["missed"] == [], (name, view.fen())
        for move in map(legal.get, found["buttons"]):  # one that stays in place is put in words
            assert str(move).isalpha() or move.origin == move.target is not None, (name, move)
        for moves in (moves for moves in found["offered"] if moves[1:]):
            choosers[name, *(kind_of(legal[move]) for move in moves)] = view, moves

    asked = [(pages[v.variant.name], [move_view(v, m) for m in ms]) for v, ms in choosers.values()]
    assert {"chushogi", "placement", "seirawan"} <= {name for name, *_ in choosers}
    for (_, moves), labels in zip(asked, page.evaluate(LABELS, json.dumps(asked)), strict=True):
        assert len(set(labels)) == len(labels), labels
        assert not any(f"({move['move']})" in label for move in moves for label in labels), labels
