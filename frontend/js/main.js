// Reads the link, and shows the screen that it is for.

import { find } from "./dom.js";
import { remember } from "./seats.js";
import { state, update, watchers } from "./store.js";
import { keepFresh } from "./sync.js";

/** Each is a template in index.html, and the module that declares its elements. */
const SCREENS = {
  welcome: () => Promise.all([import("./views/welcome.js"), import("./views/unanswered.js")]),
  gm: () => import("./views/gm.js"),
  player: () => import("./views/player.js"),
  display: () => import("./views/display.js"),
  unavailable: () => import("./views/unavailable.js"),
};

let shown = "";

/** @param {keyof typeof SCREENS} name */
async function show(name) {
  if (name === shown) return;
  shown = name;
  const screen = find("#screen");
  screen.replaceChildren();
  await SCREENS[name]();
  if (name !== shown) return;
  screen.className = name;
  screen.replaceChildren(find(`template[data-screens~=${name}]`).content.cloneNode(true));
  scrollTo(0, 0);
}

function followState() {
  if (state.connection === "refused" || !state.campaign) return void show("unavailable");
  document.title = `${state.campaign.name} · Blightkeeper`;
  if (!state.as && shown !== state.campaign.role) remember(state.seat, state.campaign);
  show(state.campaign.role);
}

if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
addEventListener("hashchange", () => location.reload());

const [id, token = ""] = location.hash.slice(1).split("/");
if (id && id !== "admin") {
  // A link pasted from a message often brings the end of the sentence with it.
  update({ seat: { id: encodeURIComponent(id), token: token.replace(/[^\w-].*/, "") } });
  watchers.add(followState);
  keepFresh();
} else {
  show("welcome");
}
