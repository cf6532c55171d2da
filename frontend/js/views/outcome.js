// The answer to what the user has just done.

import { find, h } from "../dom.js";
import { icon } from "../parts/emblems.js";
import { button, iconButton } from "../parts/widgets.js";
import { diceOf, linesOf, prose } from "../parts/telling.js";
import { act } from "../play.js";
import { panel, state, update } from "../store.js";

const MAX_DICE = 5;
const LINGER_MS = { least: 6000, aLine: 2500 };

/** @type {typeof state.outcome} */
let shown = null;
let serial = 0;
let timer = 0;

const dismiss = () => update({ outcome: null });

function fade() {
  if (find(".outcome:is(:hover, :focus-within)")) timer = setTimeout(fade, LINGER_MS.least);
  else dismiss();
}

/** A few dice are drawn. More would be a heap, so each line says its own. @param {Answer} answer */
function told({ entry, lines, rolls }) {
  const drawn = rolls.length > 0 && rolls.length <= MAX_DICE;
  return [drawn && diceOf(rolls, MAX_DICE), linesOf(lines, { faces: !drawn })];
}

addEventListener("keydown", ({ key }) => key === "Escape" && state.outcome && dismiss());

panel("bk-outcome", () => {
  const { answer, problem, retry } = state.outcome ?? {};
  if (shown !== state.outcome) {
    [shown, serial] = [state.outcome, serial + 1];
    clearTimeout(timer);
    // What the log keeps may fade. Anything else stays until it is dismissed.
    if (answer?.entry) timer = setTimeout(fade, LINGER_MS.least + answer.lines.length * LINGER_MS.aLine);
  }
  const mayUndo = state.entries.some(({ id, undoable }) => id === answer?.entry && undoable);
  return (
    shown &&
    h(
      "div.outcome",
      { key: serial, "data-refused": !!problem },
      h("div.told", { tabindex: 0 }, answer ? told(answer) : h("p", prose(problem ?? ""))),
      h(
        "div.after",
        iconButton("close", "Dismiss", dismiss),
        retry && button("Try again", retry),
        mayUndo &&
          h("button.bare", { onclick: () => act("undo", { entry: answer?.entry }) }, icon("undo"), "Undo"),
      ),
    )
  );
});
