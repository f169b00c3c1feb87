// A variant's rules in words, with a diagram of how each piece moves.

import { tokenOf } from "../play/hands.js";
import { byId, image, make } from "../support/dom.js";
import { asTitle, capitalise } from "../support/words.js";
import { drawDiagram, drawKey } from "./diagram.js";

/** @param {PieceRules} piece @param {GameData} gameData */
export function drawPiece({ name, letter, sides, text, diagrams }, gameData) {
  const { variant, images } = gameData;
  const token = tokenOf(variant, name, sides?.[0]) ?? "";
  const view = Math.max(0, variant.sides.indexOf(variant.tokens[token].side ?? ""));
  const figures = diagrams.map((each) => drawDiagram(each, name, gameData));
  return make(
    "section",
    { className: "piece" },
    make("h3", {}, image(images.pieces[token][view]), `${asTitle(name)} (${letter})`),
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
    `${asTitle(name)}: ${option.default ?? "not set"}. ${option.description ?? ""}`.trim(),
  );
  const hasDiagram = variant.pieces.some((piece) => piece.diagrams.length);
  const start = picture
    ? make("figure", {}, image(picture), make("figcaption", {}, "The start of a game"))
    : make("p", { className: "error" }, `Disabled. ${capitalise(variant.disabled ?? "")}.`);
  byId("rules").replaceChildren(
    make("p", {}, `${variant.description} ${variant.summary}`),
    start,
    ...list("Basics", variant.terms),
    ...(variant.pieces.length ? [make("h2", {}, "Pieces")] : []),
    ...(hasDiagram
      ? [make("p", {}, "In the diagrams, forward is up."), drawKey(variant.pieces)]
      : []),
    ...variant.pieces.map((piece) => drawPiece(piece, gameData)),
    ...list(
      "Rules",
      variant.rules.map((rule) => rule.text),
    ),
    ...list("Options", options),
  );
}
