"""Getting a reply to those who may see each part of it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from blightkeeper.chat.slack import ask_posts, blocks, plays
from blightkeeper.chat.slack.blocks import Row, literal, note, said
from blightkeeper.chat.slack.board import put_up
from blightkeeper.chat.slack.cards import character_card
from blightkeeper.chat.slack.client import Declined, Job
from blightkeeper.chat.slack.markup import escape
from blightkeeper.chat.slack.notifier import redraws
from blightkeeper.chat.slack.plays import ASK
from blightkeeper.chat.slack.visit import SlackRequest, private, public
from blightkeeper.engine.actions import SHARED
from blightkeeper.engine.character import Json
from blightkeeper.engine.game import Game
from blightkeeper.engine.refusals import Refusal
from blightkeeper.service.actions.links import link_url
from blightkeeper.service.campaigns import Reply
from blightkeeper.service.errors import TryLater
from blightkeeper.service.notifier import NotPosted

_SLACK_HELP = (
    "`/blight` alone shows your character, with buttons for what you can do.",
    "`link` opens the page, and `board` posts the party. A GM also has `assign`, `gm` and `detach`.",
)


def reply_with_errors(serve: Callable[[], Json | None], typed: str = "") -> Json | None:
    """The answer, or else a private word on what went wrong."""
    try:
        return serve()
    except (Refusal, TryLater) as fault:
        return private(blocks.message([(literal if "`" in typed else said)(str(fault))]))
    except Exception:
        logging.getLogger(__name__).exception("A request from Slack failed")
        return private(note("Something went wrong on our side. Look at the `log` before trying again."))


def deliver(visit: SlackRequest, reply: Reply, *also: Job, typed: bool = False) -> Json | None:
    """Send each part to its readers. For a `typed` command, the part that is left is the HTTP answer."""
    game, campaign, entry = Game(visit.service.rulebook, reply.campaign.game), reply.campaign, reply.entry
    visit.redraws += redraws(visit.service, visit.client, reply)
    shown = plays.for_channel(game, campaign, entry) if entry else None
    own = _for_caller(visit, game, reply) or (None if shown else note("Done."))
    confided = list(plays.private_messages(game, campaign, entry, but=visit.member.user)) if entry else []
    if visit.client.token:
        also += tuple(partial(_confide, visit, user, each) for user, each in confided)
    elif confided and reply.caller.viewer.gm:
        own = _joined(
            own, note("With no SLACK_BOT_TOKEN, the others who may see this must look in the `log`.")
        )

    def send(*jobs: Job) -> list[NotPosted | None]:
        """A repeated delivery has nothing new to post."""
        return [None] if reply.repeated else visit.send(*jobs, *also)

    to_channel = [partial(_announce, visit, reply, shown)] if shown else []
    to_caller = [partial(visit.respond, private(own))] if own else []
    if not typed:
        send(*to_channel, *to_caller)
        return None
    if shown and entry and entry.open:
        # An in_channel answer also shows what was typed.
        send(*to_caller)
        return public(shown)
    outcomes = send(*to_channel)
    if shown and (fault := outcomes[0]):
        own = _joined(shown, own, note(f"That counted, but the channel may not have been told. {fault}"))
    return own and private(own)


def _confide(visit: SlackRequest, user: str, message: Json) -> None:
    try:
        visit.client.post(visit.channel, message, user)
    except Declined:
        # Slack allows a private word in a channel only to a bot that has been invited there.
        visit.client.post(user, blocks.direct(message))


def _announce(visit: SlackRequest, reply: Reply, message: Json) -> None:
    if reply.action == ASK and visit.client.token:
        # Where the bot may not post, as in a private channel, the ask still follows its own buttons.
        with suppress(Declined):
            return ask_posts.post(visit.service, visit.client, reply)
    return visit.respond(public(message))


def _for_caller(visit: SlackRequest, game: Game, reply: Reply) -> Json | None:
    viewer, campaign = reply.caller.viewer, reply.campaign
    if reply.action == f"{SHARED}/board" and reply.results[0]["board"] and not reply.repeated:
        return put_up(visit, reply)
    if reply.action == f"{SHARED}/show" and len(reply.results) == 1 and "gauges" in reply.results[0]:
        return character_card(game, campaign, viewer, reply.results[0])
    rows = _told(game, reply) if reply.told else []
    if reply.action == f"{SHARED}/help" and any("`help commands`" in line for line in reply.told):
        rows += map(said, _SLACK_HELP)
    if reply.link:
        url = link_url(visit.service.public_url, campaign, reply.link)
        rows.append(Row(url, f"<{escape(url)}>"))
    hidden = plays.for_one(game, campaign, reply.entry, viewer) if reply.entry else None
    return _joined(hidden, blocks.message(rows) if rows else None)


def _told(game: Game, reply: Reply) -> list[Row]:
    """A backtick in what people wrote must not be taken for the start of a command."""
    lines, viewer = reply.told, reply.caller.viewer
    if reply.action == f"{SHARED}/help":
        return list(map(said, lines))
    if reply.action == f"{SHARED}/log":
        # The only ones of our own are around the id that begins an entry.
        return [(said if line.count("`") == 2 * line.startswith("`") else literal)(line) for line in lines]
    known = reply.campaign.game if viewer.gm else (game.names(viewer), reply.results)
    return list(map(literal if "`" in repr(known) else said, lines))


def _joined(*messages: Json | None) -> Json | None:
    present = [each for each in messages if each]
    if len(present) < 2:
        return present[0] if present else None
    return blocks.joined(present)
