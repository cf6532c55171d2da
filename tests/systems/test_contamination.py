"""C1-C12, beyond the scenarios."""

import pytest

from blightkeeper.rules.contamination.tables import MADNESS, MUTATIONS


@pytest.fixture
def gm(table):
    gm = table("contamination")
    gm.do("add Thorn level=3 max_hp=30 con_save=2 spell_level=0")
    return gm


def body(gm):
    return gm.sheet("Thorn")["contamination"]


def test_c1_nothing_wears_off(gm):
    gm.do("contamination gain Thorn 2 rolls=6,6", "wait 365d")
    assert body(gm)["level"] == 2


def test_c1_a_player_gains_but_does_not_choose_the_mutation(gm):
    player = gm.player("Thorn")
    assert player.do("gain dc=12 rolls=10")["results"] == [{"name": "Thorn", "success": True}]
    assert "Only a GM" in player.refused("gain mutation=rasping")


@pytest.mark.parametrize(("level", "symptoms", "healed"), [(1, 0, 7), (2, 1, 3), (4, 3, 3), (5, 4, 3)])
def test_c2_symptoms_pile_up_and_halving_rounds_down(gm, level, symptoms, healed):
    gm.do(f"fix Thorn contamination.level={level}", "set Thorn hp=1", "rest short Thorn hit_dice=1d8 rolls=7")
    assert (len(gm.sheet("Thorn")["effects"]), gm.sheet("Thorn")["hp"]) == (symptoms, 1 + healed)


def test_c3_only_a_1_adds_a_level_and_only_a_rest_rolls(gm):
    gm.do(
        "fix Thorn contamination.level=1", "day rolls=2", "day rest=no", "rest short Thorn", "day rolls=1,3"
    )
    assert body(gm)["level"] == 2


def test_c4_the_choice_is_used_for_the_first_mutation_due_and_only_that(gm):
    gm.do("contamination gain Thorn 3 mutation=molting rolls=2,2,3,5,6")
    assert body(gm)["mutations"] == ["molting", "shedding"]


@pytest.mark.parametrize(("missing", "rolls"), [(0, "1"), (1, "1,1,2")])
def test_c4_nobody_gains_more_mutations_than_there_are(gm, missing, rolls):
    held = list(MUTATIONS)[missing:]
    gm.do(f"fix Thorn contamination.level=1 contamination.wasted=4 contamination.mutations={','.join(held)}")
    gm.do(f"contamination gain Thorn rolls={rolls},1,1")
    assert len(body(gm)["mutations"]) == 19


@pytest.mark.parametrize(
    ("key", "shallow", "deep"),
    [
        ("lambent-glow", "dim octarine light for 10 ft", "bright octarine light for 30 ft"),
        ("ocular-tumors", "3 extra eyes", "see all around"),
        ("aquatic-adaptation", "and breathes water", "only water"),
        ("whispering-voices", "10 ft", "60 ft"),
        ("spatial-displacement", "3 times", "4 times"),
        ("eyeless-sight", "blindsight 10 ft", "blindsight 30 ft, and blind past it"),
        ("arcane-blood", "+3 maximum HP", "+6 maximum HP"),
    ],
)
def test_c5_an_effect_deepens_at_level_4(gm, key, shallow, deep):
    gm.do(f"fix Thorn contamination.level=3 contamination.mutations={key}")
    assert shallow in gm.effects("Thorn") and deep not in gm.effects("Thorn")
    gm.do("contamination gain Thorn rolls=6")
    assert deep in gm.effects("Thorn") and shallow not in gm.effects("Thorn")


def test_c5_arcane_blood_gives_a_caster_a_slot_of_level_5_at_most(gm):
    gm.do("set Thorn spell_level=7", "contamination gain Thorn rolls=1,20")
    assert "1 more spell slot of level 5" in gm.effects("Thorn")
    assert gm.sheet("Thorn")["max_hp"] == 30


def test_c6_a_level_removed_and_regained_wastes_again_and_mutate_rolls_at_once(gm):
    gm.do(
        "fix Thorn contamination.level=2 contamination.mutations=molting",
        "contamination mutate Thorn wasting rolls=1,1,1,1",
    )
    gm.do("contamination remove Thorn rolls=1", "contamination gain Thorn rolls=6,3,3")
    assert body(gm)["wasted"] == 10
    gm.do("contamination regenerate Thorn")
    assert (body(gm)["wasted"], body(gm)["lost_parts"]) == (0, [])


def test_c7_a_partial_purge_reports_its_exhaustion_and_heal_takes_all(gm):
    gm.do("fix Thorn contamination.level=4 contamination.mutations=molting")
    assert "2 levels of exhaustion" in gm.do("contamination remove Thorn 2 by=purge")["text"]
    assert (body(gm)["level"], body(gm)["mutations"]) == (2, [])
    gm.do("contamination remove Thorn 1 by=heal")
    assert body(gm)["level"] == 0
    assert "no contamination to cure" in gm.do("contamination remove Thorn by=heal")["text"]


def test_c8_a_regenerated_part_is_lost_again_with_the_next_gain(gm):
    gm.do(
        "fix Thorn contamination.level=4 contamination.mutations=rasping",
        "contamination regenerate Thorn",
        "day rolls=9",
    )
    assert "mute" not in gm.effects("Thorn")
    gm.do("contamination mutate Thorn molting", "contamination unmutate Thorn rasping")
    assert "mute" in gm.effects("Thorn")


def test_c9_the_monster_keeps_its_traits_and_is_out_of_the_players_hands(gm):
    player = gm.player("Thorn")
    gm.do("fix Thorn contamination.level=5 contamination.mutations=belly-maw")
    assert "haze hulk" in gm.do("contamination gain Thorn 9 rolls=1,16,2")["text"]
    assert "Belly Maw and Spider Climb" in gm.effects("Thorn")
    assert "GM's hands" in player.refused("damage 1")
    gm.do("day", "die Thorn", "wait 2d")
    assert gm.sheet("Thorn")["status"] == "dead"


def test_c10_restoring_brings_back_the_old_sheet_hp_and_lost_parts(gm):
    gm.do("damage Thorn 7", "fix Thorn contamination.level=5 contamination.mutations=rasping")
    before = gm.sheet("Thorn")["sheet"]
    gm.do(
        "contamination gain Thorn rolls=1,5,2",
        "contamination form Thorn dreg hp=90",
        "set Thorn con=20",
        "damage Thorn 80",
    )
    gm.do("contamination soothe Thorn")
    assert "eased for now" in gm.effects("Thorn")
    assert gm.do("contamination restore Thorn by=wish rolls=34")["results"][0]["wish_lost"] is False
    assert (gm.sheet("Thorn")["sheet"], gm.sheet("Thorn")["hp"], body(gm)["lost_parts"]) == (
        before,
        23,
        ["tongue"],
    )


@pytest.mark.parametrize("face", [1, 10])
def test_c11_the_d10_picks_the_madness(gm, face):
    gm.do("fix Thorn contamination.level=5", f"contamination gain Thorn rolls=1,5,{face}")
    assert MADNESS[face - 1] in gm.effects("Thorn")


def test_c12_only_contaminated_humanoids_rise(gm):
    gm.do("add Mule tags=nonhumanoid", "contamination gain Mule rolls=6", "die Thorn,Mule", "wait 2d")
    assert [who["status"] for who in gm.state()["characters"]] == ["dead", "dead"]


@pytest.mark.parametrize(
    ("values", "add"),
    [
        ("contamination.mutations=molting", "contamination.level="),
        ("contamination.level=6", "contamination.madness="),
        ("contamination.level=2 contamination.mutations=wasting", "contamination.wasted="),
        ("contamination.madness=2", "contamination.transformed=yes"),
    ],
)
def test_fix_refuses_a_state_that_cannot_be_and_says_what_to_add(gm, values, add):
    assert add in gm.refused(f"fix Thorn {values}")


def test_c10_players_are_not_told_of_an_npc_who_casts_the_wish(gm):
    gm.do("add Lich npc=yes", "fix Thorn contamination.transformed=yes contamination.madness=1")
    assert "costs Lich" in gm.do("contamination restore Thorn by=wish caster=lic rolls=3")["text"]
    told = gm.player("Thorn").log()[0]
    assert "Restored" in told["text"]
    assert "Lich" not in told["text"]
    assert told["rolls"] == []


def test_c12_only_the_gm_is_told_that_the_rising_leaned_on_a_missing_level(gm):
    gm.do("add Bo", "fix Bo contamination.level=1")
    assert "Assumed Level 1" in gm.do("die Bo")["text"]
    assert gm.player("Thorn").log()[0]["text"] == "Bo dies."


def test_c4_levels_past_the_sixth_are_dropped_however_many(gm):
    gm.do("fix Thorn contamination.level=5", "contamination gain Thorn 500 rolls=6,2,4")
    assert (body(gm)["transformed"], body(gm)["madness"]) == (True, 4)
