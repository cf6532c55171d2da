"""How campaigns, log entries, receipts and channels are laid out in the one DynamoDB table."""

from typing import Any
from zlib import crc32

from blightkeeper.stores.interface import Draft, Receipt, Write

Item = dict[str, Any]

CAMPAIGN = "campaign#"
DOCUMENT = "document"
DRAFT = "draft"
ENTRY = "entry#"
INDEX = "index#"
LISTING = "campaigns"

DUE_INDEX = "due"
DUE_SHARDS = 4
"""One key of an index takes 1,000 writes a second. This may be raised at any time, but never lowered."""
DRAFT_SHARD = -1
"""Drafts are in the same index by their expiry, apart from the campaigns."""


def campaign_key(campaign: str, part: str = DOCUMENT) -> Item:
    return {"pk": {"S": CAMPAIGN + campaign}, "sk": {"S": part}}


def entry_key(campaign: str, number: int) -> Item:
    return campaign_key(campaign, f"{ENTRY}{number:012}")


def receipt_key(campaign: str, key: str) -> Item:
    return campaign_key(campaign, f"receipt#{key}")


def channel_key(channel: str) -> Item:
    return {"pk": {"S": f"channel#{channel}"}, "sk": {"S": "claim"}}


def listing(campaign: str) -> Item:
    """A campaign's place in the list of them all. It is all key, and is written only once."""
    return {"pk": {"S": LISTING}, "sk": {"S": campaign}}


def entry(campaign: str, number: int, body: bytes) -> Item:
    return entry_key(campaign, number) | {"body": {"B": body}}


def index_part(campaign: str, name: str, body: bytes) -> Item:
    return campaign_key(campaign, INDEX + name) | {"body": {"B": body}}


def draft(campaign: str, draft: Draft) -> Item:
    # Not `expires`: the table's time to live would drop the draft and leave its log.
    indexed = {"due": number(draft.expires), "due_shard": number(DRAFT_SHARD)}
    return campaign_key(campaign, DRAFT) | indexed | {"body": {"B": draft.body}}


def campaign_steps(write: Write) -> list[Item]:
    """The steps of a transaction that fail when somebody else wrote first."""
    steps = [{"Put": _put_document(write)}]
    if write.receipt:
        steps.append({"Put": _put_receipt(write, write.receipt)})
    return steps + [{"Put": {"Item": entry(write.campaign, *each)}} for each in write.entries]


def channel_steps(write: Write) -> list[Item]:
    """The steps of a transaction that fail when a channel is another campaign's."""
    owner, free_or_ours = {"S": write.campaign}, _free_or_held_by(write.campaign)
    steps = []
    if write.release_channel and write.release_channel != write.claim_channel:
        steps.append({"Delete": {"Key": channel_key(write.release_channel)} | free_or_ours})
    if write.claim_channel:
        claim = channel_key(write.claim_channel) | {"campaign": owner}
        steps.append({"Put": {"Item": claim} | free_or_ours})
    return steps


def listing_steps(write: Write) -> list[Item]:
    return [{"Put": {"Item": listing(write.campaign)}}] if write.version == 1 else []


def deletion_steps(campaign: str, version: int, channel: str | None, now: int) -> list[Item]:
    steps = [
        {"Delete": {"Key": campaign_key(campaign)} | _only_if("version = :value", number(version))},
        {"Delete": {"Key": listing(campaign)}},
        {"Put": {"Item": draft(campaign, Draft(b"", now))}},
    ]
    if channel:
        steps.append({"Delete": {"Key": channel_key(channel)} | _free_or_held_by(campaign)})
    return steps


def _free_or_held_by(campaign: str) -> Item:
    return _only_if("attribute_not_exists(pk) OR campaign = :value", {"S": campaign})


def _put_document(write: Write) -> Item:
    item = campaign_key(write.campaign) | {"version": number(write.version), "body": {"B": write.document}}
    if write.due is not None:
        item |= {"due": number(write.due), "due_shard": number(crc32(write.campaign.encode()) % DUE_SHARDS)}
    if write.version == 1:
        return {"Item": item, "ConditionExpression": "attribute_not_exists(pk)"}
    return {"Item": item} | _only_if("version = :value", number(write.version - 1))


def receipt(campaign: str, kept: Receipt, version: int = 0) -> Item:
    stored = {"version": number(version), "body": {"B": kept.body}, "expires": number(kept.expires)}
    return receipt_key(campaign, kept.key) | stored


def _put_receipt(write: Write, kept: Receipt) -> Item:
    item = receipt(write.campaign, kept, write.version)
    return {"Item": item} | _only_if("attribute_not_exists(pk) OR expires <= :value", number(write.now))


def _only_if(condition: str, value: Item) -> Item:
    return {"ConditionExpression": condition, "ExpressionAttributeValues": {":value": value}}


def number(value: int) -> Item:
    return {"N": str(value)}
