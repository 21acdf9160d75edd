// Has the server turn the form into a puzzle: by reading its texts, or by dealing a start.

import * as api from "../api.js";
import { GOAL_TITLES } from "../goals.js";
import { SIDES, sizeOf } from "../puzzle.js";
import { Mistake } from "./faults.js";

/** @import { Cells, Puzzle, Size } from "../puzzle.js" */
/** @import { Setup } from "../state.js" */

/** @type {Record<string, number | undefined>} A shuffle's length, in moves a tile. */
const MOVES_A_TILE = { easy: 0.7, medium: 1.5, hard: 2.9 };
/** Beyond this, a hard shuffle would be longer than the API deals. */
const MAX_COUNTED_TILES = 340;
const LONGEST_ON_2X2 = 6;

/**
 * @param {Setup} setup
 * @param {AbortSignal} signal
 * @returns {Promise<{ puzzle: Puzzle, hasOwnGoal: boolean }>} A start's text may hold its goal.
 */
export async function puzzleFor(setup, signal) {
  const { start, goal, labels } = setup;
  if (start?.trim() === "") throw new Mistake("start", "Type or paste a board, or press Shuffle.");
  if (goal.trim() === "") throw new Mistake("goal", "Type or paste a board, or choose a goal above.");
  if (labels && `${start}${goal}`.includes("?")) {
    throw new Mistake(goal.includes("?") ? "goal" : "start", "This page needs a tile in place of each “?”.");
  }
  if (start === null) return { puzzle: await dealt(setup, signal), hasOwnGoal: false };

  const size = sizeOf(setup);
  try {
    return { puzzle: await readAtBestSize({ board: start, goal, labels }, size, signal), hasOwnGoal: false };
  } catch (error) {
    const { code, field, cause } = api.problemOf(error);
    const isSecondGoal = cause === "too_many_boards" || (code === "invalid_option" && field === "goal");
    if (!isSecondGoal) throw error;
    return { puzzle: await readAtBestSize({ board: start, labels }, size, signal), hasOwnGoal: true };
  }
}

/**
 * A text that shows its rows keeps its shape. A single line takes the form's size if it fits that.
 * @param {object} request
 * @param {Size | null} size
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle>}
 */
async function readAtBestSize(request, size, signal) {
  /** @type {(otherwise: () => Puzzle) => Promise<Puzzle>} */
  const readAtSize = (otherwise) => read({ ...request, ...size }, signal).catch((error) => api.problemOf(error) && otherwise());
  try {
    const puzzle = await read(request, signal);
    const mayBeLine = size && size.rows * size.cols === puzzle.start.length && size.rows !== puzzle.rows;
    return mayBeLine ? await readAtSize(() => puzzle) : puzzle;
  } catch (error) {
    const { cause, field } = api.problemOf(error);
    if (size && cause === "not_square") return read({ ...request, ...size }, signal);
    if (!size || cause !== "size_mismatch" || field !== "goal") throw error;
    return readAtSize(() => {
      throw error;
    });
  }
}

/**
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle>}
 */
async function read(request, signal) {
  // With no budget, even the largest board comes back at once.
  const reply = await api.hint({ ...request, timeout_ms: 0 }, signal);
  // A text can name any number as its blank. A move shows which; else it is the odd one at an end.
  const [lowest, highest] = [Math.min(...reply.board), Math.max(...reply.board)];
  return puzzleOf(reply, reply.board[reply.choices[0]?.to] ?? (lowest <= 0 ? lowest : highest));
}

/**
 * @param {Setup} setup
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle>}
 */
async function dealt(setup, signal) {
  const size = sizeOf(setup);
  if (!size) throw new Mistake("size", `Rows and columns are whole numbers from ${SIDES.min} to ${SIDES.max}.`);
  // Only numbers can be dealt, so a goal of labels is numbered first.
  const hasLabels = setup.labels && !GOAL_TITLES.has(setup.goal);
  const asGoal = { ...size, labels: true, board: setup.goal, timeout_ms: 0 };
  const numbered = hasLabels ? await api.hint(asGoal, signal).catch(blameGoal) : null;
  const request = { ...size, goal: numbered?.board ?? setup.goal };

  const tiles = Math.min(size.rows * size.cols - 1, MAX_COUNTED_TILES);
  const rate = MOVES_A_TILE[setup.difficulty];
  const length = rate && Math.min(Math.round(rate * tiles), tiles > 3 ? Infinity : LONGEST_ON_2X2);
  const reply = await api.scramble({ ...request, length }, signal).catch((error) => {
    // Only a hard shuffle is ever too long to prove, and a random board is harder still.
    if (api.problemOf(error).code !== "search_limit") throw error;
    return api.scramble(request, signal);
  });
  return puzzleOf({ ...reply, labels: numbered?.labels }, Math.min(...reply.board));
}

/** @type {(error: unknown) => never} */
function blameGoal(error) {
  throw new api.Refusal({ ...api.problemOf(error), field: "goal" });
}

/**
 * @param {api.Boards} reply
 * @param {number} blank
 * @returns {Puzzle}
 */
function puzzleOf({ board, goal, rows, cols, labels }, blank) {
  /** @type {(numbers: number[]) => Cells} */
  const cells = (numbers) => numbers.map((number) => (number === blank ? null : (labels?.[number] ?? String(number))));
  return { rows, cols, start: cells(board), goal: cells(goal), labels: labels !== undefined };
}
