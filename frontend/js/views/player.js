// A player's screen: their own sheets, and the rest of the party at a glance.

import { h, once } from "../dom.js";
import { goTo } from "../navigation.js";
import { health, statusLine, tallies } from "../parts/character.js";
import { seal } from "../parts/emblems.js";
import { empty, section } from "../parts/widgets.js";
import { opener } from "../parts/taps.js";
import { actionNamed, state } from "../store.js";
import { asksView, isAsked } from "./asks.js";
import { importPicker } from "./files.js";
import { lazily, screenOf } from "./frame.js";
import "./seat.js";
import "./news.js";
import { sheetDetails, openedSheet, sheet } from "./sheet.js";

const glance = once((/** @type {Character} */ who) =>
  h(
    "li.glance",
    { key: who.name, "data-status": who.status },
    seal(who),
    h(
      "div",
      h("h3", h("button.name", { onclick: () => goTo("sheet", who.name) }, who.name)),
      health(who),
      statusLine(who),
      tallies(who),
    ),
  ),
);

function sheetView() {
  const { characters, schedule } = state.campaign;
  const mine = characters.filter((who) => who.mine);
  const others = characters.filter((who) => !who.mine && !who.archived);
  return [
    mine.map(sheet),
    !mine.length &&
      h(
        "section.leaf",
        empty(
          "skull",
          "You have no character",
          "Add one, or bring one in from a file.",
          opener(actionNamed("add"), "Add a character"),
          importPicker(),
        ),
      ),
    others.length > 0 && h("div.unprinted", section("The party", null, h("ul.glances", others.map(glance)))),
    mine.map(sheetDetails),
    schedule && h("p.aside.unprinted", schedule.summary),
    asksView(),
  ];
}

screenOf("player", {
  sheet: {
    title: "Sheet",
    picture: "party",
    view: () => openedSheet() || sheetView(),
    call: () => isAsked() && "Roll!",
  },
  log: { title: "Log", picture: "scroll", view: () => null },
  rules: { title: "Rules", picture: "book", view: lazily(() => import("./rules.js")) },
});
