// A control for each kind of option, and reading it back.

import { h } from "../dom.js";
import { icon, ink, sigil } from "../parts/emblems.js";
import { button } from "../parts/furniture.js";
import { prose } from "../parts/telling.js";
import { isGm, party, state } from "../store.js";
import { label, plainly } from "../words.js";

const MOST_RADIOS = 4;
/** @type {Values} */
const PLACEHOLDERS = { dice: "2d6+1", duration: "5h", command: "check dc=15" };
/** @type {Values} */
const LABELS = {
  manual: "Roll real dice",
  rolls: "Faces already rolled",
  comment: "Note",
  say: "Story",
  tz: "Time zone",
};

/** @param {string} choice */
const choiceLabel = (choice) => state.systems.find(({ name }) => name === choice)?.title ?? label(choice);

/** @param {Option} option */
function suggestions({ among, suggestions = [] }) {
  const { characters, books } = state.campaign;
  return [
    ...suggestions,
    ...(among === "character" ? characters : (books[among ?? ""] ?? [])).map(({ name }) => name),
  ];
}

/** @param {string} type @param {string} name @param {string} value @param {Content} words @param {boolean} checked */
const chip = (type, name, value, words, checked) =>
  h("label.chip", { key: value }, h("input", { type, name, value, checked }), words);

/** @param {Option} option @param {any} value @param {() => void} redraw */
export function field(option, value, redraw) {
  const { name, kind, choices } = option;
  const id = `field-${name}`;
  const title = [option.system && sigil(option.system), LABELS[name] ?? label(name)];
  const help = h("small", { id: `${id}-help` }, prose(option.help));
  const frame = { key: name, "data-ink": ink(option.system) };
  const control = { id, name, "aria-describedby": `${id}-help`, required: option.required };
  const group = (/** @type {Content} */ chips, wide = true) =>
    h(
      "fieldset.field",
      { ...frame, "data-wide": wide },
      h("legend", title),
      h("div.chips", chips),
      kind !== "who" && help,
    );
  const single = (/** @type {Content} */ input) =>
    h(
      "div.field",
      { ...frame, "data-wide": kind === "lines" || kind === "command" },
      h("label", { for: id }, title),
      input,
      help,
    );

  if (kind === "who") {
    const offered = state.campaign.characters.filter((who) => isGm() || who.mine);
    const chips = offered.map((who) => chip("checkbox", name, who.name, who.name, value.includes(who.name)));
    return !isGm() && offered.length === 1
      ? h("input", { type: "hidden", name, value: offered[0].name })
      : group(chips);
  }
  if (kind === "legs") return group(legs(value, redraw));
  if (kind === "flag")
    return h(
      "div.field.flag",
      frame,
      h(
        "label",
        h("input", {
          ...control,
          required: false,
          type: "checkbox",
          checked: !!value,
          indeterminate: option.differs,
        }),
        title,
      ),
      help,
    );
  if (kind === "lines") return single(h("textarea", { ...control, rows: 10, value: value?.join("\n") }));
  if (choices && kind === "list")
    return group(
      choices.map((each) => chip("checkbox", name, each, choiceLabel(each), !!value?.includes(each))),
    );
  if (choices) {
    const all = option.required || (value != null && !option.clearable) ? choices : ["", ...choices];
    const chosen = String(value ?? all[0]);
    const words = (/** @type {string} */ each) => (each ? label(each) : "None");
    return all.length <= MOST_RADIOS
      ? group(all.map((each) => chip("radio", name, each, words(each), each === chosen)))
      : single(
          h(
            "select",
            control,
            all.map((each) => h("option", { value: each, selected: each === chosen }, words(each))),
          ),
        );
  }
  const offered = suggestions(option);
  return single([
    h("input", {
      ...control,
      type: kind === "time" ? "time" : "text",
      value: value == null || value.length === 0 ? "" : plainly(value),
      // A phone's number pad has no minus sign.
      inputmode: kind === "whole" && (option.low ?? 0) >= 0 && "numeric",
      placeholder: option.differs ? "Differs" : option.required && PLACEHOLDERS[kind],
      autocomplete: "off",
      list: offered.length > 0 && `${id}-list`,
    }),
    offered.length > 0 &&
      h(
        "datalist",
        { id: `${id}-list` },
        offered.map((each) => h("option", { value: each })),
      ),
  ]);
}

/** A journey, a place and a time to each row. @param {object[]} rows One for each row, to tell them apart. @param {() => void} redraw */
function legs(rows, redraw) {
  const places = [...state.campaign.books.place.map(({ name }) => name), "nowhere"];
  const resize = (/** @type {() => void} */ change) => () => (change(), redraw());
  return [
    rows.map((_, n) =>
      h(
        "div.leg",
        h(
          "select",
          { name: "leg-place", "aria-label": `Place ${n + 1}` },
          places.map((place) => h("option", place)),
        ),
        "for",
        h("input", {
          name: "leg-time",
          value: "1 day",
          required: true,
          "aria-label": `Time in place ${n + 1}`,
        }),
      ),
    ),
    button(
      [icon("plus"), "Then on to…"],
      resize(() => rows.push({})),
    ),
    rows.length > 1 &&
      button(
        "Drop the last",
        resize(() => rows.pop()),
      ),
  ];
}

/** What a control holds; "" or [] if nothing. @param {Option} option @param {FormData} fields */
export function valueOf({ name, kind, choices }, fields) {
  const all = (/** @type {string} */ key) => fields.getAll(key).map(String);
  const [text = ""] = all(name);
  if (kind === "who") return asParty(all(name));
  if (kind === "legs") return all("leg-place").map((place, n) => `${place}:${all("leg-time")[n]}`);
  if (kind === "flag") return fields.has(name);
  if (kind === "lines") return text.split("\n").filter((line) => line.trim());
  return kind === "list" && choices ? all(name) : text.trim();
}

/** `party` skips those to whom an action cannot apply, where naming them is refused. @param {string[]} names */
function asParty(names) {
  const members = party().map((who) => who.name);
  const whole = isGm() && members.length > 1 && members.every((name) => names.includes(name));
  return whole ? ["party", ...names.filter((name) => !members.includes(name))] : names;
}
