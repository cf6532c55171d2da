"""Reading a campaign's state, cheaply when nothing has changed."""

from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from blightkeeper.engine.events import EVERY_PLAYER, Viewer
from blightkeeper.engine.game import Game
from blightkeeper.engine.rulebook import Rulebook
from blightkeeper.engine.who import find
from blightkeeper.service.access.credentials import Caller, Credential
from blightkeeper.service.actions.links import require_gm
from blightkeeper.service.campaigns import CampaignService
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.entries import entry_id, newest_entry
from blightkeeper.service.model.packing import to_json
from blightkeeper.service.reading.views import campaign_view


class Snapshot(NamedTuple):
    etag: str
    """V4: it changes only with what this caller may see, in the state or in the log."""
    body: bytes


def looking_as(game: Game, caller: Caller, name: str | None) -> Caller:
    """A GM may look through the eyes of a character's player."""
    if not name:
        return caller
    require_gm(caller, "look as another player")
    who = find(game, caller.viewer, name)
    return Caller("", EVERY_PLAYER if who.npc else Viewer(characters=frozenset([who.id])))


def poll(
    service: CampaignService, campaign_id: str, who: Credential, as_player: str | None = None
) -> Snapshot:
    return _snapshot(service.rulebook, campaign_id, service.load(campaign_id).document, who, as_player)


@lru_cache(maxsize=128, typed=True)
def _snapshot(
    rulebook: Rulebook, campaign_id: str, document: bytes, who: Credential, as_player: str | None
) -> Snapshot:
    # The whole document is in the cache's key, so a revoked link finds nothing there.
    campaign = Campaign.unpack(campaign_id, 0, document)
    game = Game(rulebook, campaign.game)
    caller = looking_as(game, who.identify(campaign), as_player)
    body = to_json(campaign_view(game, campaign, caller))
    newest = entry_id(campaign, newest_entry(campaign, caller.viewer))
    return Snapshot(blake2b(body + newest.encode(), digest_size=12).hexdigest(), body)
