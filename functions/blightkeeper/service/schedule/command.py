"""S1, S3: the `schedule` command, and what a campaign keeps of its schedule.

`admin["schedule"]` holds `job`, `at`, `tz` and `on` as the GM set them, and:

- `date` and `next`: the local date and the moment of the first run that has not been played;
- `excused`: the last date that `catch_up=yes` asked for, so that it no longer counts as missed;
- `paused`: why, in words for the GM; and `unseen`, if the players must not know of it (V4).

`admin["ran"]`, the last date played, outlasts the schedule, so that no later one plays it again.
"""

from datetime import date, datetime, timedelta

from blightkeeper.engine.actions import Who
from blightkeeper.engine.character import Json
from blightkeeper.engine.events import GM, Audience, Viewer
from blightkeeper.engine.names import listing, plural
from blightkeeper.engine.options import Choice, Flag, Option
from blightkeeper.engine.refusals import Refusal
from blightkeeper.service.model.calendar import first_after, in_words, owed, runs_from
from blightkeeper.service.schedule import outbox
from blightkeeper.service.schedule.options import WEEK, Days, TimeOfDay, Zone, days_in_words
from blightkeeper.service.transaction import CAMPAIGN_ACTIONS, Transaction

JOBS = {"rest": "A long rest and the daily tick", "tick": "The daily tick, with no rest,"}
EXAMPLE = "schedule rest at=06:00 tz=Europe/Berlin"
NONE_YET = f"There is no schedule. Set one like this: `{EXAMPLE}`"
HOW_TO_RESUME = "`schedule resume` goes on; add `catch_up=yes` to play the runs missed by then."

SCHEDULED = CAMPAIGN_ACTIONS.event("scheduled", "{text}")

OPTIONS: dict[str, Option] = {
    "job": Choice(
        "`rest` is the night's long rest and the daily tick; `tick` is the tick alone.",
        [*JOBS, "pause", "resume", "off"],
        positional=True,
    ),
    "at": TimeOfDay("The local time, such as 06:00 or 9pm."),
    "tz": Zone("The time zone or its city, such as Europe/Berlin or Chicago."),
    "on": Days("Days, such as mon,thu or weekdays. Every day, if left out."),
    "catch_up": Flag("With `resume`: play the runs that were missed."),
}
PAUSED_BY_RESTORE: Json = {"paused": "The campaign was restored from an export.", "unseen": False}


@CAMPAIGN_ACTIONS.action("schedule", OPTIONS, who=Who.NONE, example=EXAMPLE)
def schedule(tx: Transaction, job: str | None, catch_up: bool | None, **when: object) -> Json:
    """S1: pass a game day at a set time each real day. Alone, it shows the schedule and its next run."""
    current = tx.campaign.admin.get("schedule")
    when = {key: value for key, value in when.items() if value is not None}
    if catch_up is not None and job != "resume":
        raise Refusal("`catch_up=` belongs to `schedule resume`. Leave it out.")
    if job in JOBS or (when and not job):
        _set(tx, current, when | ({"job": job} if job else {}))
    elif when:
        raise Refusal(
            f"`schedule {job}` takes no time, zone or days. Change those in a command of their own."
        )
    elif not current:
        if job in ("pause", "resume"):
            raise Refusal(NONE_YET)
        tx.tell(NONE_YET)
    elif job == "off":
        tx.edit_admin()["schedule"] = None
        tx.report(SCHEDULED, text="The schedule is off.")
        outbox.give_up_if_full(tx)
    elif job == "resume" and current["paused"]:
        _resume(tx, current, bool(catch_up))
    elif job == "pause" and (not current["paused"] or current["unseen"]):
        tx.edit_admin()["schedule"] |= {"paused": "A GM asked for that.", "unseen": False}
        tx.report(SCHEDULED, text="The schedule is paused.")
    else:
        tx.tell(*["It is not paused."] * (job == "resume"), _text(current, GM), *outbox.standing(tx))
    if tx.admin_changed:
        mark_due(tx.campaign.admin)
    return {"schedule": schedule_view(tx.campaign.admin, tx.caller)}


def _set(tx: Transaction, old: Json | None, given: Json) -> None:
    """A job, a time and a zone make a new schedule. Less than that changes only what it names."""
    whole = given.keys() >= {"job", "at", "tz"}
    blank = {"on": WEEK, "date": None, "next": None, "excused": "", "paused": None, "unseen": False}
    new = (old if old and not whole else blank) | given
    if old and old["paused"]:
        new |= {"paused": old["paused"], "unseen": old["unseen"]}  # Only `resume` ends a pause.
    if missing := [key for key in ("job", "at", "tz") if key not in new]:
        needs = {"job": "a job (`rest` or `tick`)", "at": "a time (`at=`)", "tz": "a time zone (`tz=`)"}
        raise Refusal(f"A schedule needs {listing(needs[key] for key in missing)}. Example: `{EXAMPLE}`")
    tx.edit_admin()["schedule"] = new
    missed = owed(old, tx.now) if old else []
    if old and missed:
        # A run that is waiting for the sweep, or for `resume`, is not lost to a change of time.
        new["excused"] = old["excused"]
        aim(tx.campaign.admin, missed[0])
    elif new["date"] or not new["paused"]:
        aim(tx.campaign.admin, first_after(new, tx.now).date)
    tx.report(SCHEDULED, text=_text(new, Viewer()))
    if new["paused"]:
        tx.tell(_why_paused(new))
    if tx.campaign.admin["channel"] and not tx.service.notifier:
        tx.tell("This server has no SLACK_BOT_TOKEN, so the digests will be in the `log` alone.")


def put_back(tx: Transaction, plan: Json | None) -> None:
    """Set the schedule as an undo found it. Runs that are owed stay owed, and none is played again."""
    admin = tx.edit_admin()
    old = admin.get("schedule")
    admin["schedule"] = plan and {"excused": ""} | plan
    if plan:
        missed = owed(old, tx.now) if old else []
        aim(admin, missed[0] if missed else first_after(plan, tx.now).date)
    mark_due(admin)


def _resume(tx: Transaction, schedule: Json, catch_up: bool) -> None:
    missed, unseen = owed(schedule, tx.now), schedule["unseen"]
    schedule |= {"paused": None, "unseen": False}
    runs = plural(len(missed), "missed run")
    if catch_up and missed:
        schedule["excused"] = missed[-1].isoformat()
        text = f"The schedule goes on, and starts to make up {runs} within a minute."
    else:
        aim(tx.campaign.admin, first_after(schedule, tx.now).date)
        text = f"The schedule goes on{f', skipping {runs}' if missed else ''}. {_next_run(schedule)}"
    tx.edit_admin()
    tx.report(SCHEDULED, text=text, audience=Audience.GM if unseen else Audience.PARTY)
    outbox.try_again(tx)


def aim(admin: Json, earliest: date) -> None:
    """Point the schedule at its first run from a date on, and never at a date that has been played."""
    if ran := admin.get("ran"):
        earliest = max(earliest, date.fromisoformat(ran) + timedelta(1))
    run = next(runs_from(admin["schedule"], earliest))
    admin["schedule"] |= {"date": run.date.isoformat(), "next": run.moment.isoformat()}


def mark_due(admin: Json) -> None:
    """Tell the store's index when the sweep is next needed: for a run, or for a post that is owed."""
    schedule = admin.get("schedule")
    times = [admin["outbox"]["at"]] if admin.get("outbox") else []
    if schedule and not schedule["paused"] and not outbox.is_full(admin):
        times.append(int(datetime.fromisoformat(schedule["next"]).timestamp()))
    admin["due"] = min(times, default=None)


def pause_for_restore(admin: Json) -> None:
    """Make the `schedule` that an export brought safe to keep: checked, paused, and with nothing owed."""
    admin |= {"due": None, "outbox": None}
    if (ran := admin.get("ran")) and not _is_a_date(ran):
        raise Refusal("The export's schedule cannot be read. `ran` must be a date, such as 2027-01-04.")
    if brought := admin.get("schedule"):
        fields = brought if isinstance(brought, dict) else {}
        try:
            kept = {key: OPTIONS[key].take(fields.get(key) or "") for key in ("job", "at", "tz", "on")}
            Choice("", JOBS).read(kept["job"])
        except Refusal as refusal:
            raise Refusal(f"The export's schedule cannot be read. {refusal}") from None
        admin["schedule"] = kept | {"date": None, "next": None, "excused": ""} | PAUSED_BY_RESTORE


def _is_a_date(value: object) -> bool:
    try:
        return isinstance(value, str) and date.fromisoformat(value).year < date.max.year
    except ValueError:
        return False


def schedule_view(admin: Json, viewer: Viewer) -> Json | None:
    schedule = admin.get("schedule")
    if not schedule:
        return None
    paused = _looks_paused(schedule, viewer)
    return {key: schedule[key] for key in ("job", "at", "tz", "on")} | {
        "next": None if paused else schedule["next"],
        "paused": paused,
        "text": _text(schedule, viewer),
    }


def _looks_paused(schedule: Json, viewer: Viewer) -> bool:
    """V4: a pause after a night on which the players saw nothing grave would tell them of a secret."""
    return bool(schedule["paused"]) and (viewer.gm or not schedule["unseen"])


def _text(schedule: Json, viewer: Viewer) -> str:
    days = listing(days_in_words(schedule["on"]))
    what = f"{JOBS[schedule['job']]} every {days} at {schedule['at']}, {schedule['tz']} time."
    if not _looks_paused(schedule, viewer):
        return f"{what} {_next_run(schedule)}"
    return f"{what} {_why_paused(schedule) if viewer.gm else 'It is paused.'}"


def _why_paused(schedule: Json) -> str:
    return f"It is paused. {schedule['paused']} {HOW_TO_RESUME}"


def _next_run(schedule: Json) -> str:
    moment = datetime.fromisoformat(schedule["next"])
    return f"Next run: {in_words(moment)} {moment:%Y, %H:%M}."
