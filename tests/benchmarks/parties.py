"""Campaigns of any size in mid-story, drawn at random so that nothing is tuned to them."""

import random
import tempfile
from contextlib import contextmanager
from pathlib import Path

from blightkeeper.stores.sqlite import SqliteStore

_SYLLABLES = ["ka", "dor", "wyn", "ith", "bro", "sel", "mar", "oss", "ul", "fen", "tha", "rik"]


@contextmanager
def scratch_db():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder) / "bench.db"


@contextmanager
def scratch_store():
    with scratch_db() as path:
        store = SqliteStore(path)
        yield store
        store.close()


def story(size, seed=None):
    """The names of `size` characters, and commands that afflict them with all five systems."""
    draw = random.Random(seed)
    names = [f"{''.join(draw.sample(_SYLLABLES, 2)).title()}{n}" for n in range(size)]
    commands = ["place Marsh taint=yes corrupted=yes", "place Well spring=yes", "place Drain filth=reek"]
    for name in names:
        scores = " ".join(f"{field}={draw.randint(10, 16)}" for field in ("con", "ht", "will"))
        saves = " ".join(f"{field}_save={draw.randint(-1, 6)}" for field in ("con", "wis", "cha"))
        commands += [
            f"add {name} level={draw.randint(1, 9)} max_hp={draw.randint(20, 80)} {scores} {saves}",
            f"contamination gain {name} {draw.randint(1, 2)}",
            f"filth expose {name} refuse turns={draw.randint(1, 4)}",
            f"taint lose {name} 1d",
            f"darkone give {name} {draw.randint(1, 3)}",
            f"corruption gain {name} {draw.randint(1, 3)}d{draw.choice((6, 8, 12))}",
        ]
    return names, commands


def house_rules(names, seed=None):
    """Commands that add trackers, a table and an hourly place to a story, and give everyone a share."""
    draw = random.Random(seed)
    commands = [
        "tracker add rads like=radiation",
        'table bouts "1-3 Flees: runs blindly" "4-5 Faints" "6 Raves"',
        "tracker add nerve start=60 best=99 end=0 test=1d100 shock=5 shock_roll=bouts rest=+1",
        'tracker stage nerve 45 "Shaken: starts at small sounds" checks=-1',
        "place Crater rads.gain=1d4 rads.every=1h rads.dc=12",
    ]
    for name in names:
        commands += [
            f"nerve lose {name} {draw.randint(1, 20)}",
            f"effect {name} Bruised for={draw.randint(2, 90)}h checks=-{draw.randint(1, 2)}",
        ]
    return commands


def campaign_commands(size, house=False):
    """A story, with or without house rules."""
    names, commands = story(size)
    return names, commands + (house_rules(names) if house else [])
