// The help beside the editor: the piece under the cursor, and what the key there means.

import { byId, make, withCode } from "../../../component/static/support/dom.js";
import { _ } from "../../../component/static/support/language.js";
import { drawKey } from "../rules/diagram.js";
import { drawPiece } from "../rules/rules.js";
import { meaningOf } from "./conditions.js";
import {
  conditionsGuide,
  movesGuide,
  startGuide,
  takesMoves,
  takesZone,
  zonesGuide,
} from "./guides.js";
import { firstSentence, keyAt, keysOf, valueText } from "./keys.js";
import { wordAt } from "./toml.js";

/** @param {Key} key */
export const paragraphs = ({ about }) =>
  about.split("\n\n").map((text) => make("p", {}, ...withCode(text)));

/** @param {Key} table @param {(key: Key) => string} describe */
export const keyList = (table, describe) =>
  make(
    "dl",
    { className: "stacked" },
    ...keysOf(table).flatMap(([name, key]) => [
      make("dt", {}, make("code", {}, name)),
      make("dd", {}, ...withCode(describe(key))),
    ]),
  );

/**
 * @param {Key} tree
 * @param {string} text
 * @param {number} offset
 * @param {GameData | undefined} gameData From the latest text that loaded.
 */
export function explain(tree, text, offset, gameData) {
  const { path, token } = wordAt(text, offset);
  const isKnown = (/** @type {number} */ length) =>
    keyAt(tree, path.slice(0, length), text)?.types[0];
  let length = path.at(-1) ? path.length : path.length - 1;
  while (length > 0 && !isKnown(length)) length--;
  const known = path.slice(0, length);
  const key = keyAt(tree, known, text) ?? tree;
  const name = path[0] === "pieces" ? path[1] : token.replace(/["']/g, "");
  const isTable = keysOf(key).length > 0 && !takesMoves(key);
  byId("explanation").replaceChildren(
    ...pieceUnderCursor(name, gameData),
    make(
      "h3",
      {},
      key === tree ? _("The keys of a definition") : make("code", {}, known.join(".")),
    ),
    ...paragraphs(key),
    isTable ? keyList(key, firstSentence) : make("p", {}, ...withCode(valueText(key))),
    ...(takesMoves(key) ? [movesGuide()] : takesZone(key, known) ? [zonesGuide()] : []),
    ...(known.join() === "start" ? [startGuide()] : []),
  );
}

/** Adds to what `explain` has said of the key. @param {ConditionName | undefined} name */
export function explainCondition(name) {
  const help = byId("explanation");
  help.querySelector(".guide")?.remove();
  if (name) {
    const heading = make("h3", {}, make("code", {}, name.signature));
    help.prepend(heading, make("p", {}, ...withCode(meaningOf(name))));
  }
  help.append(conditionsGuide());
}

/** @param {string | undefined} name @param {GameData | undefined} gameData */
function pieceUnderCursor(name, gameData) {
  const pieces = [...(gameData?.variant.pieces ?? []), ...(gameData?.unused_pieces ?? [])];
  const piece = pieces.find((each) => each.name === name);
  return piece && gameData ? [drawPiece(piece, gameData), drawKey([piece])] : [];
}
