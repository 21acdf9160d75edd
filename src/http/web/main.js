// The playground: wires the controls to the API.

import * as api from "./api.js";
import { Board } from "./board.js";
import { element, onClick, show } from "./dom.js";
import { Player } from "./player.js";
import { enableCopying, linkedRequest, showCurl } from "./share.js";

/**
 * A shuffle's length, in moves a tile.
 * @type {Record<string, number | undefined>}
 */
const MOVES_A_TILE = { easy: 0.7, medium: 1.5, hard: 2.9 };
const MAX_CELLS_WITH_LENGTH = 25;
const LONGEST_ON_2X2 = 6;

const rows = element("rows", HTMLInputElement);
const cols = element("cols", HTMLInputElement);
const goal = element("goal", HTMLSelectElement);
const difficulty = element("difficulty", HTMLSelectElement);
const status = element("status", HTMLElement);

let latest = new AbortController();
let isShuffled = true;

const board = new Board(element("board", HTMLElement), () => {
  player.close();
  showCurl(board.puzzle);
  showMovesLeft();
  run(assess);
});

const player = new Player(board, () => {
  latest.abort();
  // Announcing every move of a playback would flood a screen reader.
  status.setAttribute("aria-live", player.isPlaying ? "off" : "polite");
  showMovesLeft();
  showCurl(board.puzzle);
});

/**
 * Starts an action and aborts the one before, so that a slow reply never lands on a newer board.
 * @param {(signal: AbortSignal) => Promise<unknown>} action
 */
async function run(action) {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  player.pause();
  status.setAttribute("aria-live", "polite");
  show("error", "");
  show("why", "");
  // While a known path is being shortened, its length stays on show.
  const isSilent = () => signal.aborted || (action === assess && board.path.moves !== null);
  const thinking = setTimeout(() => isSilent() || show("status", "Thinking…"), 150);
  try {
    await action(signal);
  } catch (error) {
    if (signal.aborted) return;
    show("status", "");
    show("error", error instanceof Error ? error.message : String(error));
  } finally {
    clearTimeout(thinking);
  }
}

function showMovesLeft() {
  const { moves: path, isProven } = board.path;
  if (path === null) return;
  const length = board.isSolved ? 0 : path.length;
  const moves = `${length.toLocaleString("en")} ${length === 1 ? "move" : "moves"} left`;
  show("status", length === 0 ? "Solved!" : isProven ? moves : `At most ${moves}`);
}

/** @param {api.Answer} answer */
function showAnswer(answer) {
  board.path.learn(answer);
  const { solvable, reason, reachable_goals = [] } = answer;
  if (solvable) return showMovesLeft();
  const others = reachable_goals.length > 0 ? ` It can reach: ${reachable_goals.join(", ")}.` : "";
  show("status", "Unsolvable");
  show("why", `${reason}${others}`);
}

/** @param {api.Puzzle} puzzle */
function showPuzzle(puzzle) {
  player.close();
  board.show(api.puzzleOf(puzzle));
  showCurl(puzzle);
  rows.valueAsNumber = puzzle.rows;
  cols.valueAsNumber = puzzle.cols;
  difficulty.disabled = puzzle.board.length > MAX_CELLS_WITH_LENGTH;
  if (difficulty.disabled) difficulty.value = "random";
  difficulty.title = difficulty.disabled ? "Boards of over 25 cells are shuffled at random" : "";
}

/**
 * Shows how far the board is from its goal.
 * @param {AbortSignal} signal
 * @param {number} [timeout_ms]
 * @returns {Promise<api.HintReply>}
 */
async function assess(signal, timeout_ms) {
  const reply = await api.hint({ ...board.puzzle, moves: board.path.moves, timeout_ms }, signal);
  showAnswer(reply);
  return reply;
}

/**
 * A goal from a link holds only for shuffles of the same size.
 * @param {number} [cells]
 * @returns {string | number[]}
 */
function chosenGoal(cells) {
  if (goal.value === "custom" && cells !== board.puzzle.goal.length) goal.value = "blank-last";
  return goal.value === "custom" ? board.puzzle.goal : goal.value;
}

/** @param {AbortSignal} signal */
async function shuffle(signal) {
  const size = { rows: Number(rows.value), cols: Number(cols.value) };
  const cells = size.rows * size.cols;
  const rate = cells <= MAX_CELLS_WITH_LENGTH ? MOVES_A_TILE[difficulty.value] : undefined;
  const length = rate && Math.min(Math.round(rate * (cells - 1)), cells > 4 ? Infinity : LONGEST_ON_2X2);
  const scramble = () => api.scramble({ ...size, length, goal: chosenGoal(cells) }, signal);
  // The first hard shuffle of a size can run out of time while the server builds its tables.
  showPuzzle(await scramble().catch(scramble));
  isShuffled = true;
  await assess(signal);
}

/**
 * Shows a board as the service reads it.
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function load(request, signal) {
  // With no budget, even the largest board comes back at once.
  showPuzzle(await api.hint({ ...request, timeout_ms: 0 }, signal));
  isShuffled = false;
  await assess(signal);
}

/** @param {AbortSignal} signal */
async function hint(signal) {
  const [best] = (await assess(signal, board.path.moves === null ? undefined : 0)).choices;
  if (!best) return;
  // The letters are the blank's, and the tile goes the other way.
  const way = { u: "down", d: "up", l: "right", r: "left" }[best.move];
  board.highlight(best.from);
  status.append(`: slide ${best.tile} ${way}`);
}

/** @param {AbortSignal} signal */
async function solve(signal) {
  const reply = await api.solve({ ...board.puzzle, moves: board.path.moves }, signal);
  showAnswer(reply);
  if (reply.length) player.start(reply);
}

function openLink() {
  const request = linkedRequest();
  if (request === null) return run(shuffle);
  goal.value = request.goal ?? "blank-last";
  if (goal.selectedIndex < 0) goal.value = "custom";
  return run((signal) => load(request, signal));
}

onClick("shuffle", () => run(shuffle));
onClick("hint", () => run(hint));
onClick("solve", () => run(solve));
for (const control of [rows, cols, difficulty]) {
  control.addEventListener("change", () => run(shuffle));
}
// A visitor's own board stays, so that an unsolvable one can be tried against another goal.
goal.addEventListener("change", () => {
  run(isShuffled ? shuffle : (signal) => load({ ...board.puzzle, goal: goal.value }, signal));
});
element("paste", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const request = { board: element("text", HTMLTextAreaElement).value, goal: chosenGoal() };
  run((signal) => load(request, signal));
});
enableCopying(() => board.puzzle);
addEventListener("hashchange", openLink);
openLink();
