// A dialog with controls on one side, and on the other what the server makes of them.

import { find, h, submitted } from "../dom.js";
import { perform } from "../play.js";
import { update } from "../store.js";
import { openDialog } from "./dialog.js";
import { Preview } from "./previews.js";
import { prose } from "./telling.js";

/**
 * @template T
 * @typedef {object} Editor
 * @property {string} title
 * @property {string} path Where its preview is asked for.
 * @property {Action} action What saving plays.
 * @property {() => Content} controls
 * @property {(shown: T | undefined) => Content} picture
 * @property {(fields: FormData) => Values | null} question For the preview.
 * @property {(fields: FormData) => Values} values For the action.
 * @property {(shown: T | undefined) => boolean} [isNew] Whether saving must change no record that is there.
 */

/** @template T @param {Editor<T>} editor */
export function openEditor({ title, path, action, controls, picture, question, values, isNew }) {
  /** @type {Preview<T>} */
  const preview = new Preview(path, () => redraw());
  let saving = false;
  const save = submitted(async (fields) => {
    if (saving) return;
    saving = true;
    try {
      const answer = await perform(action, values(fields), isNew?.(preview.shown));
      if (!answer) return;
      close();
      update({ outcome: { answer } });
    } catch (problem) {
      preview.refuse(problem);
    } finally {
      saving = false;
    }
  });
  const changed = () => {
    redraw();
    preview.ask(question(new FormData(find("form", dialog))));
  };
  const { dialog, redraw, close } = openDialog("editor", title, () =>
    h(
      "form",
      { onsubmit: save },
      h(
        "div.preview",
        { role: "region", "aria-label": "Preview", tabindex: 0, "data-stale": !!preview.complaint },
        picture(preview.shown),
      ),
      h("div.controls", { oninput: () => changed() }, controls()),
      h(
        "footer",
        h("p.complaint", { role: "status" }, prose(preview.complaint)),
        h("button.primary", { type: "submit" }, "Save"),
      ),
    ),
  );
  find(".controls input, .controls textarea", dialog).focus();
  changed();
  return { dialog, redraw, changed };
}
