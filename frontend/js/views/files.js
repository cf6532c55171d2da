// Character files in, by picking or dropping them; the campaign and its log out.

import { filePicker } from "../parts/widgets.js";
import { saying, send, showing } from "../play.js";
import { Problem } from "../api.js";
import { update } from "../store.js";
import { fetchFile } from "../transfer.js";

/** Each file stands or falls alone. @param {File[]} files @param {string} [name] The character that it is for. */
function importFiles(files, name) {
  const path = `/imports${name ? `?${new URLSearchParams({ name })}` : ""}`;
  /** @type {Map<File, string[]>} */
  const told = new Map();
  showing(async () => {
    for (const file of files.filter((each) => !told.has(each))) {
      try {
        const { characters, notes } = await send(path, { body: file });
        told.set(file, [`${file.name}: brought in ${characters.join(", ")}.`, ...notes]);
      } catch (problem) {
        if (!(problem instanceof Problem) || problem.uncertain) throw problem;
        told.set(file, [`${file.name} was not brought in. ${problem.message}`]);
      }
    }
    return saying(...[...told.values()].flat());
  });
}

/** @param {string} [name] */
export const importPicker = (words = "Import files", name) =>
  filePicker(words, (files) => importFiles(files, name), { multiple: !name });

/** @param {string} path */
export const download = (path) =>
  showing(async () => {
    let inParts = false;
    const { file, note } = await fetchFile(path, path === "/export" ? { cursor: "start" } : {}, (pieces) => {
      inParts = true;
      update({ outcome: { answer: saying(`Fetching part ${pieces + 1}. Keep this page open.`) } });
    });
    const link = Object.assign(document.createElement("a"), {
      href: URL.createObjectURL(file),
      download: file.name,
    });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    if (note || inParts) return saying(note ?? `${file.name} holds the whole game and the whole log.`);
  });

/** @param {DragEvent} event */
function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop") importFiles([...event.dataTransfer.files]);
}

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, onDrag);
