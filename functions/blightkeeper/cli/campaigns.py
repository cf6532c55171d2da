"""Subcommands that find a campaign, and a way back into it."""

import argparse

from blightkeeper.cli.arguments import OPERATOR, Subcommands, campaign_subcommand, service_from, subcommand
from blightkeeper.engine.names import plural
from blightkeeper.service.actions.links import make_link
from blightkeeper.service.errors import Conflict


def add_to(subcommands: Subcommands) -> None:
    subcommand(subcommands, "campaigns", list_campaigns).add_argument(
        "--relist", action="store_true", help="put campaigns from 0.1 on the page's list of campaigns too"
    )
    campaign_subcommand(subcommands, "link", new_gm_link)


def list_campaigns(arguments: argparse.Namespace) -> None:
    """List the campaigns, each with its id."""
    service = service_from(arguments)
    if arguments.relist:
        service.store.relist()
    ids = sorted(service.store.campaigns())
    for id in ids:
        try:
            opened = service.open(id, OPERATOR)
        except Conflict as newer:
            print(f"{id:12}  {newer}")
            continue
        game, campaign = opened.game, opened.campaign
        party = plural(len(game.own_names(opened.viewer)), "character")
        print(f"{id:12}  {campaign.name} (day {game.day}, {party})")
    if not ids:
        print("There are no campaigns yet.")


def new_gm_link(arguments: argparse.Namespace) -> None:
    """Print a new GM link to a campaign, in place of a lost one."""
    service = service_from(arguments)
    reply = service.write(arguments.campaign, OPERATOR, lambda tx: make_link(tx, gm=True))
    print(service.link_url(reply))
