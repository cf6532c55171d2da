"""T5-T9: the hours, the grave, the land, springs and jade."""

import json

import pytest


@pytest.fixture
def gm(table):
    gm = table("taint")
    gm.do("add Dai ht=12 will=12")
    gm.do("place Marsh taint=yes")
    gm.do("place Well spring=yes")
    return gm


def taint(gm):
    return gm.sheet("Dai")["taint"]


def fell(gm, tp=-60):
    gm.do(f"fix Dai taint.tp={tp} taint.track=sadism")


@pytest.mark.parametrize(
    ("ht", "dice", "outcome"),
    [
        (12, "4,4,4", "holds"),
        (12, "4,4,5", "wounded"),
        (2, "1,1,2", "holds"),
        (2, "1,2,2", "wounded"),
        (5, "4,5,5", "wounded"),
        (5, "5,5,5", "dead"),
        (15, "5,6,6", "dead"),
        (16, "5,6,6", "wounded"),
        (18, "5,6,6", "wounded"),
        (18, "6,6,6", "dead"),
    ],
)
def test_t5_the_hourly_roll_follows_gurps(gm, ht, dice, outcome):
    gm.do(f"set Dai ht={ht} will={24 - ht}")
    gm.do("fix Dai taint.tp=-60 taint.track=hemophilia")
    gm.do(f"wait 1h rolls={dice}{',3' if outcome == 'dead' else ''}")
    assert (gm.sheet("Dai")["status"] == "dead") == (outcome == "dead")
    assert taint(gm)["mortally_wounded"] == (outcome == "wounded")


def test_t5_hours_count_from_falling(gm):
    gm.do("wait 20m")
    fell(gm)
    assert gm.do("wait 59m")["rolls"] == []
    assert len(gm.do("wait 1m rolls=1,1,1")["rolls"]) == 3


def test_t5_only_the_first_mortal_wound_stops_the_clock(gm):
    fell(gm)
    gm.do("wait 3h rolls=5,5,5")
    assert gm.state()["minutes"] == 60
    gm.do("wait 2h rolls=5,5,5,5,5,5")
    assert gm.state()["minutes"] == 180


def test_t5_waking_leaves_the_wound_until_it_is_stabilized(gm):
    fell(gm)
    gm.do("wait 1h rolls=5,5,5")
    gm.do("taint recover Dai 1")
    assert (taint(gm)["unconscious"], taint(gm)["mortally_wounded"]) == (False, True)
    assert gm.do("wait 2h")["rolls"] == []
    gm.do("taint stabilize Dai")
    assert not taint(gm)["mortally_wounded"]
    assert "no mortal wound" in gm.do("taint stabilize Dai")["text"]


def test_t5_falling_at_dawn_stops_the_clock(gm):
    fell(gm, -59)
    gm.do("travel Dai Marsh:3d rolls=1")
    assert (gm.state()["day"], taint(gm)["unconscious"]) == (2, True)


def test_t5_raising_lifts_tp_ends_the_wound_and_starts_the_hours_again(gm):
    fell(gm)
    gm.do("wait 1h rolls=5,5,5")
    gm.do("wait 30m")
    assert "no longer" not in gm.do("taint lose Dai 500 rolls=6")["text"]
    gm.do("raise Dai")
    assert (taint(gm)["tp"], taint(gm)["unconscious"], taint(gm)["mortally_wounded"]) == (-119, True, False)
    assert gm.do("wait 59m")["rolls"] == []
    gm.do("taint recover Dai 100")
    gm.do("wait 8h")
    assert gm.sheet("Dai")["status"] == "alive"


def test_t6_a_corpse_above_the_threshold_lies_still_and_does_not_heal(gm):
    fell(gm, -59)
    assert gm.do("die Dai")["rolls"] == []
    gm.do("day 2")
    assert (gm.sheet("Dai")["status"], taint(gm)["tp"]) == ("dead", -59)
    assert "dead" in gm.refused("taint lose Dai 1")


def test_t6_only_the_gm_learns_when_a_corpse_will_rise(gm):
    fell(gm)
    player = gm.player("Dai")
    assert "4 hours" in gm.do("die Dai rolls=4")["text"]
    seen = json.dumps([player.log(), player.state()])
    assert "raver" not in seen
    assert "rising" not in seen


def test_t7_of_two_lands_with_one_average_the_first_counts(gm):
    gm.do("place Fen taint=2d6")
    gm.do("place Bog taint=1d12+1d2-1")
    for place in ("Marsh", "Fen", "Bog"):
        gm.do(f"move Dai {place}")
    assert [die["sides"] for die in gm.do("day rolls=1,2")["rolls"]] == [6, 6]


def test_t7_leaving_at_dawn_costs_nothing_more(gm):
    gm.do("travel Dai Marsh:1d rolls=3")
    gm.do("move Dai nowhere")
    gm.do("day")
    assert taint(gm)["tp"] == 10


def test_t7_land_tainted_underfoot_counts_once_time_passes(gm):
    gm.do("place Camp")
    gm.do("move Dai Camp")
    gm.do("place Camp taint=high")
    gm.do("wait 1m")
    gm.do("place Camp taint=no")
    gm.do("day rolls=1")
    assert taint(gm)["tp"] == 9


@pytest.mark.parametrize("tag", ["undead", "deathless", "evil"])
def test_t7_the_immune_roll_nothing_and_keep_their_jade(gm, tag):
    gm.do(f"set Dai tags={tag}")
    gm.do("taint jade Dai")
    assert gm.do("taint lose Dai 3d")["rolls"] == gm.do("travel Dai Marsh:2d")["rolls"] == []
    assert (taint(gm)["tp"], taint(gm)["jade"]) == (12, [7])


def test_t7_an_evil_alignment_is_no_protection(gm):
    gm.do("set Dai alignment=CE")
    gm.do("travel Dai Marsh:1d rolls=2")
    assert taint(gm)["tp"] == 10


def test_t7_players_see_the_loss_but_not_what_the_land_does(gm):
    player = gm.player("Dai")
    gm.do("place Pit taint=high")
    gm.do("fix Dai taint.exposure=high")
    gm.do("move Dai Pit")
    before_dawn = json.dumps(player.state())
    assert "1d6+2" in gm.do("day rolls=3")["text"]
    seen = (before_dawn + json.dumps(player.log())).lower()
    assert "7 of 12 tp (-5)" in seen
    assert not any(hint in seen for hint in ("1d6", "tainted land", "exposure"))


def test_t7_a_word_that_is_no_grade_of_land_is_refused(gm):
    assert "`high`" in gm.refused("place Pit taint=very")


def test_t8_spring_hours_count_from_arriving_and_replace_the_daily_point(gm):
    gm.do("taint lose Dai 8")
    gm.do("wait 21h 30m")
    gm.do("move Dai Well")
    gm.do("day")
    assert taint(gm)["tp"] == 6
    gm.do("wait 30m")
    assert taint(gm)["tp"] == 7


def test_t8_the_spring_wakes_a_sleeper_before_the_hours_roll(gm):
    fell(gm)
    assert gm.do("travel Dai Well:1h")["rolls"] == []
    assert not taint(gm)["unconscious"]


def test_t8_a_spring_and_a_sleeper_keep_their_own_hours(gm):
    fell(gm, -70)
    gm.do("wait 30m")
    gm.do("travel Dai Well:2h rolls=1,1,1,1,1,1")
    assert taint(gm)["tp"] == -68


def test_t8_a_tainted_place_becomes_a_spring_only_once_it_is_clean(gm):
    assert "taint=no" in gm.refused("place Marsh spring=yes")
    gm.do("place Marsh spring=yes taint=no")
    gm.do("taint lose Dai 2")
    gm.do("travel Dai Marsh:1d")
    assert taint(gm)["tp"] == 12


def test_t9_jade_halves_a_dose_rounding_up_and_only_land_wears_it(gm):
    assert "wasted" not in gm.do("taint jade Dai")["text"]
    assert "wasted" in gm.do("taint jade Dai")["text"]
    gm.do("taint lose Dai 7")
    gm.do("day")
    assert (taint(gm)["tp"], taint(gm)["jade"]) == (9, [7, 7])


def test_t9_a_rod_warns_the_day_before_it_crumbles(gm):
    gm.do("fix Dai taint.jade=2")
    assert "one more day" in gm.do("travel Dai Marsh:1d rolls=2")["text"]
    assert "crumble" in gm.do("upcoming")["text"]
    assert "crumbles" in gm.do("day rolls=6")["text"]
    assert (taint(gm)["tp"], taint(gm)["jade"]) == (8, [])


def test_t9_rods_have_a_limit_and_can_be_dropped(gm):
    assert "no jade" in gm.refused("taint discard Dai")
    gm.do("taint jade Dai 100")
    assert "100" in gm.refused("taint jade Dai")
    gm.do("taint discard Dai")
    assert taint(gm)["jade"] == []


def test_switched_off_it_rolls_nothing_and_pauses_the_hours(gm):
    fell(gm)
    gm.do("wait 40m")
    gm.do("settings systems=corruption")
    assert gm.do("travel Dai Marsh:2d")["rolls"] == []
    assert "taint" in gm.refused("place Pit taint=high")
    gm.do("settings systems=taint")
    assert gm.do("wait 19m")["rolls"] == []
    gm.do("wait 1m rolls=1,1,1")
    assert taint(gm)["tp"] == -60
