"""Bringing what an earlier release stored up to the present format, one named step at a time."""

from blightkeeper.engine.character import Json

FORMAT = 2
"""The version of everything stored: documents, log entries and exports."""


def _move_asks_into_the_game(game: Json, admin: Json) -> None:
    asks = admin.pop("asks", ())
    game["ask"] = {
        ask["id"]: {"order": order, "action": ask["action"], "given": ask["given"], "asked": ask["asked"]}
        for order, ask in enumerate(asks, 1)
    }
    game["owed"] = {f"{ask['id']}:{id}": True for ask in asks for id in ask["waiting"]}


_STEPS = {2: (_move_asks_into_the_game,)}
"""By the format that they lead to."""


def upgrade_document(format: int, game: Json, admin: Json) -> None:
    """Change a document or an export's two parts in place."""
    for later in range(format + 1, FORMAT + 1):
        for step in _STEPS[later]:
            step(game, admin)
