"""G1-G4, G7-G10, G13, G15: what every system shares."""

import pytest


@pytest.fixture
def gm(table):
    gm = table()
    gm.do("add Thorn max_hp=20", "add Wren max_hp=20")
    return gm


def names(answer):
    return [result["name"] for result in answer["results"]]


def test_g1_a_system_that_is_off_shows_nothing_and_its_timers_pause(gm):
    gm.do("contamination gain Thorn rolls=6", "die Thorn", "wait 20h", "settings systems=taint", "wait 3d")
    assert "contamination" not in gm.sheet("Thorn")
    gm.do("settings systems=all", "wait 3h")
    assert gm.sheet("Thorn")["status"] == "dead"
    gm.do("wait 1h")
    assert gm.sheet("Thorn")["status"] == "risen"


def test_g1_a_system_that_is_off_refuses_its_options(gm):
    gm.do("settings systems=contamination")
    for text in (
        "check Thorn invoke=yes",
        "rest short Thorn spend=1",
        "fix Thorn taint.tp=3",
        "settings darkone.three=reroll",
    ):
        assert "does not run" in gm.refused(text)


def test_g2_a_result_that_leaned_on_a_missing_number_says_so(gm):
    assert "Assumed Con save 0" in gm.do("contamination gain Thorn dc=5 rolls=9")["text"]
    gm.do("set Thorn con_save=0")
    assert "Assumed" not in gm.do("contamination gain Thorn dc=5 rolls=9")["text"]


def test_g2_the_sheet_is_kept_as_entered_and_a_field_can_be_cleared(gm):
    gm.do(
        "set Thorn alignment='chaotic good' deity=Sun con_save=0 traditions='no fish, no lies'",
        "set Thorn deity=none",
    )
    assert gm.sheet("Thorn")["sheet"] == {
        "max_hp": 20,
        "alignment": "CG",
        "con_save": 0,
        "traditions": ["no fish", "no lies"],
    }


def test_g2_only_a_gm_sets_npc_tags_and_count(gm):
    player = gm.player("Thorn")
    for text in ("set npc=yes", "set tags=undead", "add Rat count=2"):
        assert "Only a GM" in player.refused(text)
    assert names(gm.do("add Ghoul count=3 npc=yes")) == ["Ghoul 1", "Ghoul 2", "Ghoul 3"]


def test_g3_a_higher_maximum_heals_nothing_and_a_lower_one_takes_hp(gm):
    gm.do("set Thorn max_hp=8", "set Thorn max_hp=30")
    assert (gm.sheet("Thorn")["hp"], gm.sheet("Thorn")["max_hp"]) == (8, 30)


def test_g3_without_a_maximum_damage_is_only_reported(gm):
    gm.do("add Bo")
    assert gm.do("damage Bo 5")["text"] == "Bo takes 5 damage."
    assert gm.sheet("Bo")["hp"] is None
    assert "max_hp" in gm.refused("set Bo hp=0")


def test_g3_the_immune_take_no_necrotic_damage_though_the_dice_are_rolled(gm):
    gm.do("set Thorn tags=immune-necrotic", "damage party 1d6 type=Necrotic rolls=4,5")
    assert (gm.sheet("Thorn")["hp"], gm.sheet("Wren")["hp"]) == (20, 15)


def test_g4_the_party_leaves_out_the_away_the_archived_and_the_gms(gm):
    gm.do("add Away away=yes", "add Old", "archive Old", "add Lost", "darkone give Lost 8", "add Last")
    assert names(gm.do("heal party 1")) == ["Thorn", "Wren", "Last"]
    assert names(gm.do("heal Away,party,-Wren 1")) == ["Away", "Thorn", "Last"]


def test_g4_party_skips_and_says_why_but_naming_is_refused(gm):
    gm.do("contamination gain Wren rolls=6")
    assert "no contamination level" in gm.refused("contamination remove Thorn,Wren")
    answer = gm.do("contamination remove party")
    assert names(answer) == ["Wren"]
    assert "Skipped: Thorn has no contamination level" in answer["text"]


def test_g4_me_must_be_one_character(gm):
    player = gm.player("Thorn")
    player.do("add Hound")
    assert "You play Thorn and Hound" in player.refused("damage 1")
    assert "no character of your own" in gm.refused("damage me 1")


def test_g7_edges_cancel_and_a_check_without_a_dc_has_no_verdict(gm):
    gm.do("darkone give Thorn")
    result = gm.do("check Thorn +1 edge=disadvantage invoke=yes rolls=7")["results"][0]
    assert (result["natural"], result["total"], result["success"]) == (7, 8, None)


def test_g7_in_a_party_whoever_cannot_invoke_rolls_without(gm):
    gm.do("darkone give Wren")
    assert [result["natural"] for result in gm.do("check party invoke=yes rolls=3,4,15")["results"]] == [
        3,
        15,
    ]


def test_g7_a_finished_total_is_for_one_character_and_stands_alone(gm):
    assert "one character" in gm.refused("contamination gain party dc=10 total=12")
    assert "finished" in gm.refused("contamination gain Thorn dc=10 total=12 bonus=1")
    assert "Add `dc=`" in gm.refused("contamination gain Thorn total=12")


def test_g8_fog_comes_before_the_bargain_which_is_struck_even_if_the_spell_fails(gm):
    gm.do("set Thorn con=4", "filth expose Thorn refuse rolls=1,4,7", "settings corruption.bargain=mandatory")
    assert gm.do("cast Thorn rolls=1")["results"][0]["failed"]
    assert gm.sheet("Thorn")["corruption"]["pool"] == "1d12"


def test_g9_a_second_long_rest_points_to_dawn_and_only_a_gm_allows_it(gm):
    player = gm.player("Thorn")
    player.do("rest long")
    assert "after dawn" in player.refused("rest long")
    assert "Only a GM" in player.refused("rest long again=yes")
    gm.do("wait 1d")
    player.do("rest long")


def test_g10_a_newcomer_starts_where_the_whole_party_is(gm):
    gm.do("place Inn", "move party Inn", "add Bo", "add Rat npc=yes", "move Wren nowhere", "add Cy")
    assert [gm.sheet(name)["place"] for name in ("Bo", "Rat", "Cy")] == ["Inn", None, None]
    assert "there already" in gm.do("move Bo Inn")["text"]


def test_g10_a_place_is_edited_under_its_first_name_and_forgotten_only_when_empty(gm):
    gm.do("place Fen taint=yes filthy=yes", "place FEN taint=no corrupted=yes", "move Thorn fen")
    assert [(place["name"], place["record"]) for place in gm.state()["books"]["place"]] == [
        ("Fen", {"filthy": True, "corrupted": True})
    ]
    assert "Thorn" in gm.refused("forget place Fen")
    gm.do("move Thorn nowhere", "forget place Fen")
    assert gm.state()["books"]["place"] == []


def test_g13_the_archived_and_the_dead_sit_out_and_their_timers_pause(gm):
    gm.do(
        "damage party 5",
        "darkone give party 5",
        "darkone counsel party,-Wren total=17 rolls=1",
        "archive Thorn",
        "die Wren",
    )
    gm.do("day 5")
    assert (gm.sheet("Thorn")["hp"], gm.sheet("Thorn")["darkone"]["points"]) == (15, 5)
    assert "(paused)" in gm.do("upcoming")["text"]
    gm.do("unarchive Thorn", "day 2")
    assert gm.sheet("Thorn")["darkone"]["points"] == 0


def test_g13_the_risen_are_the_gms_and_can_be_fought(gm):
    player = gm.player("Thorn")
    gm.do("contamination gain Thorn rolls=6", "die Thorn", "wait 1d", "heal Thorn 3")
    assert "GM's hands" in player.refused("check")
    gm.do("die Thorn", "wait 2d")
    assert gm.sheet("Thorn")["status"] == "dead"
    assert "past raising" in gm.refused("raise Thorn")


def test_g15_fix_sets_several_systems_at_once_and_rolls_nothing(gm):
    answer = gm.do(
        "fix Thorn contamination.level=4 contamination.mutations=rasping darkone.points=8 corruption.pool=2d6"
    )
    sheet = gm.sheet("Thorn")
    assert answer["entry"] and not answer["rolls"]
    assert (sheet["contamination"]["lost_parts"], sheet["controller"]) == (["tongue"], "gm")


def test_a_link_follows_its_character_through_a_rename_and_an_undone_delete(gm):
    player = gm.player("Thorn")
    gm.do("rename Thorn Briar", "delete Briar", "add Briar")
    assert "not yours" in player.refused("damage Briar 1")
    gm.do("undo", "undo")
    assert names(player.do("damage 1")) == ["Briar"]
    assert "Wren exists" in gm.refused("rename Briar wren")


def test_g1_a_system_is_turned_on_and_set_in_one_command(table):
    gm = table("filth")
    assert "does not run corruption" in gm.refused("settings corruption.spread=yes")
    assert "does not run filth" in gm.refused("settings systems=taint filth.modifiers=5e")
    gm.do("settings systems=filth,corruption corruption.spread=yes")
    assert gm.state()["settings"]["corruption.spread"] is True


def test_g4_removing_far_too_much_stops_at_0(gm):
    gm.do("fix Thorn contamination.level=2 darkone.points=3")
    gm.do("contamination remove Thorn 9999", "darkone take Thorn 9999")
    thorn = gm.sheet("Thorn")
    assert (thorn["contamination"]["level"], thorn["darkone"]["points"]) == (0, 0)


def test_hp_over_the_maximum_are_told_as_they_were_cut(table):
    gm = table()
    assert gm.do("add Bo max_hp=10 hp=99")["text"] == "Bo joins: Max HP 10, HP 10."
    assert gm.do("set Bo hp=50")["text"] == "Bo's sheet now says HP 10."
