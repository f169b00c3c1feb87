// The board and the palette of the dialog for setting up a start.

import { Board } from "../../../component/static/board/board.js";
import { byId, image, make } from "../../../component/static/support/dom.js";
import { _ } from "../../../component/static/support/language.js";
import { capitalise, pieceWithSide } from "../../../component/static/support/words.js";

const STYLES = [
  "component/static/styles/base.css",
  "component/static/styles/board.css",
  "workshop/static/styles/setup-board.css",
];

/** Like the component's own board, it has a shadow root, where its ids and styles meet no others. */
export class SetUpBoard {
  #host = make("div");
  #board;

  /** @param {GameData} gameData @param {(cell: string) => void} onclick */
  constructor(gameData, onclick) {
    const cells = make("div", { id: "board" });
    const links = STYLES.map((href) => make("link", { rel: "stylesheet", href }));
    this.#host
      .attachShadow({ mode: "open" })
      .append(...links, make("div", { id: "layout" }, cells));
    byId("setup-board").replaceChildren(this.#host);
    this.#board = new Board(cells, gameData, gameData.variant.sides[0]);
    cells.onclick = ({ target }) => {
      const cell = /** @type {Element} */ (target).closest("button")?.dataset.cell;
      if (cell) onclick(cell);
    };
  }

  /** @param {Record<string, string>} pieces @param {string[]} striped */
  draw(pieces, striped) {
    const position = /** @type {PositionView} */ (/** @type {unknown} */ ({ out: [] }));
    this.#board.draw(position, { pieces }, { "in-set": striped });
  }

  remove() {
    this.#host.remove();
  }
}

/** They are radio buttons, so the arrow keys choose among them.
 * @param {string[]} tokens @param {GameData} gameData */
export function drawPalette(tokens, { variant, images }) {
  /** @param {string} value @param {string} title @param {Node | string} face */
  function choice(value, title, face) {
    const checked = value === tokens[0];
    const input = make("input", { type: "radio", name: "piece", value, checked, ariaLabel: title });
    return make("label", { title }, input, face);
  }

  const pieces = tokens.map((token) =>
    choice(token, capitalise(pieceWithSide(variant.tokens[token])), image(images.pieces[token][0])),
  );
  const eraser = choice("", _("Eraser"), make("span", {}, _("Eraser")));
  byId("palette").replaceChildren(eraser, ...pieces);
  byId("palette").onchange = nameChosen;
  for (const id of ["palette", "setup-hint", "clear-board"]) byId(id).hidden = !tokens.length;
  nameChosen();
}

/** @returns {HTMLInputElement | null} */
const chosen = () => byId("palette").querySelector(":checked");

/** It is empty for the eraser. */
export const chosenToken = () => chosen()?.value ?? "";

function nameChosen() {
  byId("setup-hint").textContent = chosenToken()
    ? _("{piece}: click a cell to put it there.", { piece: chosen()?.ariaLabel ?? "" })
    : _("Click a piece on the board to take it off.");
}
