// A campaign's own trackers, the presets, and the file that carries its rules to another table.

import { Problem, request } from "../api.js";
import { h } from "../dom.js";
import { confirmFirst, openDialog } from "../parts/dialog.js";
import { icon, ink, sigil } from "../parts/emblems.js";
import { prose } from "../parts/telling.js";
import { button, filePicker, iconButton, section } from "../parts/widgets.js";
import { act, loading, send, showing } from "../play.js";
import { state } from "../store.js";
import { plural } from "../words.js";
import { download } from "./downloads.js";
import { editTracker } from "./tracker-editor.js";

/** @param {Parameters<typeof editTracker>} opening */
const edit = (...opening) => showing(() => loading("The editor", () => editTracker(...opening)));

async function choosePreset() {
  /** @type {Api["Preset"][]} */
  const presets = (await loading("The presets", () => request("/presets"))).content.presets;
  /** @param {string} picture @param {string} title @param {string} summary @param {Parameters<typeof edit>} opening */
  const card = (picture, title, summary, ...opening) =>
    h(
      "button.card",
      { onclick: () => (close(), edit(...opening)) },
      h("span.title", icon(picture), " ", title),
      h("span", summary),
    );
  const { close } = openDialog("presets", "Start from…", () =>
    h(
      "div.cards.presets",
      presets.map((preset) =>
        card("sigil-plain", preset.title, preset.summary, /** @type {Values} */ (preset.rules).trackers[0], {
          preset,
        }),
      ),
      card("quill", "A blank page", "Name a number, say where it runs, and give it stages.", {}, {}),
    ),
  );
}

/** @param {Omit<Api["Tracker"], "definition"> & {definition?: Values}} tracker */
function trackerView({ name, title, summary, definition = {} }) {
  const warning = "Everyone's number on it goes too. Undo brings it all back.";
  const remove = () =>
    confirmFirst(`Remove ${title}?`, warning, "Remove", () => act("tracker-remove", { name }));
  return h(
    "li.record",
    { key: name, "data-ink": ink(name) },
    h("h3", sigil(name), " ", title),
    h(
      "p.label",
      `${definition.start} to ${definition.end} · ${plural(definition.stage_list.length, "stage")}`,
    ),
    h("p", summary),
    h(
      "div.row",
      button("Edit", () => edit(definition, { name }), { "aria-label": `Edit ${title}` }),
      iconButton("close", `Remove ${title}`, remove),
    ),
  );
}

/** @param {File} file */
const importRules = (file, query = "") =>
  showing(async () => {
    try {
      return await send(`/rules${query}`, { body: file });
    } catch (problem) {
      if (!(problem instanceof Problem && problem.status === 409)) throw problem;
      confirmFirst(
        "Replace yours?",
        prose(problem.message),
        "Replace",
        () => importRules(file, "?replace=yes"),
        "Keep mine",
      );
    }
  });

export const trackersView = () =>
  section(
    "Your own trackers",
    button([icon("plus"), "New tracker"], () => showing(choosePreset)),
    state.campaign.trackers.length
      ? h("ul.records", state.campaign.trackers.map(trackerView))
      : h(
          "p.aside",
          "A tracker is a number that every character has, with a gauge, stages and odds of its own.",
        ),
    h(
      "div.row",
      button([icon("book"), "Download the rules"], () => download("/rules")),
      filePicker("Import rules", ([file]) => importRules(file)),
      h("small", "One file of your trackers, tables and settings, with no characters."),
    ),
  );
