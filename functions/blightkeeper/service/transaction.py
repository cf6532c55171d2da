"""One try at one request: a play, with the campaign and the caller around it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from blightkeeper.commands.parser import parse
from blightkeeper.engine.actions import LOG_OPTIONS, SHARED
from blightkeeper.engine.character import Json
from blightkeeper.engine.events import Audience
from blightkeeper.engine.game import Game
from blightkeeper.engine.names import listing, tidy
from blightkeeper.engine.option_text import as_typed
from blightkeeper.engine.perform import Call, perform, prepare
from blightkeeper.engine.play import Play
from blightkeeper.engine.refusals import Forbidden
from blightkeeper.engine.rule_sets import RuleSet
from blightkeeper.engine.who import own_characters, refuse_shared_names
from blightkeeper.rules.core.effect_changes import report_assumptions, report_effect_changes
from blightkeeper.service.access.credentials import Caller, seat_of
from blightkeeper.service.access.secrecy import holds_no_secret, names_in
from blightkeeper.service.access.secret_writes import refuse_visible_writes
from blightkeeper.service.access.story import story_events
from blightkeeper.service.model.arrangements import arrangements_of
from blightkeeper.service.model.asks import drop_lapsed
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.changes import ADMIN, CHARACTER, changes_between, characters_in
from blightkeeper.service.model.entries import BY_GM, Change, Entry
from blightkeeper.service.typed_answers import as_answer

if TYPE_CHECKING:
    from blightkeeper.service.campaigns import CampaignService


CAMPAIGN_ACTIONS = RuleSet(SHARED)
"""The service's own actions. Their handlers get an Transaction for their play."""

ONLY_LOOKS = "A display link only looks. Ask the GM for a player's link."


class NewLink(NamedTuple):
    """A link whose token was just made. The token is never stored."""

    id: str
    token: str


class Transaction(Play):
    def __init__(self, service: CampaignService, campaign: Campaign, by: Caller) -> None:
        super().__init__(Game(service.rulebook, campaign.game), service.dice, by.viewer)
        self.service = service
        self.campaign = campaign
        self.by = by
        self.now = service.clock()
        self.results: list[Json] = []
        self.link: NewLink | None = None
        self.admin_changed = False
        self.details: dict[str, Any] = {"action": "", "command": ""}
        """Fields of the log entry that the action decides, such as `undoes`."""
        self._call: Call | None = None
        self._rearranged: list[Change] = []

    def edit_admin(self) -> Json:
        """The campaign's `admin` part, to be changed and saved."""
        self.admin_changed = True
        return self.campaign.admin

    def log(self, newest: int | None = None) -> Iterator[Entry]:
        return self.service.log(self.campaign, newest)

    def run_typed(self, text: str) -> None:
        self.run(parse(self.game, self.caller, text), tidy(text))

    def run(self, call: Call, typed: str | None = None) -> None:
        if self.by.looks_only and not call.action.reads:
            raise Forbidden(ONLY_LOOKS)
        if self.caller.gm:
            refuse_shared_names(self.game, names_in(self.game, call))
        typed = typed or _written_out(call)
        call = as_answer(self.game, self.caller, call)
        action, arranged = call.action, arrangements_of(self.campaign.admin)
        prepared = prepare(self.game, self.caller, call)
        self._call = call
        self.details |= {"action": action.key, "command": typed}
        self.details |= {key: value for key, value in prepared.common.items() if key in LOG_OPTIONS}
        self.results = perform(self, prepared)
        self._rearranged += changes_between({ADMIN: arranged}, {ADMIN: arrangements_of(self.campaign.admin)})
        if self.secret and CAMPAIGN_ACTIONS.actions.get(action.name) is not action:
            refuse_visible_writes(Game(self.game.rulebook, self.campaign.game), self.game, prepared)

    def finish(self) -> Entry | None:
        """Put the outcome into the campaign. Returns the log entry, if anything happened."""
        campaign, before = self.campaign, self.campaign.game
        if self.events:
            drop_lapsed(self.game)
        after = self.game.dump()
        changes = changes_between(before, after) + self._rearranged
        changes += self._seeming_changes(before, changes)
        story = self.details.pop("say", "")
        if story and not self.events:
            self.told.insert(0, story)
        if not changes and not self.events:
            return None
        self.system = None
        report_effect_changes(self, Game(self.game.rulebook, before), characters_in(changes))
        report_assumptions(
            self, campaign.admin.setdefault("assumed", {}), secret=self.details.get("secret", False)
        )
        campaign.game = after
        self._seat_newcomers(range(before["joined"] + 1, after["joined"] + 1))
        if story and self.events:
            self.events = [*story_events(story, self.events, self.caller), *self.events]
        campaign.admin["entries"] += 1
        details: Json = {"rolled": self.rolled, "by": self.byline()} | self.details
        entry = Entry(
            campaign.admin["entries"], int(self.now), self.game.minutes, self.by.id,
            events=self.events, changes=changes, trail=self.trail, **details,
        )  # fmt: skip
        if self._call and "open" not in details:
            entry = entry._replace(open=holds_no_secret(self.game, self._call, entry))
        self._mark_seen(entry)
        return entry

    def _seeming_changes(self, before: Json, changes: list[Change]) -> list[Change]:
        """V4: a play with a hidden outcome counts as a change, or `undo` would tell whether it was one."""
        unchanged = sorted(self.played_blind.difference(characters_in(changes)))
        return [([CHARACTER, str(id), "core"], before[CHARACTER][str(id)]["core"]) for id in unchanged]

    def _seat_newcomers(self, ids: range) -> None:
        """Whoever adds a character plays it; a GM's are unassigned."""
        if ids and not self.caller.gm and (seat := seat_of(self.campaign, self.by.id)) is not None:
            seat["characters"] = [*filter(self.game.has, seat.get("characters", ())), *ids]
            self.caller = self.caller._replace(characters=frozenset(seat["characters"]))
            self.by = self.by._replace(viewer=self.caller)

    def byline(self) -> str:
        """Who the log says that the caller is."""
        if self.caller.gm:
            return BY_GM
        names = listing((who.name for who in own_characters(self.game, self.caller)), most=2)
        return "A player" if names in ("", BY_GM) else names

    def _mark_seen(self, entry: Entry) -> None:
        """Note the newest entry for each audience, so that a poll can tell without reading the log."""
        admin = self.campaign.admin
        if entry.secret:
            return
        if any(event.audience == Audience.PARTY for event in entry.events):
            admin["seen"] = {"party": entry.number}
        else:
            owners = (event.character for event in entry.events if event.audience == Audience.OWNER)
            admin["seen"] |= dict.fromkeys(map(str, owners), entry.number)


def _written_out(call: Call) -> str:
    """A call that came by name, much as it would have been typed."""
    given = {
        key: value for key, value in call.given.items() if value is not None and key not in ("comment", "say")
    }
    who = as_typed({"": given.pop("who")})[1:] if given.get("who") else ""
    return tidy(f"{call.action.command} {who} {as_typed(given)}")[:2000]
