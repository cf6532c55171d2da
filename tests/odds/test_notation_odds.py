"""The odds of G16's notation, against rolling every face, and against icepool."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from icepool import d

from blightkeeper.engine.dice import parse
from blightkeeper.odds.forecast import forecast_dice
from tests.support.ice import ice_chances


def every_fall(dice):
    """The chance of each total, from rolling the dice once for every run of faces."""
    chances, runs = Counter(), [((), Fraction(1))]
    while runs:
        run, chance = runs.pop()
        left, asked = list(run), []

        def face(sides, left=left, asked=asked):
            asked.append(sides)
            return left.pop(0)

        try:
            total = dice.roll(face)
        except IndexError:
            runs += [((*run, shown), chance / asked[-1]) for shown in range(1, asked[-1] + 1)]
        else:
            chances[total] += chance
    return chances


FINITE = ["4d4dl1", "3d4dh1 fire", "2d6ro<3", "4d4ro1kh3", "4d3ro>1kl2", "3d4ro2kh1", "4dF", "3dFkl2-1"]
FINITE += ["(1d8+3)*2", "half 3d4-9", "1d4*1d6", "2d6/1d3", "10-(2d4kh1*3)/2", "d4 fire + 2d3 cold", "9/2"]


@pytest.mark.parametrize("text", FINITE)
def test_odds_and_averages_match_every_fall_of_the_dice(text):
    chances, forecast = every_fall(parse(text)), forecast_dice(parse(text))
    assert forecast.odds["total"] == {total: float(chance) for total, chance in chances.items()}
    assert not forecast.margin
    assert parse(text).average == pytest.approx(float(sum(total * each for total, each in chances.items())))


def test_rerolling_until_matches_icepool():
    for text, die in {
        "4d6rr1dl1": d(6).reroll([1], depth="inf").highest(4, 3),
        "9d10rr>7kl4": d(10).reroll([8, 9, 10], depth="inf").lowest(9, 4),
        "8d6rr<3": 8 @ d(6).reroll([1, 2], depth="inf"),
    }.items():
        assert forecast_dice(parse(text)).odds["total"] == ice_chances(die), text


def test_explosions_match_icepool_and_own_up_to_what_is_left_out():
    chain = d(6).explode(depth=20)
    for text, die in {
        "3d6!": 3 @ chain,
        "(10-1d6!)/2": (10 - chain) // 2,
        "2d6ro1!": 2 @ d(6).reroll([1], depth=1).map({6: 6 + chain}),
    }.items():
        forecast = forecast_dice(parse(text))
        assert 0 < forecast.margin < 1e-11
        for total, chance in ice_chances(die).items():
            assert forecast.odds["total"].get(total, 0) == pytest.approx(chance, abs=forecast.margin + 1e-15)
    assert parse("3d6!").average == pytest.approx(12.6)


def test_kept_explosions_are_sampled():
    forecast = forecast_dice(parse("2d4!kh1"))
    assert forecast.trials
    for total, chance in ice_chances(icepool.highest(d(4), d(4))).items():
        assert forecast.odds["total"][total] == pytest.approx(chance, abs=forecast.margin)


@pytest.mark.parametrize("text", ["1000d2!", "1000d1000ro1kh500", "1d1000*1d1000", "1000d1000/2"])
def test_counting_gives_up_on_what_is_too_large(text):
    assert parse(text).counts() is None


@pytest.fixture
def gm(table):
    gm = table("contamination")
    gm.do("add Thorn max_hp=100")
    return gm


def test_exploding_dice_are_never_called_exact(gm):
    for text in ("odds 1d6!", "odds damage Thorn 1d6!"):
        reply = gm.do(text)
        assert not reply["results"][0]["exact"] and "exact" not in reply["text"]


def test_odds_read_all_that_roll_does(gm):
    assert gm.do("odds d20 with advantage")["results"][0]["odds"]["total"]["20"] == 39 / 400
    for text in ("odds half 1d4", "odds Half of 1d4 fire"):
        assert gm.do(text)["results"][0]["odds"]["total"] == {"0": 0.25, "1": 0.5, "2": 0.25}
    assert "each of the 6 rolls" in gm.do("odds 6x 4d6k3")["text"]


@pytest.mark.parametrize("text", ["(1d4+1)*3", "half 1d4ro1 fire + 1d6 cold", "2dF"])
def test_a_command_has_the_odds_of_its_amount(gm, text):
    expected = Counter()
    for total, chance in every_fall(parse(text)).items():
        expected[str(100 - max(0, total))] += chance
    (result,) = gm.do(f"odds damage Thorn {text}")["results"]
    assert result["exact"]
    assert result["odds"]["hp"] == {hp: float(chance) for hp, chance in expected.items()}


def test_g2_odds_take_a_missing_save_from_its_score(gm):
    gm.do("set Thorn con=14")
    assert gm.do("odds save Thorn con dc=15")["results"][0]["odds"]["success"]["true"] == 0.4


def test_g3_hit_points_under_0_count_as_down(table):
    gm = table("taint")
    gm.do("add Dai max_hp=3")
    assert "ends at 0 HP or less (66.7%)" in gm.do("odds damage Dai 1d6")["text"]


def test_g3_odds_leave_out_the_damage_that_immunity_does(gm):
    gm.do("set Thorn tags=immune-necrotic")
    (result,) = gm.do("odds damage Thorn 1d2 fire + 2d6 necrotic")["results"]
    assert result["odds"]["hp"] == {"98": 0.5, "99": 0.5}
