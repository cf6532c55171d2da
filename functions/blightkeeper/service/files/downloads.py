"""A file that is handed to a user."""

import re
from typing import NamedTuple

from blightkeeper.service.model.campaign import Campaign


class Download(NamedTuple):
    name: str
    media_type: str
    body: bytes
    note: str = ""
    """What the file leaves out, in ASCII."""
    next: str = ""
    """If `body` is not the end of the file, the cursor that fetches more."""


def file_name(campaign: Campaign, ending: str) -> str:
    """Only letters, digits and hyphens of the campaign's name, so it is safe in a header and on any disk."""
    stem = "-".join(re.findall(r"[^\W_]+", campaign.name.lower()))[:40].rstrip("-")
    return f"{stem or 'campaign'}-{ending}"
