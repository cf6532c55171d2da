"""Reading a campaign's state, cheaply when nothing has changed."""

from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from blightkeeper.service.access.credentials import Credential
from blightkeeper.service.campaigns import CampaignService
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.entries import entry_id, newest_entry
from blightkeeper.service.model.packing import to_json
from blightkeeper.service.open_campaign import OpenCampaign
from blightkeeper.service.reading.views import campaign_view


class Snapshot(NamedTuple):
    etag: str
    """V4: it changes only with what this caller may see, in the state or in the log."""
    body: bytes


def poll(
    service: CampaignService, campaign_id: str, who: Credential, as_player: str | None = None
) -> Snapshot:
    return _snapshot(service, campaign_id, service.load(campaign_id).document, who, as_player)


@lru_cache(maxsize=128, typed=True)
def _snapshot(
    service: CampaignService, campaign_id: str, document: bytes, who: Credential, as_player: str | None
) -> Snapshot:
    # The whole document is in the cache's key, so a revoked link finds nothing there.
    campaign = Campaign.unpack(campaign_id, 0, document)
    opened = OpenCampaign(service.store, service.rulebook, campaign, who.identify(campaign)).look_as(
        as_player
    )
    body = to_json(campaign_view(opened.game, campaign, opened.caller))
    newest = entry_id(campaign, newest_entry(campaign, opened.viewer))
    return Snapshot(blake2b(body + newest.encode(), digest_size=12).hexdigest(), body)
