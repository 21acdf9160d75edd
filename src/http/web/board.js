// Draws a puzzle, and turns clicks and arrow keys into slides.

import { KnownPath } from "./known.js";

/** @import { Puzzle } from "./api.js" */

/**
 * Where the tile that an arrow key slides lies, as rows and columns from the blank.
 * @type {Record<string, [number, number] | undefined>}
 */
const ARROWS = { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, 1], ArrowRight: [0, -1] };

export class Board {
  path = new KnownPath();
  #root;
  /** @type {Puzzle} */
  #puzzle = { board: [], goal: [], rows: 0, cols: 0 };
  /** @type {(HTMLButtonElement | null)[]} The tile in each cell. */
  #tiles = [];

  /**
   * @param {HTMLElement} root
   * @param {() => void} onPlayerMove
   */
  constructor(root, onPlayerMove) {
    this.#root = root;
    /** @param {number} cell */
    const play = (cell) => {
      if (!this.#neighbours().includes(cell)) return;
      this.slide(cell);
      onPlayerMove();
    };
    root.addEventListener("click", ({ target }) => {
      play(this.#tiles.findIndex((tile) => tile === target));
    });
    document.addEventListener("keydown", (event) => {
      const offset = ARROWS[event.key];
      const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
      if (!offset || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      play(this.#cellAt(offset));
    });
  }

  /** @returns {Puzzle} The puzzle as it stands now. */
  get puzzle() {
    return { ...this.#puzzle, board: [...this.#puzzle.board] };
  }

  /** @returns {boolean} */
  get isSolved() {
    return this.#puzzle.board.every((tile, cell) => tile === this.#puzzle.goal[cell]);
  }

  /** @param {Puzzle} puzzle */
  show(puzzle) {
    this.#puzzle = { ...puzzle, board: [...puzzle.board] };
    this.path = new KnownPath();
    const blank = Math.min(...puzzle.board);
    this.#tiles = puzzle.board.map((tile) => {
      if (tile === blank) return null;
      const properties = { type: "button", className: "tile", textContent: String(tile) };
      return Object.assign(document.createElement("button"), properties);
    });
    this.#root.style.setProperty("--rows", String(puzzle.rows));
    this.#root.style.setProperty("--cols", String(puzzle.cols));
    this.#tiles.forEach((_, cell) => this.#draw(cell));
    this.#root.replaceChildren(...this.#tiles.filter((tile) => tile !== null));
    this.#root.classList.toggle("solved", this.isSolved);
  }

  /** @param {number} from The cell of a tile next to the blank. */
  slide(from) {
    const before = this.#neighbours();
    const to = this.#tiles.indexOf(null);
    swap(this.#tiles, from, to);
    swap(this.#puzzle.board, from, to);
    this.path.follow(from, to);
    for (const cell of [...before, ...this.#neighbours()]) this.#draw(cell);
    this.#root.classList.toggle("solved", this.isSolved);
  }

  /** @param {number} cell */
  highlight(cell) {
    this.#tiles[cell]?.classList.add("hinted");
  }

  /** @param {number} milliseconds */
  set slideTime(milliseconds) {
    this.#root.style.setProperty("--slide", `${milliseconds}ms`);
  }

  /** @param {number} cell */
  #draw(cell) {
    const tile = this.#tiles[cell];
    if (!tile) return;
    const { board, goal, cols } = this.#puzzle;
    const [row, col] = [Math.floor(cell / cols), cell % cols];
    const canSlide = this.#neighbours().includes(cell);
    tile.style.setProperty("--row", String(row));
    tile.style.setProperty("--col", String(col));
    tile.className = board[cell] === goal[cell] ? "tile home" : "tile";
    tile.tabIndex = canSlide ? 0 : -1;
    tile.setAttribute("aria-disabled", String(!canSlide));
    tile.setAttribute("aria-label", `Tile ${board[cell]}, row ${row + 1}, column ${col + 1}`);
  }

  /** @returns {number[]} The cells next to the blank. */
  #neighbours() {
    const cells = Object.values(ARROWS).map((offset) => (offset ? this.#cellAt(offset) : -1));
    return cells.filter((cell) => cell >= 0);
  }

  /**
   * @param {[number, number]} offset Rows and columns from the blank.
   * @returns {number} The cell, or -1 if it is off the board.
   */
  #cellAt([down, right]) {
    const { rows, cols } = this.#puzzle;
    const blank = this.#tiles.indexOf(null);
    const [row, col] = [Math.floor(blank / cols) + down, (blank % cols) + right];
    return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : -1;
  }
}

/**
 * @param {unknown[]} items
 * @param {number} a
 * @param {number} b
 */
function swap(items, a, b) {
  [items[a], items[b]] = [items[b], items[a]];
}
