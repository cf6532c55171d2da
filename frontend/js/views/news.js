// Telling a player what others have done to their characters, as their own plays are told.

import { pending } from "../intents.js";
import { state, update, watchers } from "../store.js";

/** The newest entry that has been looked at. Unset until the server has answered for this view. @type {string | undefined} */
let seen;

watchers.add(() => {
  const { campaign, entries, outcome, version } = state;
  if (!version || campaign.role !== "player") return void (seen = undefined);
  // An entry can arrive before the answer to the play that made it.
  if (pending().length) return;
  const newest = entries[0]?.id ?? "";
  if (seen === newest) return;
  const known = entries.findIndex(({ id }) => id === seen);
  const fresh = seen === undefined ? [] : entries.slice(0, known < 0 ? undefined : known);
  seen = newest;
  const mine = campaign.characters.filter((who) => who.mine).map((who) => who.name);
  const isMine = (/** @type {Block} */ { who }) => mine.includes(who ?? "");
  const entry = fresh.find(({ blocks }) => blocks.some(isMine));
  // A refusal stays until it is dismissed, and an answer gives way only to something later.
  const shown = outcome?.answer?.entry;
  const isLater = entry && (!shown || entries.findIndex(({ id }) => id === shown) > entries.indexOf(entry));
  if (!isLater || outcome?.problem) return;
  const blocks = entry.blocks.filter(isMine);
  const answer = { entry: entry.id, blocks, lines: blocks.flatMap(({ lines }) => lines), rolls: [] };
  update({ outcome: { answer, isNews: true } });
});
