// The screen of anyone who takes part: the chronicle, the command box, outcomes and dropped files.

import { h } from "../dom.js";
import { panel, state } from "../store.js";
import "./command-box.js";
import "./log.js";
import "./outcome.js";
import "./unanswered.js";

panel("bk-seat", () => h(`bk-${state.campaign.role}`));
