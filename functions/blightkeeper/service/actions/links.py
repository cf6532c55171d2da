"""V1: links to the page. Each carries a token, which is stored only as a hash."""

import secrets

from blightkeeper.engine.character import Json
from blightkeeper.engine.game import Game
from blightkeeper.engine.refusals import Forbidden, Refusal
from blightkeeper.engine.who import find
from blightkeeper.rules.core.settings import find_systems
from blightkeeper.service.access.credentials import Caller, sha256_hex
from blightkeeper.service.errors import Conflict, NotFound
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.transaction import NewLink, Transaction

MAX_LINKS = 500


def require_gm(caller: Caller, what: str) -> None:
    if not caller.viewer.gm:
        raise Forbidden(f"Only a GM can {what}.")


def set_up(tx: Transaction, name: str, systems: list[str]) -> None:
    """Fill in a campaign that is being founded."""
    tx.edit_admin()["name"] = name
    tx.game.change_setting("systems", find_systems(tx.game.rulebook, systems))
    tx.campaign.game = tx.game.dump()  # The beginning is not a change that `undo` could take back.


def issue_link(tx: Transaction, seat: Json) -> None:
    """`seat` holds `gm`, `display` or `characters`; or `member`, to stand for someone in Slack."""
    links = tx.edit_admin()["links"]
    if len(links) >= MAX_LINKS:
        raise Refusal(f"A campaign holds at most {MAX_LINKS} links. Revoke one first.")
    id = secrets.token_hex(5)
    links[id] = seat | {"created": int(tx.now)}
    renew_link(tx, id)


def renew_link(tx: Transaction, id: str) -> None:
    links = tx.edit_admin()["links"]
    if id not in links:
        raise Conflict("The link that this request made has been revoked. Ask for a new one, with a new key.")
    tx.link = NewLink(id, secrets.token_urlsafe(24))
    links[id]["hash"] = sha256_hex(tx.link.token)


def make_link(tx: Transaction, character: str | None = None, gm: bool = False, display: bool = False) -> None:
    require_gm(tx.by, "make links")
    if bool(character) + gm + display != 1:
        raise Refusal(
            "Say what the link is for, with just one of `character`, `gm: true` and `display: true`."
        )
    if not character:
        return issue_link(tx, {"gm": True} if gm else {"display": True})
    who = find(tx.game, tx.caller, character)
    if who.npc:
        raise Refusal(f"{who.name} is an NPC, which players cannot see. Give `set` `npc=no` first.")
    return issue_link(tx, {"characters": [who.id]})


def revoke_link(tx: Transaction, id: str) -> None:
    require_gm(tx.by, "revoke links")
    admin = tx.edit_admin()
    if admin["links"].pop(id, None) is None:
        raise NotFound("There is no such link. It may be revoked already.")
    if not has_a_gm(tx.campaign):
        raise Conflict("That is the last GM's link. Make another before revoking it.")


def has_a_gm(campaign: Campaign) -> bool:
    """A member has no way in once the campaign has no channel."""
    kinds = ("links", "members") if campaign.admin["channel"] else ("links",)
    return any(seat.get("gm") for kind in kinds for seat in campaign.admin[kind].values())


def link_url(public_url: str, campaign: Campaign, link: NewLink) -> str:
    """The token is in the fragment, which a browser sends to no server."""
    return f"{public_url}/#{campaign.id}/{link.token}"


def list_links(game: Game, campaign: Campaign, caller: Caller) -> list[Json]:
    require_gm(caller, "list links")
    listed = []
    for id, link in campaign.admin["links"].items():
        seat = campaign.admin["members"].get(link["member"], {}) if "member" in link else link
        listed.append(
            {
                "id": id,
                "role": "gm" if seat.get("gm") else "display" if seat.get("display") else "player",
                "characters": [game.character(n).name for n in seat.get("characters", ()) if game.has(n)],
                "from_slack": "member" in link,
                "current": caller.id == f"link:{id}",
                "created": link["created"],
            }
        )
    return listed
