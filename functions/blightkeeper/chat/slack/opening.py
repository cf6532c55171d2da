"""A channel with no campaign yet: `start`, `attach`, and a welcome for anything else."""

import re
from functools import partial

from blightkeeper.chat.slack import blocks
from blightkeeper.chat.slack.blocks import button, literal, note, said
from blightkeeper.chat.slack.visit import NO_CAMPAIGN, SlackRequest, channel_key, private, public
from blightkeeper.commands.named import take_named
from blightkeeper.commands.positions import fill_slots
from blightkeeper.commands.words import split
from blightkeeper.engine.actions import SHARED, Who
from blightkeeper.engine.character import Json
from blightkeeper.engine.names import listing, matches
from blightkeeper.engine.options import Many, Name, Word, load
from blightkeeper.engine.refusals import Refusal
from blightkeeper.engine.rule_sets import RuleSet
from blightkeeper.service.access.credentials import Token
from blightkeeper.service.actions.links import require_gm, set_up
from blightkeeper.service.actions.members import take_channel
from blightkeeper.service.campaigns import Key
from blightkeeper.service.errors import Conflict
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.transaction import Transaction

_LINK = re.compile(r"#(\w+)/([\w-]+)")
_OPENING = RuleSet(SHARED)


@_OPENING.action(
    "start",
    {
        "name": Name("The campaign's name.", required=True, positional=True),
        "systems": Many(Word("The systems to run."), required=True),
    },
    who=Who.NONE,
    example="start The Long Rot systems=all",
)
def _found(tx: Transaction, visit: SlackRequest, name: str, systems: list[str]) -> None:
    set_up(tx, name, systems)
    take_channel(tx, channel_key(visit.team, visit.channel), visit.member.user)


def open_channel(visit: SlackRequest, word: str, rest: str) -> Json | None:
    if matches(word, ["start"]):
        return _start(visit, rest)
    if matches(word, ["attach"]):
        return _attach(visit, rest)
    systems = visit.service.rulebook.systems.values()
    choices = (f"`{system.name}` ({system.game}): {system.summary}" for system in systems)
    return private(note(NO_CAMPAIGN, "Choose one or more systems, with commas between:", *choices))


def _start(visit: SlackRequest, rest: str) -> Json:
    action, rulebook = _OPENING.actions["start"], visit.service.rulebook
    given, words = take_named(action, action.options, split(rest)[0], ())
    given |= fill_slots(
        action, action.options, {} if "name" in given else {"name": action.options["name"]}, words
    )
    if not (given.get("name") and given.get("systems")):
        raise Refusal(
            f"Give the campaign a name and its systems: `{action.example}`. "
            f"Choose from {listing(rulebook.systems, 'or')}, with commas between."
        )
    work = partial(_found, visit=visit, **load(rulebook.schema(action), given))
    reply = visit.service.create(visit.member, work, Key(visit.key(rest)), visit.timeout)
    return public(_welcome(visit, reply.campaign))


def _attach(visit: SlackRequest, rest: str) -> Json:
    if not (link := _LINK.search(rest)):
        raise Refusal("Paste the whole of a GM's link to the page: `attach LINK`. Nobody else is shown it.")
    here = channel_key(visit.team, visit.channel)

    def work(tx: Transaction) -> None:
        require_gm(tx.by, "attach a campaign: that takes a GM's link")
        if tx.campaign.admin["channel"] not in (None, here):
            raise Conflict("That campaign is in another channel. Type `detach` there or on the page first.")
        take_channel(tx, here, visit.member.user)

    reply = visit.service.write(link[1], Token(link[2]), work, Key(visit.key(rest)), visit.timeout)
    # Never as the HTTP answer, which would show the link that was typed.
    if not reply.repeated:
        visit.send(lambda: visit.respond(public(_welcome(visit, reply.campaign))))
    return private(note("Attached, and you are a GM here. `assign WHO @person` gives each player their own."))


def _welcome(visit: SlackRequest, campaign: Campaign) -> Json:
    titles = (visit.service.rulebook.systems[name].title for name in campaign.game["setting"]["systems"])
    return blocks.message(
        [
            literal(
                f"{campaign.name} is played in this channel, with {listing(titles) or 'no systems'}.",
                bold=True,
            ),
            blocks.Row("Whoever opened it is the GM.", f"<@{visit.member.user}> is the GM."),
            said(
                "Players: add a character. After that, `/blight` shows it, with buttons for what you can do."
            ),
        ],
        [
            button("Add a character", "form", campaign.id, primary=True, action=f"{SHARED}/add"),
            button("My character", "home", campaign.id),
        ],
    )
