// The list of moves. Each row holds one turn of each side.

import { button, make, replaceKeepingFocus } from "./dom.js";

/**
 * @param {HTMLElement} list
 * @param {import("./game-view.js").GameView} view
 * @param {string} notation
 */
export function drawMoves(list, view, notation) {
  const { positions, gameData } = view.game;
  const { sides } = gameData.variant;
  /** @type {HTMLElement[][]} */
  const rows = [];
  let lastColumn = Infinity;
  positions.forEach(({ last_move: move }, index) => {
    if (!index) return;
    const column = Math.max(0, sides.indexOf(move?.side ?? ""));
    if (column < lastColumn) rows.push(sides.map(() => make("span")));
    lastColumn = column;
    const text = move ? (move.notations[notation] ?? move.move) : "board edited";
    const entry = button(text, () => view.goTo(index));
    entry.ariaLabel = `${text}, move ${index}`;
    if (index === view.index) entry.ariaCurrent = "step";
    rows[rows.length - 1][column].append(entry);
  });
  replaceKeepingFocus(
    list,
    rows.map((row) => make("li", {}, ...row)),
  );
  const current = list.querySelector("[aria-current]");
  if (current instanceof HTMLElement) list.scrollTop = current.offsetTop - list.clientHeight / 2;
}
