// Entering a move, one click at a time, along one of its paths.

import { diceOf } from "../board/shapes.js";
import { jumpedOn, movesOf, pathsByVictim, pathsIn } from "./paths.js";

/** @typedef {import("./paths.js").Path} Path */

const FEW_CELLS = 12;

export class MoveEntry {
  /** @type {string[]} */
  clicks = [];
  /** While the user chooses between victims, these are the only paths. @type {Path[]} */
  #byVictim = [];
  /** The move whose handle the user points at. */
  previewed = "";
  /** Whether a tap has chosen it, so that it stays when the pointer has gone. */
  isTapped = false;

  /** @param {Variant} variant @param {PositionView} position */
  constructor(variant, position) {
    this.variant = variant;
    this.position = position;
    this.paths = pathsIn(variant, position);
    /** @type {Map<string, Shape>} */
    this.handles = new Map();
    for (const [move, { handle }] of Object.entries(position.move_details)) {
      if (handle) this.handles.set(move, handle);
    }
  }

  /** The paths that begin with the clicks so far. */
  get #open() {
    if (this.isChoosingVictim) return this.#byVictim;
    return this.paths.filter(({ cells }) => this.clicks.every((cell, at) => cell === cells[at]));
  }

  get isChoosingVictim() {
    return this.#byVictim.length > 0;
  }

  /** @param {string[]} clicks @param {Path[]} byVictim @returns {string[]} No move is made yet. */
  #goTo(clicks, byVictim = []) {
    [this.clicks, this.#byVictim] = [clicks, byVictim];
    return [];
  }

  /** The moves that the clicks so far already make, though a chain might go on. */
  get finished() {
    return movesOf(this.#open.filter(({ cells }) => cells.length === this.clicks.length));
  }

  /** The move that passes, however the game writes it. */
  get pass() {
    const { legal_moves, move_details } = this.position;
    return legal_moves.find((move) => move_details[move].tag === "pass");
  }

  /** The other legal moves that have no path and no handle, such as a swap. */
  get otherMoves() {
    const onBoard = new Set([...movesOf(this.paths), ...this.handles.keys(), this.pass]);
    return this.position.legal_moves.filter((move) => !onBoard.has(move));
  }

  /** The board, with the piece and its pile as far along its chain as the user has taken it. */
  get shown() {
    const [{ pieces, shapes }, first, last] = [this.position, this.clicks[0], this.clicks.at(-1)];
    if (!last || pieces[last] || !pieces[first]) return this.position;
    const { [first]: moving, ...others } = pieces;
    return {
      pieces: { ...others, [last]: moving },
      shapes: shapes?.map((each) =>
        each.shape === "pile" && each.cell === first ? { ...each, cell: last } : each,
      ),
    };
  }

  /** @returns {Record<string, string[]>} */
  get marks() {
    const { clicks, position } = this;
    if (!clicks.length) return this.#firstMarks();
    const open = this.#open;
    const next = open.flatMap(({ cells }) => cells[clicks.length] ?? []);
    if (this.isChoosingVictim) return { selected: clicks, capturable: next };
    const [jumped = [], ...others] = movesOf(open).map((move) =>
      jumpedOn(this.variant, clicks, position.move_details[move].victims ?? []),
    );
    return {
      selected: clicks,
      target: next,
      jumped: jumped.filter((cell) => others.every((each) => each.includes(cell))),
    };
  }

  /** @returns {Record<string, string[]>} */
  #firstMarks() {
    const capturable = this.paths.flatMap(({ move, cells: [cell, next] }) =>
      !next && this.position.move_details[move].victims?.includes(cell) ? cell : [],
    );
    const target = this.#placesToMark().filter((cell) => !capturable.includes(cell));
    return { target, capturable, movable: this.#piecesToMark() };
  }

  /** The cells on which one click makes a move. */
  get places() {
    return [...new Set(this.paths.flatMap(({ cells }) => (cells.length === 1 ? cells : [])))];
  }

  /** If nearly all empty cells are legal, as in Go, marking them would only hide the board. */
  #placesToMark() {
    const { places } = this;
    const empty = this.variant.board.cells.length - Object.keys(this.position.pieces).length;
    return places.length <= FEW_CELLS || places.length < empty * 0.6 ? places : [];
  }

  /** If a roll or a duty to capture narrows the choice, the pieces that may move are marked. */
  #piecesToMark() {
    const { roll, due, move_details } = this.position;
    const isNarrow =
      roll ||
      due ||
      diceOf(this.position).length ||
      this.paths.every(({ move }) => move_details[move].captures);
    return isNarrow ? this.paths.flatMap(({ cells }) => (cells.length > 1 ? cells[0] : [])) : [];
  }

  /** A piece with no legal move can be picked up too, so that the service can say why it has none.
   * @param {string} source A cell, or a piece in hand. */
  canPickUp(source) {
    const sources = this.paths.flatMap(({ cells }) => (cells.length > 1 ? cells[0] : []));
    if (source.startsWith("@") || sources.includes(source)) return true;
    const hasSide = (/** @type {string} */ each) =>
      this.variant.tokens[this.position.pieces[each]]?.side;
    return this.#isOwn(source) && sources.some(hasSide);
  }

  /** @param {string} cell */
  #isOwn(cell) {
    return this.variant.tokens[this.position.pieces[cell]]?.side === this.position.turn;
  }

  /** Whether a click on the cell would begin a move, or go on with one. @param {string} cell */
  wants(cell) {
    const isNext = this.#open.some(({ cells }) => cells[this.clicks.length] === cell);
    return isNext || this.canPickUp(cell);
  }

  /** @param {string} move One that has a handle, or "" for none. */
  preview(move) {
    this.previewed = move;
    this.isTapped = Boolean(move);
    if (move) this.#goTo([]);
  }

  /** @param {string} source @returns Whether the user now holds that piece. */
  pickUp(source) {
    if (source !== this.clicks.at(-1) && this.canPickUp(source)) this.#goTo([source]);
    return source === this.clicks.at(-1);
  }

  /**
   * @param {string} cell
   * @param {boolean} isDrop Whether a drag has ended there.
   * @returns {string[]} The moves that the user may mean. There are none until the last click.
   */
  click(cell, isDrop) {
    const [open, step] = [this.#open, this.clicks.length];
    if (cell === this.clicks.at(-1)) return this.#end(this.finished);
    const onward = open.filter(({ cells }) => cells[step] === cell);
    const clicks = [...this.clicks, cell];
    if (onward.some(({ cells }) => cells.length > step + 1)) return this.#goTo(clicks);
    // Of several pieces in a line, the user may go on to choose one that is further away.
    const isOtherEnd = (/** @type {Path} */ { cells }) =>
      cells.length > 2 && cells[0] === this.clicks[0] && cells[1] === cell;
    const isLine = step === 2 && [this.clicks[1], cell].every((each) => this.#isOwn(each));
    if (isLine && !onward.length && this.paths.some(isOtherEnd)) {
      return this.#goTo([this.clicks[0], cell]);
    }
    // The user may also go straight to the end of a chain.
    const ending = onward.length
      ? onward
      : open.filter(({ cells }) => step && cells.at(-1) === cell);
    const byVictim = pathsByVictim(movesOf(ending), clicks, this.position);
    if (byVictim.length) return this.#goTo(clicks, byVictim);
    if (ending.length) return this.#end(movesOf(ending));
    const ahead = step && this.#clicksUpTo(cell);
    if (ahead) return this.#goTo(ahead);
    if ((!isDrop && this.pickUp(cell)) || step > 1) return [];
    return this.#end(this.#illegalMove(cell));
  }

  /** For a cell further along a chain, if all the ways there capture the same pieces.
   * @param {string} cell */
  #clicksUpTo(cell) {
    const ways = this.#open.flatMap(({ move, cells }) => {
      const clicks = cells.slice(0, cells.indexOf(cell, this.clicks.length) + 1);
      const victims = this.position.move_details[move].victims ?? [];
      return clicks.length ? { clicks, taken: `${jumpedOn(this.variant, clicks, victims)}` } : [];
    });
    return new Set(ways.map(({ taken }) => taken)).size === 1 ? ways[0].clicks : null;
  }

  /** @param {string[]} moves */
  #end(moves) {
    this.#goTo([]);
    return moves;
  }

  /** It is sent anyway, so that the service can say why it is illegal. @param {string} cell */
  #illegalMove(cell) {
    const [source] = this.clicks;
    if (source?.startsWith("@")) return [`${source.slice(1)}@${cell}`];
    // Without the hyphen, names such as 1 and 12 would run together into another move.
    const hasHyphen = this.paths.some(({ move, cells }) => move.startsWith(`${cells[0]}-`));
    if (source) return [[source, cell].join(hasHyphen ? "-" : "")];
    const example = this.paths.find(({ cells }) => cells.length === 1);
    return example ? [example.move.replace(example.cells[0], cell)] : [];
  }
}
