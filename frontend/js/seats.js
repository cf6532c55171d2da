// The links that this browser has opened, so that the first page can offer them again.

import { forgetIntents } from "./intents.js";

const MAX = 12;

/** @returns {(Seat & {name: string, role: string})[]} */
export const remembered = () => JSON.parse(localStorage.seats ?? "[]");

/** @param {Seat} seat @param {Campaign} campaign */
export function remember(seat, campaign) {
  const mine = campaign.characters.filter((who) => who.mine).map((who) => who.name);
  const role = { gm: "GM", display: "Shared screen", player: mine.join(", ") || "Player" }[campaign.role];
  const others = remembered().filter((each) => each.id !== seat.id || each.role !== role);
  localStorage.seats = JSON.stringify([{ ...seat, name: campaign.name, role }, ...others].slice(0, MAX));
}

/** @param {Seat} seat */
export function forget(seat) {
  forgetIntents(seat);
  localStorage.seats = JSON.stringify(remembered().filter((each) => each.token !== seat.token));
}
