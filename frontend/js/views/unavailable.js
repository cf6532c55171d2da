// In place of a campaign that cannot be shown.

import { h } from "../dom.js";
import { button, empty } from "../parts/widgets.js";
import { isSharedScreen } from "../seats.js";
import { panel, state } from "../store.js";
import { refresh } from "../sync.js";

panel("bk-unavailable", () =>
  state.connection === "refused"
    ? empty(
        "key",
        "This link opens nothing",
        // The first page offers every link that this browser has opened, and so may offer the GM's.
        isSharedScreen(state.seat) ? "The GM can give this screen a new link." : state.refusal,
        ...(isSharedScreen(state.seat)
          ? []
          : [
              h("a.button", { href: "/" }, "To the first page"),
              h("a.button", { href: "/#admin" }, "I am the GM"),
            ]),
      )
    : empty(
        "candle",
        "The server does not answer",
        "Check your connection. The page keeps trying by itself.",
        button("Try now", refresh),
      ),
);
