// Files that may take many requests: a download in pieces, and a restore in parts.

import { Problem, fingerprint, underKey } from "./api.js";
import { intend } from "./intents.js";

const PART_START = '{"kind":"blightkeeper-export-part"';
const NEWLINE = 10;
const SCAN_BYTES = 2 ** 20;
/** Before each new try at a request whose outcome is unknown. */
const PAUSES_MS = [250, 1000, 2000, 4000];

/** @template T @param {() => Promise<T>} call @returns {Promise<T>} */
async function retried(call) {
  for (const pause of PAUSES_MS) {
    try {
      return await call();
    } catch (problem) {
      if (!(problem instanceof Problem && problem.uncertain)) throw problem;
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }
  return call();
}

/**
 * Fetch every piece of a file. The name is from the first piece, and the note from the last.
 * @param {(query: Values) => ReturnType<typeof import("./api.js").request>} fetchPiece @param {Values} query @param {(words: string) => void} onProgress
 */
export async function fetchFile(fetchPiece, query, onProgress) {
  const pieces = [];
  let disposition;
  for (;;) {
    const { headers, content } = await retried(() => fetchPiece(query));
    pieces.push(content);
    disposition ??= headers.get("Content-Disposition") ?? "";
    const cursor = headers.get("Blightkeeper-Next");
    if (!cursor) {
      const [, plain, spelled] = /filename="([^"]*)"(?:.*''(.*))?/.exec(disposition) ?? [];
      const name = spelled ? decodeURIComponent(spelled) : plain;
      return { file: new File(pieces, name, { type: content.type }), note: headers.get("Blightkeeper-Note") };
    }
    query = { cursor };
    onProgress(`Fetching part ${pieces.length + 1}. Keep this page open.`);
  }
}

/** @param {File} file */
export function save(file) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: file.name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Each line of an export that is in parts, or else the whole file. @param {File} file @returns {AsyncGenerator<File, void, void>} */
async function* partsOf(file) {
  if ((await file.slice(0, PART_START.length).text()) !== PART_START) return yield file;
  let start = 0;
  for (let at = 0; start < file.size;) {
    const found = new Uint8Array(await file.slice(at, at + SCAN_BYTES).arrayBuffer()).indexOf(NEWLINE);
    at += found < 0 ? SCAN_BYTES : found + 1;
    if (found < 0 && at < file.size) continue;
    yield new File([file.slice(start, at)], file.name);
    start = at;
  }
}

/**
 * Restore an export, and resolve to the new campaign. After a stop, the same file goes on under the same key.
 * @param {File} file @param {string} token @param {(progress: {stored: number, entries: number}) => void} onProgress
 */
export async function restoreFile(file, token, onProgress) {
  const advice = "Choose the same file again, and it goes on from where it stopped.";
  const meant = { what: fingerprint("/restores", file), title: `Restore ${file.name}`, advice };
  return underKey(/** @type {Intent} */ (await intend(meant, true)), async (send) => {
    for await (const body of partsOf(file)) {
      const { status, content } = await retried(() => send("/restores", { token, body }));
      if (status === 201) return content;
      onProgress(content);
    }
    throw new Problem(400, {
      detail:
        "This export is cut short: its last part is missing, so nothing was restored. Use a fresh export.",
    });
  });
}
