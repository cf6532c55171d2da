// The GM's view of everyone, with tick boxes, and what can be done to those ticked.

import { h, once } from "../dom.js";
import { afflictions, gaugeOf, health, protections, standing, veiledSystems } from "../parts/character.js";
import { gmOnly, icon, ink, seal, sigil } from "../parts/emblems.js";
import { button, empty, heading } from "../parts/widgets.js";
import { opener } from "../parts/taps.js";
import { SHARED, actionNamed, party, runningSystems, state, update } from "../store.js";
import { plural } from "../words.js";
import { asksView } from "./asks.js";
import { clockView, comingView } from "./clock.js";
import { importPicker } from "./files.js";
import { goTo } from "./frame.js";

const MAX_NAMED = 4;
let chapter = SHARED;
let showAll = false;

/** @param {string[]} names @param {boolean} ticked */
function tick(names, ticked) {
  for (const name of names) state.ticked[ticked ? "add" : "delete"](name);
  update();
}

const particulars = once((/** @type {Character} */ who) => [
  h(
    "div.who",
    h("h3", h("button.name", { onclick: () => goTo("party", who.name) }, who.name)),
    health(who),
    standing(who),
  ),
  h("div.condition", h("div.gauges", who.gauges.map(gaugeOf)), afflictions(who), protections(who)),
]);

const sealOf = once(seal);

/** @param {Character} who */
function row(who) {
  const checked = state.ticked.has(who.name);
  const box = h("input", {
    type: "checkbox",
    checked,
    "aria-label": `Tick ${who.name}`,
    onchange: () => tick([who.name], !checked),
  });
  return h(
    "li.member",
    { key: who.name, "data-status": who.status, "data-ticked": checked },
    h("label.tick", box, sealOf(who)),
    particulars(who),
  );
}

function actionBar() {
  const ticked = state.campaign.characters.map((who) => who.name).filter((name) => state.ticked.has(name));
  const chapters = [{ name: SHARED, title: "Any game" }, ...runningSystems()];
  if (!chapters.some(({ name }) => name === chapter)) chapter = SHARED;
  const all = state.actions.filter(
    (action) => action.system === chapter && action.who === "each" && !action.reads && !action.for_chat,
  );
  const choose = (/** @type {string} */ name) => () => {
    [chapter, showAll] = [name, false];
    update();
  };
  const toggleAll = () => {
    showAll = !showAll;
    update();
  };
  const box = h("input", {
    type: "checkbox",
    checked: ticked.length > 0,
    "aria-label": ticked.length ? "Untick everyone" : "Tick the whole party",
    onchange: () => tick(ticked.length ? ticked : party().map((who) => who.name), !ticked.length),
  });
  return h(
    "div.bar",
    { role: "group", "aria-label": "Act on those ticked" },
    h(
      "div.chapters",
      chapters.map(({ name, title }) =>
        button([sigil(name), title], choose(name), {
          "aria-pressed": name === chapter,
          "data-ink": ink(name),
        }),
      ),
    ),
    h(
      "div.row",
      { "data-ink": ink(chapter) },
      h(
        "p.aim",
        box,
        ticked.length > MAX_NAMED
          ? plural(ticked.length, "character")
          : ticked.join(", ") || "The whole party",
      ),
      // The rarer actions, such as a death, never take "nobody ticked" for "everyone".
      all
        .filter((action) => action.featured || showAll)
        .map((action) =>
          opener(action, null, { given: action.featured ? {} : { who: ticked } }, { key: action.command }),
        ),
      all.some((action) => !action.featured) &&
        h("button.bare", { onclick: toggleAll, "aria-expanded": showAll }, showAll ? "Fewer" : "More…"),
    ),
  );
}

export function partyView() {
  const { characters } = state.campaign;
  const add = actionNamed("add");
  const addOne = (/** @type {Values} */ props = {}) =>
    opener(add, [icon("plus"), "Add a character"], { title: "Add a character" }, props);
  if (!characters.length) {
    const words =
      "Add each character by name, or drop their files anywhere on this page: Foundry, D&D Beyond, GURPS Character Sheet, or the whole party as CSV.";
    return h(
      "section.leaf",
      empty("party", "No one has been blighted yet", words, addOne({ "data-primary": true }), importPicker()),
    );
  }
  const present = characters.filter((who) => !who.archived);
  const npcs = present.filter((who) => who.sheet.npc);
  const archived = characters.filter((who) => who.archived);
  return [
    clockView(),
    asksView(),
    h(
      "section.leaf.ledger",
      heading("The party", [
        addOne(),
        importPicker(),
        button([icon("key"), "Invite players"], () => goTo("links")),
      ]),
      veiledSystems(),
      actionBar(),
      h("ul.members", present.filter((who) => !who.sheet.npc).map(row)),
      heading(
        ["NPCs ", gmOnly()],
        opener(add, [icon("plus"), "Add an NPC"], { fixed: { npc: true }, title: "Add an NPC" }),
      ),
      npcs.length
        ? h("ul.members", npcs.map(row))
        : h("p.aside", "Nothing stirs in the dark yet. Players never see an NPC, nor what is done to one."),
      archived.length > 0 &&
        h("details", h("summary", `Archived (${archived.length})`), h("ul.members", archived.map(row))),
    ),
    comingView(),
  ];
}
