"""A rule is known by what it is. Its name, and who wrote it, make no difference."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest
from depth import sized
from games import PLAYABLE, assert_sound, ending, loaded, random_game

import variantry
from variantry import DefinitionError, Rank, Rule, Value, hookimpl
from variantry_apps.playtest import playtest
from variantry_plugins import bots, diagrams, roles, views

BUNDLED = next(p.rules for p in variantry.plugins() if p.distribution == "variantry")
# These names sort the other way round, so that an order by name would show.
NEW_NAMES = {name: f"other_{999 - at}" for at, name in enumerate(sorted(BUNDLED))}
RENAMED = [
    type(kind.__name__, (kind,), {"name": NEW_NAMES[name], "__doc__": kind.__doc__})
    for name, kind in BUNDLED.items()
]
PAGES = sorted(Path(__file__).parents[2].glob("docs/reference/rules/*.md"))
REFERENCE = "".join(page.read_text("utf-8") for page in PAGES)
EXAMPLES = dict(re.findall(r"generated: rule (\w+).*?```toml\n(.*?)```", REFERENCE, re.DOTALL))


def renamed(variant):
    definition = variant.definition()
    keys = {key: NEW_NAMES.get(key, key) for key in definition["rules"]}
    by_key = {rule.key: NEW_NAMES[rule.name] for rule in variant.rules}
    definition["rules"] = {
        keys[key] if key in by_key else key: table | {"use": by_key[key]}
        if key in by_key
        else table
        for key, table in definition["rules"].items()
    }
    return variantry.restore(variant.name, definition)


def everything_about(variant):
    game = list(random_game(variant, 1, sized(30, 200)))
    facts = [
        (
            p.fen(),
            [*map(str, p.legal_moves())],
            ending(p),
            p.info(),
            [*map(p.can_win, variant.sides)],
        )
        for p in game
    ]
    # An outside engine knows only the bundled classes, since a subclass may play differently.
    page = json.dumps(views.variant_view(variant) | {"analysis": None, "fingerprint": None})
    for name, new_name in NEW_NAMES.items():
        page = page.replace(new_name, name)
    position = next(p for p in reversed(game[:12]) if p.legal_moves() and not p.chances())
    return {
        "play": facts,
        "picture": diagrams.svg(game[-1]),
        "rules page": json.loads(page),
        "bot": str(bots.choose(position, nodes=20, seed=1)),
    }


@pytest.mark.parametrize("name", [*PLAYABLE, *(f"rules.{name}" for name in EXAMPLES)])
def test_subclasses_with_other_names_are_the_same_game(name, install):
    install(*RENAMED)
    variant = loaded(name) if name in PLAYABLE else variantry.loads(EXAMPLES[name[6:]])
    twin = renamed(variant)
    assert not {rule.name for rule in twin.rules} & set(BUNDLED)
    original = variantry.restore(variant.name, variant.definition())
    assert everything_about(twin) == everything_about(original)


def test_those_games_use_every_rule():
    variants = [*map(loaded, PLAYABLE), *map(variantry.loads, EXAMPLES.values())]
    assert {rule.name for variant in variants for rule in variant.rules} == set(BUNDLED)


def test_a_knight_that_shoots_can_win_under_any_name(install):
    install(*RENAMED)
    variant = variantry.loads(f'extends = "chess"\nrules.{NEW_NAMES["shooting"]} = true')
    assert variant.position("k7/8/8/8/8/8/8/KN6").outcome() is None


def test_a_conflict_holds_for_any_rule_with_the_role(install):
    class Mist(Rule, roles.HidesCells):
        name = "mist"

    install(Mist)
    with pytest.raises(DefinitionError, match="mist"):
        variantry.loads('extends = "breakthrough"\nrules = { mist = true, capture_again = true }')


class Spares(Rule, roles.Reserve):
    """Each side keeps the pawns that it takes."""

    name = "spares"
    kept = Value(0, per="side", drawn=False)

    def pieces_of(self, view, side):
        return [self.variant.piece("pawn", side)] * self.kept.get(view, side)

    @hookimpl
    def on_record(self, draft):
        self.kept.add(draft, sum(r.piece.name == "pawn" for r in draft.removed), draft.mover)


def test_a_plugins_pieces_in_hand_are_drawn(install):
    install(Spares)
    variant = variantry.loads('extends = "chess"\nrules.spares = true')
    position = variant.start().after("e4", "d5", "exd5", "c6", "dxc6")
    assert position.info()["hands"] == {"white": {"pawn": 2}, "black": {}}
    titles = ElementTree.fromstring(diagrams.svg(position)).iterfind(".//{*}title")
    assert "white pawn in hand: 2" in [title.text for title in titles]
    assert_sound(variant, range(1), 40)


class FirstBlood(Rule, roles.Ends):
    """The first capture wins."""

    name = "first_blood"
    ending_words = "the first capture"
    rank, priority = Rank.MATE, 1

    @hookimpl
    def stop(self, position):
        if position.last_move and position.last_move.captures:
            return self.ending([position.previous.turn], "win")
        return None


def test_a_plugins_ending_is_on_the_rules_page_and_in_a_playtest(install):
    install(FirstBlood)
    variant = variantry.loads('extends = "chess"\nrules.first_blood = true')
    assert (
        "counts: the first capture; checkmate;" in views.variant_view(variant)["rules"][-1]["text"]
    )
    small = variantry.loads('extends = "breakthrough"\nrules.first_blood = true')
    with ThreadPoolExecutor(1) as here:
        assert playtest(small, games=2, nodes=50, executor=here)["endings"] == {"first_blood": 2}


def test_an_ending_without_the_role_is_still_listed(install):
    class Plain(Rule):
        """The first capture wins."""

        name = "plain"

        @hookimpl
        def stop(self):
            return None

    install(Plain)
    text = views.variant_view(variantry.loads('extends = "chess"\nrules.plain = true'))["rules"][-1]
    assert text["text"].endswith('The game can also end by the rule "The first capture wins".')


def test_two_reserves_show_as_one_hand(install):
    install(Spares)
    variant = variantry.loads('extends = "crazyhouse"\nrules.spares = true')
    assert variant.start().after("e4", "d5", "exd5").info()["hands"]["white"] == {"pawn": 2}


def test_a_role_names_the_member_that_is_missing(install):
    class Empty(Rule, roles.Reserve):
        name = "empty"

    install(Empty)
    with pytest.raises(variantry.PluginError, match="pieces_of"):
        variantry.loads('extends = "chess"\nrules.empty = true')
