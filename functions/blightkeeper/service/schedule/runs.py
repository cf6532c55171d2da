"""S2, S3: one run of a schedule, or its pause, as work for the one write path."""

from datetime import date

from blightkeeper.engine.events import Audience, Tone
from blightkeeper.engine.names import listing
from blightkeeper.engine.perform import Call
from blightkeeper.rules.core.journeys import STOPPED
from blightkeeper.service.model.calendar import in_words, owed
from blightkeeper.service.schedule import outbox
from blightkeeper.service.schedule.command import HOW_TO_RESUME, SCHEDULED, aim
from blightkeeper.service.transaction import CAMPAIGN_ACTIONS, Transaction

MAX_OWED = 3
QUOTED = 3
REASON_LENGTH = 400

RAN = CAMPAIGN_ACTIONS.event("ran", "That was the scheduled {job} for {date}.")


def _waiting(tx: Transaction) -> list[date]:
    schedule = tx.campaign.admin.get("schedule")
    return owed(schedule, tx.now) if schedule and not schedule["paused"] else []


def play_next(tx: Transaction) -> None:
    """Play the oldest run that is owed. Its date commits with it, so a second try finds it done."""
    admin, dates = tx.campaign.admin, _waiting(tx)
    schedule = admin.get("schedule") or {}
    missed = [day for day in dates if day.isoformat() > schedule["excused"]]
    if len(missed) > MAX_OWED:
        why = f"{len(dates):,} runs were missed, from {in_words(dates[0])} on, and none was played."
        pause(tx, " ".join([why, *outbox.standing(tx)]))
    elif dates and not outbox.is_full(admin):
        _play(tx, dates[0])
    elif schedule and not schedule["paused"] and not dates and (admin["due"] or 0) <= tx.now:
        # A zone's rules may have changed since the next run was worked out.
        aim(tx.edit_admin(), date.fromisoformat(schedule["date"]))


def _play(tx: Transaction, day: date) -> None:
    admin = tx.edit_admin()
    job = admin["schedule"]["job"]
    tx.run(Call(tx.game.rulebook.actions["table/day"], {"rest": "yes" if job == "rest" else "no"}))
    tx.details["digest"] = True
    # Its advice, `through=yes`, is for somebody who typed the command.
    tx.events = [event for event in tx.events if event.kind != STOPPED.key]
    tx.report(RAN, job=job, date=in_words(day))
    admin["ran"] = day.isoformat()
    aim(admin, day)
    outbox.owe_digest(tx)
    if tx.grave:
        rulebook = tx.game.rulebook
        causes = [event for event in tx.events if rulebook.events[event.kind].tone is Tone.GRAVE]
        why = [rulebook.word(event) for event in causes[:QUOTED]]
        if others := {event.who or "": None for event in causes[QUOTED:]}:
            why.append(f"See the `log` for {listing(others, most=QUOTED)}.")
        if tx.results[0]["minutes_left"]:
            why.append("The clock stopped there, before dawn: `day` plays the rest of it.")
        pause(tx, " ".join(why), unseen=all(event.audience != Audience.PARTY for event in causes))


def pause_after_failure(tx: Transaction, cause: str) -> None:
    """The run stays owed, for `catch_up=yes`."""
    if dates := _waiting(tx):
        pause(tx, f"The run for {in_words(dates[0])} could not be played. {cause}")


def pause(tx: Transaction, why: str, *, unseen: bool = False) -> None:
    why = why[:REASON_LENGTH]
    tx.edit_admin()["schedule"] |= {"paused": why, "unseen": unseen}
    outbox.tell_gms(tx, f"The schedule has paused. {why} {HOW_TO_RESUME}")
    if not unseen:
        tx.report(SCHEDULED, text="Nothing more is run until the GM resumes the schedule.")
