// The tab and the open sheet live in the browser's history, so Back goes back and a reload stays put.

import { find } from "./dom.js";
import { state, update } from "./store.js";

/** @param {string} tab @param {string} [opened] A character whose sheet to show. */
export function goTo(tab, opened = "") {
  const isThere = tab === state.tab && opened === state.opened;
  history[isThere || history.state?.dialog ? "replaceState" : "pushState"]({ tab, opened }, "");
  update({ tab, opened });
  scrollTo(0, 0);
  // The button that was pressed may be gone.
  if (document.activeElement === document.body) find("main").focus({ preventScroll: true });
}

/** Give Back a step to take, so that it closes a dialog and stays on the page. */
export function markDialog() {
  if (!history.state?.dialog) history.pushState({ ...history.state, dialog: true }, "");
}

export function followHistory() {
  const follow = () => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    update({ tab: history.state?.tab ?? "", opened: history.state?.opened ?? "" });
  };
  addEventListener("popstate", follow);
  follow();
}
