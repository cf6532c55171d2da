"""F3-F6: the d12, with its secrets, its timers and `fix`."""

import pytest


@pytest.fixture
def gm(table):
    gm = table("filth")
    gm.do("add Grub con=8 max_hp=10")
    return gm


def filth(viewer):
    return viewer.sheet("Grub")["filth"]


def suffer(gm, *faces):
    """A failed save that adds 10, and then these dice, the d12 first."""
    return gm.do(f"filth expose Grub swimming rolls=1,10,{','.join(map(str, faces))}")


@pytest.mark.parametrize(
    ("face", "key", "words"),
    [
        (4, "infection", "next wound"),
        (7, "fog", "+2 if rolling under"),
        (8, "weakness", "-1 melee damage"),
        (9, "slick", "-2 AC"),
        (10, "vomiting", "-5 on rolls and AC"),
        (11, "starving", "starvation"),
        (12, "stink", "two encounter checks"),
    ],
)
def test_f3_each_row_brings_its_condition_until_it_is_resolved(gm, face, key, words):
    suffer(gm, face)
    assert filth(gm)["active"] == [key]
    assert words in gm.effects("Grub")
    gm.do(f"filth resolve Grub {key}")
    assert filth(gm)["active"] == []


def test_f3_a_gain_of_nothing_has_no_consequence(gm):
    gm.do("fix Grub filth.amount=8")
    assert len(gm.do("filth expose Grub 1d4-1 rolls=1,1")["rolls"]) == 2


def test_f3_rot_never_takes_more_than_the_suits_bonus_and_can_be_repaired(gm):
    gm.do("fix Grub filth.amount=20 filth.gear=poor-suit")
    for face in (6, 6, 6, 6, 5, 5):
        suffer(gm, face)
    assert (filth(gm)["save"], filth(gm)["threshold"]) == (15, 8)
    assert "-2 AC" in gm.effects("Grub")
    gm.do("filth resolve Grub clothing-rot")
    assert (filth(gm)["save"], filth(gm)["armor_damage"]) == (12, 2)
    gm.do("filth resolve Grub armor-rot")
    assert filth(gm)["armor_damage"] == 0


def test_f3_rot_without_a_suit_does_not_harm_the_next_one(gm):
    suffer(gm, 6)
    gm.do("filth equip Grub poor-suit")
    assert filth(gm)["save"] == 12


def test_f3_vomiting_outlasts_a_bath(gm):
    suffer(gm, 10)
    gm.do("filth bathe Grub")
    assert filth(gm)["active"] == ["vomiting"]


def test_f4_six_entries_ship_in_each_table(gm):
    for name in ("diseases", "mutations", "madness"):
        assert len(set(gm.do(f"table {name}")["text"].splitlines()[1:])) == 6


def test_f4_madness_comes_at_once_repeats_stay_and_resolve_ends_only_that_kind(gm):
    gm.do('table madness "giggles"')
    gm.do("fix Grub filth.diseases=pox")
    suffer(gm, 3)
    suffer(gm, 3)
    assert filth(gm)["afflictions"] == ["pox", "giggles", "giggles"]
    gm.do("filth resolve Grub madness")
    assert filth(gm)["afflictions"] == ["pox"]


def test_f4_the_table_is_rolled_as_it_stands_when_the_mutation_shows(gm):
    suffer(gm, 2, 3)
    gm.do("filth bathe Grub")
    gm.do("table mutations horns hooves")
    gm.do("wait 71h")
    gm.do("wait 1h rolls=2")
    assert filth(gm.player("Grub"))["afflictions"] == ["hooves"]


@pytest.mark.parametrize(("face", "kind"), [(1, "disease"), (2, "mutation")])
def test_f4_players_learn_nothing_of_what_has_not_shown(gm, face, kind):
    player = gm.player("Grub")
    suffer(gm, face, 3)
    gm.do(f"fix Grub filth.{kind}_in=2d,3d")
    assert kind in gm.do("upcoming")["text"]
    gm.do(f"filth resolve Grub {kind}")
    seen = str([player.log(), player.state(), player.do("show Grub")])
    assert kind not in seen
    assert "consequence'" not in seen.replace("has a consequence", "")
    gm.do("day 5")
    assert filth(gm)["afflictions"] == []


def test_f4_a_player_rolling_by_hand_is_never_asked_for_the_days(gm):
    answer = gm.player("Grub").do("filth expose me swimming manual=yes rolls=1,10,1")
    assert [die["sides"] for die in answer["rolls"]] == [20, 10]
    assert "disease" in gm.do("upcoming")["text"]


@pytest.mark.parametrize(("face", "using"), [(7, "mind"), (8, "force"), (9, "balance")])
def test_f5_a_penalty_costs_only_its_own_rolls_and_does_not_stack(gm, face, using):
    suffer(gm, face)
    suffer(gm, face)
    for kind in ("mind", "force", "balance", "charm-good"):
        total = gm.do(f"check Grub using={kind} rolls=10")["results"][0]["total"]
        assert total == (8 if kind == using else 10)


def test_f5_a_spell_survives_the_fog_on_a_2(gm):
    suffer(gm, 7)
    assert gm.do("cast Grub rolls=2")["results"][0]["failed"] is False


def test_f5_a_suit_suspends_weakness_without_healing_and_taking_it_off_brings_it_back(gm):
    suffer(gm, 8)
    gm.do("filth equip Grub poor-suit")
    assert (filth(gm)["suspended"], gm.sheet("Grub")["hp"], gm.sheet("Grub")["max_hp"]) == (
        ["weakness"],
        8,
        10,
    )
    gm.do("filth unequip Grub poor-suit")
    assert (filth(gm)["active"], gm.sheet("Grub")["max_hp"]) == (["weakness"], 8)


def test_f6_a_running_infection_stays_active_under_the_threshold_and_ends_with_the_limb(gm):
    suffer(gm, 4)
    gm.do("damage Grub 1 rolls=1")
    gm.do("damage Grub 1")
    gm.do("filth purify Grub 9")
    assert filth(gm)["active"] == ["infection"]
    gm.do("wait 1d rolls=2")
    assert (filth(gm)["lost_limbs"], filth(gm)["active"], filth(gm)["suspended"]) == (["right arm"], [], [])


def test_f6_a_tally_of_0_saves_the_limb(gm):
    gm.do("damage Grub 1")
    suffer(gm, 4, 1)
    gm.do("filth purify Grub")
    gm.do("wait 2d")
    assert filth(gm)["lost_limbs"] == []


def test_f6_back_from_suspension_it_waits_for_new_damage(gm):
    suffer(gm, 4)
    gm.do("filth purify Grub 5")
    gm.do("damage Grub 1")
    suffer(gm, 12)
    gm.do("wait 5d")
    assert "turns bad" in gm.do("damage Grub 1 rolls=4")["text"]


def test_f6_without_tracked_hp_only_damage_is_a_wound(gm):
    gm.do("set Grub max_hp=none")
    suffer(gm, 4)
    gm.do("damage Grub 1d4-3 rolls=1")
    assert "in 3 days" in gm.do("damage Grub 1 rolls=3")["text"]


def test_f6_a_limb_is_lost_only_once(gm):
    gm.do('fix Grub filth.amount=1 filth.infection=1h filth.lost_limbs="left arm"')
    assert "stump" in gm.do("wait 1h rolls=1")["text"]
    assert (filth(gm)["lost_limbs"], filth(gm)["active"]) == (["left arm"], [])


def test_f6_treating_nothing_is_reported(gm):
    assert "no infection" in gm.player("Grub").do("filth treat me")["text"]


@pytest.mark.parametrize(
    ("pause", "resume"),
    [("die Grub", "raise Grub"), ("settings systems=darkone", "settings systems=filth")],
)
def test_timers_pause_for_the_dead_and_while_filth_is_off(gm, pause, resume):
    gm.do("fix Grub filth.amount=9 filth.infection=1d")
    gm.do(pause)
    assert gm.refused("filth expose Grub odor")
    gm.do("wait 9d")
    gm.do(resume)
    gm.do("wait 1d rolls=4")
    assert filth(gm)["lost_limbs"] == ["right leg"]


def test_filth_that_is_off_has_no_effects_or_options(gm):
    gm.do("fix Grub filth.amount=9 filth.active=fog,weakness")
    gm.do("settings systems=darkone")
    assert (gm.sheet("Grub")["max_hp"], gm.effects("Grub")) == (10, "")
    assert gm.do("cast Grub")["rolls"] == []
    assert "filth" in gm.refused("place Sump filthy=yes")


def test_a_hidden_tally_stays_out_of_a_players_own_reply(gm):
    gm.do("fix Grub filth.amount=77")
    gm.do("settings filth.visible=gm")
    answer = gm.player("Grub").do("filth bathe me laundry=no")
    assert filth(gm)["amount"] == 39
    assert "39" not in str([answer["text"], answer["results"]])


def test_fix_finds_a_tables_entry_by_its_beginning(gm):
    gm.do("fix Grub filth.mutations=gills")
    assert "red slits" in gm.effects("Grub")


def test_fix_lets_what_is_held_follow_the_amount(gm):
    gm.do("fix Grub filth.amount=8 filth.active=stink,vomiting,fog")
    gm.do("fix Grub filth.amount=7")
    assert (filth(gm)["active"], filth(gm)["suspended"]) == (["vomiting"], ["stink", "fog"])
    gm.do("fix Grub filth.amount=0")
    assert (filth(gm)["active"], filth(gm)["suspended"]) == (["vomiting"], [])


@pytest.mark.parametrize(
    ("values", "advice"),
    [
        ("filth.active=fog", "filth.amount="),
        ("filth.infection=2d", "filth.amount="),
        ("filth.amount=7 filth.active=fog", "filth.amount=8"),
        ("filth.amount=8 filth.suspended=fog", "filth.active="),
        ("filth.gear=poor-suit,lined-armor", "one suit"),
        ("filth.suit_damage=1", "filth.gear="),
        ("filth.gear=poor-suit filth.suit_damage=4", "only 3"),
        ("filth.fuel=3", "censer"),
        ("filth.hazards=soot:3", "filth hazard"),
        ("filth.hazards=soot", "fallout:7"),
    ],
)
def test_fix_refuses_what_the_rules_cannot_reach(gm, values, advice):
    assert advice in gm.refused(f"fix Grub {values}")


def test_f4_dice_that_one_player_typed_for_a_disease_are_kept_from_the_others(gm):
    gm.do("add Nob")
    gm.player("Grub").do("filth expose me swimming rolls=1,10,2,3")
    seen = str(gm.player("Nob").log())
    assert "Filth: 10 of 8" in seen
    assert "10,2,3" not in seen


def test_g15_afflictions_are_set_under_their_state_key_and_keep_their_kind(gm):
    gm.do("table diseases ague pox", 'table madness "terrors"', "fix Grub filth.afflictions=pox,terr")
    assert filth(gm)["afflictions"] == ["pox", "terrors"]
    gm.do("filth resolve Grub disease")
    assert filth(gm)["afflictions"] == ["terrors"]
    assert "filth.diseases=" in gm.refused("fix Grub filth.afflictions=hiccups")
