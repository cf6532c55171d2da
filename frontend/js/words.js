// Turning the API's names into labels, and a form's values back into a typed command.

import { SHARED, state } from "./store.js";

const INITIALS = /\b(hp|dc|tp|ht|npc|cr|gm)\b/g;
const PAIR = /(?<![^\s(])(\w+)=("[^"]*"|[^\s"]*[^\s",])( (?=\w+=))?/g;
/** Where a command's one word would puzzle on a button. @type {Values} */
const BUTTONS = { die: "Mark as dead", set: "Edit the sheet", save: "Saving throw", under: "Roll under" };
const QUOTES = ['""', "«»", "''"];

/** `max_hp` as "Max HP". @param {string} name */
export function label(name) {
  const words = name.replace(/^\w+\./, "").replace(/[_-]/g, " ");
  return capital(words.replace(INITIALS, (word) => word.toUpperCase()));
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** `rest-long` as "Long rest". @param {Action} action */
export const actionLabel = ({ system, name }) =>
  system === SHARED ? (BUTTONS[name] ?? label(name.split("-").reverse().join(" "))) : label(name);

/** With its system, as "Dread: Scare". @param {Action} action */
export const actionTitle = (action) =>
  [state.systems.find(({ name }) => name === action.system)?.title, actionLabel(action)]
    .filter(Boolean)
    .join(": ");

/** @param {string} leg */
const legInWords = (leg) => leg.replace(/:([^:]*)$/, " for $1");

/** A play in a line, as "Damage · Thorn · Amount 5". @param {Action} action @param {Values} values */
export function playTitle(action, values) {
  const details = Object.entries(values)
    .filter(([, value]) => value !== null)
    .map(
      ([name, value]) =>
        (["who", "legs"].includes(name) ? "" : `${label(name)} `) +
        plainly(name === "legs" ? value.map(legInWords) : value),
    );
  return [actionLabel(action), ...details].join(" · ");
}

/** The action that a typed command begins with. @param {string} command */
export const actionIn = (command) =>
  state.actions.find((action) => `${command} `.startsWith(`${action.command} `));

/** Options as they are typed, in words: `max_hp=40 con=14` as "Max HP 40, Con 14". @param {string} text */
export const spelled = (text) =>
  text.replace(PAIR, (pair, name, value, more) =>
    state.actions.some(({ options }) => options.some((option) => option.name === name))
      ? `${label(name)} ${value.replaceAll('"', "").replace(/,(?=\S)/g, ", ")}${more ? ", " : ""}`
      : pair,
  );

/** `dread scare dc=15` as "Dread: Scare · DC 15". @param {string} prompt */
export function askTitle(prompt) {
  const action = actionIn(prompt);
  const parts = action
    ? [actionTitle(action), prompt.slice(action.command.length).trim()]
    : [capital(prompt)];
  return spelled(parts.filter(Boolean).join(" · "));
}

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {unknown} value */
export const plainly = (value) =>
  typeof value === "boolean"
    ? value
      ? "yes"
      : "no"
    : Array.isArray(value)
      ? value.join(", ") || "none"
      : String(value ?? "none");

/** @param {string} text */
export function quoted(text) {
  if (!/[\s#"'=]/.test(text)) return text;
  const [open, close] = QUOTES.find((pair) => !text.includes(pair[1])) ?? QUOTES[0];
  return open + text + close;
}

/** The command that says the same as these values, for `odds` and `ask`. @param {Action} action @param {Values} values */
export function typed(action, values) {
  const options = Object.entries(values).map(
    ([name, value]) => `${name}=${name === "legs" ? value.map(quoted).join(" ") : quoted(plainly(value))}`,
  );
  return [action.command, ...options].join(" ");
}
