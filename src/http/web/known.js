// The best path known from the board on screen. Each request sends it back, so that no answer is
// longer than the one before.

/** @import { Answer, Choice } from "./api.js" */

/** @type {Record<string, string | undefined>} */
const OPPOSITE = { u: "d", d: "u", l: "r", r: "l" };

export class KnownPath {
  /** @type {string | null} */
  moves = null;
  isProven = false;
  /** @type {Choice[]} */
  #choices = [];

  /** @param {Answer & { choices?: Choice[] }} reply For the board as it stands. */
  learn({ moves, optimal, choices = [] }) {
    // A hint without time cannot repeat a proof, but the proof still holds.
    this.isProven = optimal || (this.isProven && moves === this.moves);
    this.moves = moves;
    this.#choices = choices;
  }

  /**
   * @param {number} from The cell that a tile has left.
   * @param {number} to The cell that it has entered.
   */
  follow(from, to) {
    const choice = this.#choices.find((choice) => choice.from === from);
    this.#choices = [];
    if (choice) {
      this.moves = choice.moves;
      this.isProven = choice.proven;
    } else if (this.moves !== null) {
      // The board has moved faster than the replies come.
      const letter = from === to - 1 ? "l" : from === to + 1 ? "r" : from < to ? "u" : "d";
      const isOnPath = this.moves.startsWith(letter);
      this.moves = isOnPath ? this.moves.slice(1) : OPPOSITE[letter] + this.moves;
      this.isProven &&= isOnPath;
    }
  }
}
