"""Making a campaign from an export, a part at a time.

The log is stored first, newest entry first, and the campaign is committed last: until then nothing leads
to it. A draft records how far the log has come, so that a restore can go on from there, and so that the
store can clear away one that was given up.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from blightkeeper.engine.character import Json
from blightkeeper.service.access.credentials import Credential
from blightkeeper.service.campaigns import KEY_REUSED, KEY_SECONDS, CampaignService, Key
from blightkeeper.service.errors import Conflict, TooBig, TryLater
from blightkeeper.service.files.export_file import TOO_MUCH, writes_for
from blightkeeper.service.files.export_reading import PackedLog, Part, fill, read_part
from blightkeeper.service.files.exports import log_note
from blightkeeper.service.model.admin import Link
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.packing import pack, sha256_hex, unpack
from blightkeeper.service.transaction import Reply, Transaction
from blightkeeper.stores.interface import Draft, TooLarge, Unavailable

CHECKPOINT_WRITES = 200
"""Progress is saved after this many started kilobytes of log."""
MARGIN_SECONDS = 60 * 60
"""A draft is out of use for this long before it expires, so that no restore races its removal."""
OUT_OF_ORDER = (
    "An earlier part of this export is missing. Send every line of the file in order, from the first, "
    "with the same Idempotency-Key or none."
)


class Progress(NamedTuple):
    """The answer to a part that is not the last."""

    stored: int
    entries: int


class _State(NamedTuple):
    """What a draft holds."""

    export: str
    remaining: int
    """The number of the next entry to store."""
    document: Json | None
    """Kept only while later parts are awaited."""


def restore(
    service: CampaignService,
    who: Credential,
    data: bytes,
    key: str | None = None,
    timeout: float | None = None,
) -> Reply | Progress:
    """Take an export, or its next part. The last makes a new campaign with one GM link.

    The reply's `told` says what did not come back as it was. After `timeout` seconds it raises TryLater.
    """
    deadline = service.clock() + timeout if timeout else None
    part = read_part(service, data)
    try:
        campaign_id, state = _find_draft(service, who, part, key)
        state = _store_log(service, campaign_id, state, part, deadline)
    except Unavailable as fault:
        raise TryLater(f"{fault} Restoring the same file again goes on from where it stopped.") from fault
    except TooLarge:
        raise TooBig(TOO_MUCH) from None
    document = part.document or state.document
    assert document
    entries = document["admin"]["entries"]
    if not part.last:
        return Progress(entries - state.remaining, entries)

    def work(tx: Transaction) -> None:
        fill(tx.campaign, document)
        tx.replace_game(tx.campaign.game)
        tx.issue_link(Link(gm=True))
        if note := log_note(entries, entries - state.remaining):
            tx.play.tell(note)
        if tx.admin.schedule:
            tx.play.tell("The schedule is paused until a GM resumes it.")

    return service.write(campaign_id, who, work, Key(key, part.export), creating=True)


def _find_draft(service: CampaignService, who: Credential, part: Part, key: str | None) -> tuple[str, _State]:
    """The new campaign's id and its draft, which is begun if this is the first part.

    The id comes from the key, or else from the export, so that a later request finds the same draft.
    """
    now = service.clock()
    for generation in count():
        id = sha256_hex(f"{who.scope}\n{key or part.export}\n{generation}")[:12]
        loaded, draft = service.store.load(id), service.store.load_draft(id)
        if loaded:
            created = Campaign.unpack(id, loaded.version, loaded.document).admin.created
            if key and now < created + KEY_SECONDS:
                break
        elif not draft or now < draft.expires - MARGIN_SECONDS:
            break
    if draft and (state := _State(**unpack(draft.body))).export == part.export:
        return id, state
    if draft or loaded:
        raise Conflict(KEY_REUSED if part.document else "This part belongs to another export than the first.")
    if not part.document:
        raise Conflict(OUT_OF_ORDER)
    state = _State(part.export, part.newest, None if part.last else part.document)
    _save_draft(service, id, state)
    return id, state


def _store_log(
    service: CampaignService, campaign_id: str, state: _State, part: Part, deadline: float | None
) -> _State:
    """Store those of the part's entries that are not stored yet."""
    if part.newest < state.remaining:
        raise Conflict(OUT_OF_ORDER)
    for done, chunk in enumerate(_chunks(part.log[part.newest - state.remaining :])):
        if done and deadline and service.clock() > deadline:
            raise TryLater("The restore needs more time. Send the same request again, and it will go on.")
        service.store.put_entries(campaign_id, chunk)
        state = state._replace(remaining=state.remaining - len(chunk))
        _save_draft(service, campaign_id, state)
    return state


def _save_draft(service: CampaignService, campaign_id: str, state: _State) -> None:
    expires = int(service.clock()) + KEY_SECONDS + MARGIN_SECONDS
    service.store.put_draft(campaign_id, Draft(pack(state._asdict()), expires))


def _chunks(log: PackedLog) -> Iterator[PackedLog]:
    start = writes = 0
    for end, (_, packed) in enumerate(log, start=1):
        writes += writes_for(packed)
        if writes >= CHECKPOINT_WRITES or end == len(log):
            yield log[start:end]
            start, writes = end, 0
