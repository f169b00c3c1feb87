"""Sowing, and counts on cells."""

import pytest
from games import loaded

import variantry
from variantry import IllegalMove


def seeds(name, text, turn="w"):
    return loaded(name).position(f"6/2/6 {turn} - - seeds={text.replace(' ', ',')}")


def test_oware_takes_a_run_of_pits_but_never_all():
    position = seeds("oware", "f1:3 f2:1 e2:2 d2:1 a2:5")
    assert position.after("f1").info()["seeds"] == {"s1": 7, "a2": 5}
    assert seeds("oware", "f1:2 f2:1 e2:2").after("f1").info()["seeds"] == {"f2": 2, "e2": 3}
    with pytest.raises(IllegalMove, match="must give it some"):
        seeds("oware", "a1:1 f1:1").after("a1")


def test_twelve_seeds_pass_over_their_own_pit():
    after = seeds("oware", "a1:12 b1:4 f2:9").after("a1").info()["seeds"]
    assert ("a1" not in after, after["b1"]) == (True, 6)


@pytest.mark.parametrize("relay", ["last", "next"])
def test_a_relay(relay):
    variant = variantry.loads(f'extends = "oware"\nrules.sowing.relay = "{relay}"')
    before = "a1:1,b1:1,f2:1,d1:1" if relay == "last" else "a1:1,b1:1,c1:2,f2:1"
    if relay == "next":  # after b1, the two of c1 go to d1 and e1, and f1 is empty
        result = {"b1": 2, "d1": 1, "e1": 1, "f2": 1}
    else:  # the two of b1 go to c1 and d1, whose two go to e1 and f1
        result = {"c1": 1, "e1": 1, "f1": 1, "f2": 1}
    assert variant.position(f"6/2/6 w - - seeds={before}").after("a1").info()["seeds"] == result


def test_a_counter_on_each_cell():
    variant = variantry.loads("""
        extends = "chess"
        rules.wear = { use = "counter", per = "cell" }
        rules.worn = { use = "forbid", if = "target & wear_at_least(2)" }""")
    position = variant.start().after("Nf3", "a6", "Ng1", "a5", "Nf3", "a4", "Ng5", "a3")
    assert position.info()["wear"]["f3"] == 2
    assert not any(str(move).endswith("f3") for move in position.legal_moves())
