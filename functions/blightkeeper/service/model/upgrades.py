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


def _name_the_platform(game: Json, admin: Json) -> None:
    """Format 1 knew one platform, and kept no record of a member who had only asked for a link."""
    members = admin.setdefault("members", {})
    for link in admin.setdefault("links", {}).values():
        if "member" in link:
            members.setdefault(link["member"], {})
    for member in members.values():
        member["platform"] = "slack"
    admin["channel"] = admin.get("channel") and ["slack", admin["channel"]]


def _keep_only_what_cannot_be_derived(game: Json, admin: Json) -> None:
    admin.pop("due", None)
    admin["posts"] = {key: [post["ts"], post.get("waiting")] for key, post in admin.get("posts", {}).items()}


_STEPS = {2: (_move_asks_into_the_game, _name_the_platform, _keep_only_what_cannot_be_derived)}
"""By the format that they lead to."""


def upgrade_document(format: int, game: Json, admin: Json) -> None:
    """Change a document or an export's two parts in place."""
    for later in range(format + 1, FORMAT + 1):
        for step in _STEPS[later]:
            step(game, admin)
