// The GM's screen.

import { openedCharacter, state } from "../store.js";
import { lazily, screenOf } from "./frame.js";
import { partyView } from "./grid.js";
import "./seat.js";

const sheetView = lazily(
  async () => ({ view: (await import("./sheet.js")).openedSheet }),
  import.meta.resolve("../../css/sheet.css"),
);

screenOf("gm", {
  party: {
    title: "Party",
    picture: "party",
    view: () => (openedCharacter() ? sheetView() : partyView()),
    call: () => state.campaign.requests.length > 0 && "Approve?",
  },
  world: { title: "World", picture: "place", view: lazily(() => import("./world.js")) },
  odds: { title: "Odds", picture: "odds", view: lazily(() => import("./odds.js")) },
  rules: { title: "Rules", picture: "book", view: lazily(() => import("./rules.js")) },
  links: { title: "Links", picture: "key", view: lazily(() => import("./links.js")) },
  setup: { title: "Campaign", picture: "candle", view: lazily(() => import("./setup.js")) },
  log: { title: "Log", picture: "scroll", view: () => null },
});
