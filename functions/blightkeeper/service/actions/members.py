"""A campaign's Slack channel and the people in it: who plays whom, and who is a GM."""

import re

from blightkeeper.engine.actions import ANY_STATE, Access, Who
from blightkeeper.engine.character import Character, Json
from blightkeeper.engine.options import Choice, Flag, Option
from blightkeeper.engine.refusals import CannotApply, Refusal
from blightkeeper.service.actions.links import has_a_gm, issue_link
from blightkeeper.service.errors import Conflict
from blightkeeper.service.transaction import CAMPAIGN_ACTIONS, Transaction

BOARD = "board"
"""Its key among the campaign's `posts`: the messages that are kept up to date."""
LINKS_EACH = 5
"""A member's oldest link lapses to make room."""

ASSIGNED = CAMPAIGN_ACTIONS.event("assigned", "{who} has a new player.")
UNASSIGNED = CAMPAIGN_ACTIONS.event("unassigned", "{who} has no player in Slack now.")
PROMOTED = CAMPAIGN_ACTIONS.event("promoted", "The campaign has another GM.")
DEMOTED = CAMPAIGN_ACTIONS.event("demoted", "The campaign has one GM fewer.")
DETACHED = CAMPAIGN_ACTIONS.event(
    "detached", "The campaign has left its Slack channel, and goes on on the page."
)
ABOUT_A_MEMBER = (ASSIGNED.key, PROMOTED.key)
"""These have a `user`, whom Slack can name."""


class Person(Option):
    """Someone in Slack, as it sends a mention. Names there change, and are not unique."""

    json_types = ("string",)

    def read(self, text: str) -> str:
        if not (mention := re.fullmatch(r"<@([A-Z0-9_]{1,30})(?:\|[^<>]*)?>", text, re.IGNORECASE)):
            raise Refusal(f"“{text[:40]}” is plain text. In Slack, type @ and pick the person from its list.")
        return mention[1].upper()


def take_channel(tx: Transaction, channel: str, user: str) -> None:
    """Play the campaign in a channel, with this user as a GM."""
    admin = tx.edit_admin()
    admin["channel"] = channel
    admin["members"].setdefault(user, {})["gm"] = True


@CAMPAIGN_ACTIONS.action(
    "assign",
    {"player": Person("@person, or `none`.", required=True, positional=True, clearable=True)},
    states=ANY_STATE,
    example="assign Thorn <@U024BE7LH>",
)
def assign(tx: Transaction, who: Character, player: str | None) -> None:
    """Give a character to a player in Slack."""
    if who.npc and player:
        raise CannotApply(f"{who.name} is an NPC, which players cannot see. Give `set` `npc=no` first.")
    members = tx.edit_admin()["members"]
    for seat in members.values():
        seat["characters"] = [id for id in seat.get("characters", ()) if id != who.id]
    if player:
        members.setdefault(player, {"characters": []})["characters"].append(who.id)
    tx.report(ASSIGNED if player else UNASSIGNED, who, user=player)


@CAMPAIGN_ACTIONS.action(
    "gm",
    {
        "person": Person("@person.", required=True, positional=True),
        "remove": Flag("Make them a player again."),
    },
    who=Who.NONE,
    example="gm <@U024BE7LH>",
)
def appoint(tx: Transaction, person: str, remove: bool | None) -> None:
    """Make someone in Slack a GM as well."""
    members = tx.edit_admin()["members"]
    seat = members.setdefault(person, {})
    if seat.get("gm", False) == (not remove):
        raise Conflict("They are not a GM." if remove else "They are a GM already.")
    seat["gm"] = not remove
    in_channel = any(seat.get("gm") for seat in members.values())
    if not (in_channel if tx.campaign.admin["channel"] else has_a_gm(tx.campaign)):
        raise Conflict("That is the last GM. Make someone else a GM first: `gm @person`.")
    tx.report(DEMOTED if remove else PROMOTED, user=person)


@CAMPAIGN_ACTIONS.action("link", access=Access.ANYONE, who=Who.NONE, example="link")
def link(tx: Transaction) -> None:
    """Get your own link to the campaign's page, from Slack."""
    # A link that could make others would outlive its revoking.
    if not tx.by.in_slack:
        return tx.tell("`link` is for Slack, where it gives each person their own way to the page.")
    _require_address(tx)
    user = tx.by.id.partition(":")[2]
    links = tx.edit_admin()["links"]
    for id in [id for id, link in links.items() if link.get("member") == user][: 1 - LINKS_EACH]:
        del links[id]
    issue_link(tx, {"member": user})
    return tx.tell("Your own link to the page. Whoever has it can see and do all that you can:")


def _require_address(tx: Transaction) -> None:
    if not tx.service.public_url:
        raise Refusal(
            "This server does not know the page's address. Whoever runs it must set BLIGHT_PUBLIC_URL."
        )


@CAMPAIGN_ACTIONS.action(
    "board",
    {"switch": Choice("`off` stops its updates.", ("on", "off"), positional=True)},
    access=Access.ANYONE,
    who=Who.NONE,
    example="board",
)
def board(tx: Transaction, switch: str | None) -> Json:
    """Post a party board in Slack that keeps itself up to date."""
    if not tx.by.in_slack:
        tx.tell("`board` is for Slack. Type it in the campaign's channel.")
    elif switch == "off":
        tx.edit_admin().get("posts", {}).pop(BOARD, None)
        tx.tell("The board is no longer kept up to date.")
    else:
        tx.edit_admin()  # Slack's side posts it. The write leaves a receipt, so that it does so once.
        tx.tell("The board is up, and keeps itself up to date. Pin it to keep it at hand.")
    return {"board": tx.by.in_slack and switch != "off"}


@CAMPAIGN_ACTIONS.action("detach", who=Who.NONE, example="detach")
def detach(tx: Transaction) -> None:
    """Take the campaign out of its Slack channel. It goes on on the page, and `attach` brings it back."""
    if not tx.campaign.admin["channel"]:
        return tx.tell("This campaign is in no Slack channel. `/blight attach LINK` there brings it in.")
    tx.edit_admin().update(channel=None, posts={})
    tx.report(DETACHED)
    if tx.by.in_slack or not has_a_gm(tx.campaign):
        issue_link(tx, {"gm": True})
        tx.tell("Keep this GM's link. It opens the campaign on the page, and `attach` takes it:")
    return None
