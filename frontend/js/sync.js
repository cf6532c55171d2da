// Keeping the state fresh, as cheaply as the pace of the game allows.

import { Problem, request } from "./api.js";
import { state, update } from "./store.js";

const MINUTE = 60_000;
/** While it has been quiet for less than the first number, ask again after the second. Then doze. */
const PACES = [
  [10 * MINUTE, 2000],
  [60 * MINUTE, 10_000],
];

let lastStir = Date.now();
let timer = 0;
let latestRefresh = 0;

/** Read something of the campaign's. @param {string} path @param {Values | string[][]} query @param {Values} [headers] */
export function read(path, query = {}, headers) {
  const search = new URLSearchParams(query);
  if (state.as) search.set("as", state.as);
  return request(`/campaigns/${state.seat.id}${path}${search.size ? `?${search}` : ""}`, {
    token: state.seat.token,
    headers,
  });
}

export async function refresh() {
  clearTimeout(timer);
  const mine = ++latestRefresh;
  const changes = await whatChanged().catch(whatWentWrong);
  if (mine !== latestRefresh) return;
  if (changes.campaign) lastStir = Date.now();
  const pace = PACES.find(([quiet]) => Date.now() - lastStir < quiet);
  if (changes.connection !== "refused") {
    if (!pace) changes.connection = "dozing";
    else if (!document.hidden) timer = setTimeout(refresh, pace[1]);
  }
  if (Object.keys(changes).length > 1 || changes.connection !== state.connection) update(changes);
}

/** @returns {Promise<Partial<typeof state>>} */
async function whatChanged() {
  const { status, headers, content } = await read(
    "",
    {},
    state.version ? { "If-None-Match": state.version } : {},
  );
  if (status === 304) return { connection: "live" };
  const campaign = /** @type {Campaign} */ (content);
  const sameRules = state.version && campaign.actions_version === state.campaign.actions_version;
  const [log, { actions, systems }] = await Promise.all([
    read("/log").then(({ content }) => content),
    sameRules ? state : read("/actions").then(({ content }) => content),
  ]);
  campaign.characters = reuse(state.campaign?.characters ?? [], campaign.characters, "name");
  return {
    connection: "live",
    version: headers.get("ETag") ?? "",
    campaign,
    actions,
    systems,
    ...withEarlierPages(log),
  };
}

/** @param {unknown} problem @returns {Partial<typeof state>} */
function whatWentWrong(problem) {
  if (!(problem instanceof Problem)) throw problem;
  if (problem.uncertain) return { connection: "lost" };
  // The character whose view was borrowed may have been renamed or deleted.
  if (state.as) return { connection: "live", as: "", version: "" };
  return { connection: "refused", refusal: problem.message };
}

/**
 * Keep the old object wherever the new one is equal, so that it is not drawn again.
 * @template {Values} T @param {T[]} old @param {T[]} fresh @param {string} key
 */
function reuse(old, fresh, key) {
  const known = new Map(old.map((each) => [each[key], each]));
  return fresh.map((each) => {
    const before = known.get(each[key]);
    return before && JSON.stringify(before) === JSON.stringify(each) ? before : each;
  });
}

/** The log's newest page, joined to what the reader has already scrolled back to. @param {{entries: Entry[], next: string | null}} page */
function withEarlierPages({ entries, next }) {
  const joint = state.version ? state.entries.findIndex(({ id }) => id === next) : -1;
  const undone = new Set(entries.map(({ undoes }) => undoes));
  const older = (joint < 0 ? [] : state.entries.slice(joint)).map((entry) =>
    undone.has(entry.id) && !entry.undone ? { ...entry, undone: true, undoable: false } : entry,
  );
  return {
    entries: [...reuse(state.entries, entries, "id"), ...older],
    earlier: joint < 0 ? next : state.earlier,
  };
}

export async function readEarlier() {
  const cursor = state.earlier;
  const { content } = await read("/log", { cursor, limit: 100 });
  state.folds.add(cursor);
  if (cursor === state.earlier)
    update({ entries: [...state.entries, ...content.entries], earlier: content.next });
}

/** Look through the eyes of a character's player, or with "" through one's own again. @param {string} name */
export function lookAs(name) {
  Object.assign(state, { as: name, version: "", tab: "", opened: "", outcome: null });
  return refresh();
}

function stir() {
  const wasSlow = Date.now() - lastStir >= PACES[0][0];
  lastStir = Date.now();
  if (wasSlow) refresh();
}

export function keepFresh() {
  addEventListener("pointerdown", stir);
  addEventListener("keydown", stir);
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", () => {
    lastStir = Date.now();
    if (document.hidden) clearTimeout(timer);
    else refresh();
  });
  refresh();
}
