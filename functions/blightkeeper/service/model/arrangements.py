"""What `undo` takes back outside the game: who plays which character, and the schedule as a GM set it."""

from blightkeeper.engine.character import Json

PLAYER = "player:"
SCHEDULE = "schedule"
_SET_BY_A_GM = ("job", "at", "tz", "on", "paused", "unseen")


def arrangements_of(admin: Json) -> Json:
    """A snapshot to compare. It leaves out how far the schedule has got, which no undo winds back."""
    members = admin["members"].items()
    found: Json = {f"{PLAYER}{id}": user for user, seat in members for id in seat.get("characters", ())}
    if schedule := admin.get("schedule"):
        found[SCHEDULE] = {key: schedule[key] for key in _SET_BY_A_GM}
    return found


def seat_players(admin: Json, arrangements: Json) -> None:
    """Give each character to the member that the snapshot names."""
    for seat in admin["members"].values():
        seat["characters"] = []
    for key, user in arrangements.items():
        if key.startswith(PLAYER):
            admin["members"].setdefault(user, {"characters": []})["characters"].append(
                int(key[len(PLAYER) :])
            )
