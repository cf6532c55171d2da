"""Routes that make, list and revoke links."""

from typing import Any

from flask import Blueprint, Response

from blightkeeper.api import schemas
from blightkeeper.api.endpoints import endpoint, key_for, token, token_or_admin
from blightkeeper.engine.character import Json
from blightkeeper.engine.options import Flag, Name, Text
from blightkeeper.service.actions import links
from blightkeeper.service.campaigns import CampaignService

blueprint = Blueprint("links", __name__)


class Label(Text):
    max_length = 40


@endpoint(
    blueprint,
    "POST",
    "/campaigns/<campaign>/links",
    schemas.NewLink,
    {
        "character": Name("For the player of this character."),
        "gm": Flag("For a GM."),
        "display": Flag("For a shared screen: it only looks."),
        "label": Label("A few words to tell it from others, such as whose phone it is on."),
    },
    status=201,
)
def make_link(service: CampaignService, campaign: str, **purpose: Any) -> Json:
    """Make a link. Takes a GM's token, or the admin key if that is lost."""
    import segno

    reply = service.write(
        campaign,
        token_or_admin(),
        lambda tx: links.make_link(tx, **purpose),
        key_for(sorted(purpose.items())),
    )
    assert reply.link
    url = service.link_url(reply)
    # A fixed mask: choosing the best of eight takes most of the time, and screens are easy to scan.
    rows = segno.make(url, micro=False, mask=0).matrix
    return {
        "id": reply.link.id,
        "token": reply.link.token,
        "url": url,
        "qr": ["".join(map(str, row)) for row in rows],
    }


@endpoint(blueprint, "GET", "/campaigns/<campaign>/links", schemas.Links)
def list_links(service: CampaignService, campaign: str) -> Json:
    """The campaign's links, without their tokens. For a GM."""
    return {"links": links.list_links(service.open(campaign, token()))}


@endpoint(blueprint, "DELETE", "/campaigns/<campaign>/links/<link>", "", status=204)
def revoke_link(service: CampaignService, campaign: str, link: str) -> Response:
    """Revoke a link. For a GM."""
    service.write(campaign, token(), lambda tx: links.revoke_link(tx, link), key_for())
    return Response(status=204)
