"""D1-D5 and D10-D13: the pool, and the variants."""

import json

import pytest


@pytest.fixture
def gm(table):
    gm = table("corruption")
    gm.do("add Vex max_hp=50")
    return gm


def pool(gm, name="Vex"):
    return gm.sheet(name)["corruption"]["pool"]


def hp(gm):
    return gm.sheet("Vex")["hp"]


def test_d1_sizes_mix_unrolled_and_read_largest_first(gm):
    assert gm.do("corruption gain Vex d4+D20+1d6+2d6")["rolls"] == []
    assert gm.sheet("Vex")["corruption"] == {"pool": "1d20+3d6+1d4", "dice": 5}


@pytest.mark.parametrize("dice", ["1d7", "2", "1d6+1", "2d6-1d4", "4d6kh3"])
def test_d1_only_plain_dice_can_be_gained(gm, dice):
    assert "1d12+2d6" in gm.refused(f"corruption gain Vex {dice}")


def test_d1_a_save_needs_its_dc_and_may_be_rolled_elsewhere(gm):
    assert "dc=" in gm.refused("corruption gain Vex 1d6 save=wis")
    assert gm.do("corruption gain Vex 1d6 dc=15 total=15")["results"][0]["success"]
    assert pool(gm) == ""


def test_d1_the_dead_gain_nothing(gm):
    gm.do("die Vex")
    assert "dead" in gm.refused("corruption gain Vex 1d6")


def test_d2_the_pool_outlasts_rest_and_death_but_not_cleansing(gm):
    for command in ("corruption gain Vex 2d6", "day 3", "die Vex", "raise Vex"):
        gm.do(command)
    assert pool(gm) == "2d6"
    gm.do("corruption cleanse Vex")
    assert "nothing" in gm.do("corruption cleanse Vex")["text"]
    assert gm.effects("Vex") == ""


def test_d3_spending_can_lose_a_save(gm):
    gm.do("corruption gain Vex 1d8+1d4")
    gm.do("corruption gain Vex 1d6 dc=15 spend=1d4 rolls=16,2")
    assert pool(gm) == "1d8+1d6"


@pytest.mark.parametrize("spend", ["0", "3", "4d6", "1d6+1", "1d8"])
def test_d3_only_up_to_three_dice_that_are_there_can_be_spent(gm, spend):
    gm.do("corruption gain Vex 2d6")
    assert spend in gm.refused(f"check Vex spend={spend}")
    assert spend in gm.refused(f"corruption spend Vex {spend}")


def test_d3_in_a_party_whoever_has_no_dice_rolls_without(gm):
    gm.do("add Bo")
    gm.do("corruption gain Bo 1d6")
    assert [result["total"] for result in gm.do("check party spend=1 rolls=10,10,4")["results"]] == [10, 6]


def test_d3_a_refusal_does_not_give_a_hidden_pool_away(gm):
    gm.do("corruption gain Vex 2d6")
    gm.do("settings corruption.visible=gm")
    assert "2d6" in gm.refused("check Vex spend=1d8")
    assert "2d6" not in gm.player("Vex").do("check spend=1d8")["text"]
    assert "it holds 2d6" in gm.log()[0]["text"]


def test_d4_hit_dice_heal_before_the_spent_dice_hurt(gm):
    gm.do("corruption gain Vex 1d12+1d4")
    gm.do("damage Vex 2")
    gm.do("rest short Vex hit_dice=1d8 spend=1 rolls=8,7")
    assert (hp(gm), pool(gm)) == (43, "1d4")


def test_d5_the_burst_comes_before_the_dice_that_a_failed_save_brings(gm):
    gm.do("corruption gain Vex 1d4")
    gm.do("corruption gain Vex 1d12 dc=10 rolls=1,3")
    assert (hp(gm), pool(gm)) == (47, "1d12")


def test_d5_with_disadvantage_the_kept_one_bursts(gm):
    gm.do("corruption gain Vex 1d4")
    gm.do("check Vex edge=disadvantage rolls=20,1,4")
    assert (hp(gm), pool(gm)) == (46, "")


def test_d5_immunity_spares_the_hp_and_still_empties_the_pool(gm):
    gm.do("set Vex tags=immune-necrotic")
    gm.do("corruption gain Vex 2d6")
    assert gm.do("corruption burst Vex rolls=6,6")["results"][0]["total"] == 12
    assert (hp(gm), pool(gm)) == (50, "")
    assert gm.do("corruption burst Vex")["results"][0]["total"] == 0


def test_d10_a_transfer_does_not_name_an_npc_to_players(gm):
    player = gm.player("Vex")
    gm.do("add Ogre npc=yes")
    gm.do("corruption gain Vex 1d12+2d6")
    gm.do("corruption transfer Vex 2 to=Ogre")
    gm.do("corruption transfer Ogre 1d6 to=Vex")
    assert (pool(gm), pool(gm, "Ogre")) == ("2d6", "1d12")
    assert "Ogre" not in json.dumps([player.log(), player.state()])


def test_d10_dice_go_only_to_another_living_creature(gm):
    for command in ("add Bo", "die Bo", "corruption gain Vex 1d6"):
        gm.do(command)
    assert "dead" in gm.refused("corruption transfer Vex 1d6 to=Bo")
    assert "themselves" in gm.refused("corruption transfer Vex 1d6 to=Vex")


def test_d11_another_damage_type_gets_past_necrotic_immunity(gm):
    gm.do("set Vex tags=immune-necrotic")
    gm.do("settings corruption.damage_type=psychic")
    gm.do("corruption gain Vex 2d6")
    assert "3 psychic" in gm.do("rest short Vex spend=1 rolls=3")["text"]
    assert "4 psychic" in gm.do("check Vex rolls=1,4")["text"]
    assert hp(gm) == 43


def test_d11_bad_luck_takes_its_type_from_the_roll_or_leaves_it_to_the_gm(gm):
    assert "luck" in gm.refused("check Vex type=fire")
    gm.do("settings corruption.damage_type=luck")
    gm.do("corruption gain Vex 1d6")
    assert "5 fire damage" in gm.do("check Vex type=fire rolls=1,5")["text"]
    gm.do("corruption gain Vex 1d6")
    assert "accident" in gm.do("corruption burst Vex rolls=2")["text"]
    assert hp(gm) == 43


def test_d12_a_gain_that_passes_the_maximum_bursts_whole(gm):
    gm.do("settings corruption.max_dice=2")
    gm.do("corruption gain Vex 3d4 rolls=1,2,3")
    assert (hp(gm), pool(gm)) == (44, "")


def test_d12_a_held_pool_drops_the_smallest_new_dice(gm):
    gm.do("settings corruption.max_dice=3 corruption.at_max=hold")
    gm.do("corruption gain Vex 1d4")
    gm.do("corruption gain Vex 1d12+2d6")
    assert "full" in gm.do("corruption gain Vex 1d20")["text"]
    assert pool(gm) == "1d12+1d6+1d4"


def test_d12_large_dice_shrink_as_they_are_gained_and_the_reply_gives_the_pool(gm):
    gm.do("corruption gain Vex 1d20", "settings corruption.max_die=d8")
    assert "Corruption: 1d20+3d8+1d4" in gm.do("corruption gain Vex 1d12+1d10+1d8+1d4")["text"]
    assert "Corruption: 3d8+1d4" in gm.do("corruption spend Vex 1 rolls=20")["text"]


def test_d12_no_pool_passes_a_thousand_dice(gm):
    gm.do("corruption gain Vex 999d4")
    gm.do("corruption gain Vex 1d8+5d6")
    assert pool(gm) == "1d8+999d4"


def test_d12_spread_spends_one_die_a_wound_and_none_for_its_own_damage(gm):
    gm.do("settings corruption.spread=yes")
    gm.do("corruption gain Vex 1d8+3d4")
    gm.do("damage Vex 1d4-3 rolls=1")
    gm.do("corruption burst Vex")
    gm.do("rest short Vex spend=1d4 rolls=2")
    assert gm.do("check Vex spend=1d4 rolls=1,3")["results"][0]["total"] == -2
    gm.do("damage Vex 1 rolls=7")
    assert (hp(gm), pool(gm)) == (40, "1d4")


def test_d13_a_ninth_level_bargain_still_costs_its_die(gm):
    gm.do("settings corruption.bargain=optional")
    assert gm.do("cast Vex 9 bargain=yes")["results"][0]["spell_level"] == 9
    assert gm.do("cast Vex 2")["results"][0]["spell_level"] == 2
    assert pool(gm) == "1d12"


def test_d13_divine_casters_and_cantrips_strike_no_bargain(gm):
    gm.do("settings corruption.bargain=mandatory")
    assert "cantrip" in gm.refused("cast Vex 0 bargain=yes")
    gm.do("set Vex tags=divine")
    assert "divine" in gm.refused("cast Vex 1 bargain=yes")
    assert gm.do("cast Vex 1")["results"][0]["spell_level"] == 1
    assert pool(gm) == ""


def test_fix_sets_and_clears_the_pool(gm):
    gm.do("fix Vex corruption.pool=2d6+d12")
    assert pool(gm) == "1d12+2d6"
    gm.do("fix Vex corruption.pool=none")
    assert pool(gm) == ""


def test_switched_off_it_keeps_the_pool_and_never_bursts(gm):
    gm.do("corruption gain Vex 2d6")
    gm.do("settings systems=taint")
    gm.do("check Vex rolls=1")
    assert "corruption" in gm.refused("check Vex spend=1")
    gm.do("settings systems=corruption")
    assert (hp(gm), pool(gm)) == (50, "2d6")
