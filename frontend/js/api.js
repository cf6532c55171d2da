// The one place that calls the API.

import { intend, markSent, markSettled, markUnanswered } from "./intents.js";

const TIMEOUT_MS = 20_000;

/** A refusal, with the API's words; or, with status 0, no answer at all. */
export class Problem extends Error {
  /** @param {number} status @param {Partial<Api["Problem"]>} body */
  constructor(status, { detail, needs, field, instead = [], labels = {} } = {}) {
    super(detail ?? "The server did not answer. Check your connection, and try again.");
    this.status = status;
    this.needs = needs;
    this.field = field;
    /** Whole commands that would be accepted, some with words for their buttons. */
    this.instead = instead.map((text) => ({ text, label: labels[text] }));
  }

  /** Whether it is unknown if the request took effect. A throttled retry says nothing of the first try. */
  get uncertain() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

/** @typedef {{token?: string, method?: string, body?: Values | File, headers?: Values}} Call */

/** @param {string} path @param {Call} call */
export async function request(path, { token, method, body, headers } = {}) {
  let response, content;
  try {
    response = await fetch(`/api/v1${path}`, {
      method: method ?? (body ? "POST" : "GET"),
      headers: { ...(token && { Authorization: `Bearer ${token}` }), ...headers },
      // With its own type, such as text/csv, API Gateway would take a file for UTF-8 text.
      body:
        body instanceof File ? body.slice(0, body.size, "application/octet-stream") : JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const isFile = response.headers.has("Content-Disposition");
    const isJson = response.headers.get("Content-Type")?.includes("json") && response.status !== 304;
    content = await (isJson && !isFile ? response.json() : response.blob());
  } catch {
    throw new Problem(0);
  }
  if (response.status >= 400) throw new Problem(response.status, content);
  return { status: response.status, headers: response.headers, content };
}

/** Send a write under its intent's key. The intent is kept unless the answer is certain. @param {Intent} intent @param {string} path @param {Call} call */
export async function deliver(intent, path, call) {
  markSent(intent);
  try {
    const headers = { ...call.headers, "Idempotency-Key": intent.key };
    const { content } = await request(path, { ...call, headers });
    markSettled(intent);
    return content;
  } catch (problem) {
    if (problem instanceof Problem && !problem.uncertain) markSettled(intent);
    else markUnanswered(intent);
    throw problem;
  }
}

/** @typedef {Call & {title?: string, alwaysSame?: boolean}} Write */

/** Begin an intent and send it. @param {string} path @param {Write} write */
export async function write(path, { title, alwaysSame, ...call }) {
  const { body } = call;
  const what = JSON.stringify([
    path,
    body instanceof File ? [body.name, body.size, body.lastModified] : body,
  ]);
  const intent = await intend({ what, title: title ?? body?.name }, alwaysSame);
  if (!intent) throw new Problem(400, { detail: "Nothing was sent." });
  return deliver(intent, path, call);
}
