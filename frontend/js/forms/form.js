// The form of any action, built from its declaration.

import { Problem } from "../api.js";
import { find, h, submitted } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { icon, ink } from "../parts/emblems.js";
import { button } from "../parts/furniture.js";
import { hasOdds } from "../parts/taps.js";
import { prose } from "../parts/telling.js";
import { Unanswered, perform } from "../play.js";
import { SHARED, actionNamed, isGm, state, targets, update } from "../store.js";
import { actionLabel, actionTitle, label, plainly, playTitle, typed } from "../words.js";
import { field, valueOf } from "./fields.js";
import { currentValues, isRare, optionsOf } from "./standing.js";

/** Options that say how a play is rolled and logged, not what it is. */
const MANNER = ["rolls", "manual", "secret", "comment", "say"];
/** Actions whose button says what it will do, where "Roll" or "Apply" would not warn. @param {Action} action */
const isFateful = ({ system, name }) => system === SHARED && ["die", "raise", "delete"].includes(name);

/**
 * @typedef {object} Opening
 * @property {Values} [given] Filled in, and sent.
 * @property {Values} [current] Filled in, and sent only if changed.
 * @property {Values} [fixed] Sent, and not shown.
 * @property {string} [title]
 * @property {boolean} [foresee] Work out the odds at once.
 */

/** Tick boxes have no order. @param {Option} option @param {any} value @param {any} before */
function isSame({ choices, kind }, value, before) {
  if (kind === "lines") return value.join("\n") === before.join("\n");
  const [one, other] = [value, before].map((each) => plainly(choices ? [each].flat().sort() : each));
  return one === other;
}

/** @param {Action} action */
function submitLabel(action) {
  if (isFateful(action)) return actionLabel(action);
  if (action.rolls) return [icon("sigil-plain"), action.who === "each" ? "Roll" : "Play it out"];
  return action.reads ? "Show" : "Apply";
}

/** @param {Action} action @param {Opening} opening */
export function openForm(action, { fixed = {}, title, foresee, ...opening } = {}) {
  /** @type {Values} */
  const given = {
    who: action.who === "optional" ? [] : targets(),
    legs: [{}],
    manual: state.realDice,
    ...opening.given,
  };
  const standing = (/** @type {string[]} */ who) => opening.current ?? currentValues(action, who);
  let current = standing(fixed.who ?? given.who);
  /** What the controls were last set to. */
  const shown = { ...current, ...given };
  /** The names of the controls that the user has changed. */
  const touched = new Set();
  const options = optionsOf(action).filter(
    ({ name }) => !(name in fixed) && (action.rolls || !["rolls", "manual"].includes(name)),
  );
  let complaint = "";
  let busy = false;
  let oddsShown = false;

  const fields = () => new FormData(find("form", dialog));

  /** Show the values of those who are ticked now, but for what the user has entered. @param {{target: HTMLInputElement}} event */
  function oninput({ target }) {
    if (target.name !== "who") return void touched.add(target.name);
    current = standing(fields().getAll("who").map(String));
    for (const { name } of options) if (!touched.has(name)) shown[name] = given[name] ?? current[name];
    redraw();
  }

  /** Whether those ticked have no one value for it. @param {string} name */
  const differs = (name) => name in current && current[name] === undefined;

  /** What to send for an option, or undefined to leave it as it is. @param {Option} option @param {any} value */
  function toSend(option, value) {
    const { name, kind } = option;
    if (name === "manual") return value;
    if (typeof value === "boolean" || value.length) {
      const before = current[name] ?? option.default ?? (kind === "flag" ? false : null);
      const isKept = before !== null && isSame(option, value, before);
      // In an edit that does not know how things stand, a box that was unticked by hand means no.
      const isUnknown = !action.rolls && current[name] === undefined;
      const isChosen = touched.has(name) && (isUnknown || name in given);
      return option.required || isChosen || !isKept ? value : undefined;
    }
    const before = current[name] ?? given[name];
    if (kind === "who" || !String(before ?? "")) return undefined;
    if (option.clearable || kind === "list") return option.emptied ?? "none";
    if (current[name] == null) return undefined;
    throw new Problem(400, { detail: `${label(name)} cannot be left empty.` });
  }

  function values() {
    const held = fields();
    const sent = options.map((option) => [option.name, toSend(option, valueOf(option, held))]);
    return { ...Object.fromEntries(sent.filter(([, value]) => value !== undefined)), ...fixed };
  }

  const lacksWho = () => ["each", "all"].includes(action.who) && !values().who;

  /** @param {() => Promise<Answer | void>} work */
  async function attempt(work) {
    if (busy || !find("form", dialog).reportValidity()) return;
    [busy, complaint] = [true, ""];
    dialog.ariaBusy = "true";
    try {
      if (lacksWho()) throw new Problem(400, { detail: "Tick at least one character." });
      const answer = await work();
      if (answer) {
        close();
        update({ outcome: { answer } });
      }
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      complaint = problem.message;
      if (problem instanceof Unanswered) {
        close();
        update({ outcome: null });
      }
    } finally {
      busy = false;
      dialog.ariaBusy = "false";
      redraw();
      find(complaint ? ".complaint" : "bk-forecasts", dialog)?.scrollIntoView({ block: "nearest" });
    }
  }

  const without = (/** @type {string[]} */ names) =>
    Object.fromEntries(Object.entries(values()).filter(([name]) => !names.includes(name)));

  const showOdds = () =>
    attempt(async () => {
      const { forecast } = await import("../views/odds.js");
      const asked = without(MANNER);
      await forecast(typed(action, asked), playTitle(action, asked), { afresh: !oddsShown });
      oddsShown = true;
    });

  const ask = isGm() && action.rolls && action.who === "each" && !isFateful(action) && actionNamed("ask");
  const askPlayers = () =>
    ask &&
    attempt(() =>
      perform(ask, { who: values().who, command: typed(action, without(["who", "rolls", "manual"])) }),
    );

  /** @param {Option[]} some */
  const fieldsOf = (some) =>
    h(
      "div.fields",
      some.map((option) =>
        field({ ...option, differs: differs(option.name) }, shown[option.name] ?? option.default, () =>
          redraw(),
        ),
      ),
    );
  const folded = options.filter(
    (option) =>
      MANNER.includes(option.name) ||
      (option.group === "save" && !["answer", "save"].includes(action.name)) ||
      isRare(action, option),
  );
  const upFront = options.filter((option) => !folded.includes(option));
  // Dotted names belong to a system: `SYSTEM.KEY`.
  const chapters = Map.groupBy(upFront, (option) => (option.name.includes(".") ? option.system : null));

  const { dialog, redraw, close } = openDialog(
    "form",
    title ?? actionTitle(action),
    () => [
      h(
        "form",
        { onsubmit: submitted(() => attempt(() => perform(action, values()))), oninput },
        h("p.lede", prose(action.help)),
        [...chapters].map(([name, some]) =>
          name
            ? h(
                "fieldset.chapter",
                { "data-ink": ink(name) },
                h("legend", state.systems.find((each) => each.name === name)?.title),
                fieldsOf(some),
              )
            : fieldsOf(some),
        ),
        folded.length > 0 && h("details", h("summary", "More options"), fieldsOf(folded)),
        h("p.complaint", { role: "alert" }, prose(complaint)),
        h(
          "footer",
          hasOdds(action) &&
            button([icon("odds"), oddsShown ? "Compare the odds" : "What are the odds?"], showOdds),
          ask && button("Ask the players to roll", askPlayers),
          h("button.primary", { type: "submit" }, submitLabel(action)),
        ),
      ),
      oddsShown && h("bk-forecasts"),
    ],
    ink(action.system),
  );
  // On a phone, the keyboard would cover the form before it has been read.
  const first =
    matchMedia("(pointer: fine)").matches && find(".fields input[type=text], .fields select", dialog);
  (first?.checkVisibility?.() ? first : find(".primary", dialog)).focus({ preventScroll: true });
  if (foresee) showOdds();
}
