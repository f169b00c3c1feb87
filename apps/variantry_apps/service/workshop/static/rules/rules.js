// A variant's rules in words, with a diagram of how each piece moves.

import { tokenOf } from "../../../component/static/play/hands.js";
import { byId, image, make } from "../../../component/static/support/dom.js";
import { _ } from "../../../component/static/support/language.js";
import {
  asTitle,
  capitalise,
  disabledText,
  pieceName,
  sentences,
} from "../../../component/static/support/words.js";
import { valueInWords } from "../support/words.js";
import { drawDiagram, drawKey } from "./diagram.js";

/** @param {PieceRules} piece @param {GameData} gameData */
export function drawPiece({ name, letter, sides, text, diagrams }, gameData) {
  const { variant, images } = gameData;
  const token = tokenOf(variant, name, sides?.[0]) ?? "";
  const view = Math.max(0, variant.sides.indexOf(variant.tokens[token].side ?? ""));
  const title = `${capitalise(pieceName(variant.tokens[token]))} (${letter})`;
  const figures = diagrams.map((each) => drawDiagram(each, name, gameData));
  return make(
    "section",
    { className: "piece" },
    make("h3", {}, image(images.pieces[token][view]), title),
    make("p", {}, text),
    make("div", { className: "row" }, ...figures),
  );
}

/** @param {string} title @param {string[]} items */
const list = (title, items) =>
  items.length
    ? [make("h2", {}, title), make("ul", {}, ...items.map((text) => make("li", {}, text)))]
    : [];

/** @param {GameData} gameData */
export function drawRules(gameData) {
  const { variant, picture } = gameData;
  const options = Object.entries(variant.options).map(([name, option]) =>
    sentences(
      _("{option}: {value}.", { option: asTitle(name), value: valueInWords(option.default) }),
      option.description ?? "",
    ),
  );
  const hasDiagram = variant.pieces.some((piece) => piece.diagrams.length);
  const start = picture
    ? make("figure", {}, image(picture), make("figcaption", {}, _("The start of a game")))
    : make("p", { className: "error" }, disabledText(variant.disabled ?? ""));
  const warning = _("These rules came with this game, and may differ from any game that you know.");
  byId("rules").replaceChildren(
    ...(gameData.origin?.definition ? [make("p", { className: "warning" }, warning)] : []),
    make("p", {}, sentences(variant.description, variant.summary)),
    start,
    ...list(_("Basics"), variant.terms),
    ...(variant.pieces.length ? [make("h2", {}, _("Pieces"))] : []),
    ...(hasDiagram
      ? [make("p", {}, _("In the diagrams, forward is up.")), drawKey(variant.pieces)]
      : []),
    ...variant.pieces.map((piece) => drawPiece(piece, gameData)),
    ...list(
      _("Rules"),
      variant.rules.map((rule) => rule.text),
    ),
    ...list(_("Options"), options),
  );
}
