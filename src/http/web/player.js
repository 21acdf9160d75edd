// Shows a solution and plays it on the board.

import { element, onClick, show } from "./dom.js";

/** @import { SolveReply, Step } from "./api.js" */
/** @import { Board } from "./board.js" */

/** How many letters to show on each side of the next move. */
const CONTEXT = 45;
const FRAME_MS = 16;
const LONGEST_SLIDE_MS = 130;

export class Player {
  #board;
  #onMove;
  #panel = element("solution", HTMLElement);
  #speed = element("speed", HTMLInputElement);
  /** @type {Step[]} */
  #steps = [];
  #done = 0;
  /** @type {number | undefined} Set while it plays. */
  #timer;

  /**
   * @param {Board} board
   * @param {() => void} onMove
   */
  constructor(board, onMove) {
    this.#board = board;
    this.#onMove = onMove;
    onClick("pause", () => (this.isPlaying ? this.pause() : this.#play()));
    onClick("step", () => this.#nudge(1));
    onClick("back", () => this.#nudge(-1));
  }

  /** @returns {boolean} */
  get isPlaying() {
    return this.#timer !== undefined;
  }

  /** @param {SolveReply} solution For the board as it stands. */
  start({ steps = [], explored, optimal, lower_bound }) {
    this.#steps = steps;
    this.#done = 0;
    show("length", steps.length.toLocaleString("en"));
    show("explored", explored.toLocaleString("en"));
    show("optimal", optimal ? "Proven" : `Unproven, at least ${lower_bound?.toLocaleString("en")}`);
    this.#panel.hidden = false;
    this.#play();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#board.slideTime = LONGEST_SLIDE_MS;
    show("pause", "Play");
  }

  /** Forgets the solution, because the board has left its path. */
  close() {
    this.pause();
    this.#steps = [];
    this.#panel.hidden = true;
  }

  #play() {
    if (this.#done === this.#steps.length) this.#seek(0);
    show("pause", "Pause");
    this.#schedule();
    this.#seek(this.#done);
  }

  #schedule() {
    // Each notch doubles the speed. Past one move a frame, a tick makes several.
    const interval = 1000 / 2 ** this.#speed.valueAsNumber;
    this.#board.slideTime = Math.min(LONGEST_SLIDE_MS, interval);
    const tick = () => {
      const target = this.#done + Math.ceil(FRAME_MS / interval);
      if (target < this.#steps.length) this.#schedule();
      else this.pause();
      this.#seek(target);
    };
    this.#timer = setTimeout(tick, Math.max(interval, FRAME_MS));
  }

  /** @param {number} moves */
  #nudge(moves) {
    this.pause();
    this.#seek(this.#done + moves);
  }

  /** @param {number} target How many moves should have been made. */
  #seek(target) {
    const steps = this.#steps;
    const done = Math.min(Math.max(target, 0), steps.length);
    for (const step of steps.slice(this.#done, done)) this.#board.slide(step.from);
    for (const step of steps.slice(done, this.#done).reverse()) this.#board.slide(step.to);
    this.#done = done;

    /** @type {(from: number, to: number) => string} */
    const letters = (from, to) => steps.slice(Math.max(from, 0), to).map(({ move }) => move).join("");
    show("moves-done", (done > CONTEXT ? "…" : "") + letters(done - CONTEXT, done));
    show("move-next", letters(done, done + 1));
    show("moves-to-come", letters(done + 1, done + CONTEXT) + (done + CONTEXT < steps.length ? "…" : ""));
    this.#onMove();
  }
}
