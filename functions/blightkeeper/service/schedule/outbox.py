"""S3: what a schedule still has to post, kept in the campaign so that it commits with the run.

`admin["outbox"]` holds `digests` (entry numbers, oldest first), `notes` (for the GMs), and `at`, before
which only its `courier` may touch it. Slack takes no idempotency key, so this claim is what keeps two
sweeps from posting one digest. If the courier dies, the claim runs out and another posts.
"""

from blightkeeper.engine.character import Json
from blightkeeper.engine.events import Audience, Tone
from blightkeeper.engine.names import plural
from blightkeeper.service.notifier import NotPosted
from blightkeeper.service.transaction import CAMPAIGN_ACTIONS, Transaction

MAX_DIGESTS = 14
"""With this many unposted, runs wait: no digest is dropped to make room."""
MAX_NOTES = 3
CLAIM_SECONDS = 45
"""Longer than a post can take, and over by the next minute's sweep."""
FIRST_WAIT = 15
LONGEST_WAIT = 15 * 60
LONGEST_WAIT_FOR_A_PERSON = 6 * 60 * 60

NOTED = CAMPAIGN_ACTIONS.event("noted", "{text}", Tone.WORSE, Audience.GM)


def is_full(admin: Json) -> bool:
    return bool(admin.get("outbox")) and len(admin["outbox"]["digests"]) >= MAX_DIGESTS


def _opened(tx: Transaction) -> Json | None:
    """The outbox to add to, unless there is nowhere to post."""
    admin = tx.edit_admin()
    if not (admin["channel"] and tx.service.notifier):
        return None
    empty = {"digests": [], "notes": [], "at": int(tx.now), "courier": None, "tries": 0, "trouble": ""}
    box: Json = admin.get("outbox") or empty
    admin["outbox"] = box
    return box


def owe_digest(tx: Transaction) -> None:
    """The entry that this operation is about to make must reach the channel."""
    if box := _opened(tx):
        box["digests"].append(tx.campaign.admin["entries"] + 1)


def tell_gms(tx: Transaction, text: str) -> None:
    """In the log, where it lasts, and by private message."""
    tx.report(NOTED, text=text)
    if box := _opened(tx):
        box["notes"] = [*box["notes"], text][-MAX_NOTES:]


def claim(tx: Transaction, courier: str) -> None:
    box = tx.campaign.admin.get("outbox")
    if box and box["at"] <= tx.now:
        tx.edit_admin()["outbox"] |= {"courier": courier, "at": int(tx.now) + CLAIM_SECONDS}


def settle(
    tx: Transaction, courier: str, digests: list[int], notes: list[str], fault: NotPosted | None
) -> None:
    """Strike off what is done with. The courier keeps the claim for what is left, unless a post failed."""
    box = tx.campaign.admin.get("outbox")
    if not box:
        return
    admin = tx.edit_admin()
    box["digests"] = [number for number in box["digests"] if number not in digests]
    box["notes"] = [note for note in box["notes"] if note not in notes]
    if not box["digests"] and not box["notes"]:
        admin["outbox"] = None
    elif box["courier"] == courier and fault:
        _put_off(tx, box, fault)
    elif box["courier"] == courier:
        box |= {"at": int(tx.now) + CLAIM_SECONDS, "tries": 0, "trouble": ""}


def _put_off(tx: Transaction, box: Json, fault: NotPosted) -> None:
    needs_a_person = fault.retry_after is None
    if needs_a_person and box["trouble"] != str(fault):
        tell_gms(tx, f"A digest could not be posted. {fault} It is in the `log`, and will be tried again.")
        box["tries"] = 0
    longest = LONGEST_WAIT_FOR_A_PERSON if needs_a_person else LONGEST_WAIT
    wait = max(min(FIRST_WAIT * 2 ** min(box["tries"], 16), longest), fault.retry_after or 0)
    box |= {"courier": None, "at": int(tx.now + wait) + 1, "tries": box["tries"] + 1, "trouble": str(fault)}


def try_again(tx: Transaction) -> None:
    """A GM who resumes has likely mended what stood in the way."""
    box = tx.campaign.admin.get("outbox")
    if box and not box["courier"]:
        box |= {"at": int(tx.now), "tries": 0}


def give_up_if_full(tx: Transaction) -> None:
    """The way out for a campaign whose channel is gone for good."""
    if is_full(tx.campaign.admin):
        tx.edit_admin()["outbox"] = None
        tx.tell(f"The {MAX_DIGESTS} digests that Slack would not take stay in the `log`, unposted.")


def standing(tx: Transaction) -> list[str]:
    box = tx.campaign.admin.get("outbox")
    if not (box and box["digests"] and box["trouble"]):
        return []
    return [f"{plural(len(box['digests']), 'digest')} could not be posted yet. {box['trouble']}"]
