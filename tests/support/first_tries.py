"""Judging what becomes of a newcomer's first tries.

Each case has a command that says what is meant, and ways in which people might type it. A try is understood
if it does what that command does with the same dice, offered if it is refused and the first offer does so,
misread if it changes the game or rolls in any other way, and otherwise refused.
"""

import json
from typing import NamedTuple


class Verdict(NamedTuple):
    word: str
    typed: str
    reply: str


def _seat(host, case):
    gm = host.table(case["system"])
    for text in case["setup"]:
        gm.roll(text)
    return gm, gm if case["seat"] == "gm" else gm.player(case["seat"])


def _game(gm):
    state = gm.state()
    characters = [who | {"id": None} for who in state["characters"]]
    return json.dumps([state["minutes"], characters, state["books"]], sort_keys=True).lower()


def _outcome(gm, answer):
    scores = [(result.get("total"), result.get("success")) for result in answer["results"]]
    told = None if answer["entry"] else answer["text"].splitlines()[-1]
    return _game(gm), [roll["sides"] for roll in answer["rolls"]], scores, told


def judge(host, case):
    gm, seat = _seat(host, case)
    meant = seat.roll(case["means"])
    wanted, faces = _outcome(gm, meant), [roll["face"] for roll in meant["rolls"]]
    dice = f" rolls={','.join(map(str, faces))}" if faces else ""
    for typed in case["typed"]:
        gm, seat = _seat(host, case)
        before = _game(gm)
        response = seat.send(typed + dice)
        if response.status_code == 200 and _outcome(gm, response.json) == wanted:
            yield Verdict("understood", typed, "")
            continue
        if response.status_code != 200 and dice:
            response = seat.send(typed)
        assert response.status_code < 500, typed
        answer = response.json
        if response.status_code == 200:
            did_something = _game(gm) != before or answer["rolls"]
            yield Verdict("misread" if did_something else "refused", typed, answer["text"])
            continue
        offered = [seat.send(text + dice) for text in answer["instead"][:1]]
        is_right = offered and offered[0].status_code == 200 and _outcome(gm, offered[0].json) == wanted
        yield Verdict("offered" if is_right else "refused", typed, f"{answer['detail']} {answer['instead']}")
