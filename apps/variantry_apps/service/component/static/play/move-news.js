// What a move has done that neither its text nor its marks show.

import { _ } from "../support/language.js";
import { pieceName, sideName, term } from "../support/words.js";
import { parentOf } from "./move-tree.js";

/** The position before that one, unless it has not arrived yet.
 * @param {PositionView[]} positions @param {number} index */
function positionBefore(positions, index) {
  const [before, { ply }] = [positions[parentOf(positions, index)], positions[index]];
  return before && (!ply || (before.ply ?? 0) === ply - 1) ? before : null;
}

/** Each side that the move has put out, as in "Blue is out: checkmate".
 * @param {PositionView[]} positions @param {number} index @param {GameData} gameData */
export function departures(positions, index, { reasons }) {
  const [{ out, fen, last_move }, before] = [positions[index], positionBefore(positions, index)];
  // The FEN has a field such as "out=b:checkmate,g:timeout", unless the game has secrets.
  const fields = fen.match(/ out=(\S+)/)?.[1].split(",") ?? [];
  return out.flatMap((each, at) => {
    if (!before || before.out.includes(each)) return [];
    const field = fields[at] ?? (last_move?.tag === "out" ? last_move.move : "");
    const [side, word] = [sideName(each), field.split(":").at(-1)];
    if (!word) return _("{side} is out", { side });
    const reason = Object.hasOwn(reasons, word) ? reasons[word] : term(word);
    return _("{side} is out: {reason}", { side, reason });
  });
}

/** The viewer's pieces that a hidden move has taken. It compares two of the viewer's own views.
 * @param {PositionView[]} positions @param {number} index @param {Variant} variant */
export function losses(positions, index, { tokens }) {
  const { pieces, last_move, seen_by } = positions[index];
  const old = (seen_by && !last_move && positionBefore(positions, index)?.pieces) || {};
  /** @param {Record<string, string>} all @param {string} token */
  const count = (all, token) => Object.values(all).filter((each) => each === token).length;
  return Object.entries(old).flatMap(([cell, token]) => {
    const isGone = tokens[token].side === seen_by && pieces[cell] !== token;
    const isLost = isGone && count(pieces, token) < count(old, token); // and not only pushed away
    return isLost ? { cell, piece: pieceName(tokens[token]) } : [];
  });
}
