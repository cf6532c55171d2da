"""Discord's cold start, beside a bot on discord-interactions, Flask, d20 and boto3; and completion.

The cold start is measured as in `bench_cold_start.py`. A completion is timed from the signed request to its
answer, on SQLite, in the process.
"""

from functools import partial

from tests.benchmarks.bench_cold_start import Bot, compare
from tests.benchmarks.measure import Row, side_by_side
from tests.benchmarks.parties import scratch_store, story
from tests.support import stack
from tests.support.discord import CHANNEL, GUILD, fake_discord
from tests.support.discord_club import DiscordClub


def run():
    with stack.running() as deployed, fake_discord() as discord:
        environment = deployed.environment("Discord") | {"DISCORD_API_URL": discord.api_url}
        event_of = partial(stack.interaction_event, discord)
        make_bot = partial(Bot, environment=environment, event_of=event_of, sign="allowed_mentions")
        libraries = "discord-interactions flask apig-wsgi"
        yield from compare(deployed, "Discord", f"{GUILD}:{CHANNEL}", libraries, make_bot)
    with scratch_store() as store, fake_discord() as discord:
        club = DiscordClub(store, discord)
        club.gm.type("start Drakkenheim systems=all")
        names, scene = story(200)
        page = club.page()
        for command in scene:
            page.roll(command)
        texts = ("", "con", "damage ", f"damage {names[0][:2]}", f"move {names[7]} ", f"set {names[9]} ")
        for user, role in ((club.gm, "GM"), (club.ann, "player")):
            assert user.complete("show ")[1:]
            slowest = max(side_by_side(*(partial(user.complete, text) for text in texts)))
            yield Row(f"slowest of six completions for a {role}, 200 characters", slowest, "ms", at_most=20)
