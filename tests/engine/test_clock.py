"""G11, G12: passing time."""

import pytest


@pytest.fixture
def gm(table):
    gm = table()
    gm.do("add Thorn max_hp=20", "add Wren max_hp=20", "place Marsh taint=yes", "place Well spring=yes")
    return gm


def reasons(answer):
    return [roll["reason"] for roll in answer["rolls"]]


def test_g11_waiting_past_dawn_ticks_without_a_rest(gm):
    gm.do("damage Thorn 5", "taint lose Thorn 2", "wait 25h")
    assert (gm.sheet("Thorn")["hp"], gm.sheet("Thorn")["taint"]["tp"], gm.state()["day"]) == (15, 9, 2)


def test_g11_an_instant_has_timers_oldest_first_then_rests_then_ticks(gm):
    gm.do("set party con=4", "move party Marsh", "contamination gain party rolls=6,6")
    gm.do("filth expose Wren refuse rolls=1,4,1,1", "filth expose Thorn refuse rolls=1,4,2,1")
    order = [reason.split(":")[0] for reason in reasons(gm.do("day rolls=1,1,9,9,1,1"))]
    assert order == ["Wren", "Thorn", "Thorn", "Wren", "Thorn", "Wren"]


def test_g11_travel_rests_only_at_the_dawns_that_it_passes(gm):
    gm.do("damage party 5", "travel Thorn Well:6h")
    assert (gm.sheet("Thorn")["hp"], gm.sheet("Thorn")["place"], gm.sheet("Wren")["place"]) == (
        15,
        "Well",
        None,
    )
    gm.do("travel Thorn nowhere:18h")
    assert (gm.sheet("Thorn")["hp"], gm.sheet("Wren")["hp"], gm.state()["minutes"]) == (20, 20, 1440)


def test_g12_travellers_stay_where_the_clock_stopped_and_spare_faces_are_no_fault(gm):
    gm.do("fix Wren contamination.level=5")
    answer = gm.do("travel party Marsh:3d Well:1d rolls=1,6,12,4,1,1,5,5,5")
    assert "3 days still to go" in answer["text"]
    assert (gm.state()["day"], gm.sheet("Thorn")["place"]) == (2, "Marsh")
    assert gm.sheet("Thorn")["taint"]["tp"] == 9, "the instant is finished first"


def test_g12_through_goes_on(gm):
    gm.do("contamination gain Thorn rolls=6", "die Thorn", "wait 3d through=yes")
    assert (gm.state()["day"], gm.sheet("Thorn")["status"]) == (4, "risen")


def test_g12_time_stops_at_the_dawn_of_the_ten_thousandth_die(table):
    gm = table("corruption")
    gm.do("add Rat count=100 cha_save=20", "place Manor corrupted=yes", "move party Manor")
    answer = gm.roll("day 365 through=yes")
    assert (len(answer["rolls"]), gm.state()["day"]) == (10_000, 101)
    assert "265 days still to go" in answer["text"]
    assert len(answer["lines"]) < 70


def test_upcoming_lists_timers_and_what_dawn_will_do(gm):
    gm.do("contamination gain party rolls=6,6", "move Wren Marsh", "die Thorn", "wait 2h")
    text = gm.do("upcoming")["text"]
    assert "In 22 hours: Thorn rises as a haze husk." in text
    assert "By dawn: Wren rolls a d20" in text
    assert "1d6" in text


def test_no_length_of_time_passes_a_thousand_years(table):
    gm = table("filth")
    gm.do("add Thorn")
    assert "1,000 years" in gm.refused("effect Thorn cursed for=999999999w")
