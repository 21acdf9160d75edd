// A puzzle as a curl command and as a link.

import { element, onClick, show } from "./dom.js";

/** @import { Puzzle } from "./api.js" */

/**
 * @param {number[]} tiles
 * @param {number} cols
 * @returns {string} Such as `1 2/3 0`.
 */
function asText(tiles, cols) {
  return tiles.map((tile, cell) => (cell === 0 ? "" : cell % cols === 0 ? "/" : " ") + tile).join("");
}

/**
 * @param {Puzzle} puzzle
 * @returns {{ board: string, goal: string }}
 */
const asRequest = ({ board, goal, cols }) => ({ board: asText(board, cols), goal: asText(goal, cols) });

/** @param {Puzzle} puzzle */
export function showCurl(puzzle) {
  show("curl", `curl ${new URL("solve", location.href)} -d '${JSON.stringify(asRequest(puzzle))}'`);
  show("copied", "");
}

/** @returns {{ board: string, goal: string | null } | null} The request that the address holds. */
export function linkedRequest() {
  const fields = new URLSearchParams(location.hash.slice(1) || location.search);
  const board = fields.get("board");
  return board === null ? null : { board, goal: fields.get("goal") };
}

/** @param {() => Puzzle} currentPuzzle */
export function enableCopying(currentPuzzle) {
  onClick("copy-curl", () => copy(element("curl", HTMLElement).textContent ?? ""));
  onClick("copy-link", () => {
    const fields = new URLSearchParams(asRequest(currentPuzzle())).toString().replaceAll("%2F", "/");
    return copy(`${location.origin}${location.pathname}#${fields}`);
  });
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    show("copied", "Copied.");
  } catch {
    // Browsers offer no clipboard over plain HTTP, except on localhost.
    show("curl", text);
    getSelection()?.selectAllChildren(element("curl", HTMLElement));
    show("copied", "It is selected above: copy it from there.");
  }
}
