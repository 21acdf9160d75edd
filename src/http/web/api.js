// The service's public API: all the puzzle logic that this page has.

/**
 * @typedef {{ board: number[], goal: number[], rows: number, cols: number }} Puzzle
 * @typedef {{ move: string, tile: number, from: number, to: number }} Step
 * @typedef {Step & { length: number, moves: string, proven: boolean }} Choice
 * @typedef {object} Answer
 * @property {boolean} solvable
 * @property {string | null} moves
 * @property {number | null} length
 * @property {boolean} optimal
 * @property {number | null} lower_bound
 * @property {number} explored
 * @property {string} [reason]
 * @property {string[]} [reachable_goals]
 * @typedef {Puzzle & Answer & { choices: Choice[] }} HintReply
 * @typedef {Puzzle & Answer & { steps?: Step[] }} SolveReply
 */

/** Longer than the server's longest budget, so it ends only a connection that has gone silent. */
const PATIENCE_MS = 40_000;

/**
 * @template Reply
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
async function call(route, request, signal) {
  const response = await fetch(route, {
    method: "POST",
    body: JSON.stringify(request),
    signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  // An error from a proxy in between is not JSON.
  const reply = await response.json().catch(() => null);
  signal.throwIfAborted();
  if (!response.ok || reply === null) {
    throw new Error(reply?.detail ?? `The server answered with status ${response.status}.`);
  }
  return reply;
}

/**
 * The part of a reply that can be sent back as a request.
 * @param {Puzzle} puzzle
 * @returns {Puzzle}
 */
export const puzzleOf = ({ board, goal, rows, cols }) => ({ board, goal, rows, cols });

/** @type {(request: object, signal: AbortSignal) => Promise<Puzzle>} */
export const scramble = (request, signal) => call("scramble", request, signal);

/** @type {(request: object, signal: AbortSignal) => Promise<HintReply>} */
export const hint = (request, signal) => call("hint", request, signal);

/** @type {(request: object, signal: AbortSignal) => Promise<SolveReply>} */
export const solve = (request, signal) => call("solve", { ...request, steps: true }, signal);
