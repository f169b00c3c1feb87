// Draws a position. Each layer is an image of the empty board, under a button for each cell.

import { byId, image, imageUrl, make, setVariables } from "../support/dom.js";
import { withSpaces } from "../support/words.js";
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
import { Overlay } from "./overlay.js";

// The width for the height of the space that a board gets, on a desktop and on a phone.
const ROOM = { wide: 1.4, narrow: 0.6 };

export class Board {
  /** @type {Map<string, {button: HTMLButtonElement, holder: HTMLElement, cell: CellShape}>} */
  #cells = new Map();

  /** @param {GameData} gameData @param {string} bottom The side that is nearest to the user. */
  constructor(gameData, bottom, id = "board") {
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
      setVariables(byId("workspace"), {
        [`${screen}-columns`]: columns,
        [`${screen}-aspect`]: aspect,
      });
    }
    const root = byId(id);
    root.replaceChildren(...boxes.map((box) => this.#layer(geometry, box)));
    root.className = variant.board.style;
    root.dataset.lattice = variant.board.lattice;
    const buttons = [...this.#cells.values()].map((cell) => cell.button);
    buttons[0].tabIndex = 0;
    root.onkeydown = (event) => moveFocus(event, buttons);
  }

  /** @param {Geometry} geometry @param {Box} box */
  #layer(geometry, box) {
    const background = image(this.gameData.images.board[this.view]);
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
      if (owner) own.push("territory");
      button.dataset.token = token;
      button.className = own.join(" ");
      button.toggleAttribute("data-pit", Boolean(state?.isPit));
      button.title = state?.top ? state.words.join(", ") : "";
      const words = [isOut ? "dead" : "", piece?.side, withSpaces(piece?.name ?? "")];
      button.ariaLabel = [
        name,
        words.filter(Boolean).join(" "),
        ...(state?.words ?? []),
        ...own,
        owner,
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
