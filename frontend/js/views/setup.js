// The campaign's settings, schedule and files.

import { h } from "../dom.js";
import { gmOnly, icon, ink, sigil } from "../parts/emblems.js";
import { button, section } from "../parts/widgets.js";
import { opener } from "../parts/taps.js";
import { act } from "../play.js";
import { actionNamed, runningSystems, state } from "../store.js";
import { label, plainly } from "../words.js";
import { download } from "./files.js";

function scheduleView() {
  const { schedule } = state.campaign;
  const fresh = { job: "rest", at: "06:00", tz: Intl.DateTimeFormat().resolvedOptions().timeZone };
  const job = (/** @type {string} */ words, /** @type {Values} */ values) =>
    button(words, () => act("schedule", values));
  const words =
    schedule?.summary ??
    "Game time moves only when you move it. For play by post, let a game day pass at a set hour of each real one.";
  return section(
    "The schedule",
    opener(actionNamed("schedule"), schedule ? "Change" : "Set a schedule", {
      given: schedule ?? fresh,
      fixed: { catch_up: null },
    }),
    h("p.lede", { "data-tone": schedule?.paused && "worse" }, words),
    schedule &&
      h(
        "div.row",
        schedule.paused
          ? [job("Resume", { job: "resume" }), job("Resume and catch up", { job: "resume", catch_up: true })]
          : job("Pause", { job: "pause" }),
        job("Turn off", { job: "off" }),
      ),
  );
}

function settingsView() {
  const settings = Object.entries(state.campaign.settings ?? {});
  const list = (/** @type {string} */ prefix) =>
    h(
      "dl.settings",
      settings
        .filter(([key]) => key.startsWith(prefix))
        .map(([key, value]) => h("div", h("dt", label(key)), h("dd", plainly(value)))),
    );
  return section(
    ["Systems and house rules ", gmOnly()],
    opener(actionNamed("settings"), "Change the settings"),
    h(
      "ul.records",
      runningSystems().map(({ name, title }) =>
        h("li.record", { "data-ink": ink(name) }, h("h3", sigil(name), " ", title), list(`${name}.`)),
      ),
      h("li.record", h("h3", sigil(null), " Any game"), list("rest_")),
    ),
  );
}

const filesView = () =>
  section(
    "Take it with you",
    null,
    h(
      "p",
      "An export holds the whole game and no links. The first page restores it, here or on another server.",
    ),
    h(
      "div.row",
      button([icon("candle"), "Export the campaign"], () => download("/export")),
      button([icon("scroll"), "The chronicle (Markdown)"], () => download("/chronicle.md")),
      button([icon("odds"), "The log (CSV)"], () => download("/log.csv")),
    ),
  );

export const view = () => [scheduleView(), settingsView(), filesView()];
