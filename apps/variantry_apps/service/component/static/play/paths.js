// Each legal move has *paths*, which are the clicks that mean it: the piece, the cells of a chain of
// jumps, and the last cell. Placing a stone is one click. A move with a *handle* has no path, since
// the user points at that shape instead.

import { distanceToLine } from "../board/geometry.js";
import { piecesInHand } from "./hands.js";

/** @typedef {{move: string, cells: string[]}} Path */

/** @param {Path[]} paths */
export const movesOf = (paths) => [...new Set(paths.map((path) => path.move))];

/** @param {Variant} variant @param {PositionView} position @returns {Path[]} */
export function pathsIn(variant, position) {
  const hand = piecesInHand(variant, position, position.turn).map((piece) => piece.source);
  // If nothing else can move, or all pieces are alike, there is no need to pick one up first.
  const isPlacing =
    Object.keys(position.targets).every((source) => source.startsWith("@")) ||
    Object.values(variant.tokens).filter(({ side }) => side === position.turn).length === 1;
  /** @param {string} source @param {string} end @param {MoveDetails} details */
  function ways(source, end, { from, to, via = [], also, handle }) {
    if (handle) return [];
    if (source.startsWith("@")) {
      if (!hand.includes(source)) return from ? [[end], [from, end]] : [[end]];
      if (isPlacing) return [[source, end], [end]];
    }
    // A click on the next piece of a line only chooses it. Where the line gets to is in `also`.
    if (also && end === to && !via.length) return [];
    const stops = via.at(-1) === end ? via : [...via, end]; // a cell is never clicked twice in a row
    return source === end && !via.length ? [] : [[source, ...stops]];
  }
  const ofPieces = Object.entries(position.targets).flatMap(([source, ends]) =>
    Object.entries(ends).flatMap(([end, moves]) =>
      moves.flatMap((move) =>
        ways(source, end, position.move_details[move]).map((cells) => ({ move, cells })),
      ),
    ),
  );
  // A move of no piece, such as one that sows or removes, is one click on the cell that it aims at.
  const others = Object.entries(position.move_details).flatMap(([move, details]) => {
    const { piece, to, aim = to, handle, also = [] } = details;
    return (aim && !piece && !handle ? [[aim]] : also).map((cells) => ({ move, cells }));
  });
  return [...ofPieces, ...others];
}

/** The victims that a piece has passed after some clicks, whichever way round it goes.
 * @param {Variant} variant @param {string[]} clicks @param {string[]} victims */
export function jumpedOn({ board }, clicks, victims) {
  const centre = (/** @type {string} */ name) =>
    board.cells.find((cell) => cell.name === name)?.centre ?? [0, 0];
  /** @type {string[]} */
  const jumped = [];
  for (let at = 1; at < clicks.length; at++) {
    const jump = clicks.slice(at - 1, at + 1).map(centre);
    const away = (/** @type {string} */ cell) => distanceToLine(centre(cell), jump);
    const left = victims.filter((cell) => !jumped.includes(cell));
    jumped.push(...left.sort((one, other) => away(one) - away(other)).slice(0, 1));
  }
  return jumped;
}

/** If the moves capture different pieces, the user chooses by a click on one that only some take.
 * @param {string[]} moves @param {string[]} clicks Those so far. @param {PositionView} position
 * @returns {Path[]} There are none unless each move can be chosen in that way. */
export function pathsByVictim(moves, clicks, { move_details }) {
  const victimsOf = (/** @type {string} */ move) => (move_details[move].victims ?? []).toSorted();
  const paths = moves.flatMap((move) => {
    const others = moves.map(victimsOf).filter((each) => `${each}` !== `${victimsOf(move)}`);
    const own = others.length
      ? victimsOf(move).filter((cell) => !others.flat().includes(cell))
      : [];
    return own.map((cell) => ({ move, cells: [...clicks, cell] }));
  });
  return movesOf(paths).length === moves.length ? paths : [];
}
