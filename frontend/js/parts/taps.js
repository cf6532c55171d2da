// Buttons that take a declared action: at once, or by way of its form.

import { h } from "../dom.js";
import { openForm } from "../forms/form.js";
import { act } from "../play.js";
import { actionNamed, state, update } from "../store.js";
import { icon } from "./emblems.js";
import { button, iconButton } from "./widgets.js";

/** One tap does it. A GM can look at the odds first. @param {string} words @param {string} name @param {Values} values @param {string} [system] */
export function tap(words, name, values, system) {
  const action = actionNamed(name, system);
  if (!action) return null;
  const main = button(words, () => act(name, values, system));
  if (!action.has_odds) return main;
  const foresee = () => openForm(action, { given: values, foresee: true });
  return h("span.split", main, iconButton("odds", `What are the odds? ${words}`, foresee));
}

/** @param {Action | undefined} action @param {Content} [words] @param {import("../forms/form.js").Opening} [opening] @param {Values} [props] */
export const opener = (action, words, opening, props) =>
  action && button(words ?? action.label, () => openForm(action, opening), { title: action.help, ...props });

export function realDiceSwitch() {
  const onchange = () => {
    localStorage.realDice = !state.realDice;
    update({ realDice: !state.realDice });
  };
  return h(
    "label.chip",
    h("input", { type: "checkbox", checked: state.realDice, onchange }),
    icon("sigil-plain"),
    "I roll my own dice",
  );
}
