// The campaign, its rules and its log, saved as files.

import { saying, showing } from "../play.js";
import { update } from "../store.js";
import { read } from "../sync.js";
import { fetchFile, save } from "../transfer.js";

/** @param {string} path @param {Values} [query] */
export const download = (path, query = {}) =>
  showing(async () => {
    let inParts = false;
    const { file, note } = await fetchFile(
      (next) => read(path, next),
      query,
      (words) => {
        inParts = true;
        update({ outcome: { answer: saying(words) } });
      },
    );
    save(file);
    if (note || inParts) return saying(note ?? `${file.name} holds the whole game and the whole log.`);
  });
