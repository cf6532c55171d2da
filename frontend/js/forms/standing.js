// What the shared actions' forms know beyond their declarations: how things stand now, and better controls.

import { SHARED, runningSystems, state } from "../store.js";
import { plainly } from "../words.js";

const WEEK = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const RARE_WHEN_ADDING = ["count", "hp", "temp_hp", "deity", "traditions", "away", "npc", "tags"];

/** @param {unknown} value */
const isPlain = (value) => [value].flat().every((each) => typeof each !== "object");

/** What `set` or `fix` would edit of one character. @param {Action} action @param {Character} who @returns {Values} */
function valuesOf({ name, options }, who) {
  if (name === "set") return { ...who.sheet, hp: who.hp, temp_hp: who.temp_hp || null };
  const stored = options.map(({ name }) => [
    name,
    name.split(".").reduce((part, key) => part?.[key], /** @type {any} */ (who)),
  ]);
  return Object.fromEntries(stored.filter(([, value]) => value !== undefined && isPlain(value)));
}

/**
 * The values that an action would edit. Its form starts from them and sends only what differs.
 * Where the characters differ, the value is `undefined`.
 * @param {Action} action @param {string[]} names @returns {Values}
 */
export function currentValues(action, names) {
  const { characters, settings = {} } = state.campaign;
  if (action.system !== SHARED) return {};
  if (action.name === "settings") return settings;
  if (!["set", "fix"].includes(action.name)) return {};
  const all = characters.filter(({ name }) => names.includes(name)).map((who) => valuesOf(action, who));
  const isShared = (/** @type {string} */ key) => new Set(all.map((each) => plainly(each[key]))).size === 1;
  return Object.fromEntries(
    all.flatMap(Object.keys).map((key) => [key, isShared(key) ? all[0][key] : undefined]),
  );
}

/** A field of the sheet that only systems which are off would read. @param {Option} option */
function isUnread({ name, group }) {
  const reads = (/** @type {System} */ system) => system.sheet.includes(name);
  return group === "sheet" && state.systems.some(reads) && !runningSystems().some(reads);
}

/** Whether an option can wait under "More options". @param {Action} action @param {Option} option */
export const isRare = ({ system, name }, option) =>
  isUnread(option) || (system === SHARED && name === "add" && RARE_WHEN_ADDING.includes(option.name));

/** @param {Action} action @returns {Option[]} */
export function optionsOf({ system, name, options }) {
  const { books, tables = {} } = state.campaign;
  /** @type {Record<string, () => Partial<Option>>} */
  const better = {
    "settings systems": () => ({ choices: state.systems.map(({ name }) => name) }),
    "table name": () => ({ suggestions: Object.keys(tables) }),
    "table entries": () => ({ help: "One entry to a line." }),
    "forget kind": () => ({ choices: [...Object.keys(books), "table"] }),
    "move place": () => ({ choices: [...books.place.map(({ name }) => name), "nowhere"] }),
    "schedule job": () => ({ choices: ["rest", "tick"], required: true }),
    "schedule on": () => ({ choices: WEEK, emptied: WEEK }),
    "schedule at": () => ({ kind: "time" }),
    "schedule tz": () => ({ suggestions: Intl.supportedValuesOf("timeZone") }),
  };
  return options.map((option) => ({
    ...option,
    ...(system === SHARED && better[`${name} ${option.name}`]?.()),
  }));
}
