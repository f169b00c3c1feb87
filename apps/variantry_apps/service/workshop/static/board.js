// Draws a position: an image of the empty board, under a grid of buttons that hold the pieces.

import { image, imageUrl, make } from "./dom.js";

const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

export class Board {
  /** @type {Map<string, HTMLButtonElement>} */
  cells = new Map();

  /** @param {HTMLElement} root @param {GameData} gameData @param {boolean} flipped */
  constructor(root, gameData, flipped) {
    this.gameData = gameData;
    this.view = Number(flipped);
    const { file_names: files, rank_names: ranks, style } = gameData.variant.board;
    const names = ranks.toReversed().flatMap((rank) => files.map((file) => file + rank));
    for (const name of flipped ? names.toReversed() : names) {
      const cell = make("button", { type: "button", tabIndex: this.cells.size ? -1 : 0 });
      cell.dataset.source = name;
      cell.dataset.cell = name;
      this.cells.set(name, cell);
    }
    const grid = make("div", { className: `cells ${style}` }, ...this.cells.values());
    grid.onkeydown = (event) => this.#moveFocus(event, files.length, ranks.length);
    const sizes = { files: files.length, ranks: ranks.length, margin: gameData.images.margin };
    for (const [name, size] of Object.entries(sizes)) {
      root.parentElement?.style.setProperty(`--${name}`, String(size));
    }
    root.replaceChildren(image(gameData.images.board[this.view]), grid);
  }

  /** @param {string} token */
  picture(token) {
    return image(this.gameData.images.pieces[token][this.view]);
  }

  /** @param {PositionView} position @param {string | null} selected @param {string[]} targets */
  draw(position, selected, targets) {
    const { tokens, sides } = this.gameData.variant;
    const details = (position.outcome ?? position.count?.outcome)?.details;
    const owners = new Map(
      sides.flatMap((side) => (details?.territory?.[side] ?? []).map((cell) => [cell, side])),
    );
    for (const [name, cell] of this.cells) {
      const token = position.pieces[name] ?? "";
      if (cell.dataset.token !== token) {
        cell.dataset.token = token;
        cell.replaceChildren(...(token ? [this.picture(token)] : []));
      }
      const marks = Object.entries({
        moved: name === position.last_move?.from || name === position.last_move?.to,
        check: position.checked.includes(name),
        selected: name === selected,
        target: targets.includes(name),
        dead: details?.dead?.includes(name),
        territory: owners.has(name),
      }).flatMap(([mark, applies]) => (applies ? [mark] : []));
      cell.className = marks.join(" ");
      const piece = token ? `${tokens[token].side ?? ""} ${tokens[token].name}`.trim() : "";
      cell.ariaLabel = [name, piece, ...marks, owners.get(name)].filter(Boolean).join(", ");
      const owner = Object.keys(tokens).find((each) => tokens[each].side === owners.get(name));
      const mark = owner ? `url("${imageUrl(this.gameData.images.pieces[owner][this.view])}")` : "";
      cell.style.setProperty("--owner", mark);
    }
  }

  /** @param {KeyboardEvent} event @param {number} files @param {number} ranks */
  #moveFocus(event, files, ranks) {
    const arrow = ARROWS.get(event.key);
    if (!arrow) return;
    event.preventDefault();
    const cells = [...this.cells.values()];
    const at = cells.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const [x, y] = [(at % files) + arrow[0], Math.floor(at / files) + arrow[1]];
    if (x < 0 || x >= files || y < 0 || y >= ranks) return;
    for (const cell of cells) cell.tabIndex = -1;
    cells[y * files + x].tabIndex = 0;
    cells[y * files + x].focus();
  }
}
