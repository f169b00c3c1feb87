// A variant's rules in words, with a diagram of how each piece moves.

import { capitalise, image, make, withSpaces } from "./dom.js";

const MARKS = new Map([
  ["*", "both"],
  ["o", "quiet"],
  ["x", "takes"],
  ["#", "screen"],
  [".", "empty"],
]);
const LEGEND = {
  both: "moves or captures",
  quiet: "only moves",
  takes: "only captures",
  screen: "another piece",
};

/** @param {{from: string, rows: string[]}} diagram @param {string} letter @param {string} svg */
function drawDiagram({ from, rows }, letter, svg) {
  const signs = rows.map((row) => row.trim().split(/\s+/));
  const cells = signs
    .flat()
    .map((sign) =>
      sign === letter ? image(svg) : make("i", { className: MARKS.get(sign) ?? "empty" }),
    );
  const grid = make("div", { className: "diagram", ariaHidden: "true" }, ...cells);
  grid.style.setProperty("--columns", String(signs[0].length));
  return make("figure", {}, grid, make("figcaption", {}, `from ${from}`));
}

/** @param {HTMLElement} root @param {GameData} gameData */
export function drawRules(root, { variant, images }) {
  const pieces = variant.pieces.map(({ name, letter, text, diagrams }) => {
    const token = Object.keys(variant.tokens).find((each) => variant.tokens[each].name === name);
    const [svg] = images.pieces[token ?? ""];
    return make(
      "section",
      {},
      make("h3", {}, image(svg), `${capitalise(withSpaces(name))} (${letter})`),
      make("p", {}, text),
      make("div", { className: "row" }, ...diagrams.map((each) => drawDiagram(each, letter, svg))),
    );
  });
  const key = Object.entries(LEGEND).map(([className, text]) =>
    make("small", {}, make("i", { className }), text),
  );
  const anyDiagram = variant.pieces.some((piece) => piece.diagrams.length);
  root.replaceChildren(
    make("p", {}, `${variant.description} ${variant.summary}`),
    make("ul", {}, ...variant.rules.map((rule) => make("li", {}, rule.text))),
    make("h2", {}, "Pieces"),
    make("div", { className: "row key" }, ...(anyDiagram ? key : [])),
    ...pieces,
  );
}
