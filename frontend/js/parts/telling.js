// What happened: a block for each character, with the dice beside what they decided.

import { h } from "../dom.js";
import { plural } from "../words.js";
import { die, gmOnly, ink, progress, sigil } from "./emblems.js";

/** Text in backticks is a command. @param {string} text */
export const prose = (text) => text.split(/`([^`]+)`/).map((part, n) => (n % 2 ? h("code", part) : part));

/** For a GM: who can read what not every player can. @param {string[]} names The characters whose players can. */
export const readBy = (names) =>
  names.length ? gmOnly(`GM and ${names.join(", ")}`, "Other players cannot see this") : gmOnly();

/**
 * @typedef {object} Manner
 * @property {boolean} [marked] Mark the lines that players cannot see.
 * @property {boolean} [faces] Say what each die showed. Not where the dice are drawn.
 */

/** @param {Line[]} lines @param {Manner} how */
export const linesOf = (lines, { marked = true, faces = true } = {}) =>
  h(
    "ul.lines",
    lines.map(({ text, tone, who, dice, hidden, owner_reads, quoted }) =>
      h(
        "li",
        { "data-weight": tone, "data-story": quoted && tone !== "routine" },
        quoted ? text : prose(text),
        faces && dice && [" ", h("small.rolled", dice)],
        hidden && marked && [" ", readBy(owner_reads && who ? [who] : [])],
      ),
    ),
  );

/** @param {Block["gauges"][0]} gauge */
const moved = (gauge) =>
  h(
    "span.moved",
    { "data-ink": ink(gauge.system), title: `${gauge.label}: was ${gauge.was}` },
    sigil(gauge.system),
    h("span.track", { style: { "--filled": progress(gauge), "--notches": 6 } }),
    h("span.unseen", `${gauge.label}: `),
    gauge.text,
  );

/** @param {Block[]} blocks @param {Manner} [how] */
export const blocksOf = (blocks, how) =>
  blocks.map(({ who, tone, gauges, lines }) =>
    h(
      "div.block",
      { "data-weight": tone, "data-named": !!who },
      who && h("p.about", h("b", who), " ", gauges.map(moved)),
      linesOf(lines, how),
    ),
  );

/** @param {Roll[]} rolls @param {number} most */
export const diceOf = (rolls, most) =>
  rolls.length > 0 &&
  h(
    "div.dice",
    rolls.slice(0, most).map((roll) => die(roll.sides, roll)),
    rolls.length > most && h("small", `and ${plural(rolls.length - most, "other")}`),
  );
