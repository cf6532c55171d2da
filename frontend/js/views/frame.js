// What surrounds every screen: the campaign's name, the clock, notices and tabs.

import { addStyles, h } from "../dom.js";
import { sentAt } from "../intents.js";
import { goTo } from "../navigation.js";
import { icon } from "../parts/emblems.js";
import { cutNote } from "../parts/telling.js";
import { button, empty, iconButton } from "../parts/widgets.js";
import { panel, state, update } from "../store.js";
import { lookAs } from "../sync.js";
import { DAY_MINUTES } from "../words.js";

function switchTheme() {
  const root = document.documentElement;
  const isLight = root.dataset.theme
    ? root.dataset.theme === "light"
    : matchMedia("(prefers-color-scheme: light)").matches;
  localStorage.theme = root.dataset.theme = isLight ? "dark" : "light";
}

panel("bk-title", () => [
  // The first page offers every link that this browser has opened, so a shared screen does not lead there.
  state.campaign.role === "display"
    ? h("span.crest", icon("crest"))
    : h("a.crest", { href: "/", "aria-label": "Blightkeeper: other campaigns" }, icon("crest")),
  h("h1", state.campaign.name),
]);

panel("bk-dial", () => {
  const { day, minutes, hour } = state.campaign;
  const wheel = { style: { rotate: `${((minutes % DAY_MINUTES) / DAY_MINUTES) * 360}deg` } };
  return [
    h(
      "svg.dial",
      { viewBox: "-40 -40 80 46", "aria-hidden": true },
      h("circle.hours", { r: 37, pathLength: 24 }),
      h("circle.orbit", { r: 24 }),
      h(
        "g",
        wheel,
        h("use", { href: "#sun", x: -34, y: -10, width: 20, height: 20 }),
        h("use.moon", { href: "#moon", x: 16, y: -8, width: 16, height: 16 }),
      ),
      h("path.horizon", { d: "M-40 5.5h80" }),
    ),
    h("div", h("p.day", `Day ${day}`), h("p.hour", hour)),
    iconButton("moon", "Switch between dark and light", switchTheme),
  ];
});

/** A kept view is not current until the server has answered. */
function connectionNotice() {
  const isLost = state.connection === "lost";
  if (state.keptAt && !state.version && !state.as)
    return `${isLost ? "No connection." : "Connecting…"} This is how things stood on ${sentAt({ at: state.keptAt })}.`;
  return isLost && "The connection is lost. The page will catch up by itself.";
}

panel("bk-notices", () => [
  connectionNotice() && h("p.notice.alarm", connectionNotice()),
  state.as &&
    h(
      "p.notice",
      icon("eye"),
      `This is what ${state.as}'s player sees.`,
      button("Back to the GM's screen", () => lookAs("")),
    ),
]);

/**
 * A view whose module is fetched when it is first shown, which keeps the first view light.
 * @param {() => Promise<{view: () => Content}>} load
 */
export function lazily(load, styles = import.meta.resolve("../../css/views.css")) {
  /** @type {(() => Content) | undefined} */
  let view;
  // A browser remembers a failed import until the page is loaded again.
  const unreachable = () =>
    empty(
      "candle",
      "This view did not arrive",
      "Check your connection.",
      button("Reload", () => location.reload()),
    );
  return () => {
    if (!view) {
      view = () => null;
      Promise.all([load(), addStyles(styles)])
        .then(
          ([module]) => (view = module.view),
          () => (view = unreachable),
        )
        .then(() => update());
    }
    return view();
  };
}

/** @typedef {Record<string, {title: string, picture: string, view: () => Content, call?: () => string | false}>} Tabs */

/** Declare `bk-ROLE`, which shows the chosen tab. @param {string} role @param {Tabs} tabs */
export function screenOf(role, tabs) {
  panel(`bk-${role}`, () => {
    const chosen = state.tab in tabs ? state.tab : Object.keys(tabs)[0];
    const call = (/** @type {Content} */ words) => words && h("span.call", words);
    const tab = (/** @type {string} */ key) =>
      button([icon(tabs[key].picture), tabs[key].title, call(tabs[key].call?.())], () => goTo(key), {
        "aria-current": key === chosen && "page",
        "data-tab": key,
      });
    return [
      h("nav", { "aria-label": "Views" }, Object.keys(tabs).map(tab)),
      h(
        "main",
        { tabindex: -1, "data-tab": chosen },
        cutNote(state.campaign, "The campaign"),
        h("div.view", { key: chosen + state.opened }, tabs[chosen].view()),
      ),
      h("aside", { "aria-label": "Chronicle" }, h("bk-command"), h("bk-log")),
    ];
  });
}
