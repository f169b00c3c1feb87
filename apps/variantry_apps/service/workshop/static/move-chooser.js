// Asking which of several moves between the same two cells is meant, as for a promotion.

import { button, byId, capitalise, make, withSpaces } from "./dom.js";

/**
 * @param {MoveView[]} moves
 * @param {(token: string) => Node} picture
 * @returns {Promise<string>} The move, or "" for none.
 */
export function chooseMove(moves, picture) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("chooser"));
  const choices = moves.map((move) => {
    const piece = move.promoted ?? move.piece;
    const choice = button(capitalise(withSpaces(piece?.name ?? "")), () => dialog.close(move.move));
    if (piece) choice.prepend(picture(piece.token));
    choice.append(make("small", {}, Object.values(move.notations)[0] ?? move.move));
    return choice;
  });
  dialog.replaceChildren(
    make("div", { className: "row" }, ...choices),
    button("Cancel", () => dialog.close("")),
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue);
  });
}
