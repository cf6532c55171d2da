// What was sent and got no answer, until the user settles it.

import { h } from "../dom.js";
import { isExpired, markSettled, sentAt, unanswered } from "../intents.js";
import { button } from "../parts/widgets.js";
import { carryOut, showing } from "../play.js";
import { panel, state, update } from "../store.js";

/** @param {Intent} intent */
function advice(intent) {
  if (isExpired(intent)) return "It is too old to send again safely. Check whether it counted.";
  if (intent.advice) return intent.advice;
  return intent.play
    ? "It may have counted. If you try again, it counts once."
    : "It may have counted. If you do the same again, it can count as that one.";
}

/** @param {Intent} intent */
function notice(intent) {
  const faces = intent.play?.entered.map(({ face }) => face).join(", ");
  // It may have grown too old since it was drawn.
  const retry = () => (isExpired(intent) ? update() : showing(() => carryOut(intent)));
  return h(
    "div.notice.unanswered",
    { key: intent.key },
    h(
      "p",
      "No answer came to ",
      h("b", intent.title),
      faces && ` (you rolled ${faces})`,
      `, sent on ${sentAt(intent)}. ${advice(intent)}`,
    ),
    intent.play && !isExpired(intent) && h("button.primary", { onclick: retry }, "Try again"),
    button("Leave it", () => markSettled(intent), { title: "Send nothing more. If it counted, it stands." }),
  );
}

// Another tab may have settled one.
addEventListener("storage", () => document.querySelector(".unanswered") && update());

panel("bk-unanswered", () => !state.as && unanswered().map(notice));
