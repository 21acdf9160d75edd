// What stands with the board: the goal's picture, the status and the buttons.

import { hint, restart, seek, solve, togglePlaying } from "../actions/play.js";
import { arrange, shuffle, stopArranging } from "../actions/setup.js";
import { retry } from "../actions/task.js";
import { GOAL_TITLES, goalOnShow } from "../goals.js";
import { asText, instruction, isSame, listLine, neighbour } from "../puzzle.js";
import { ahead, position, state, watch } from "../state.js";
import { element, fill, numeral, onClick, show } from "./dom.js";
import { isLegible, picture } from "./picture.js";

/** @import { State } from "../state.js" */

const scrubber = element("scrubber", HTMLInputElement);

watch((state, before) => {
  const { puzzle, solution, arranging, fault } = state;
  if (state.setup !== before.setup || puzzle !== before.puzzle) drawGoal(state);
  drawStatus(state);

  element("empty").hidden = puzzle !== null;
  show("empty", !fault ? "" : fault.place === "server" ? "No puzzle yet." : "This is not a whole puzzle. Mend it, or press Shuffle.");
  for (const id of ["restart", "hint", "solve", "compare"]) element(id, HTMLButtonElement).disabled = puzzle === null;
  element("playing").hidden = arranging !== null;
  element("arranging").hidden = arranging === null;
  element("edit-start").ariaPressed = String(arranging === "start");
  element("edit-goal").ariaPressed = String(arranging === "goal");
  element("how").hidden = !puzzle || arranging !== null || solution !== null || fault !== null || state.outlook?.moves === null;

  element("transport").hidden = !solution || arranging !== null;
  show("pause", state.isPlaying ? "Pause" : "Play");
  scrubber.max = String(solution?.moves.length ?? 0);
  scrubber.ariaValueText = `${state.done} of ${scrubber.max} moves made`;
  fill(scrubber, state.done);

  // A fault in the form stands beside its input, which a visitor who opens a link may not see.
  element("trouble").hidden = fault === null;
  show("error", fault && (fault.place === "server" || state.setup.source === "link") ? fault.text : "");
  show("remedy", fault?.place === "server" ? "Try again" : `Go to the ${fault?.place}`);
});

/** @param {State} state */
function drawGoal(state) {
  const goal = goalOnShow(state);
  const drawing = element("goal-drawing");
  // Until a goal of the visitor's own has been read, the last one stays, faded.
  drawing.classList.toggle("outdated", goal === null);
  if (!goal) return;
  drawing.replaceChildren(picture(goal.cells, goal));
  drawing.ariaLabel = isLegible(goal) ? `The goal: ${asText(goal.cells, goal)}` : "The goal, in shades";
}

/** @param {State} state */
function drawStatus(state) {
  const isWaiting = Boolean(state.activity) && !state.arranging;
  // Announcing every move of a playback would flood a screen reader.
  element("status").ariaLive = state.isPlaying ? "off" : "polite";
  show("standing", standing(state));
  show("advice", isWaiting ? (state.activity ?? "") : advice(state));
  element("advice").classList.toggle("waiting", isWaiting);

  const { moves, reachableGoals = [] } = ahead(state) ?? {};
  const others = reachableGoals.map((name) => GOAL_TITLES.get(name)).join(" or ");
  const why = "No slides lead to this goal: two tiles would have to be lifted out and swapped.";
  show("why", moves !== null ? "" : others ? `${why} The board can reach ${others}.` : why);
}

/** @type {(state: State) => string} */
function standing(state) {
  const { fault, isRead } = state;
  if (!isRead) return fault && fault.place !== "server" ? `Check the ${fault.place}` : "";
  const outlook = ahead(state);
  const isOutOfSight = state.arranging && state.puzzle && !isSame(position(state), state.puzzle.start);
  if (!outlook || isOutOfSight) return "";
  if (outlook.moves === null) return "Unsolvable";
  if (state.puzzle && isSame(position(state), state.puzzle.goal)) return "Solved!";
  const { length } = outlook.moves;
  return `${outlook.isProven ? "" : "At most "}${numeral(length)} ${length === 1 ? "move" : "moves"} left`;
}

/** @type {(state: State) => string} */
function advice(state) {
  const { puzzle, arranging, solution, done } = state;
  if (arranging) return state.picked === null ? `Pick two cells of the ${arranging} to swap` : "Pick the second cell";
  const move = ahead(state)?.moves?.[0];
  if (!puzzle || !move) return "";
  if (solution) return listLine(solution, done);
  const { origin } = state;
  return state.isHinted ? instruction(origin[neighbour(origin.indexOf(null), move, puzzle)], move) : "";
}

/** Brings the board and its controls into view, which on a phone are far from the form. */
export function showBoard() {
  const { top, bottom } = element("play").getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) element("play").scrollIntoView();
}

/** If the form could not be read, brings the reason into view. */
export function showUnread() {
  const place = state.isRead ? undefined : state.fault?.place;
  if (place === "server") showBoard();
  else if (place) element(`${place}-error`).scrollIntoView({ block: "nearest" });
}

onClick("shuffle", shuffle);
onClick("restart", restart);
onClick("hint", hint);
onClick("solve", solve);
onClick("show-goal", () => (state.arranging === "goal" ? stopArranging() : arrange("goal")));
onClick("edit-start", () => arrange("start"));
onClick("edit-goal", () => arrange("goal"));
onClick("edit-done", () => {
  stopArranging();
  element("solve").focus();
});
addEventListener("keydown", ({ key }) => key === "Escape" && stopArranging());
onClick("remedy", () => {
  const place = state.fault?.place ?? "server";
  element({ size: "rows", start: "text", goal: "goal-text", server: "play" }[place]).focus();
  if (place === "server") retry();
});
addEventListener("online", () => state.fault?.place === "server" && !state.solution && retry());

onClick("first", () => seek(0));
onClick("back", () => seek(state.done - 1));
onClick("pause", togglePlaying);
onClick("step", () => seek(state.done + 1));
onClick("last", () => seek(Infinity));
scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
