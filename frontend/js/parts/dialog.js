// A modal dialog. The browser traps focus in it, and gives focus back afterwards.

import { draw, find, h } from "../dom.js";
import { markDialog } from "../navigation.js";

/**
 * @param {string} kind Its class.
 * @param {string} title
 * @param {() => Content} describe
 * @param {string | number} [ink]
 */
export function openDialog(kind, title, describe, ink = "plain") {
  /** @type {HTMLDialogElement} */
  const dialog = find("#dialog").content.firstElementChild.cloneNode(true);
  dialog.classList.add(kind);
  dialog.dataset.ink = String(ink);
  dialog.ariaLabel = find("h2", dialog).textContent = title;
  find(".close", dialog).onclick = () => dialog.close();
  dialog.addEventListener("close", () => dialog.remove());
  const redraw = () => draw(find(".body", dialog), describe());
  document.body.append(dialog);
  redraw();
  markDialog();
  dialog.showModal();
  return { dialog, redraw, close: () => dialog.close() };
}

/** @param {string} title @param {Content} warning @param {string} yes @param {() => void} then */
export function confirmFirst(title, warning, yes, then, no = "Keep it") {
  const agree = () => {
    close();
    then();
  };
  const { close } = openDialog("narrow", title, () => [
    h("p", warning),
    h(
      "footer",
      h("button", { onclick: () => close(), autofocus: true }, no),
      h("button.primary", { onclick: agree }, yes),
    ),
  ]);
}
