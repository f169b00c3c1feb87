// Draws a position. Each layer is an image of the empty board, under a button for each cell.

import { byId, image, imageUrl, make, rootOf, setVariables } from "../support/dom.js";
import { _ } from "../support/language.js";
import { pieceWithSide, sideName } from "../support/words.js";
import { moveFocus } from "./arrow-keys.js";
import {
  arrangement,
  boxAround,
  contains,
  layerBoxes,
  percentages,
  pieceBox,
  place,
} from "./geometry.js";
import { meaningsOfMarks } from "./marks.js";
import { Overlay } from "./overlay.js";

// The width for the height of the space that a board gets, on a desktop and on a phone.
const ROOM = { wide: 1.4, narrow: 0.6 };

export class Board {
  /** @type {Map<string, {button: HTMLButtonElement, holder: HTMLElement, cell: CellShape}>} */
  #cells = new Map();

  /**
   * @param {HTMLElement} root
   * @param {GameData} gameData
   * @param {string} bottom The side that is nearest to the user.
   * @param {string[]} [numerals] Each side's numbers for the files, in place of the usual labels.
   */
  constructor(root, gameData, bottom, numerals) {
    const { variant, images } = gameData;
    this.gameData = gameData;
    this.view = variant.board.has_ends ? variant.sides.indexOf(bottom) : 0;
    const geometry = images.geometry[this.view];
    this.overlay = new Overlay(gameData, this.view, (token) =>
      imageUrl(images.pieces[token][this.view]),
    );
    const boxes = layerBoxes(geometry);
    for (const [screen, room] of Object.entries(ROOM)) {
      const { columns, aspect } = arrangement(boxes, room);
      setVariables(byId("layout", rootOf(root)), {
        [`${screen}-columns`]: columns,
        [`${screen}-aspect`]: aspect,
      });
    }
    const picture = images.board[this.view];
    const ground = numerals ? picture.replace(/<text\b.*?<\/text>/g, "") : picture;
    root.replaceChildren(...boxes.map((box) => this.#layer(ground, geometry, box)));
    if (numerals) this.overlay.numberFiles(numerals[this.view], numerals[1 - this.view]);
    root.className = variant.board.style;
    root.dataset.lattice = variant.board.lattice;
    const buttons = [...this.#cells.values()].map((cell) => cell.button);
    buttons[0].tabIndex = 0;
    root.onkeydown = (event) => moveFocus(event, buttons);
  }

  /** @param {string} ground The empty board. @param {Geometry} geometry @param {Box} box */
  #layer(ground, geometry, box) {
    const background = image(ground);
    place(background, geometry.box, box);
    const cells = geometry.cells
      .filter((cell) => contains(box, cell.centre))
      .sort(({ centre: one }, { centre: other }) => one[1] - other[1] || one[0] - other[0])
      .map((cell) => this.#cell(cell, box));
    const layer = make(
      "div",
      { className: "layer" },
      background,
      ...cells,
      ...this.overlay.sheetsFor(box),
    );
    layer.style.aspectRatio = `${box[2]} / ${box[3]}`;
    return layer;
  }

  /** The boxes of hexagons overlap, so only the cell's own shape takes clicks.
   * @param {CellShape} cell @param {Box} layer */
  #cell(cell, layer) {
    const [shape, holder, box] = [make("i"), make("span"), boxAround(cell.outline)];
    const button = make("button", { type: "button", tabIndex: -1 }, shape, holder);
    const corners = cell.outline.map((corner) => percentages(corner, box).join(" "));
    setVariables(shape, { outline: `polygon(${corners.join(",")})` });
    button.toggleAttribute("data-lane", Boolean(cell.lane));
    button.toggleAttribute("data-long", Boolean(cell.lane ?? cell.pit));
    place(button, box, layer);
    Object.assign(button.dataset, { source: cell.name, cell: cell.name });
    this.#cells.set(cell.name, { button, holder, cell });
    return button;
  }

  /** Whether a cell is in the lower half of the window. @param {string} name */
  isLow(name) {
    return (this.#cells.get(name)?.button.getBoundingClientRect().top ?? 0) > innerHeight / 2;
  }

  /** @param {string} token */
  picture(token, isOut = false) {
    const { pieces, dead_pieces } = this.gameData.images;
    return image(((isOut && dead_pieces[token]) || pieces[token])[this.view]);
  }

  /**
   * @param {PositionView} position
   * @param {{pieces: Record<string, string>, shapes?: Shape[]}} shown What stands on the board.
   * @param {Record<string, string[]>} marks For each class of CSS, the cells that have it.
   */
  draw(position, { pieces, shapes = [] }, marks) {
    const { variant, images } = this.gameData;
    const territory = (position.outcome ?? position.count?.outcome)?.details.territory ?? {};
    const marked = Object.entries(marks).map(([mark, cells]) => ({ mark, cells: new Set(cells) }));
    const meanings = meaningsOfMarks();
    const states = this.overlay.draw(shapes, pieces, position.last_move?.handle);
    for (const [name, { button, holder, cell }] of this.#cells) {
      const state = states.get(name);
      const token = state?.token ?? pieces[name] ?? "";
      const piece = variant.tokens[token];
      const isOut = position.out.includes(piece?.side ?? "");
      if (holder.dataset.shows !== `${token} ${isOut} ${state?.top}`) {
        holder.dataset.shows = `${token} ${isOut} ${state?.top}`;
        const box = state?.top ?? pieceBox(cell, images.geometry[this.view].cell_size);
        place(holder, box, boxAround(cell.outline));
        holder.replaceChildren(...(token ? [this.picture(token, isOut)] : []));
      }
      const owner = variant.sides.find((side) => territory[side]?.includes(name));
      const own = marked.filter(({ cells }) => cells.has(name)).map(({ mark }) => mark);
      button.dataset.token = token;
      button.className = [...own, ...(owner ? ["territory"] : [])].join(" ");
      button.toggleAttribute("data-pit", Boolean(state?.isPit));
      button.title = state?.top ? state.words.join(", ") : "";
      const what = piece ? pieceWithSide(piece) : "";
      button.ariaLabel = [
        name,
        isOut ? _("dead {piece}", { piece: what }) : what,
        ...(state?.words ?? []),
        ...own.map((mark) => meanings[mark]),
        owner && _("territory of {side}", { side: sideName(owner) }),
      ]
        .filter(Boolean)
        .join(", ");
      const stone =
        owner && Object.keys(variant.tokens).find((t) => variant.tokens[t].side === owner);
      setVariables(holder, {
        owner: stone ? `url("${imageUrl(images.pieces[stone][this.view])}")` : "",
      });
    }
  }
}
