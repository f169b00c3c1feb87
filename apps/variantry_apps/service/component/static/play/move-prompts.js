// What stands beside the board while the user enters a move: how to go on, and the button to pass.

import { button, make } from "../support/dom.js";
import { _ } from "../support/language.js";
import { capitalise } from "../support/words.js";

/** @param {import("./game-view.js").GameView} view */
export function movePrompts(view) {
  const { entry } = view;
  if (!entry) return [];
  const [{ pass, clicks }, text] = [entry, hint(entry)];
  const canPass = pass && clicks.length < 2;
  return [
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
