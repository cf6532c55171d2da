// A d20 check in one tap.

import { h } from "../dom.js";
import { openForm } from "../forms/open.js";
import { act } from "../play.js";
import { actionNamed, allowed } from "../store.js";
import { icon } from "./emblems.js";
import { button } from "./widgets.js";
import { stepper, waysToRoll } from "./ways-to-roll.js";

/** Each character's modifier stays as it was left. @type {Map<string, number>} */
const modifiers = new Map();

/** The modifier on show, for an action that takes one. @param {Character} who @param {Action} [action] */
export function modifierFor(who, action) {
  const modifier = modifiers.get(who.name);
  return modifier && action?.options.some(({ name }) => name === "modifier") ? { modifier } : {};
}

/** @param {Character} who */
export function checks(who) {
  const check = allowed(who, actionNamed("check"));
  if (!check) return null;
  const [fixed, given] = [{ who: [who.name] }, modifierFor(who, check)];
  const roll = (/** @type {Values} */ how) => act("check", { ...fixed, ...given, ...how });
  return [
    h(
      "div.taps",
      stepper("modifier", modifiers, who.name),
      h("button.primary", { onclick: () => roll({}) }, icon("sigil-plain"), "Check"),
      button("DC…", () => openForm(check, { fixed, given }), { title: "A DC, the odds and more" }),
    ),
    h("div.taps", waysToRoll(who, check, roll)),
  ];
}
