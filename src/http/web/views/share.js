// Everything that can be copied: the puzzle as a link or a command, and its solution.

import { assessMeanwhile, settle } from "../actions/setup.js";
import { perform } from "../actions/task.js";
import { linkTo } from "../address.js";
import { GOAL_TITLES } from "../goals.js";
import { requestFor } from "../puzzle.js";
import { lastUnsolved, livePuzzle, state, update, watch } from "../state.js";
import { showFault } from "./controls.js";
import { element, fill, onClick, show } from "./dom.js";
import { line } from "./solution.js";

/** @import { State } from "../state.js" */

const outcome = element("copy-outcome");
const byHand = element("by-hand", HTMLTextAreaElement);

/** @type {(state: State) => string} */
function curl(state) {
  const puzzle = livePuzzle(state);
  if (!puzzle) return "";
  const request = requestFor(puzzle, lastUnsolved(puzzle, state.origin));
  if (GOAL_TITLES.has(state.setup.goal)) request.goal = state.setup.goal;
  return `curl ${new URL("solve", location.href)} -d '${JSON.stringify(request).replaceAll("'", "'\\''")}'`;
}

/** @type {Record<string, (state: State) => string>} What each button copies. */
const TEXTS = {
  "copy-curl": curl,
  "copy-link": (state) => linkTo(state, state.puzzle ? lastUnsolved(state.puzzle, state.origin) : undefined),
  "copy-list": ({ solution }) => solution?.tiles.map((_, index) => `${line(solution, index)}\n`).join("") ?? "",
  "copy-letters": ({ solution }) => solution?.moves ?? "",
};

watch((state, before) => {
  const { copy } = state;
  if (state.setup !== before.setup || state.origin !== before.origin) show("curl", curl(state));
  for (const id of ["copy-curl", "copy-link"]) element(id, HTMLButtonElement).disabled = state.puzzle === null;
  if (copy === before.copy) return;

  if (copy) element(copy.button).parentElement?.after(outcome);
  show("copied", !copy ? "" : copy.isOnClipboard ? "Copied." : "There is no clipboard here. Copy the selected text.");
  byHand.hidden = !copy || copy.isOnClipboard;
  fill(byHand, copy && !copy.isOnClipboard ? copy.text : "");
  if (byHand.hidden) return;
  byHand.focus();
  byHand.select();
});

/** @param {string} button */
async function copy(button) {
  if (!state.isRead) await perform("Reading…", (signal) => settle(signal).then(assessMeanwhile));
  if (!state.isRead) return showFault();
  const text = TEXTS[button](state);
  try {
    await navigator.clipboard.writeText(text);
    update({ copy: { button, text, isOnClipboard: true } });
  } catch {
    // Browsers offer no clipboard over plain HTTP, except on localhost.
    update({ copy: { button, text, isOnClipboard: false } });
  }
}

for (const button of Object.keys(TEXTS)) onClick(button, () => copy(button));
