// A chart of each of a character's tracks over game time, with its thresholds.

import { h } from "../dom.js";
import { ink, sigil } from "../parts/emblems.js";
import { heading } from "../parts/widgets.js";
import { state, update } from "../store.js";
import { read } from "../sync.js";
import { DAY_MINUTES } from "../words.js";

const [WIDTH, HEIGHT] = [300, 132];
const PLOT = { left: 24, right: 294, top: 14, bottom: 114 };
const MAX_DAY_LABELS = 6;

/** By viewer and character. @type {Map<string, {version: string, tracks: Track[]}>} */
const fetched = new Map();

/** @param {Character} who */
export function tracksOf(who) {
  const key = `${state.as}/${who.name}`;
  const known = fetched.get(key) ?? { version: "", tracks: [] };
  if (known.version !== state.version) {
    const { version } = state;
    fetched.set(key, { ...known, version });
    read("/tracks", { character: who.name }).then(
      ({ content }) => {
        if (fetched.get(key)?.version !== version) return;
        fetched.set(key, { version, tracks: content.tracks });
        update();
      },
      // The poll reports a lost connection; the next change asks again.
      () => fetched.set(key, known),
    );
  }
  const moved = known.tracks.filter(({ points, start }) => points.some(([, value]) => value !== start));
  return moved.length > 0 && h("div.unprinted", heading("The descent"), h("div.charts", moved.map(chart)));
}

/** Worse is always higher. @param {Track} track */
function chart({ system, label, start, end, marks, points, text }) {
  const now = state.campaign.minutes;
  const since = Math.max(0, Math.floor(points[0][0] / DAY_MINUTES) - 1) * DAY_MINUTES;
  const until = Math.max(now, since + DAY_MINUTES);
  const shares = points.map(([, value]) => (value - start) / (end - start || 1));
  const [low, high] = [Math.min(0, ...shares), Math.max(1, ...shares)];
  const x = (/** @type {number} */ minutes) =>
    PLOT.left + ((minutes - since) / (until - since)) * (PLOT.right - PLOT.left);
  const y = (/** @type {number} */ value) =>
    PLOT.bottom - (((value - start) / (end - start || 1) - low) / (high - low)) * (PLOT.bottom - PLOT.top);

  const steps = `M${x(points[0][0])} ${y(points[0][1])}${points.map(([at, value]) => `H${x(at)}V${y(value)}`).join("")}H${x(now)}`;
  const stride = Math.ceil((until - since) / DAY_MINUTES / MAX_DAY_LABELS) * DAY_MINUTES;
  const dawns = Array.from(
    { length: Math.floor((until - since) / stride) + 1 },
    (_, n) => since + n * stride,
  );
  const level = (/** @type {number} */ value, brings = "") => [
    h(brings ? "line.threshold" : "line.axis", { x1: PLOT.left, x2: PLOT.right, y1: y(value), y2: y(value) }),
    h("text", { x: PLOT.left - 4, y: y(value) + 3, "text-anchor": "end" }, value),
    brings && h("text.brings", { x: PLOT.left + 3, y: y(value) - 3 }, brings),
  ];
  const story = points.slice(-12).map(([at, value]) => `${value} on day ${Math.floor(at / DAY_MINUTES) + 1}`);
  return h(
    "figure.chart",
    { key: system, "data-ink": ink(system) },
    h("figcaption", h("span.label", sigil(system), label), text),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${label}: ${story.join(", ")}` },
      h("path.area", { d: `${steps}V${PLOT.bottom}H${x(points[0][0])}z` }),
      level(start),
      marks.length ? marks.map(([at, brings]) => level(at, brings)) : level(end),
      dawns.map((at, n) =>
        h(
          "text",
          { x: x(at), y: HEIGHT - 4, "text-anchor": "middle" },
          `${n ? "" : "Day "}${at / DAY_MINUTES + 1}`,
        ),
      ),
      h("path.course", { d: steps }),
      h("circle", { cx: x(now), cy: y(points[points.length - 1][1]), r: 3.5 }),
    ),
  );
}
