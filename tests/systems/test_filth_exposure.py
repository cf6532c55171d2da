"""F1, F2, F7-F11: getting dirty, getting clean, gear and hazards."""

import pytest


@pytest.fixture
def gm(table):
    gm = table("filth")
    gm.do("add Grub con=50 max_hp=10")
    return gm


def filth(gm, name="Grub"):
    return gm.sheet(name)["filth"]


def sides(answer):
    return [die["sides"] for die in answer["rolls"]]


def assert_save_is(gm, save, exposure):
    assert len(gm.do(f"filth expose Grub {exposure} rolls={save}")["rolls"]) == 1
    assert len(gm.do(f"filth expose Grub {exposure} rolls={save - 1},1")["rolls"]) == 2


def test_f1_a_save_of_15_adds_nothing_and_14_adds_the_die(gm):
    gm.do("filth expose Grub refuse turns=2 rolls=15,14,7")
    assert (filth(gm)["amount"], filth(gm)["save"], filth(gm)["threshold"]) == (7, 15, 50)


def test_f1_a_1_and_a_20_are_nothing_special(gm):
    gm.do("fix Grub filth.gear=excellent-suit")
    gm.do("filth hazard mist die=d4 effect=damp save=9")
    gm.do("filth hazard blight die=d4 effect=doom save=29")
    gm.do("filth expose Grub mist rolls=1")
    gm.do("filth expose Grub blight rolls=20,3")
    assert [hazard["amount"] for hazard in map(filth(gm)["hazards"].get, ("mist", "blight"))] == [0, 3]


def test_f1_a_missing_constitution_counts_as_10_and_the_reply_says_so(gm):
    gm.do("add Nob")
    assert "Assumed Con 10" in gm.do("filth expose Nob odor rolls=1,1")["text"]
    assert filth(gm, "Nob")["threshold"] == 10


@pytest.mark.parametrize(
    ("die", "exposures"),
    [
        (4, "ankle-deep odor kills=1 kills=3 d4"),
        (6, "knee-deep stench small-ooze kills=4 kills=6 1D6"),
        (8, "reek waist-deep submerged refuse large-ooze kills=7 kills=10"),
        (10, "swimming cocoon kills=11 kills=400"),
    ],
)
def test_f2_each_source_has_its_die(gm, die, exposures):
    for exposure in exposures.split():
        assert sides(gm.do(f"filth expose Grub {exposure} rolls=1,1")) == [20, die], exposure


def test_f2_the_first_named_wins_a_tie(gm):
    gm.do("filth equip Grub boots")
    assert_save_is(gm, 13, "knee-deep,stench")
    assert_save_is(gm, 15, "stench,knee-deep")
    assert sides(gm.do("filth expose Grub odor kills=7 rolls=1,1")) == [20, 8]


def test_f2_each_character_rolls_all_their_turns_before_the_next(gm):
    gm.do("add Nob con=18")
    gm.do("filth expose party odor turns=2 rolls=1,3,1,4,20,1,2")
    assert (filth(gm)["amount"], filth(gm, "Nob")["amount"]) == (7, 2)


def test_f2_with_no_source_the_party_skips_whoever_is_somewhere_clean(gm):
    gm.do("add Nob con=18")
    gm.do("place Drain filth=knee")
    gm.do("move Nob Drain")
    assert "knee-deep" in gm.refused("filth expose Grub")
    assert [result["name"] for result in gm.do("filth expose party rolls=1,6")["results"]] == ["Nob"]


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("filth expose Grub 6", "d6"),
        ("filth expose Grub stnech", "stench"),
        ("place Drain filth=custard", "ankle-deep"),
        ("filth equip Grub boots hours=2", "censer"),
        ("filth unequip Grub boots", "no boots"),
        ("filth hazard ash die=d4", "effect="),
        ("filth hazard ash die=4 effect=cough", "d6"),
        ('filth hazard "Knee Deep" die=d4 effect=cough', "another name"),
        ("filth hazard d6 die=d4 effect=cough", "another name"),
    ],
)
def test_a_slip_is_refused_with_what_to_type(gm, command, advice):
    assert advice in gm.refused(command)


def test_f2_a_player_is_not_told_what_the_place_does(gm):
    player = gm.player("Grub")
    gm.do("place Drain filth=cocoon filthy=yes")
    gm.do("move Grub Drain")
    answer = player.do("filth expose me rolls=1,4")
    assert filth(player)["amount"] == 4
    assert "cocoon" not in str([answer, player.state(), player.log()])


@pytest.mark.parametrize(("soap", "die"), [("ash", 4), ("black", 6), ("grey", 8), ("castile", 10)])
def test_f7_soap_takes_off_its_die_and_one(gm, soap, die):
    gm.do("fix Grub filth.amount=20")
    assert sides(gm.do(f"filth wash Grub {soap} rolls=3")) == [die]
    assert filth(gm)["amount"] == 16


def test_f7_washing_stops_rolling_when_nothing_is_left(gm):
    gm.do("fix Grub filth.amount=6")
    assert "2 slots" in gm.do("filth wash Grub ash turns=9 rolls=4,4")["text"]
    assert (filth(gm)["amount"], gm.state()["minutes"]) == (0, 0)
    assert "clean already" in gm.do("filth wash Grub ash")["text"]


def test_f7_only_magic_works_in_a_filthy_place_without_a_refuge(gm):
    gm.do("fix Grub filth.amount=9")
    gm.do("place Sump filthy=yes")
    gm.do("move Grub Sump")
    assert gm.send("filth bathe Grub").json["instead"] == ["filth bathe Grub refuge=yes"]
    gm.do("filth purify Grub 1d6+1 rolls=3")
    assert filth(gm)["amount"] == 5
    gm.do("filth bathe Grub refuge=yes")
    assert filth(gm)["amount"] == 0


def test_f8_without_laundry_half_comes_off_and_only_what_is_worn_can_rot(gm):
    gm.do("fix Grub filth.amount=7")
    assert sides(gm.do("filth bathe Grub laundry=no rolls=1")) == [3]
    assert (filth(gm)["amount"], filth(gm)["armor_damage"]) == (4, 1)


@pytest.mark.parametrize(
    ("gear", "exposure", "save"),
    [
        ("poor-suit", "refuse", 12),
        ("middling-suit", "refuse", 10),
        ("excellent-suit", "refuse", 7),
        ("lined-armor", "refuse", 10),
        ("umbrella", "d4 via=falling", 13),
        ("umbrella", "d4", 15),
        ("umbrella poor-suit", "d4 via=falling", 10),
        ("gloves", "refuse via=touch", 13),
        ("gloves poor-suit", "refuse via=touch", 12),
        ("boots", "ankle-deep", 13),
        ("boots", "d8 via=wading", 15),
        ("boots", "odor", 15),
        ("censer poor-suit", "stench", 7),
    ],
)
def test_f9_gear_lowers_the_save(gm, gear, exposure, save):
    for piece in gear.split():
        gm.do(f"filth equip Grub {piece}")
    assert_save_is(gm, save, exposure)


def test_f9_a_new_suit_replaces_the_rotten_one(gm):
    gm.do("fix Grub filth.gear=poor-suit,boots filth.suit_damage=2")
    gm.do("filth equip Grub excellent-suit")
    assert (filth(gm)["gear"], filth(gm)["threshold"]) == (["boots", "excellent-suit"], 58)
    assert "+3 AC" in gm.effects("Grub")


def test_f9_a_censer_burns_only_while_it_protects_and_another_adds_its_fuel(gm):
    gm.do("filth equip Grub censer")
    gm.do("filth expose Grub refuse rolls=20")
    gm.do("filth expose Grub odor turns=2 rolls=10,10")
    gm.do("filth equip Grub censer hours=2")
    assert (filth(gm)["gear"], filth(gm)["fuel"]) == (["censer"], 16)
    gm.do("filth unequip Grub censer")
    assert (filth(gm)["gear"], filth(gm)["fuel"]) == ([], 0)


def test_f9_a_player_can_read_the_shop(gm):
    text = gm.player("Grub").do("filth shop")["text"]
    assert all(words in text for words in ("2 cp", "500 sp", "1d10+1", "no exposure"))


def test_f10_a_hazard_rolls_no_d12_and_its_effect_follows_the_threshold(gm):
    gm.do("set Grub con=10")
    gm.do("filth hazard soot die=d6 effect=coughing save=12 threshold=6")
    gm.do("filth expose Grub soot turns=2 rolls=12,11,6")
    assert "coughing" in gm.effects("Grub")
    gm.do("filth equip Grub poor-suit")
    assert filth(gm)["hazards"]["soot"] == {"amount": 6, "threshold": 9, "affected": False}
    assert "coughing" not in gm.effects("Grub")


def test_f10_one_set_of_dice_cleans_every_tally(gm):
    gm.do("filth hazard soot die=d6 effect=coughing")
    gm.do("fix Grub filth.amount=3 filth.hazards=soot:20")
    gm.do("filth wash Grub ash turns=2 rolls=4,2")
    assert (filth(gm)["amount"], filth(gm)["hazards"]["soot"]["amount"]) == (0, 12)
    gm.do("filth purify Grub 3")
    gm.do("filth bathe Grub laundry=no rolls=2")
    assert filth(gm)["hazards"]["soot"]["amount"] == 5


def test_f10_needing_a_suit_never_lowers_a_tally_and_a_suit_earns_a_save(gm):
    gm.do("filth hazard fallout die=d6 effect=burns needs_suit=yes")
    gm.do("fix Grub filth.hazards=fallout:30")
    gm.do("filth expose Grub fallout turns=3")
    assert filth(gm)["hazards"]["fallout"]["amount"] == 30
    gm.do("filth equip Grub poor-suit")
    assert_save_is(gm, 12, "fallout")


def test_f10_players_are_told_a_hazards_numbers_and_an_edit_keeps_the_rest(gm):
    gm.do("filth hazard soot die=d6 effect=coughing threshold=9")
    gm.do("filth hazard SOOT save=11")
    assert "save 11 or gain 1d6 a Turn. From 9" in str(gm.player("Grub").log())


def test_f10_a_forgotten_hazard_takes_its_tallies_but_not_from_under_a_place(gm):
    gm.do("filth hazard soot die=d6 effect=coughing")
    gm.do("fix Grub filth.hazards=soot:20")
    gm.do("place Flue filth=soot")
    assert "Flue" in gm.refused("forget hazard soot")
    gm.do("place Flue filth=none")
    gm.do("forget hazard soot")
    gm.do("filth hazard soot die=d6 effect=coughing")
    assert filth(gm)["hazards"]["soot"]["amount"] == 0


@pytest.mark.parametrize(
    ("modifiers", "by_score"),
    [
        (
            "old-school",
            {3: -3, 4: -2, 5: -2, 6: -1, 8: -1, 9: 0, 12: 0, 13: 1, 15: 1, 16: 2, 17: 2, 18: 3, 25: 3},
        ),
        ("5e", {3: -4, 9: -1, 11: 0, 12: 1, 20: 5}),
    ],
)
def test_f11_the_constitution_modifier_is_added_to_a_hazards_threshold(gm, modifiers, by_score):
    gm.do(f"settings filth.modifiers={modifiers}")
    gm.do("filth hazard soot die=d6 effect=coughing")
    for score, modifier in by_score.items():
        gm.do(f"set Grub con={score}")
        assert filth(gm)["hazards"]["soot"]["threshold"] == 5 + modifier, score


def test_f11_a_threshold_is_never_under_1(gm):
    gm.do("set Grub con=3")
    gm.do("filth hazard soot die=d6 effect=coughing threshold=2")
    assert filth(gm)["hazards"]["soot"] == {"amount": 0, "threshold": 1, "affected": False}


def test_f7_the_reply_says_what_is_left_of_each_tally(gm):
    gm.do("filth hazard soot die=d6 effect=coughing")
    gm.do("fix Grub filth.amount=9 filth.hazards=soot:5")
    text = gm.do("filth wash Grub ash soap rolls=2")["text"]
    assert "Filth: 6 of 50 (-3)" in text and "Soot: 2 of 8 (-3)" in text


def test_f10_players_are_told_a_hazards_numbers_even_where_tallies_are_private(gm):
    gm.do("settings filth.visible=owner", "filth hazard fallout die=d4 effect=glows save=17")
    assert "save 17" in gm.player("Grub").log()[0]["text"]
