// What stands beside the board while the user enters a move: how to go on, and the buttons for moves.

import { button, make } from "../support/dom.js";
import { _ } from "../support/language.js";
import { capitalise, moveName, pieceName, term } from "../support/words.js";

/** @typedef {import("./game-view.js").GameView} GameView */

/** @param {GameView} view */
export function movePrompts(view) {
  const { entry } = view;
  if (!entry) return [];
  const [{ pass, clicks }, text] = [entry, hint(entry)];
  const canPass = pass && clicks.length < 2;
  return [
    ...moveButtons(view, entry),
    ...handleHelp(view, entry),
    ...(canPass ? [button(capitalise(_("pass")), () => view.playOneOf([pass]))] : []),
    ...(text ? [make("small", {}, text)] : []),
  ];
}

/** @param {import("./move-entry.js").MoveEntry} entry */
function hint({ isChoosingVictim, clicks, places, position }) {
  if (isChoosingVictim) return _("Click a piece that you want to capture.");
  if (clicks.length > 1) return _("Click a mark to go on with the move.");
  const isOnPieces = places.length && places.every((cell) => position.pieces[cell]);
  return isOnPieces && position.due ? _("Click one of the marked pieces.") : "";
}

/** @param {GameView} view @param {import("./move-entry.js").MoveEntry} entry */
function moveButtons(view, entry) {
  if (entry.clicks.length > 1) {
    const end = button(_("End the move here"), () => view.playOneOf(entry.finished));
    const undo = button(_("Start the move again"), () => view.putBack());
    return entry.finished.length ? [end, undo] : [undo];
  }
  const { tokens } = view.game.gameData.variant;
  return entry.otherMoves.map((move) => {
    const { from, to, becomes } = entry.position.move_details[move];
    const cell = from ?? "";
    const change = becomes
      ? _("Promote to {piece} on {cell}", { piece: pieceName(tokens[becomes]), cell })
      : _("Stay on {cell}", { cell });
    const label = from && from === to ? change : capitalise(moveName(move));
    return button(label, () => view.playOneOf([move]));
  });
}

/** @param {GameView} view @param {import("./move-entry.js").MoveEntry} entry */
function handleHelp(view, { handles, previewed, isTapped, position }) {
  if (isTapped)
    return [button(_("Play {move}", { move: previewed }), () => view.playOneOf([previewed]))];
  const hints = [...handles].map(([move, handle]) => {
    const { tag } = position.move_details[move];
    if (handle.shape === "bar") {
      return _("Click the place for a {thing}, or tap it twice.", { thing: term(tag ?? "bar") });
    }
    if ("is_arrow" in handle && handle.is_arrow) return _("Click an arrow, or tap it twice.");
    return _("Click a blue line, or tap it twice.");
  });
  return [...new Set(hints)].map((hint) => make("small", {}, hint));
}
