// Asking which move is meant when several have the same clicks, as for a promotion.

import { button, dialogById, make } from "../support/dom.js";
import { _ } from "../support/language.js";
import { asTitle, capitalise, pieceName, series } from "../support/words.js";

/**
 * @param {MoveView[]} moves
 * @param {import("./game-view.js").GameView} view
 * @returns {Promise<string>} The move, or "" for none.
 */
export function chooseMove(moves, view) {
  const { game, board, notation, root } = view;
  const dialog = dialogById("chooser", root);
  const choices = moves.map((move) => {
    const label = difference(move, moves, game.gameData.variant);
    const choice = button(label, () => dialog.close(move.move));
    const token = move.adds?.piece ?? (move.promoted ?? move.piece)?.token;
    if (token) choice.prepend(board.picture(token));
    choice.onfocus = choice.onpointerenter = () => view.showChoice(move);
    choice.append(make("small", {}, move.notations[notation] ?? move.move));
    return choice;
  });
  dialog.replaceChildren(
    make("div", { className: "row" }, ...choices),
    button(_("Cancel"), () => dialog.close("")),
  );
  const { to, from } = moves[0];
  dialog.classList.toggle("high", board.isLow(to ?? from ?? ""));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      view.showChoice(null);
      resolve(dialog.returnValue);
    };
  });
}

/** In words, what sets a move apart from the others.
 * @param {MoveView} move @param {MoveView[]} all @param {Variant} variant */
export function difference(move, all, variant) {
  const own = inWords(move, all, variant);
  const isAlike = all.some((each) => each !== move && inWords(each, all, variant) === own);
  return isAlike ? `${own} (${move.move})` : own;
}

/** @param {MoveView} move @param {MoveView[]} all @param {Variant} variant */
function inWords(move, all, { tokens }) {
  /** @type {((each: MoveView) => string)[]} */
  const aspects = [
    ({ tag }) => (tag?.startsWith("castle") ? _("castle") : ""),
    ({ piece }) => (piece ? pieceName(tokens[piece.token]) : ""),
    ({ promoted }) => (promoted ? pieceName(tokens[promoted.token]) : _("do not promote")),
    ({ adds }) => {
      if (!adds) return _("add no piece");
      return _("add the {piece} on {cell}", { ...adds, piece: pieceName(tokens[adds.piece]) });
    },
    ({ via, to }) =>
      via?.some((cell) => cell !== to) ? _("by way of {cells}", { cells: series(via) }) : "",
    ({ victims }) => (victims?.length ? _("capture on {cells}", { cells: series(victims) }) : ""),
  ];
  const differing = aspects.filter((aspect) => new Set(all.map(aspect)).size > 1);
  const words = differing.map((aspect) => aspect(move)).filter(Boolean);
  return words.length
    ? capitalise(words.join(", "))
    : move.tag
      ? asTitle(move.tag)
      : _("Ordinary move");
}
