// The links that this browser has opened, so that the first page can offer them again.

import { forgetIntents } from "./intents.js";

const MAX = 12;
const SHARED_SCREEN = "Shared screen";
/** With a token, the key of the last view that was kept for it. */
export const LAST_VIEW = "view:";

/** @returns {(Seat & {name: string, role: string})[]} */
export const remembered = () => JSON.parse(localStorage.seats ?? "[]");

/** @param {Seat} seat @param {Campaign} campaign */
export function remember(seat, campaign) {
  const mine = campaign.characters.filter((who) => who.mine).map((who) => who.name);
  const role = { gm: "GM", display: SHARED_SCREEN, player: mine.join(", ") || "Player" }[campaign.role];
  const others = remembered().filter((each) => each.id !== seat.id || each.role !== role);
  localStorage.seats = JSON.stringify([{ ...seat, name: campaign.name, role }, ...others].slice(0, MAX));
}

/** @param {Seat} seat */
export function forget(seat) {
  forgetIntents(seat);
  localStorage.removeItem(LAST_VIEW + seat.token);
  localStorage.seats = JSON.stringify(remembered().filter((each) => each.token !== seat.token));
}

/** Known even once the link is revoked. @param {Seat} seat */
export const isSharedScreen = ({ token }) =>
  remembered().some((each) => each.token === token && each.role === SHARED_SCREEN);
