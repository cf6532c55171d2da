"""A campaign as it was loaded, with whoever is calling."""

from collections.abc import Iterator
from itertools import islice
from typing import Self

from blightkeeper.engine.actions import Action
from blightkeeper.engine.events import EVERY_PLAYER, Viewer
from blightkeeper.engine.game import Game
from blightkeeper.engine.rulebook import Rulebook
from blightkeeper.engine.who import find
from blightkeeper.service.errors import NotFound, using_store
from blightkeeper.service.model.admin import Admin
from blightkeeper.service.model.caller import Caller
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.entries import Entry, entry_number
from blightkeeper.stores.interface import Store

LARGEST_BATCH = 1_000


class OpenCampaign:
    def __init__(self, store: Store, rulebook: Rulebook, campaign: Campaign, caller: Caller) -> None:
        self.campaign = campaign
        self.caller = caller
        self.game = Game(rulebook, campaign.game)
        self.store = store

    @property
    def admin(self) -> Admin:
        return self.campaign.admin

    @property
    def viewer(self) -> Viewer:
        return self.caller.viewer

    def log(self, newest: int | None = None, batch: int = 25) -> Iterator[Entry]:
        """Entries from the newest back, secrets and all. The further it is read, the more it fetches."""
        newest = newest or self.admin.entries
        with using_store():
            while newest > 0:
                number = 0
                for number, packed in islice(self.store.entries(self.campaign.id, newest, batch), batch):
                    yield Entry.unpack(number, packed)
                newest, batch = number - 1, min(batch * 8, LARGEST_BATCH)

    def entries_at(self, numbers: list[int]) -> Iterator[Entry]:
        with using_store():
            found = self.store.entries_at(self.campaign.id, numbers)
        return (Entry.unpack(number, found[number]) for number in numbers if number in found)

    def entry(self, id: str) -> Entry | None:
        number = entry_number(self.campaign, id)
        return next(self.log(number, batch=1), None) if number else None

    def look_as(self, name: str | None) -> Self:
        """Let a GM look through the eyes of a character's player."""
        if name:
            self.caller.require_gm("look as another player")
            who = find(self.game, self.viewer, name)
            self.caller = Caller("", EVERY_PLAYER if who.npc else Viewer(characters=frozenset([who.id])))
        return self


def find_route(game: Game, route: str) -> Action:
    if route not in game.rulebook.actions:
        raise NotFound(f"This campaign has no action “{route[:80]}”. Its `actions` lists them.")
    return game.rulebook.actions[route]
