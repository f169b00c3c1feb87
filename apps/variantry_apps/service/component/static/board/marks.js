// Which cells of a position are highlighted, and why. Each kind of mark is a class of CSS.

import { _ } from "../support/language.js";

/** What a screen reader says of a cell that has the mark. @returns {Record<string, string>} */
export const meaningsOfMarks = () => ({
  capturable: _("can be captured"),
  check: _("in check"),
  dead: _("marked as dead"),
  fog: _("hidden"),
  "in-set": _("in the set"),
  jumped: _("jumped over"),
  movable: _("can move"),
  moved: _("part of the last move"),
  selected: _("selected"),
  target: _("a place to move to"),
  victim: _("a piece was captured here"),
});

/**
 * @param {PositionView} position
 * @param {PositionView[]} turn The positions after each move of the last turn.
 * @param {string[]} lost The cells where a hidden move has captured.
 * @returns {Record<string, string[]>}
 */
export function marksOf(position, turn = [position], lost = []) {
  const { pieces, unknown } = position;
  const used = turn.flatMap((each) =>
    each.last_move ? cellsUsed(each.last_move, each.pieces) : [],
  );
  const removed = turn.flatMap((each) => each.last_move?.removed ?? []).map(({ cell }) => cell);
  return {
    fog: unknown,
    moved: used.filter((cell) => !unknown.includes(cell)),
    victim: [...lost, ...removed.filter((cell) => !pieces[cell] && !unknown.includes(cell))],
    check: position.checked,
    dead: (position.outcome ?? position.count?.outcome)?.details.dead ?? [],
  };
}

/** What a move would do, while the user chooses between several. @param {MoveView} move */
export function marksOfChoice({ from, via = [], to, adds, victims = [] }) {
  const selected = [from, ...via, to, adds?.cell].flatMap((cell) => cell ?? []);
  return { selected, capturable: victims, target: [], movable: [] };
}

/** @param {MoveView} move @param {Record<string, string>} pieces */
function cellsUsed(move, pieces) {
  const { from, via = [], to, adds, changes = {}, piece, promoted, aim, handle } = move;
  // A rule may have moved the piece on, as to the other board in Alice chess.
  const token = to && !pieces[to] ? (promoted ?? piece)?.token : undefined;
  const arrivals = Object.keys(changes).filter(
    (cell) => shiftsOthers(move) || (token && changes[cell] === token),
  );
  const end = to ?? (handle ? null : aim); // a move that turns a piece up only aims at it
  return [from, ...via, end, adds?.cell, ...arrivals].flatMap((cell) => cell ?? []);
}

/** As a group or a push does: its target looks as before, or a cell on its way does not.
 * @param {MoveView} move */
function shiftsOthers({ piece, from, via = [], to, victims = [], changes = {} }) {
  if (!piece || !to || to === from || victims.length) return false;
  return !(to in changes) || via.some((cell) => cell in changes);
}
