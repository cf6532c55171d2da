// Typing a command, with completion from the declared actions.

import { find, h, submitted } from "../dom.js";
import { icon } from "../parts/emblems.js";
import { Unanswered, performTyped, showing } from "../play.js";
import { panel, state, update } from "../store.js";
import { quoted } from "../words.js";

const MAX_OFFERED = 7;
const LINE_BREAK = "↵";

/** @type {{text: string, word: string, help: string}[]} */
let offered = [];
let active = -1;
/** @type {string[]} */
const history = [];

/** @returns {HTMLInputElement} */
const input = () => find("#command");

/** The ways in which a line could go on. @param {string} line */
function completions(line) {
  const lower = line.toLowerCase();
  const commands = state.actions
    .filter(({ command }) => [command, command.split(" ")[1] ?? ""].some((words) => words.startsWith(lower)))
    .map(({ command, usage, help }) => ({ text: `${command} `, word: usage, help }));
  const action = state.actions.findLast(({ command }) => lower.startsWith(`${command} `));
  if (!action) return commands;

  const [, head, key, begun] = /^(.*[ ,](?:([\w.]+)=)?)([^ ,]*)$/s.exec(line) ?? [];
  const { characters, books } = state.campaign;
  const valuesOf = (/** @type {Option} */ { kind, among, choices, suggestions = [] }) => {
    if (kind === "who" || among === "character") return ["party", ...characters.map(({ name }) => name)];
    const recorded = books[kind === "legs" ? "place" : (among ?? "")] ?? [];
    return (
      choices ?? (kind === "flag" ? ["yes", "no"] : [...suggestions, ...recorded.map(({ name }) => name)])
    );
  };
  const options = action.options.filter((option) =>
    key ? option.name === key : !line.includes(` ${option.name}=`),
  );
  const isBare = (/** @type {Option} */ option) => key || option.positional || option.kind === "who";
  return options
    .flatMap((option) =>
      isBare(option)
        ? valuesOf(option).map((word) => ({
            text: head + quoted(word) + (option.kind === "legs" ? ":" : " "),
            word,
            help: "",
          }))
        : [{ text: `${head}${option.name}=`, word: `${option.name}=`, help: option.help }],
    )
    .filter(({ word }) => word.toLowerCase().startsWith(begun.toLowerCase()));
}

/** @param {string} line */
function offer(line) {
  [offered, active] = [line ? completions(line).slice(0, MAX_OFFERED) : [], -1];
  update();
}

/** @param {string} text */
function accept(text) {
  input().value = text;
  offer(text);
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const { key } = event;
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (step && offered.length) {
    active = (Math.max(active, step < 0 ? 0 : -1) + step + offered.length) % offered.length;
    update();
  } else if (key === "ArrowUp" && history.length)
    input().value = history.at(Math.max(history.lastIndexOf(input().value), 0) - 1) ?? "";
  else if ((key === "Enter" || key === "Tab") && active >= 0) accept(offered[active].text);
  else if (key === "Escape") offer("");
  else return;
  event.preventDefault();
}

/** An input would run pasted lines together, and so make one entry of a table's many. @param {ClipboardEvent} event */
function onpaste(event) {
  const lines = event.clipboardData?.getData("text").split(/\r?\n/) ?? [];
  if (lines.length < 2) return;
  event.preventDefault();
  const box = input();
  box.setRangeText(lines.join(LINE_BREAK), box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
  offer("");
}

function run() {
  const text = input().value;
  offer("");
  // A refused command stays, to be mended; so does whatever has been typed since.
  const clear = () => {
    if (input().value === text) input().value = "";
    history.push(text);
  };
  showing(async () => {
    try {
      const answer = await performTyped(text.replaceAll(LINE_BREAK, "\n"));
      if (answer) clear();
      return answer;
    } catch (problem) {
      if (problem instanceof Unanswered) clear();
      throw problem;
    }
  });
}

panel("bk-command", () =>
  h(
    "form.command",
    { onsubmit: submitted(run) },
    h("input", {
      id: "command",
      role: "combobox",
      "aria-label": "Command",
      "aria-expanded": offered.length > 0,
      "aria-controls": "completions",
      "aria-autocomplete": "list",
      "aria-activedescendant": active < 0 ? null : `completion-${active}`,
      placeholder: "Speak a command, or “help”",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      oninput: () => offer(input().value),
      onblur: () => offered.length && offer(""),
      onkeydown,
      onpaste,
    }),
    h("button.bare", { type: "submit", "aria-label": "Run the command" }, icon("quill")),
    h(
      "ul",
      { id: "completions", role: "listbox", "aria-label": "Completions", hidden: !offered.length },
      offered.map(({ text, word, help }, n) => {
        const onmousedown = (/** @type {Event} */ event) => (event.preventDefault(), accept(text));
        return h(
          "li",
          { id: `completion-${n}`, role: "option", "aria-selected": n === active, onmousedown },
          h("b", word),
          h("small", help.replaceAll("`", "")),
        );
      }),
    ),
  ),
);
