// What happened, in lines and dice.

import { h } from "../dom.js";
import { plural } from "../words.js";
import { die, gmOnly } from "./emblems.js";

/** Text in backticks is a command. @param {string} text */
export const prose = (text) => text.split(/`([^`]+)`/).map((part, n) => (n % 2 ? h("code", part) : part));

/**
 * @param {Line[]} lines
 * @param {object} how
 * @param {boolean} [how.marked] Mark the lines that players cannot see.
 * @param {boolean} [how.faces] Say what each die showed. Not where the dice are drawn.
 */
export const linesOf = (lines, { marked = true, faces = true } = {}) =>
  h(
    "ul.lines",
    lines.map(({ text, tone, dice, hidden, quoted }) =>
      h(
        "li",
        { "data-tone": tone, "data-story": quoted && tone !== "routine" },
        quoted ? text : prose(text),
        faces && dice && h("small", ` (${dice})`),
        hidden && marked && [" ", gmOnly()],
      ),
    ),
  );

/** @param {Roll[]} rolls @param {number} most @param {Content} [more] What stands for the rest. */
export const diceOf = (rolls, most, more) =>
  rolls.length > 0 &&
  h(
    "div.dice",
    rolls.slice(0, most).map((roll) => die(roll.sides, roll)),
    rolls.length > most && (more ?? h("small", `and ${plural(rolls.length - most, "other")}`)),
  );
