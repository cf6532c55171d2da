// Sections, empty states and buttons.

import { h } from "../dom.js";
import { icon } from "./emblems.js";

/** @param {Content} title @param {Content} tools Shown beside the title. @param {Content[]} content */
export const section = (title, tools, ...content) => h("section.leaf", heading(title, tools), content);

/** @param {Content} title @param {Content} [tools] */
export const heading = (title, tools) => h("header.heading", h("h2", title), tools && h("div.tools", tools));

/** @param {string} picture @param {string} title @param {Content} words @param {Content[]} buttons */
export const empty = (picture, title, words, ...buttons) =>
  h(
    "div.empty",
    icon(picture),
    h("p.title", title),
    h("p", words),
    buttons.length > 0 && h("div.row", buttons),
  );

/** @param {string[]} titles @param {Content} rows */
export const table = (titles, rows) =>
  h(
    "table",
    h(
      "tr",
      titles.map((title) => h("th.label", title)),
    ),
    rows,
  );

/** @param {Content} words @param {() => unknown} onclick @param {Values} props */
export const button = (words, onclick, props = {}) => h("button", { onclick, ...props }, words);

/** @param {string} picture @param {string} name @param {() => unknown} onclick */
export const iconButton = (picture, name, onclick) =>
  h("button.bare", { onclick, "aria-label": name, title: name }, icon(picture));

/** @param {Content} words @param {(files: File[]) => void} take @param {Values} props */
export const filePicker = (words, take, props = {}) =>
  h(
    "label.button",
    icon("scroll"),
    words,
    h("input.unseen", {
      type: "file",
      ...props,
      onchange: (/** @type {{target: HTMLInputElement}} */ { target }) => {
        take([...(target.files ?? [])]);
        target.value = "";
      },
    }),
  );
