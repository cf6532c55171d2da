// What happened, in lines and dice.

import { h } from "../dom.js";
import { plural, spelled } from "../words.js";
import { die, gmOnly } from "./emblems.js";

/** Text in backticks is a command. @param {string} text @param {(words: string) => string} [reword] For the rest. */
export const prose = (text, reword = String) =>
  text.split(/`([^`]+)`/).map((part, n) => (n % 2 ? h("code", part) : reword(part)));

/**
 * @param {Line[]} lines
 * @param {object} how
 * @param {boolean} [how.marked] Mark the lines that players cannot see.
 * @param {boolean} [how.spell] Put options into words. Not for help, which shows what to type.
 * @param {boolean} [how.faces] Say what each die showed. Not where the dice are drawn.
 */
export const linesOf = (lines, { marked = true, spell = false, faces = true } = {}) =>
  h(
    "ul.lines",
    lines.map(({ text, tone, dice, hidden, story }) =>
      h(
        "li",
        { "data-tone": tone, "data-story": story },
        // A story or a note is somebody's own words.
        story || text.startsWith("Note: ") ? text : prose(text, spell ? spelled : String),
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
