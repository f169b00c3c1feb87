// The drawings that lie over a board's cells: the rules' shapes, and the handles of moves.

import { svgElement } from "../support/dom.js";
import { _, ngettext } from "../support/language.js";
import { pieceWithSide, term } from "../support/words.js";
import { boxAround, pieceBox, turning } from "./geometry.js";
import { badge, fileNumber, number, pile, seedCount, seeds, stroke } from "./shapes.js";

const [LAST_MOVE, OFFERED, PREVIEWED, NAME] = ["#3f8f29", "#1565c0", "#f28118", "#26221f"];
const LABEL_DISTANCE = 74; // from the centre of the last cell

export class Overlay {
  /** Each layer of the board has one drawing of each kind. @type {Record<string, Element[]>} */
  #sheets = { labels: [], below: [], above: [], handles: [], names: [] };

  /** @param {GameData} gameData @param {number} view
   * @param {(token: string) => string} addressOf The address of a piece's picture. */
  constructor({ variant, images }, view, addressOf) {
    this.variant = variant;
    this.geometry = images.geometry[view];
    this.addressOf = addressOf;
    this.cells = new Map(this.geometry.cells.map((cell) => [cell.name, cell]));
    const [from, to] = [variant.board, this.geometry].map(({ cells }) => cells[0].centre);
    this.turned = turning(variant.facing[variant.sides[view]], from, to);
  }

  /** @param {Box} box The layer's part of the picture. */
  sheetsFor(box) {
    return Object.entries(this.#sheets).map(([kind, sheets]) => {
      const sheet = svgElement("svg", {
        viewBox: box.join(" "),
        class: kind,
        "aria-hidden": "true",
      });
      sheets.push(sheet);
      return sheet;
    });
  }

  /** @param {string} kind @param {Element[]} drawings */
  #fill(kind, drawings) {
    for (const [index, sheet] of this.#sheets[kind].entries()) {
      sheet.replaceChildren(...drawings.map((each) => (index ? each.cloneNode(true) : each)));
    }
  }

  /** Each side counts from its own right. @param {string} near @param {string} far Numerals. */
  numberFiles(near, far) {
    const centres = this.geometry.cells.map((cell) => cell.centre);
    const [, top, , height] = boxAround(centres);
    const files = [...new Set(centres.map(([x]) => x))].sort((one, other) => one - other);
    const numbers = files.flatMap((x, index) => [
      fileNumber(far[index], [x, top - LABEL_DISTANCE]),
      fileNumber(near[files.length - 1 - index], [x, top + height + LABEL_DISTANCE]),
    ]);
    this.#fill("labels", numbers);
  }

  /** Writes its name on each cell that a text speaks of. @param {string} text */
  nameCellsIn(text) {
    const words = new Set(text.match(/[a-z]\d+/g));
    const named = this.geometry.cells.filter(({ name }) => words.has(name));
    const names = named.map(({ name, centre: [x, y] }) =>
      badge(name, [x + 30, y - 30], 25, NAME, "#fff"),
    );
    this.#fill("names", names);
  }

  /** @param {Shape} shape */
  pointsOf(shape) {
    return "points" in shape ? shape.points.map(this.turned) : [];
  }

  /**
   * @param {Shape[]} shapes
   * @param {Record<string, string>} pieces
   * @param {Shape} [lastMove] The handle of the last move.
   * @returns {Map<string, CellState>} What the button of each cell with a shape must know.
   */
  draw(shapes, pieces, lastMove) {
    /** @type {[Element[], Element[], Map<string, CellState>]} */
    const [below, above, states] = [[], [], new Map()];
    for (const shape of shapes) {
      if ("points" in shape) below.push(stroke(shape, this.pointsOf(shape)));
      const cell = "cell" in shape && this.cells.get(shape.cell);
      if (!cell) continue;
      const scale = pieceBox(cell, this.geometry.cell_size)[2] / 100;
      const state = states.get(cell.name) ?? { words: [] };
      states.set(cell.name, state);
      if (shape.shape === "seeds") {
        below.push(seeds(shape.count, cell, scale));
        above.push(seedCount(shape.count, cell, scale));
        state.isPit = true;
        state.words.push(ngettext("{n} seed", "{n} seeds", shape.count));
      } else if (shape.shape === "pile" && shape.pieces.length) {
        const { top, under, count } = pile(shape.pieces, cell, scale, this.variant, this.addressOf);
        below.push(...under);
        above.push(...count);
        Object.assign(state, { top, token: shape.pieces.at(-1) });
        state.words.push(this.#pileInWords(shape.pieces));
      } else if (shape.shape === "number") {
        const all = shapes.filter((each) => "cell" in each && each.cell === cell.name);
        const numbers = all.filter((each) => each.shape === "number");
        const index = all.length > 1 || pieces[cell.name] ? numbers.indexOf(shape) : null;
        above.push(number(shape.value, cell.centre, scale, index));
        state.words.push(`${term(shape.name)} ${shape.value}`.trim());
      }
    }
    if (lastMove) above.push(stroke(lastMove, this.pointsOf(lastMove), LAST_MOVE, "last-move"));
    this.#fill("below", below);
    this.#fill("above", above);
    return states;
  }

  /** @param {string[]} tokens */
  #pileInWords(tokens) {
    if (new Set(tokens).size === 1) return _("a pile of {count}", { count: tokens.length });
    const pieces = tokens.toReversed().map((token) => this.variant.tokens[token]);
    const names = pieces.map(pieceWithSide);
    return _("a pile, from the top: {pieces}", { pieces: names.join(", ") });
  }

  /** Bars would hide the board, so one is shown only while the user points at it.
   * @param {Map<string, Shape>} handles @param {string} previewed */
  drawHandles(handles, previewed) {
    const drawings = [...handles].flatMap(([move, shape]) => {
      if (move !== previewed && shape.shape === "bar") return [];
      const [colour, kind] = move === previewed ? [PREVIEWED, "previewed"] : [OFFERED, "offered"];
      const drawing = stroke(shape, this.pointsOf(shape), colour, kind);
      drawing.setAttribute("data-move", move);
      return [drawing];
    });
    this.#fill("handles", drawings);
  }

  /** Where a pointer is in the picture, or null if it is not on the board. @param {Pointer} event */
  pointAt({ target, clientX, clientY }) {
    const sheet = /** @type {Element} */ (target).closest(".layer")?.querySelector("svg");
    if (!sheet) return null;
    const [{ x, y, width }, screen] = [sheet.viewBox.baseVal, sheet.getBoundingClientRect()];
    const scale = width / screen.width;
    return [x + (clientX - screen.x) * scale, y + (clientY - screen.y) * scale];
  }
}
