// The first page: begin a campaign, restore one, or go back to one.

import { Problem, request, write } from "../api.js";
import { find, h, submitted } from "../dom.js";
import { icon, ink, sigil } from "../parts/emblems.js";
import { filePicker, heading, iconButton, section } from "../parts/widgets.js";
import { prose } from "../parts/telling.js";
import { forget, remembered } from "../seats.js";
import { panel, state, update } from "../store.js";
import { restoreFile } from "../transfer.js";

const keyInLink = decodeURIComponent(/^#admin\/(.*)/.exec(location.hash)?.[1] ?? "");
let askForKey = !keyInLink;
let complaint = "";
let progress = "";
/** @type {{url: string, notes: string[]} | undefined} */
let restored;

/** @param {() => Promise<void>} work */
async function attempt(work) {
  try {
    complaint = "";
    await work();
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    complaint = problem.message;
    askForKey ||= problem.status === 401;
  }
  progress = "";
  update();
}

/** @param {(token: string) => Promise<{id: string, gm_token: string, notes?: string[]}>} create */
const found = (create) =>
  attempt(async () => {
    const token = find("#admin-key")?.value.trim() ?? keyInLink;
    if (!/^[ -~]+$/.test(token))
      throw new Problem(401, { detail: "Enter the admin key first, just as the server printed it." });
    const { id, gm_token, notes } = await create(token);
    const url = `#${id}/${gm_token}`;
    if (notes?.length) restored = { url, notes };
    else location.replace(url);
  });

/** @param {string} words */
function showProgress(words) {
  progress = `${words} Keep this page open.`;
  update();
}

/** @param {File} file */
const restore = (file) =>
  found((token) => {
    showProgress("Restoring the campaign.");
    return restoreFile(file, token, ({ stored, entries }) =>
      showProgress(`Restored ${stored.toLocaleString()} of ${entries.toLocaleString()} log entries.`),
    );
  });

const begin = submitted((fields) => {
  const systems = fields.getAll("systems");
  const body = { name: fields.get("name"), systems };
  if (systems.length) return found((token) => write("/campaigns", { token, body }));
  complaint = "Choose at least one system. You can change them later.";
  update();
});

/** @param {System} system */
const systemCard = ({ name, title, game, summary }) =>
  h(
    "label.card",
    { "data-ink": ink(name) },
    h("input", { type: "checkbox", name: "systems", value: name }),
    sigil(name),
    h("span.title", title),
    h("span.label", game),
    h("span", summary),
  );

/** @param {ReturnType<typeof remembered>[0]} seat */
const seatView = (seat) =>
  h(
    "li.record.seat",
    { key: seat.token },
    h("a", { href: `#${seat.id}/${seat.token}` }, h("span.title", seat.name), h("span.label", seat.role)),
    iconButton("close", `Forget ${seat.name} (${seat.role}) in this browser`, () => (forget(seat), update())),
  );

const foundingForm = () =>
  h(
    "form.leaf",
    { onsubmit: begin },
    heading("Begin a campaign"),
    h(
      "fieldset",
      h("legend.lede", "What preys on your table? Choose one, or let them all loose."),
      h("div.cards", state.systems.map(systemCard)),
    ),
    h(
      "div.fields",
      h(
        "div.field",
        h("label", { for: "name" }, "The campaign's name"),
        h("input", { id: "name", name: "name", required: true, autocomplete: "off" }),
      ),
      askForKey &&
        h(
          "div.field",
          h("label", { for: "admin-key" }, "Admin key"),
          h("input", { id: "admin-key", type: "password", required: true, autocomplete: "off" }),
          h(
            "small",
            "Whoever runs the server has it. Players need none: they open the link that their GM gives them.",
          ),
        ),
    ),
    h("p.complaint", { role: "alert" }, prose(complaint)),
    progress && h("p", { role: "status" }, progress),
    h(
      "footer",
      filePicker("Restore an export", ([file]) => restore(file), { disabled: Boolean(progress) }),
      h("button.primary", { type: "submit" }, icon("candle"), "Begin the campaign"),
    ),
  );

panel("bk-welcome", () => {
  if (restored)
    return section(
      "Restored",
      null,
      restored.notes.map((note) => h("p", prose(note))),
      h("a.button.primary", { href: restored.url }, "Open the campaign"),
    );
  const seats = remembered();
  return [
    seats.length > 0 && section("Return to the table", null, h("ul.records", seats.map(seatView))),
    foundingForm(),
  ];
});

attempt(async () => update({ systems: (await request("/systems")).content.systems }));
