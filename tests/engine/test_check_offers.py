"""G7: a player's d20 is offered as a check when an affliction would bear on one."""

import pytest


@pytest.fixture
def gm(table):
    gm = table("darkone", "corruption")
    gm.do("add Old Tom max_hp=30", "corruption gain Old Tom 2d6")
    return gm


@pytest.fixture
def tom(gm):
    return gm.player("Old Tom")


def test_a_natural_1_offers_the_check_that_bursts(gm, tom):
    reply = tom.roll("roll 1d20+5 for stealth rolls=1")
    (offer,) = reply["results"][0]["offers"]
    assert offer["options"] == {"who": ["Old Tom"], "modifier": 5, "rolls": [1]}
    assert reply["offers"] == [offer]
    assert gm.sheet("Old Tom")["hp"] == 30
    (result,) = tom.act(f"{offer['system']}/{offer['action']}", **offer["options"]).json["results"]
    assert (result["natural"], result["total"]) == (1, 6)
    assert gm.sheet("Old Tom")["hp"] < 30


def test_the_offer_keeps_the_edge_and_other_dice(tom):
    (offer,) = tom.roll("roll 1d20+1d4-5 dis rolls=9,1,3")["offers"]
    assert offer["options"] == {"who": ["Old Tom"], "modifier": -2, "edge": "disadvantage", "rolls": [9, 1]}
    assert tom.act("table/check", **offer["options"]).json["results"][0]["total"] == -1


def test_an_effect_on_one_kind_of_check_names_that_kind(gm, tom):
    gm.do("fix Old Tom darkone.points=5")
    (offer,) = tom.roll("roll 1d20 adv rolls=9,12")["offers"]
    # The disadvantage cancels the advantage, so only the first die counts.
    assert (offer["options"]["using"], offer["options"]["rolls"]) == ("charm-good", [9])
    assert tom.act("table/check", **offer["options"]).json["results"][0]["total"] == 9


def test_nothing_is_offered_where_nothing_would_bear(gm, tom):
    for seat, text in [
        (tom, "1d20 rolls=2"),
        (tom, "2d20 rolls=1,1"),
        (tom, "d6 rolls=1"),
        (gm, "d20 rolls=1"),
    ]:
        assert seat.roll(f"roll {text}")["results"][0].keys() == {"total"}


def test_v4_a_hidden_system_is_not_given_away(gm, tom):
    gm.do("settings corruption.visible=gm")
    reply = tom.roll("roll 1d20 rolls=1")
    assert (reply["results"], reply["text"]) == ([{"total": 1}], "1d20: 1. (entered)")


def test_v3_only_the_owner_hears_of_their_own_system(gm, tom):
    gm.do("settings corruption.visible=owner", "add Wren")
    assert "Corruption" in tom.roll("roll 1d20 rolls=1")["text"]
    assert "orruption" not in gm.player("Wren").log()[0]["text"]
