// The list of moves. A row holds one turn of each side, and a variation has a row of its own.

import { diceOf } from "../board/shapes.js";
import { button, make, replaceKeepingFocus, setVariables } from "../support/dom.js";
import { _ } from "../support/language.js";
import { moveName, series, term } from "../support/words.js";
import { departures, losses } from "./move-news.js";
import { endOfLine, numberedMoves, parentOf } from "./move-tree.js";

const DEEPEST_INDENT = 6;

/** @param {import("./game-view.js").GameView} view */
export function drawMoves(view) {
  const { positions, gameData } = view.game;
  const { variant, counts_plies } = gameData;
  const moves = numberedMoves(positions, gameData);

  /** @param {number} index @param {boolean} hasNumber */
  function entry(index, hasNumber) {
    const { number, side } = moves[index];
    const before = positions[parentOf(positions, index)];
    const text = newDice(before) + moveText(positions, index, view.notation, gameData);
    const dots = counts_plies || side === 0 ? "." : "…";
    const label = hasNumber && side >= 0 ? `${number}${dots} ${text}` : text;
    const control = button(label, () => view.goTo(index));
    control.ariaLabel = _("{move}, move {number}", { move: text, number });
    control.dataset.index = String(index);
    control.classList.toggle("commented", Boolean(positions[index].comment));
    return control;
  }

  /** @param {number} first @param {number} depth @returns {HTMLElement[]} */
  function variation(first, depth) {
    const rows = [];
    let row = null;
    for (let index = first, end = endOfLine(positions, first); index <= end; index++) {
      const isNew = !row || moves[index].number !== moves[index - 1].number;
      if (!row) {
        row = make("li", { className: "variation" });
        setVariables(row, { depth: Math.min(depth, DEEPEST_INDENT) });
        rows.push(row);
      }
      row.append(entry(index, isNew));
      rows.push(...moves[index].others.flatMap((other) => variation(other, depth + 1)));
      if (moves[index].others.length) row = null;
    }
    return rows;
  }

  const rows = [];
  /** @type {HTMLElement[] | null} */
  let columns = null;
  for (let index = 1, end = endOfLine(positions, 0); index <= end; index++) {
    const { number, side, others } = moves[index];
    if (side < 0) rows.push(make("li", { className: "event" }, entry(index, false)));
    else {
      if (!columns || side < moves[index - 1].side) {
        columns = variant.sides.map(() => make("span"));
        rows.push(make("li", {}, make("small", {}, counts_plies ? "" : `${number}.`), ...columns));
      }
      columns[side].append(entry(index, counts_plies));
    }
    const gone = side < 0 ? [] : departures(positions, index, gameData);
    rows.push(...gone.map((text) => make("li", { className: "event" }, make("em", {}, text))));
    rows.push(...others.flatMap((other) => variation(other, 1)));
    if (side < 0 || gone.length || others.length) columns = null;
  }
  setVariables(view.part("moves"), { sides: variant.sides.length });
  replaceKeepingFocus(view.part("moves"), rows);
}

/** Highlights a move, and scrolls only if it is out of sight.
 * @param {import("./game-view.js").GameView} view */
export function markCurrentMove(view) {
  const [list, { index }] = [view.part("moves"), view];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = list.querySelector(`[data-index="${index}"]`);
  if (!(current instanceof HTMLElement)) return list.scrollTo(0, 0);
  current.ariaCurrent = "step";
  const below = current.offsetTop + current.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(current.offsetTop, Math.max(below, list.scrollTop));
}

/** The dice of a match that have just been rolled, for the first move that uses one.
 * @param {PositionView} position */
function newDice(position) {
  const dice = position.by_chance?.length || !position.last_move ? diceOf(position) : [];
  return dice.length ? `(${dice.join(" ")}) ` : "";
}

/** @param {PositionView[]} positions @param {number} index @param {string} notation
 * @param {GameData} gameData */
function moveText(positions, index, notation, gameData) {
  const position = positions[index];
  const { last_move: move, is_partial, by_chance = [], signs = "" } = position;
  const roll = position.roll || diceOf(position).length;
  const lost = losses(positions, index, gameData.variant).map(({ cell }) => cell);
  if (lost.length) return _("capture on {cells}", { cells: series(lost) });
  if (!move) return is_partial ? _("hidden") : _("board edited");
  if (move.tag === "out") return departures(positions, index, gameData).join("; ") || move.move;
  if (move.tag === "refused") return _("{move} refused", { move: move.move });
  const inWords = (/** @type {string} */ text) => text.split(":").map(term).join(": ");
  if (move.tag === "chance") return inWords(move.move);
  // A roll belongs to the next turn, and is shown beside the board.
  const drawn = by_chance.length && !roll ? ` (${by_chance.map(inWords).join(", ")})` : "";
  const text = move.tag === "pass" ? "pass" : (move.notations[notation] ?? move.move);
  return moveName(text) + signs + drawn;
}
