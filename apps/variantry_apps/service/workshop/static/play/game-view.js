// Shows one position of a game, and turns the user's clicks into moves.

import { Board } from "../board/board.js";
import { marksOf } from "../board/marks.js";
import { load, save } from "../storage/store.js";
import { byId, inputById, make, replaceKeepingFocus, setText } from "../support/dom.js";
import { notify } from "../support/notice.js";
import { asTitle } from "../support/words.js";
import { actions, prompts } from "./actions.js";
import { factsOf } from "./facts.js";
import { drawInvitations } from "./invitations.js";
import { chooseMove } from "./move-chooser.js";
import { MoveEntry } from "./move-entry.js";
import { drawMoves, markCurrentMove } from "./move-list.js";
import { endOfLine } from "./move-tree.js";
import { OtherBoard } from "./other-board.js";
import { drawClocks, drawSeatBars } from "./seat-bars.js";
import { deadlineText, statusText } from "./status.js";

const FILLED = "board bottom-seat top-seat moves status deadline comment prompts actions facts";
const YOUR_MOVE = "Your move · ";

export class GameView {
  /** @type {GameView | null} */
  static current = null;
  static ondraw = () => {};
  /** The cells that the editor has marked, and the position that they are about. */
  #set = { fen: "", cells: /** @type {string[]} */ ([]) };
  /** The position that the user has stepped to, or null for the latest. @type {number | null} */
  #viewed = null;
  /** @type {MoveEntry | null} */
  #entry = null;
  #lastPly = 0;
  #timer = 0;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    GameView.clear();
    GameView.current = this;
    this.game = game;
    const { sides, notations, board } = game.gameData.variant;
    this.bottom = sides.find((side) => game.seats.includes(game.seatOf(side))) ?? sides[0];
    this.board = new Board(game.gameData, this.bottom);
    this.otherBoard = game.isLinked ? new OtherBoard(this) : null;
    this.#viewed = game.isRecord ? 0 : null;
    this.#lastPly = game.latest.ply ?? 0;
    const names = [...new Set([...notations, "coordinates"])];
    this.notationKey = `notation:${names}`;
    this.notation = names.find((name) => name === load(this.notationKey)) ?? names[0];
    byId("notation").replaceChildren(
      ...names.map((name) => make("option", { selected: name === this.notation }, name)),
    );
    byId("notation").hidden = names.length < 2;
    byId("flip").hidden = !board.has_ends;
    byId("flip").textContent = sides.length > 2 ? "Turn" : "Flip";
    byId("stepper").hidden = false;
    game.onchange = () => this.#changed();
    this.#drawAll();
  }

  static clear() {
    GameView.current?.game.leave();
    GameView.current = null;
    for (const id of FILLED.split(" ")) byId(id).replaceChildren();
    for (const id of ["stepper", "move-form", "invitation", "other"]) byId(id).hidden = true;
    /** @type {HTMLDialogElement} */ (byId("chooser")).close("");
  }

  get index() {
    return Math.min(this.#viewed ?? Infinity, this.game.positions.length - 1);
  }

  get position() {
    return this.game.positions[this.index];
  }

  /** The move that the user is entering. It is null unless the user may move here. */
  get entry() {
    const { game, position } = this;
    const isOwnTurn = position === game.latest && game.activeSeats.includes(game.turn);
    if (!isOwnTurn || position.count || position.is_chance_due) return null;
    // An offer or an arrival brings the same position again, and must not disturb the user.
    const old = this.#entry?.position;
    if (old?.fen !== position.fen || `${old.legal_moves}` !== `${position.legal_moves}`) {
      this.#entry = new MoveEntry(game.gameData.variant, position);
    }
    return this.#entry;
  }

  #changed() {
    const ply = this.game.latest.ply ?? 0;
    if (ply < this.#lastPly) this.#viewed = null; // after a takeback, all look at the new position
    this.#lastPly = ply;
    // A long game arrives as a burst of events, which is drawn in a few steps.
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      if (GameView.current === this) this.#drawAll();
    }, 15);
  }

  #drawAll() {
    const { game } = this;
    drawMoves(this);
    drawInvitations(game);
    replaceKeepingFocus(byId("actions"), actions(game));
    byId("move-form").hidden = !game.activeSeats.length;
    const isOwnMove = game.seats.length === 1 && game.activeSeats[0] === game.turn;
    document.title = (isOwnMove ? YOUR_MOVE : "") + document.title.replace(YOUR_MOVE, "");
    this.draw();
    game.arrive();
  }

  draw() {
    const { game, position, entry } = this;
    const inSet = this.#set.fen === position.fen ? this.#set.cells : [];
    const marks = { ...marksOf(position), ...entry?.marks, "in-set": inSet };
    this.board.draw(position, entry?.shown ?? position, marks);
    this.board.overlay.drawHandles(entry?.handles ?? new Map(), entry?.previewed ?? "");
    byId("board").classList.toggle("playable", Boolean(entry));
    this.otherBoard?.draw(this);
    drawSeatBars(this);
    markCurrentMove(this.index);
    setText("status", statusText(game, position));
    setText("deadline", deadlineText(game));
    setText("comment", position.comment ?? "");
    replaceKeepingFocus(byId("prompts"), prompts(this));
    const facts = factsOf(game.gameData, position);
    byId("facts").replaceChildren(
      ...facts.flatMap(([name, text]) => [make("dt", {}, name), make("dd", {}, text)]),
    );
    GameView.ondraw();
  }

  /** @param {string[]} cells */
  markSet(cells) {
    if (!cells.length && !this.#set.cells.length) return;
    this.#set = { fen: this.position.fen, cells };
    this.draw();
  }

  tick() {
    drawClocks(this.game);
    setText("deadline", deadlineText(this.game));
  }

  /** @param {number} index */
  goTo(index) {
    const isLatest = !this.game.isRecord && index >= this.game.positions.length - 1;
    this.#viewed = isLatest ? null : Math.max(0, index);
    this.draw();
  }

  goToEnd() {
    this.goTo(endOfLine(this.game.positions, this.index));
  }

  turnBoard() {
    const { sides } = this.game.gameData.variant;
    this.bottom = sides[(sides.indexOf(this.bottom) + 1) % sides.length];
    this.board = new Board(this.game.gameData, this.bottom);
    this.otherBoard &&= new OtherBoard(this);
    this.draw();
  }

  /** The same team stays at the bottom, and the game stays at the same moment. */
  switchBoards() {
    const index = this.#viewed === null ? null : (this.otherBoard?.indexFor(this) ?? null);
    this.game.board ^= 1;
    [this.#viewed, this.#entry, this.#lastPly] = [index, null, this.game.latest.ply ?? 0];
    this.turnBoard();
    this.#drawAll();
  }

  changeNotation() {
    this.notation = inputById("notation").value;
    this.#drawAll();
    save(this.notationKey, this.notation);
  }

  /** @param {string} source @returns Whether the user may move that piece. */
  pickUp(source) {
    const isHeld = this.entry?.pickUp(source) ?? false;
    if (isHeld) this.draw();
    return isHeld;
  }

  putBack() {
    this.#entry = null;
    this.draw();
  }

  /** @param {string} source @param {boolean} isDrop Whether a drag has ended there. */
  async clickOn(source, isDrop = false) {
    const { game, position, entry } = this;
    if (entry) {
      const moves = entry.click(source, isDrop);
      return moves.length ? this.playOneOf(moves) : this.draw();
    }
    if (game.isRecord || game.latest.outcome) return;
    if (!game.seats.length) return notify("you are only watching this game");
    if (!game.activeSeats.length) return notify("you are out of this game");
    if (position !== game.latest) return notify("this is an earlier position; go back to the game");
    if (position.is_chance_due) return game.begin();
    if (!position.count) return notify(`it is ${asTitle(game.turn)}'s turn`);
    if (source in position.pieces) await game.toggleDead(source);
  }

  /** @param {string[]} moves If there are several, the user is asked. */
  async playOneOf(moves) {
    const { game } = this;
    const ply = game.latest.ply ?? 0;
    this.putBack();
    const move = moves.length > 1 ? await chooseMove(await game.describe(moves), this) : moves[0];
    if (move && GameView.current === this) await game.play(move, ply);
  }
}
