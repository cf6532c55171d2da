"""What must hold in every game, tried on seeded random ones."""

import json
import random
from functools import partial, reduce
from itertools import pairwise

import pytest

from blightkeeper.engine.game import Game
from blightkeeper.engine.questions import STATE_KEYS
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.packing import unpack
from tests.support import games
from tests.support.table import Dice, Host

SEEDS = range(12)


def stored_game(gm):
    """Less empty books, which count as none."""
    game = unpack(gm.host.service.load(gm.id).document)["game"]
    return {section: value for section, value in game.items() if value != {}}


def opened(store, seed):
    """The GM's seat, the draw, and what draws a command. Odd seeds have random house rules."""
    gm, draw = Host(store, dice=Dice(seed)).table(), random.Random(seed)
    gm.do(*games.OPENING)
    if not seed % 2:
        return gm, draw, partial(games.command, draw)
    for text in games.house_rules(draw):
        assert gm.send(text).status_code < 500, text
    assert len(gm.state()["trackers"]) == 3
    return gm, draw, partial(games.house_command, draw)


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_restores_exactly_and_so_does_redo(sqlite_store, seed):
    gm, _, command = opened(sqlite_store, seed)
    states = [stored_game(gm)]
    for _ in range(80):
        gm.send(command())
        if (state := stored_game(gm)) != states[-1]:
            states.append(state)
    assert len(states) > 15
    for state in reversed(states[:-1]):
        gm.roll("undo")
        assert stored_game(gm) == state
    rolled = gm.host.dice.rolled
    for state in states[1:]:
        gm.roll("redo")
        assert stored_game(gm) == state
    assert gm.host.dice.rolled == rolled


@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_entries_out_of_order_leaves_a_sound_game(sqlite_store, seed):
    gm, draw, command = opened(sqlite_store, seed)
    ids, undone = [], 0
    for _ in range(90):
        roll = draw.random()
        text = f"undo {draw.choice(ids[-6:])}" if ids and roll < 0.25 else "redo" if roll < 0.3 else command()
        response = gm.send(text)
        assert response.status_code < 500, text
        ids += filter(None, [response.json.get("entry")])
        undone += text.startswith("undo ") and response.status_code == 200
        assert_within_bounds(gm.state())
    assert undone > 2


@pytest.mark.parametrize("seed", SEEDS)
def test_a_refusal_changes_nothing(sqlite_store, seed):
    gm, draw, command = opened(sqlite_store, seed)
    refusals = 0
    for _ in range(100):
        before = gm.host.service.load(gm.id)
        # Faces that run out, or do not fit, refuse a command part of the way through.
        ending = draw.choice(("", "", " rolls=1,1 manual=yes", " rolls=2,19,19"))
        status = gm.send(command() + ending).status_code
        assert status < 500
        if status >= 400:
            refusals += 1
            assert gm.host.service.load(gm.id) == before
    assert refusals > 20


@pytest.mark.parametrize("seed", range(24))
def test_time_in_one_step_equals_time_in_many(sqlite_store, seed):
    outcomes = []
    for cuts in (0, 9):
        gm, draw, _ = opened(sqlite_store, seed)
        for _ in range(45):
            gm.send(games.command(draw, forms=(*games.ON_CHARACTERS, *games.ON_TRACKERS * 2 * (seed % 2))))
        total = draw.randint(600, 9000)
        stops = [0, *sorted(draw.sample(range(1, total), cuts)), total]
        steps = [f"wait {end - start}m" for start, end in pairwise(stops)]
        steps += ["day"] * 4 if cuts else ["day 4"]
        rolls = [roll for step in steps for roll in gm.roll(f"{step} through=yes")["rolls"]]
        outcomes.append((stored_game(gm), rolls))
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_survives_a_save_and_a_load(sqlite_store, seed):
    gm, _, command = opened(sqlite_store, seed)
    service, compared = gm.host.service, 0
    for _ in range(60):
        text = command()
        if gm.send(text).status_code == 200:
            version, document, _ = service.load(gm.id)
            campaign = Campaign.unpack(gm.id, version, document)
            game = Game(service.rulebook, campaign.game)
            sheets = {who["name"]: who for who in gm.state()["characters"]}
            for who in game.characters():
                for system, state_keys in game.hooks[STATE_KEYS]:
                    shown = reduce(dict.get, system.key.split("."), sheets[who.name])
                    assert json.loads(json.dumps(state_keys(game, who))) == shown
                    compared += 1
            assert game.dump() == campaign.game, text
            assert campaign.pack() == document
    assert compared > 100


def assert_within_bounds(state):
    for who in state["characters"]:
        assert (who["hp"] is None) == (who["max_hp"] is None)
        assert who["hp"] is None or 0 <= who["hp"] <= who["max_hp"]
        for tracker in who.get("trackers", {}).values():
            low, high = sorted((tracker["best"], tracker["end"]))
            assert low <= tracker["value"] <= high and low <= tracker["start"] <= high
        if body := who.get("contamination"):
            assert 0 <= body["level"] <= 5
            assert len(set(body["mutations"])) == len(body["mutations"])
            assert body["level"] or not body["mutations"]
            assert 0 <= body["steps_left"] <= body["level"]
            assert not body["transformed"] or (who["controller"] == "gm" and 1 <= body["madness"] <= 10)
        if filth := who.get("filth"):
            assert filth["amount"] >= 0 and filth["threshold"] >= 1 and filth["save"] <= 15
            assert not (filth["suspended"] and not filth["amount"])
            assert not set(filth["active"]) & set(filth["suspended"])
        if taint := who.get("taint"):
            assert taint["tp"] <= taint["max_tp"]
            assert all(1 <= days <= 7 for days in taint["jade"])
            assert taint["tp"] < taint["max_tp"] or taint["track"] is None
            if who["status"] == "alive":
                assert taint["tp"] > -10 * taint["max_tp"]
                assert taint["unconscious"] == (taint["tp"] <= -5 * taint["max_tp"])
                assert taint["track"] or not taint["stage"]
        if darkone := who.get("darkone"):
            assert darkone["points"] >= 0
            assert darkone["points"] < 8 or who["controller"] == "gm"


@pytest.mark.parametrize("seed", SEEDS)
def test_no_rule_breaks_a_bound(sqlite_store, seed):
    gm, _, command = opened(sqlite_store, seed + 100)
    rolls = []
    for _ in range(120):
        text = command()
        response = gm.send(text)
        assert response.status_code < 500, text
        rolls += response.json["rolls"] if response.status_code == 200 else []
        assert_within_bounds(gm.state())
    assert len(rolls) > 20 and all(1 <= roll["face"] <= roll["sides"] for roll in rolls)
