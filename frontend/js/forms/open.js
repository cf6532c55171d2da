// Opening an action's form. The code that draws one is fetched with the first.

import { Problem } from "../api.js";
import { find } from "../dom.js";
import { loading, showing } from "../play.js";
import { mayGiveDice, state, targets } from "../store.js";
import { read } from "../sync.js";

/**
 * @typedef {object} Opening
 * @property {Values} [given] Filled in, and sent.
 * @property {string} [record] The record that it edits, such as a place.
 * @property {boolean} [isNew] It makes a record, and must not change one that is there.
 * @property {boolean} [repeats] It is often filled in several times running.
 * @property {Values} [fixed] Sent, and not shown.
 * @property {string} [title]
 * @property {boolean} [withOdds] Work out the odds at once.
 */

/** The server's model of the form. @param {Action} action @param {string[]} who @param {string} [record] @returns {Promise<Form>} */
export async function modelOf({ system, name }, who, record) {
  const query = [...who.map((each) => ["who", each]), ...(record ? [["record", record]] : [])];
  return (await read(`/forms/${system}/${name}`, query)).content;
}

/** @param {Action} action @param {Opening} opening */
export const openForm = (action, opening = {}) =>
  showing(() =>
    loading(action.title, async () => {
      const who = action.who === "each" || action.who === "all" ? targets() : [];
      /** @type {Values} */
      const given = { who, legs: [{}], manual: state.realDice && mayGiveDice(), ...opening.given };
      if (action.drastic) given.who = [];
      const chosen = (opening.fixed?.who ?? given.who).filter(
        (/** @type {string} */ name) => name !== "party",
      );
      // The model comes first: a browser remembers a failed import, so none is tried without a network.
      const model = await modelOf(action, chosen, opening.record);
      const { show } = await import("./form.js").catch(() => {
        throw new Problem(400, { detail: "The form did not arrive. Reload the page." });
      });
      if (!find("dialog.form")) show(action, model, { ...opening, given });
    }),
  );
