"""Discord's cold start, beside a bot on discord-interactions, Flask, d20 and boto3; commands; completion.

The cold start is measured as in `bench_cold_start.py`. A command or a completion is timed from the signed
request to its answer, on SQLite, in the process. A command's time includes any further posts to the stand-in.
"""

import json
import time
from functools import partial

from blightkeeper.chat.discord.web import INTERACTIONS
from tests.benchmarks.bench_cold_start import Bot, compare
from tests.benchmarks.bench_http import FEATURES, SIZES, Stopwatch, by_size, only_looks
from tests.benchmarks.bench_slack import ROUNDS, filled
from tests.benchmarks.measure import Row, side_by_side
from tests.benchmarks.parties import scratch_store
from tests.support import stack
from tests.support.discord import CHANNEL, GUILD, fake_discord
from tests.support.discord_club import DiscordClub, command_data, signed_headers


def type_in(club, text, watch):
    """The stand-in's own work, in making the request and checking its answer, is not timed."""
    interaction = watch.aside(lambda: club.gm.begin(2, command_data(command=text), typed=text))
    body = json.dumps(interaction.payload)
    headers = watch.aside(lambda: signed_headers(body, club.host.clock()))
    status, _ = club.workspace.sender(INTERACTIONS, body, headers)
    assert status in (200, 202)


def every_feature(store, discord, house):
    clubs = [filled(DiscordClub(store, discord, channel=str(size)), size, house) for size in SIZES]
    seats = [club.page() for club, _ in clubs]
    for text in FEATURES[house]:
        watch = Stopwatch(time.perf_counter)
        calls = [partial(type_in, club, text.format(who=names[0]), watch) for club, names in clubs]
        works = (partial(watch.play, gm, call) for gm, call in zip(seats, calls, strict=True))
        times = side_by_side(*works, rounds=ROUNDS, clock=watch)
        assert watch.plays == (0 if only_looks(text) else len(clubs) * (ROUNDS + 1)), text
        yield from by_size(text, house, times)


def run():
    with stack.running() as deployed, fake_discord() as discord:
        environment = deployed.environment("Discord") | {"DISCORD_API_URL": discord.api_url}
        event_of = partial(stack.interaction_event, discord)
        make_bot = partial(Bot, environment=environment, event_of=event_of, sign="allowed_mentions")
        libraries = "discord-interactions flask apig-wsgi"
        yield from compare(deployed, "Discord", f"{GUILD}:{CHANNEL}", libraries, make_bot)
    for house in FEATURES:
        with scratch_store() as store, fake_discord() as discord:
            yield from every_feature(store, discord, house)
    with scratch_store() as store, fake_discord() as discord:
        club, names = filled(DiscordClub(store, discord), 200)
        texts = ("", "con", "damage ", f"damage {names[0][:2]}", f"move {names[7]} ", f"set {names[9]} ")
        for user, role in ((club.gm, "GM"), (club.ann, "player")):
            assert user.complete("show ")[1:]
            slowest = max(side_by_side(*(partial(user.complete, text) for text in texts)))
            yield Row(f"slowest of six completions for a {role}, 200 characters", slowest, "ms", at_most=20)
