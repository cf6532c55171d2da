"""The slash command."""

import json
from collections.abc import Mapping

from blightkeeper.chat.slack.asks import die_message
from blightkeeper.chat.slack.blocks import note
from blightkeeper.chat.slack.cards import home
from blightkeeper.chat.slack.client import Unanswered
from blightkeeper.chat.slack.markup import as_typed
from blightkeeper.chat.slack.opening import open_channel
from blightkeeper.chat.slack.replies import deliver, reply_with_errors
from blightkeeper.chat.slack.visit import Slack, SlackRequest, private
from blightkeeper.engine.character import Json
from blightkeeper.engine.names import tidy
from blightkeeper.engine.refusals import NeedsDie

FIELDS = ("team_id", "channel_id", "user_id", "response_url", "trigger_id")
OPENING = {
    "start": "`start NAME systems=...` begins a campaign in a channel that has none, with you as its GM.",
    "attach": "`attach LINK` brings a campaign from the page into a channel that has none. Give a GM's link.",
}
"""The commands that need no campaign, and their help."""


def answer_command(slack: Slack, form: Mapping[str, str]) -> Json | None:
    """What to answer Slack with, if there is more to say than has been posted."""
    visit = SlackRequest(slack, *(form.get(field, "") for field in FIELDS))
    text = as_typed(form.get("text", ""))
    answer = reply_with_errors(lambda: _serve(visit, text), text)
    limit = slack.max_answer_bytes
    too_large = limit is not None and len(json.dumps(answer)) > limit
    # Where nothing can run after the HTTP answer, this is the only way to answer before redrawing.
    ahead_of_redraws = visit.redraws and slack.afterwards is None and visit.seconds_left > 0
    if answer and (visit.is_late or too_large or ahead_of_redraws):
        answer = _post_instead(visit, answer, too_large=too_large)
    if slack.afterwards is None or not answer:
        visit.send(*visit.redraws)
    else:
        slack.afterwards.extend(visit.redraws)
    return answer


def _post_instead(visit: SlackRequest, answer: Json, *, too_large: bool) -> Json | None:
    """Send the answer to the reply address. Returns what is left to answer with if that fails."""
    (fault,) = visit.send(lambda: visit.respond(answer))
    if not fault:
        return None
    if too_large:
        return private(note(f"The answer may not have reached you. {fault} Any play is in the `log`."))
    # The channel may have it already, and must not be shown one play twice.
    return private(answer) if isinstance(fault, Unanswered) else answer


def _serve(visit: SlackRequest, text: str) -> Json | None:
    word, _, rest = tidy(text).removeprefix("/blight").lstrip().partition(" ")
    if word.lower() == "help" and rest.lower() in OPENING:
        return private(note(OPENING[rest.lower()]))
    opening = word.lower() in OPENING
    try:
        reply = visit.command(text) if word and not opening else None
    except NeedsDie as need:
        return private(die_message(visit, need, {"text": text}))
    if reply:
        return deliver(visit, reply, typed=True)
    if not word and visit.find_campaign():
        return private(home(visit))
    return open_channel(visit, word, rest)
