"""T1-T4: the maximum, doses, tracks and stages."""

import pytest

# Dice, key, each stage as a sheet writes it, and what the corpse rises as.
TRACKS = [
    ("1,1", "bad-back", "DX -1", "DX -1; Bad Back (Mild)", "DX -1; Bad Back (Severe)", "minion"),
    ("2,2", "clumsiness", "DX -1", "DX -2", "DX -4", "minion"),
    ("1,3", "weakness", "ST -2", "ST -4", "ST -6", "minion"),
    (
        "2,4",
        "failing-sight",
        "Colorblindness",
        "Colorblindness; Bad Sight (Low Resolution)",
        "Blindness",
        "minion",
    ),
    ("1,5", "bad-temper", *(f"Bad Temper ({n})" for n in (12, 9, 6)), "raver"),
    ("2,6", "berserk", *(f"Berserk ({n}), with Battle Rage" for n in (12, 9, 6)), "raver"),
    ("3,1", "bloodlust", *(f"Bloodlust ({n})" for n in (12, 9, 6)), "raver"),
    ("4,2", "chronic-depression", *(f"Chronic Depression ({n})" for n in (12, 9, 6)), "raver"),
    (
        "3,3",
        "chronic-pain",
        *(f"Chronic Pain ({n}), frequency 9, 2 hours" for n in ("Mild", "Severe", "Agonizing")),
        "minion",
    ),
    ("4,4", "cowardice", *(f"Cowardice ({n})" for n in (12, 9, 6)), "raver"),
    ("3,5", "dread", *(f"Dread ({n} yards) of religious symbols" for n in (5, 10, 20)), "minion"),
    ("4,6", "hemophilia", *(f"HT -{n}; Hemophilia" for n in (1, 2, 3)), "minion"),
    (
        "5,1",
        "neurological-disorder",
        *(f"Neurological Disorder ({n})" for n in ("Mild", "Severe", "Crippling")),
        "minion",
    ),
    ("6,2", "on-the-edge", *(f"On the Edge ({n})" for n in (12, 9, 6)), "raver"),
    (
        "5,3",
        "phantom-voices",
        *(f"Phantom Voices ({n})" for n in ("Annoying", "Disturbing", "Diabolical")),
        "raver",
    ),
    ("6,4", "pyromania", *(f"Pyromania ({n})" for n in (12, 9, 6)), "raver"),
    ("5,5", "sadism", *(f"Sadism ({n})" for n in (12, 9, 6)), "raver"),
    ("6,6", "slow-healing", *(f"HT -{n}; Slow Healing {n}" for n in (1, 2, 3)), "minion"),
]


@pytest.fixture
def gm(table):
    gm = table("taint")
    gm.do("add Dai ht=12 will=12")
    return gm


def taint(gm):
    return gm.sheet("Dai")["taint"]


def test_t1_a_new_maximum_keeps_the_loss_and_may_bring_a_track(gm):
    gm.do("taint lose Dai 7")
    gm.do("set Dai will=7 rolls=4,4")
    assert (taint(gm)["max_tp"], taint(gm)["tp"], taint(gm)["track"]) == (9, 2, "cowardice")


def test_t1_bought_levels_stop_at_ht_plus_will_even_when_those_fall(gm):
    gm.do("taint buy Dai 10")
    assert "can buy 2 more" in gm.refused("taint buy Dai 3")
    gm.do("set Dai ht=8 will=8")
    assert taint(gm)["max_tp"] == 16


def test_t1_a_missing_score_counts_as_ten_and_the_reply_says_so(gm):
    gm.do("add Bo ht=14")
    assert "Assumed Will 10" in gm.do("taint lose Bo 1")["text"]
    assert gm.sheet("Bo")["taint"]["tp"] == 11


@pytest.mark.parametrize(("rads", "lost"), [(4, 0), (5, 1), (14, 1), (15, 2)])
def test_t2_rads_round_to_the_nearest_point(gm, rads, lost):
    assert gm.do(f"taint lose Dai rads={rads}")["results"][0]["lost"] == lost
    assert taint(gm)["tp"] == 12 - lost


def test_t2_a_dose_is_an_amount_or_rads_but_not_both(gm):
    assert "either" in gm.refused("taint lose Dai 2 rads=20")
    assert "either" in gm.refused("taint lose Dai")
    assert "taint recover" in gm.refused("taint lose Dai -3")


def test_t2_a_dose_that_rolls_under_zero_heals_nothing(gm):
    gm.do("taint lose Dai 2")
    gm.do("taint lose Dai 1d-3 rolls=1")
    assert taint(gm)["tp"] == 10


def test_t3_the_gm_may_swap_a_track_but_not_give_one(gm):
    assert "no track" in gm.refused("taint track Dai sadism")
    gm.do("taint lose Dai 9 rolls=1,1")
    gm.do("taint track Dai on the edge")
    assert taint(gm)["track"] == "on-the-edge"


@pytest.mark.parametrize("row", TRACKS, ids=lambda row: row[1])
def test_t3_t4_t6_every_track_runs_from_its_dice_to_its_rising(gm, row):
    dice, key, *stages, form = row
    for dose, stage in zip((f"9 rolls={dice}", 3, 12), stages, strict=True):
        gm.do(f"taint lose Dai {dose}")
        assert gm.effects("Dai").startswith(f"{stage}: ")
    assert taint(gm)["track"] == key
    gm.do("taint lose Dai 108 rolls=1")
    gm.do("wait 1h")
    assert gm.sheet("Dai")["risen_as"] == f"tainted {form}"


@pytest.mark.parametrize(("tp", "stage"), [(4, 0), (3, 1), (1, 1), (0, 2), (-11, 2), (-12, 3)])
def test_t4_stages_change_at_their_thresholds(gm, tp, stage):
    gm.do(f"fix Dai taint.tp={tp} taint.track=weakness")
    assert taint(gm)["stage"] == stage
    assert ("ST -" in gm.effects("Dai")) == (stage > 0)


@pytest.mark.parametrize(
    ("listed", "track", "tp", "effect"),
    [
        ("Cowardice (15)", "cowardice", 3, "Cowardice (9)"),
        ("cowardice 9", "cowardice", 3, "Cowardice (6)"),
        ("Cowardice (6)", "cowardice", 3, "Cowardice (6)"),
        ("Cowardice (12)", "cowardice", 0, "Cowardice (6)"),
        ("Cowardice [-9]", "cowardice", 3, "Cowardice (9)"),
        ("Bad Temper (6)", "cowardice", 3, "Cowardice (12)"),
        ("Bad Back (Severe)", "bad-back", 3, "DX -1:"),
        ("Bad Back (Mild)", "bad-back", 0, "DX -1; Bad Back (Severe)"),
        ("Slow Healing 2", "slow-healing", 3, "HT -1; Slow Healing 3"),
        ("Chronic Pain (Severe; 4 hours)", "chronic-pain", 3, "Chronic Pain (Agonizing)"),
        ("Dread (Holy symbols, 5 yards)", "dread", 3, "Dread (10 yards)"),
        ("Dread (Garlic)", "dread", 3, "Dread (5 yards)"),
        ("Hemophilia", "hemophilia", 3, "HT -1; Hemophilia:"),
        ("DX −2", "clumsiness", 3, "DX -1 (DX -3 with"),
    ],
)
def test_t4_what_the_sheet_lists_already_gets_worse(gm, listed, track, tp, effect):
    gm.do(f'set Dai disadvantages="{listed}"')
    gm.do(f"fix Dai taint.tp={tp} taint.track={track}")
    assert gm.effects("Dai").startswith(effect)


def test_fix_sets_every_stored_fact(gm):
    gm.do(
        "fix Dai taint.max_tp=14 taint.tp=-70 taint.track=dread taint.jade=2,7 "
        "taint.mortally_wounded=yes taint.next_roll=10 taint.exposure=high"
    )
    assert taint(gm) == {
        "tp": -70,
        "max_tp": 14,
        "track": "dread",
        "stage": 3,
        "unconscious": True,
        "mortally_wounded": True,
        "jade": [2, 7],
    }
    assert "1d6+2" in gm.do("upcoming")["text"]
    assert len(gm.do("wait 10m rolls=1,1,1")["rolls"]) == 3


@pytest.mark.parametrize(
    ("values", "advice"),
    [
        ("taint.tp=13", "taint.max_tp="),
        ("taint.max_tp=25", "from 12 to 24"),
        ("taint.max_tp=11", "from 12 to 24"),
        ("taint.tp=3", "taint.track="),
        ("taint.track=dread", "taint.tp="),
        ("taint.tp=-120 taint.track=dread", "taint.tp=-119"),
        ("taint.next_roll=5", "not unconscious"),
        ("taint.jade=8", "7"),
    ],
)
def test_fix_refuses_what_the_rules_cannot_reach(gm, values, advice):
    assert advice in gm.refused(f"fix Dai {values}")


def test_fixing_tp_to_the_maximum_drops_the_track(gm):
    gm.do("fix Dai taint.tp=0 taint.track=dread")
    gm.do("fix Dai taint.tp=12")
    assert taint(gm)["track"] is None


def test_a_player_takes_doses_and_jade_but_cannot_recover(gm):
    player = gm.player("Dai")
    player.do("taint jade")
    player.do("taint lose 5")
    assert "GM" in player.refused("taint recover 5")
    assert taint(gm)["tp"] == 9


def test_hidden_taint_gives_a_player_no_number(gm):
    gm.do("settings taint.visible=gm")
    player = gm.player("Dai")
    assert not any(map(str.isdigit, player.do("taint buy 50")["text"]))
    answer = player.do("taint lose 7")
    assert "TP" not in answer["text"]
    assert answer["results"] == [{"name": "Dai"}]
