// Shows one position of a game, and turns the user's clicks into moves.

import { Board } from "../board/board.js";
import { marksOf, marksOfChoice } from "../board/marks.js";
import { byId, dialogById, inputById, make, replaceKeepingFocus, setText } from "../support/dom.js";
import { attempt, report } from "../support/errors.js";
import { _ } from "../support/language.js";
import { disabledText, sideName } from "../support/words.js";
import { actions, prompts } from "./actions.js";
import { drawClocks } from "./clocks.js";
import { factsOf } from "./facts.js";
import { chooseMove } from "./move-chooser.js";
import { MoveEntry } from "./move-entry.js";
import { drawMoves, markCurrentMove } from "./move-list.js";
import { losses } from "./move-news.js";
import { movePrompts } from "./move-prompts.js";
import { endOfLine, lastTurn } from "./move-tree.js";
import {
  FILE_NUMBERS,
  firstNotation,
  keepNotation,
  notationsOf,
  notationTitle,
} from "./notations.js";
import { OtherBoard } from "./other-board.js";
import { drawSeatBars } from "./seat-bars.js";
import { deadlineText, statusText } from "./status.js";

const FILLED = "board bottom-seat top-seat moves status deadline comment prompts actions facts";

/** @param {ShadowRoot} root */
export function clearFrame(root) {
  for (const id of FILLED.split(" ")) byId(id, root).replaceChildren();
  for (const id of ["stepper", "move-form", "other"]) byId(id, root).hidden = true;
  inputById("typed", root).value = "";
  dialogById("chooser", root).close("");
}

/** For a variant that is disabled. @param {GameData} gameData @param {ShadowRoot} root */
export function showEmptyBoard(gameData, root) {
  new Board(byId("board", root), gameData, gameData.variant.sides[0]);
  setText("status", disabledText(gameData.variant.disabled ?? ""), root);
}

export class GameView {
  /** The cells that the editor has marked, and the position that they are about. */
  #set = { fen: "", cells: /** @type {string[]} */ ([]) };
  /** The position that the user has stepped to, or null for the latest. @type {number | null} */
  #viewed = null;
  /** @type {MoveEntry | null} */
  #entry = null;
  /** The move that the user is looking at in the chooser. @type {MoveView | null} */
  #choice = null;
  /** The latest refusal, and the position that it is about. */
  #refusal = { fen: "", text: "" };
  #lastPly = 0;
  #timer = 0;
  /** The version of the match that the page has last been told of. */
  #told = -1;
  #isClosed = false;

  /** @param {import("./game.js").Game} game @param {ShadowRoot} root
   * @param {string | null} notation The one that the page prefers. @param {() => void} ondraw */
  constructor(game, root, notation, ondraw) {
    this.game = game;
    this.root = root;
    this.ondraw = ondraw;
    const { variant } = game.gameData;
    const [{ sides }, names] = [variant, notationsOf(variant)];
    this.notation = firstNotation(names, notation);
    this.bottom = sides.find((side) => game.seats.includes(game.seatOf(side))) ?? sides[0];
    this.board = this.#newBoard();
    this.otherBoard = game.isLinked ? new OtherBoard(this) : null;
    this.#viewed = game.isRecord ? 0 : null;
    this.#lastPly = game.latest.ply ?? 0;
    const choices = names.map((value) =>
      make("option", { value, selected: value === this.notation }, notationTitle(value)),
    );
    this.part("notation").replaceChildren(...choices);
    this.part("notation").hidden = names.length < 2;
    this.part("flip").hidden = !variant.board.has_ends;
    // Translators: Both are buttons that turn the board, so that another side is at the bottom.
    this.part("flip").textContent = sides.length > 2 ? _("Turn") : _("Flip");
    this.part("stepper").hidden = false;
    game.onchange = () => this.#changed();
    root.addEventListener("variantry-error", this.#refused);
  }

  #refused = (/** @type {Event} */ event) => {
    this.#refusal = {
      fen: this.position.fen,
      text: /** @type {CustomEvent} */ (event).detail.message,
    };
    this.#nameCells();
  };

  /** A board whose files have numbers does not show where a cell such as c0 is. */
  #nameCells() {
    const { fen, text } = this.#refusal;
    const said = `${fen === this.position.fen ? text : ""} ${this.part("status").textContent}`;
    this.board.overlay.nameCellsIn(FILE_NUMBERS[this.notation] ? said : "");
  }

  /** @param {string} id */
  part(id) {
    return byId(id, this.root);
  }

  close() {
    this.#isClosed = true;
    this.root.removeEventListener("variantry-error", this.#refused);
    this.game.leave();
  }

  #newBoard() {
    const { game, bottom, notation } = this;
    return new Board(this.part("board"), game.gameData, bottom, FILE_NUMBERS[notation]);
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
      if (!this.#isClosed && !this.game.holdBack()) this.drawAll();
    }, 15);
  }

  drawAll() {
    const { game } = this;
    drawMoves(this);
    replaceKeepingFocus(this.part("actions"), actions(game));
    this.part("move-form").hidden = !game.activeSeats.length;
    this.draw();
    attempt(this.root, () => game.arrive());
    const match = game.feed?.match;
    if (!match || match.version === this.#told) return;
    this.#told = match.version;
    const settings = { detail: structuredClone(match), bubbles: true, composed: true };
    this.root.dispatchEvent(new CustomEvent("variantry-change", settings));
  }

  draw() {
    const { game, position, entry } = this;
    const inSet = this.#set.fen === position.fen ? this.#set.cells : [];
    const lost = losses(game.positions, this.index, game.gameData.variant).map(({ cell }) => cell);
    const marks = {
      ...marksOf(position, lastTurn(game.positions, this.index), lost),
      ...entry?.marks,
      ...(this.#choice && marksOfChoice(this.#choice)),
      "in-set": inSet,
    };
    this.board.draw(position, entry?.shown ?? position, marks);
    this.board.overlay.drawHandles(entry?.handles ?? new Map(), entry?.previewed ?? "");
    this.part("board").classList.toggle("playable", Boolean(entry));
    this.otherBoard?.draw(this);
    drawSeatBars(this);
    markCurrentMove(this);
    setText("status", statusText(game, position), this.root);
    setText("deadline", deadlineText(game), this.root);
    setText("comment", position.comment ?? "", this.root);
    this.#nameCells();
    replaceKeepingFocus(this.part("prompts"), [...prompts(this), ...movePrompts(this)]);
    const facts = factsOf(game.gameData, position);
    this.part("facts").replaceChildren(
      ...facts.flatMap(([name, text]) => [make("dt", {}, name), make("dd", {}, text)]),
    );
    this.ondraw();
  }

  /** @param {string[]} cells */
  markSet(cells) {
    if (!cells.length && !this.#set.cells.length) return;
    this.#set = { fen: this.position.fen, cells };
    this.draw();
  }

  /** @param {MoveView | null} move */
  showChoice(move) {
    this.#choice = move;
    if (!this.#isClosed) this.draw();
  }

  tick() {
    drawClocks(this);
    setText("deadline", deadlineText(this.game), this.root);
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
    this.board = this.#newBoard();
    this.otherBoard &&= new OtherBoard(this);
    this.draw();
  }

  /** The same team stays at the bottom, and the game stays at the same moment. */
  switchBoards() {
    const index = this.#viewed === null ? null : (this.otherBoard?.indexFor(this) ?? null);
    this.game.board ^= 1;
    [this.#viewed, this.#entry, this.#lastPly] = [index, null, this.game.latest.ply ?? 0];
    this.turnBoard();
    this.drawAll();
  }

  changeNotation() {
    this.notation = inputById("notation", this.root).value;
    this.board = this.#newBoard();
    this.drawAll();
    keepNotation(notationsOf(this.game.gameData.variant), this.notation);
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
    this.#refusal = { fen: "", text: "" };
    if (entry) {
      const moves = entry.click(source, isDrop);
      return moves.length ? this.playOneOf(moves) : this.draw();
    }
    if (game.isRecord || game.latest.outcome) return;
    const say = (/** @type {string} */ text) => report(this.root, text);
    if (!game.seats.length) return say(_("You are only watching this game."));
    if (!game.activeSeats.length) return say(_("You are out of this game."));
    if (position !== game.latest) {
      return say(_("This is an earlier position. Go back to the game."));
    }
    if (position.is_chance_due) return game.begin();
    if (!position.count) return say(_("It is {side}'s turn.", { side: sideName(game.turn) }));
    if (source in position.pieces) await game.toggleDead(source);
  }

  /** @param {string[]} moves If there are several, the user is asked. */
  async playOneOf(moves) {
    const { game } = this;
    const ply = game.latest.ply ?? 0;
    this.putBack();
    const move = moves.length > 1 ? await chooseMove(await game.describe(moves), this) : moves[0];
    if (move && !this.#isClosed) await game.play(move, ply);
  }
}
