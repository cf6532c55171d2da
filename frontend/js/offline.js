// Over HTTPS: a page that can be installed, and that opens on a player's last sheet with no network.

import { find } from "./dom.js";
import { LAST_VIEW } from "./seats.js";
import { state, update, watchers } from "./store.js";

const KEPT_ENTRIES = 10;

let keptVersion = "";

function keepView() {
  const { seat, version, campaign, actions, systems, entries, connection } = state;
  if (connection === "refused") return localStorage.removeItem(LAST_VIEW + seat.token);
  if (!version || version === keptVersion || state.as || campaign.role !== "player") return;
  keptVersion = version;
  const view = { campaign, actions, systems, entries: entries.slice(0, KEPT_ENTRIES), keptAt: Date.now() };
  try {
    localStorage[LAST_VIEW + seat.token] = JSON.stringify(view);
  } catch {
    // The browser's store is full. Plays that wait for an answer need the room more.
    localStorage.removeItem(LAST_VIEW + seat.token);
  }
}

/** Show what was last seen from this link until the server answers, and keep what it sends. */
export function showLastView() {
  watchers.add(keepView);
  const kept = localStorage[LAST_VIEW + state.seat.token];
  if (kept && !state.campaign) update(JSON.parse(kept));
}

function reloadWhenIdle() {
  const busy = find("dialog");
  if (busy) busy.addEventListener("close", () => setTimeout(reloadWhenIdle));
  else location.reload();
}

export function makeInstallable() {
  // Without a manifest, Safari installs the address that is open. Its apps share no storage with it, so they need that.
  if ("onbeforeinstallprompt" in window)
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "manifest", href: "/manifest.json" }),
    );
  const rules = { createScriptURL: () => "/worker.js" };
  const policy = /** @type {Values} */ (window).trustedTypes?.createPolicy("worker", rules) ?? rules;
  // The worker speaks only when it has fetched a new release.
  navigator.serviceWorker?.addEventListener("message", reloadWhenIdle);
  navigator.serviceWorker?.register(policy.createScriptURL("")).catch(console.warn);
}
