// Setting up a puzzle: from the form, from a link, or by swapping tiles.

import { positionIn, readAddress } from "../address.js";
import * as api from "../api.js";
import { GOAL_TITLES, nameOrText } from "../goals.js";
import { asText, requestFor } from "../puzzle.js";
import { UNPLAYED, livePuzzle, state, update } from "../state.js";
import { Mistake } from "./faults.js";
import { puzzleFor } from "./reading.js";
import { perform } from "./task.js";

/** @import { Puzzle } from "../puzzle.js" */
/** @import { Setup } from "../state.js" */

const TYPING_PAUSE_MS = 450;
/** @type {Partial<Setup>} */
const SHUFFLED = { start: null, source: "shuffle", isDraft: false };

/**
 * Makes the puzzle agree with the form. Whatever needs the puzzle begins with this.
 * @param {AbortSignal} signal
 * @param {{ isTyping?: boolean, at?: string | null }} [circumstances]
 * @returns {Promise<Puzzle>}
 */
export async function settle(signal, { isTyping = false, at = null } = {}) {
  const live = livePuzzle(state);
  if (live) return live;
  const typed = state.setup;
  const { puzzle, hasOwnGoal } = await puzzleFor(typed, signal);
  if (isTyping && puzzle.start.length < Number(typed.rows) * Number(typed.cols)) {
    throw new Mistake("start", `So far this is a ${puzzle.rows}x${puzzle.cols} board. Type on, or press Load to use it.`);
  }

  const setup = { ...typed, rows: `${puzzle.rows}`, cols: `${puzzle.cols}`, labels: puzzle.labels, isDraft: false };
  if (typed.start === null) setup.source = "shuffle";
  if (setup.source !== "visitor" || hasOwnGoal) setup.start = asText(puzzle.start, puzzle, "\n");
  if (hasOwnGoal || (typed.source === "link" && !GOAL_TITLES.has(typed.goal))) setup.goal = nameOrText(puzzle);
  const zoom = puzzle.start.length === state.puzzle?.start.length ? state.zoom : null;
  update({ setup, puzzle, isRead: true, origin: at ? positionIn(at, puzzle) : puzzle.start, zoom, fault: null });
  return puzzle;
}

/**
 * Learns how far the origin is from the goal. The known path goes along, so no answer is longer.
 * @param {AbortSignal} signal
 * @param {number} [timeout_ms]
 */
export async function assess(signal, timeout_ms) {
  const puzzle = await settle(signal);
  const known = state.outlook;
  const reply = await api.hint({ ...requestFor(puzzle, state.origin), moves: known?.moves, timeout_ms }, signal);
  const { moves, optimal, choices, reachable_goals: reachableGoals } = reply;
  // A hint without time cannot repeat a proof, but the proof still holds.
  update({ outlook: { moves, isProven: optimal || known?.isProven === true, choices, reachableGoals } });
}

/** Assesses the origin while the visitor plays on. A solution on show stays as it is. */
export function assessMeanwhile() {
  if (!state.solution) perform(state.outlook ? "" : "Thinking…", assess);
}

/**
 * Changes the form, and has it read.
 * @param {Partial<Setup>} changes
 * @param {{ isTyping?: boolean, isDelayed?: boolean, at?: string | null }} [circumstances]
 */
function edit(changes, circumstances = {}) {
  const source = state.setup.source === "link" ? "visitor" : state.setup.source;
  /** @type {Setup} */
  const setup = { ...state.setup, source, ...changes };
  update({ ...UNPLAYED, setup, isRead: false, arranging: null, picked: null });
  perform(setup.start === null ? "Shuffling…" : "Reading…", async (signal) => {
    if (circumstances.isDelayed) await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
    signal.throwIfAborted();
    await settle(signal, circumstances);
    assessMeanwhile();
  });
}

export function openAddress() {
  const { setup, at } = readAddress();
  update({ fault: null });
  edit(setup, { at });
}

export const shuffle = () => edit(SHUFFLED);

/** @type {(difficulty: string) => void} */
export const setDifficulty = (difficulty) => edit({ ...SHUFFLED, difficulty });

/** @type {(labels: boolean) => void} */
export const setLabels = (labels) => edit({ labels, source: "visitor" });

/** @param {{ rows?: string, cols?: string }} side */
export function setSize(side) {
  // A text that could not be read may only have lacked its size.
  edit(state.setup.isDraft ? side : { ...side, ...SHUFFLED }, { isDelayed: true });
}

/** @type {(start: string, isTyping: boolean) => void} */
export function setStart(start, isTyping) {
  edit({ start, source: "visitor", isDraft: true }, { isTyping, isDelayed: isTyping });
}

/** @type {(goal: string, isTyping: boolean) => void} */
export const setGoal = (goal, isTyping) => edit({ goal }, { isDelayed: isTyping });

/** @param {string} name */
export function chooseGoal(name) {
  // A visitor's own board stays, so that an unsolvable one can be tried against another goal.
  edit(state.setup.source === "shuffle" ? { ...SHUFFLED, goal: name } : { goal: name });
}

/** @param {"start" | "goal"} which */
export function arrange(which) {
  return perform("Reading…", async (signal) => {
    await settle(signal);
    // The first swap ends the game, but a look at the goal does not.
    update({ arranging: which, picked: null, isPlaying: false, isHinted: false });
    assessMeanwhile();
  });
}

export const stopArranging = () => update({ arranging: null, picked: null });

/** @param {number} cell The first or the second of a swap. */
export function pick(cell) {
  const { puzzle: old, arranging, picked } = state;
  if (!old || !arranging) return;
  if (picked === null || picked === cell) return update({ picked: picked === null ? cell : null });

  const cells = old[arranging];
  const puzzle = { ...old, [arranging]: cells.with(cell, cells[picked]).with(picked, cells[cell]) };
  const text = arranging === "goal" ? nameOrText(puzzle) : asText(puzzle.start, puzzle, "\n");
  /** @type {Setup} */
  const setup = { ...state.setup, source: "visitor", [arranging]: text };
  update({ ...UNPLAYED, setup, puzzle, origin: puzzle.start, picked: null });
  assessMeanwhile();
}
