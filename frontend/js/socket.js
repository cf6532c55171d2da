// The socket that says when this seat's view has changed. It reconnects by itself.

import { state } from "./store.js";

/** Under the minute after which many proxies drop a quiet connection. */
const HEARTBEAT_MS = 50_000;
const ANSWER_MS = 8000;
/** The pause before each further try. */
const RETRY_MS = [250, 1000, 2000, 4000, 8000, 15_000, 30_000];

export const isScreen = () => state.campaign?.role === "display";
/** Nobody is looking. A shared screen may be cast from a hidden tab, so that one never rests. */
export const isResting = () => document.hidden && !isScreen();

export class Socket {
  /** Whether the server is answering, so that silence means that nothing has changed. */
  live = false;
  /** @type {WebSocket | undefined} */ #socket;
  #timer = 0;
  #failures = 0;

  /** @param {(version: string) => void} onVersion @param {() => void} onLoss */
  constructor(onVersion, onLoss) {
    this.onVersion = onVersion;
    this.onLoss = onLoss;
  }

  /** Connect; or, if connected, find out whether the other end is still there. */
  check = () => {
    if (isResting()) return this.close();
    this.#after(ANSWER_MS, this.#lose);
    if (!this.#socket) this.#connect();
    else if (this.#socket.readyState === WebSocket.OPEN)
      this.#socket.send(JSON.stringify({ campaign: state.seat.id, token: state.seat.token }));
  };

  /** Start afresh, as after sleep or on another network, when a socket can be dead and not know it. */
  reopen() {
    this.close();
    this.#failures = 0;
    this.check();
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.live = false;
  }

  #connect() {
    try {
      this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/live`);
    } catch {
      return; // A browser that forbids it: the wait for an answer runs out.
    }
    this.#socket.onopen = this.check;
    this.#socket.onclose = this.#lose;
    this.#socket.onmessage = ({ data }) => {
      // The server's last word has no version, and nor has an error of the gateway's.
      const { version } = JSON.parse(data);
      if (!version) return this.#lose();
      this.live = true;
      this.#failures = 0;
      this.#after(HEARTBEAT_MS, this.check);
      this.onVersion(version);
    };
  }

  #lose = () => {
    const wasLive = this.live;
    this.close();
    const pause = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // At random, so that a restarted server is not met by every page at once.
    this.#after(pause * (0.5 + Math.random()), this.check);
    if (wasLive) this.onLoss();
  };

  /** @param {number} ms @param {() => void} then */
  #after(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }
}
