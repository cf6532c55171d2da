"""Routes that make a campaign, read it and play in it."""

from flask import Response, request

from blightkeeper.api.endpoints import Endpoint, bearer, endpoint, json_body, key_for, key_value, token
from blightkeeper.commands.catalog import catalog, describe_system
from blightkeeper.engine.actions import Action
from blightkeeper.engine.character import Json
from blightkeeper.engine.game import Game
from blightkeeper.engine.options import Integer, Many, Name, Option, Word
from blightkeeper.engine.perform import Call
from blightkeeper.engine.refusals import Refusal
from blightkeeper.engine.who import find
from blightkeeper.service.access.credentials import Caller
from blightkeeper.service.actions.links import issue_link, link_url, set_up
from blightkeeper.service.campaigns import CampaignService, Reply
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.reading import history
from blightkeeper.service.reading.answers import answer
from blightkeeper.service.reading.polls import looking_as, poll
from blightkeeper.service.transaction import Transaction

AS = {"as": Name("For a GM: answer as this character's player would be answered.")}


class Typed(Option):
    """A command line, untouched: the parser tidies it, and it may be empty."""

    json_types = ("string",)

    def take(self, value: object) -> str:
        if not isinstance(value, str):
            raise Refusal("It must be text.")
        return value


@endpoint("GET", "/systems", "Systems", public=True)
def list_systems(service: CampaignService) -> Json:
    """The rule systems that a campaign can run."""
    return {"systems": [describe_system(system) for system in service.rulebook.systems.values()]}


@endpoint(
    "POST",
    "/campaigns",
    "Created",
    {
        "name": Name("The campaign's name.", required=True),
        "systems": Many(Word("The systems to run."), required=True),
    },
    status=201,
)
def create_campaign(service: CampaignService, name: str, systems: list[str]) -> Json:
    """Make a campaign. Takes the admin key."""

    def work(tx: Transaction) -> None:
        set_up(tx, name, systems)
        issue_link(tx, {"gm": True})

    return created(service, service.create(service.admin(bearer()), work, key_for(name, systems)))


def created(service: CampaignService, reply: Reply) -> Json:
    assert reply.link
    url = link_url(service.public_url, reply.campaign, reply.link)
    return {"id": reply.campaign.id, "gm_token": reply.link.token, "url": url}


@endpoint("GET", "/campaigns/<campaign>", "Campaign", AS)
def read_campaign(service: CampaignService, campaign: str, **query: str) -> Response:
    """The game as the caller may see it. Send its ETag as If-None-Match for a 304."""
    etag, body = poll(service, campaign, token(), query.get("as"))
    unchanged = etag in request.headers.get("If-None-Match", "")
    response = Response(status=304) if unchanged else Response(body, mimetype="application/json")
    response.headers["ETag"] = f'"{etag}"'
    return response


@endpoint(
    "POST",
    "/campaigns/<campaign>/commands",
    "Answer",
    {"text": Typed("As typed after /blight.", required=True)},
)
def play_command(service: CampaignService, campaign: str, text: str) -> Json:
    """Play a typed command."""
    return answer(service, service.command(campaign, token(), text, key_value()))


def action_endpoint(service: CampaignService, action: Action) -> Endpoint:
    """Each declared action has a route of its own."""

    def play_action(service: CampaignService, campaign: str) -> Json:
        return answer(service, service.act(campaign, token(), Call(action, json_body()), key_value()))

    path = f"/campaigns/<campaign>/actions/{action.key}"
    return Endpoint(
        "POST", path, play_action, action.help, "Answer", options=service.rulebook.options(action)
    )


def _look(service: CampaignService, campaign_id: str, query: dict[str, str]) -> tuple[Campaign, Game, Caller]:
    campaign, caller = service.open(campaign_id, token())
    game = Game(service.rulebook, campaign.game)
    return campaign, game, looking_as(game, caller, query.get("as"))


@endpoint("GET", "/campaigns/<campaign>/actions", "Actions", AS)
def list_actions(service: CampaignService, campaign: str, **query: str) -> Json:
    """The actions that the caller may take, with their options, for building forms."""
    _, game, caller = _look(service, campaign, query)
    return {"actions": catalog(game, caller.viewer)}


@endpoint(
    "GET",
    "/campaigns/<campaign>/log",
    "Log",
    AS
    | {
        "cursor": Word("The `next` of the page before."),
        "limit": Integer("Entries a page.", 1, history.LARGEST_PAGE, default=history.PAGE),
        "character": Name("Only entries in which this character appears."),
    },
)
def read_log(
    service: CampaignService,
    campaign: str,
    limit: int,
    cursor: str | None = None,
    character: str | None = None,
    **query: str,
) -> Json:
    """The log, newest first."""
    opened, game, caller = _look(service, campaign, query)
    about = [find(game, caller.viewer, character).id] if character else []
    return history.log_page(service, opened, caller, cursor, limit, about)


@endpoint("GET", "/campaigns/<campaign>/log/<entry>", "Entry", AS)
def read_entry(service: CampaignService, campaign: str, entry: str, **query: str) -> Json:
    """One entry, with none of its lines folded away."""
    opened, _, caller = _look(service, campaign, query)
    return history.whole_entry(service, opened, caller, entry)


@endpoint("GET", "/campaigns/<campaign>/tracks", "Tracks", AS | {"character": Name("Whose.", required=True)})
def read_tracks(service: CampaignService, campaign: str, character: str, **query: str) -> Json:
    """A character's gauges over game time."""
    opened, game, caller = _look(service, campaign, query)
    return {"tracks": history.tracks(service, game, opened, caller, find(game, caller.viewer, character))}
