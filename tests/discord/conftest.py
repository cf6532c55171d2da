import pytest

from tests.support.discord import fake_discord
from tests.support.discord_club import DiscordClub


@pytest.fixture
def discord():
    with fake_discord() as stand_in:
        yield stand_in


@pytest.fixture
def club(sqlite_store, discord):
    """A campaign of all the systems, in which Ann plays Thorn and Bob plays Wren."""
    club = DiscordClub(sqlite_store, discord).begun()
    discord.calls.clear()
    return club
