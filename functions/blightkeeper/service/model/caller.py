"""V1: who is calling."""

from typing import NamedTuple

from blightkeeper.engine.events import Viewer
from blightkeeper.engine.refusals import Forbidden
from blightkeeper.service.model.admin import Channel


class Caller(NamedTuple):
    id: str
    """`link:ID`, `PLATFORM:USER`, `admin` or `schedule`."""
    viewer: Viewer
    looks_only: bool = False
    channel: Channel | None = None
    """Where they typed, if a chat platform vouches for them, and not a link that they were given there."""

    @property
    def user(self) -> str:
        """The id of the link or the member."""
        return self.id.partition(":")[2]

    def require_gm(self, what: str) -> None:
        if not self.viewer.gm:
            raise Forbidden(f"Only a GM can {what}.")
