// The shared screen: the party, large, and the latest thing that happened.

import { h, once } from "../dom.js";
import { afflictions, gaugeOf, health, protections, standing } from "../parts/character.js";
import { seal } from "../parts/emblems.js";
import { empty } from "../parts/widgets.js";
import { diceOf, linesOf } from "../parts/telling.js";
import { panel, state } from "../store.js";
import "./frame.js";

/** Nobody scrolls a shared screen, so a larger party is drawn smaller, less its untouched gauges. */
const MAX_LARGE = 4;
const LONG_NAME = 9;

const banner = once((/** @type {Character} */ who) =>
  h(
    "li.leaf.banner",
    { key: who.name, "data-status": who.status },
    h(
      "header",
      seal(who),
      h("div", h("h2", { "data-long": who.name.length > LONG_NAME }, who.name), health(who), standing(who)),
    ),
    who.gauges.map(gaugeOf),
    afflictions(who),
    protections(who),
  ),
);

panel("bk-display", () => {
  const shown = state.campaign.characters.filter((who) => !who.archived);
  const [latest] = state.entries;
  return [
    h(
      "div.tidings",
      { role: "status" },
      latest &&
        h(
          "div",
          { key: latest.id },
          diceOf(latest.rolls, 8),
          linesOf(latest.lines.slice(0, 3), { faces: false }),
        ),
      state.campaign.asks.map(({ title, waiting }) =>
        h("p.summons", `Waiting for ${waiting.join(", ")} to roll. ${title}`),
      ),
    ),
    shown.length
      ? h("ul.banners", { "data-crowded": shown.length > MAX_LARGE }, shown.map(banner))
      : empty("candle", "The table is laid", "The party will appear here as they join."),
  ];
});
