// One idempotency key for each thing that the user means to do, kept in the browser until it is answered.

import { h } from "./dom.js";
import { openDialog } from "./parts/dialog.js";
import { state, update } from "./store.js";

const PREFIX = "intent:";
/** The server knows a key for a day. After that, the same request would count again. */
const KEY_LIFE_MS = 23 * 60 * 60_000;
const WHEN = new Intl.DateTimeFormat(undefined, { weekday: "long", hour: "numeric", minute: "numeric" });

/** The keys of the requests that this tab is waiting for. @type {Set<string>} */
const inFlight = new Set();

/** Each intent is an item of its own, so that two tabs never overwrite each other's. @param {Seat} seat @returns {Intent[]} */
const storedFor = ({ token }) =>
  Object.keys(localStorage)
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => JSON.parse(localStorage[name]))
    .filter((intent) => intent.token === token)
    .sort((a, b) => a.at - b.at);

/** What was sent from this link and may or may not have counted, oldest first. */
export const unanswered = () => storedFor(state.seat).filter(({ key }) => !inFlight.has(key));

/** What this tab is waiting to hear of. */
export const pending = () => (inFlight.size ? storedFor(state.seat).filter(isInFlight) : []);

/** @param {Intent} intent */
export const isExpired = ({ at }) => Date.now() - at > KEY_LIFE_MS;

/** @param {Intent} intent */
export const isInFlight = ({ key }) => inFlight.has(key);

/** @param {Intent} intent */
export const isStored = ({ key }) => PREFIX + key in localStorage;

/** @param {{at: number}} intent */
export const sentAt = ({ at }) => WHEN.format(at);

/** Store it before it is sent, since the page may be closed before the answer comes. @param {Intent} intent */
export function markSent(intent) {
  localStorage[PREFIX + intent.key] = JSON.stringify(intent);
  inFlight.add(intent.key);
  update();
}

/** @param {Intent} intent */
export function markUnanswered({ key }) {
  inFlight.delete(key);
  update();
}

/** @param {Intent} intent */
export function markSettled({ key }) {
  inFlight.delete(key);
  localStorage.removeItem(PREFIX + key);
  update();
}

/** @param {Seat} seat */
export const forgetIntents = (seat) => storedFor(seat).forEach(markSettled);

/**
 * Begin an intent. If one just like it has no answer yet, only the user knows whether this is that one again.
 * @param {Pick<Intent, "what" | "title" | "play" | "advice">} meant
 * @param {boolean} [alwaysSame] Nobody could mean it twice, so there is no need to ask.
 * @returns {Promise<Intent | undefined>} Nothing, if the user backs out.
 */
export async function intend(meant, alwaysSame) {
  const earlier = storedFor(state.seat).findLast((each) => each.what === meant.what && !isExpired(each));
  const choice = !earlier ? "new" : alwaysSame ? "same" : await askWhich(earlier);
  if (choice !== "new") return choice && earlier;
  // Not randomUUID: a laptop serving phones over plain HTTP is no secure context.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return { ...meant, key, token: state.seat.token, at: Date.now() };
}

/** @param {Intent} earlier @returns {Promise<"same" | "new" | undefined>} */
function askWhich(earlier) {
  return new Promise((resolve) => {
    const choose = (/** @type {"same" | "new"} */ choice) => () => {
      resolve(choice);
      close();
    };
    const { dialog, close } = openDialog("narrow", "The same one again?", () => [
      h("p", "You sent ", h("b", earlier.title), ` on ${sentAt(earlier)}, and no answer has come.`),
      h("p", "If this is the same one, it counts once. If it is a new one, it counts as well."),
      h(
        "footer",
        h("button", { onclick: choose("new") }, "A new one"),
        h("button.primary", { onclick: choose("same"), autofocus: true }, "The same one"),
      ),
    ]);
    dialog.addEventListener("close", () => resolve(undefined));
  });
}
