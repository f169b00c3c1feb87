// Shows one position of a game, and handles the user's clicks, drags and keys.

import { actions, prompts, status } from "./actions.js";
import { Board } from "./board.js";
import { byId, inputById, make, notify, replaceKeepingFocus } from "./dom.js";
import { allowDragging } from "./dragging.js";
import { chooseMove } from "./move-chooser.js";
import { drawMoves } from "./move-list.js";
import { drawClock, drawSeatBar } from "./seat-bar.js";
import { illegalMoveText, placingMoves } from "./targets.js";

export class GameView {
  /** @type {GameView | null} */
  static current = null;
  /** @type {string | null} */
  selected = null;
  /** The position that the user stepped back to, or null for the latest. @type {number | null} */
  viewedIndex = null;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    GameView.clear();
    GameView.current = this;
    this.game = game;
    const { sides, notations } = game.gameData.variant;
    this.flipped = game.seats.length === 1 && game.seats[0] !== sides[0];
    this.board = new Board(byId("board"), game.gameData, this.flipped);
    const names = [...notations, "coordinates"];
    byId("notation").replaceChildren(...names.map((name) => make("option", {}, name)));
    let request = 0;
    game.onchange = () => {
      // A long game arrives as a burst of events, which is drawn once.
      cancelAnimationFrame(request);
      request = requestAnimationFrame(() => GameView.current?.draw());
    };
    this.draw();
  }

  static clear() {
    GameView.current?.game.leave();
    GameView.current = null;
    for (const id of [
      "board",
      "bottom-seat",
      "top-seat",
      "moves",
      "status",
      "comment",
      "prompts",
      "actions",
    ]) {
      byId(id).replaceChildren();
    }
  }

  get index() {
    return Math.min(this.viewedIndex ?? Infinity, this.game.positions.length - 1);
  }

  get position() {
    return this.game.positions[this.index];
  }

  get isLive() {
    return (
      this.position === this.game.latest && !this.position.outcome && this.game.seats.length > 0
    );
  }

  /** For each cell, the legal moves that a click there would play. */
  get movesByCell() {
    if (!this.isLive || !this.game.seats.includes(this.position.turn)) return {};
    if (this.selected) return this.position.targets[this.selected] ?? {};
    return placingMoves(this.game.gameData.variant, this.position);
  }

  draw() {
    const { game, position, flipped } = this;
    if (this.selected && !this.canSelect(this.selected)) this.selected = null;
    const targets = Object.keys(this.movesByCell);
    // If most cells are legal targets, as in Go, marking them would only hide the board.
    const showTargets = this.selected || targets.length < this.board.cells.size / 4;
    this.board.draw(position, this.selected, showTargets ? targets : []);
    const { sides } = game.gameData.variant;
    drawSeatBar(byId("bottom-seat"), sides[Number(flipped)], this);
    drawSeatBar(byId("top-seat"), sides[Number(!flipped)], this);
    drawMoves(byId("moves"), this, inputById("notation").value);
    byId("status").textContent = status(position);
    byId("comment").textContent = position.comment ?? "";
    replaceKeepingFocus(byId("prompts"), this.isLive ? prompts(game) : []);
    replaceKeepingFocus(byId("actions"), actions(game));
    byId("move-form").hidden = !game.seats.length;
    byId("invitation").hidden = !game.invitation || Boolean(game.latest.outcome);
    if (inputById("link").value !== game.invitation) inputById("link").value = game.invitation;
  }

  /** @param {number} index */
  goTo(index) {
    this.viewedIndex = index >= this.game.positions.length - 1 ? null : Math.max(0, index);
    this.draw();
  }

  flip() {
    this.flipped = !this.flipped;
    this.board = new Board(byId("board"), this.game.gameData, this.flipped);
    this.draw();
  }

  /** @param {string} source A cell, or a piece in hand. */
  canSelect(source) {
    const { position, game } = this;
    if (!this.isLive || position.count || !game.seats.includes(position.turn)) return false;
    if (source in position.targets || source.startsWith("@")) return true;
    const anyMoves = Object.keys(position.targets).some((each) => !each.startsWith("@"));
    return (
      anyMoves && game.gameData.variant.tokens[position.pieces[source]]?.side === position.turn
    );
  }

  /** @param {string | null} source */
  select(source) {
    this.selected = source;
    this.draw();
  }

  /** @param {string} source @param {boolean} dropped Whether a drag has ended there. */
  async clickOn(source, dropped = false) {
    const { game, position, movesByCell, selected } = this;
    if (position !== game.latest && game.seats.length)
      return notify("this is an earlier position; go to the last one to move");
    if (!this.isLive) return;
    if (position.count) return source in position.pieces ? game.toggleDead(source) : undefined;
    if (!game.seats.includes(position.turn)) return notify(`it is ${position.turn}'s turn`);
    if (source === selected) return this.select(null);
    const moves = movesByCell[source];
    if (!moves && !dropped && this.canSelect(source)) return this.select(source);
    this.select(null);
    let move = moves?.[0] ?? illegalMoveText(movesByCell, selected, source);
    if (moves?.length > 1) {
      move = await chooseMove(await game.describe(moves), (token) => this.board.picture(token));
    }
    if (move && GameView.current === this) await game.play(move);
  }
}

export function bindGameControls() {
  /** @param {string} id @param {(view: GameView, event: Event) => unknown} action */
  const on = (id, action, type = "click") =>
    byId(id).addEventListener(type, (event) => GameView.current && action(GameView.current, event));
  on("first", (view) => view.goTo(0));
  on("back", (view) => view.goTo(view.index - 1));
  on("forward", (view) => view.goTo(view.index + 1));
  on("last", (view) => view.goTo(Infinity));
  on("flip", (view) => view.flip());
  on("notation", (view) => view.draw(), "change");
  on("board-area", (view, event) => {
    const source = /** @type {Element} */ (event.target).closest("button")?.dataset.source;
    return source && view.clickOn(source);
  });
  byId("link").onfocus = () => inputById("link").select();
  byId("move-form").onsubmit = async (event) => {
    event.preventDefault();
    notify("");
    await GameView.current?.game.play(inputById("typed").value);
    GameView.current?.goTo(Infinity);
    inputById("typed").value = "";
  };
  allowDragging(
    byId("board-area"),
    (source) => {
      notify("");
      const may = GameView.current?.canSelect(source) ?? false;
      if (may) GameView.current?.select(source);
      return may;
    },
    (cell) => (cell ? GameView.current?.clickOn(cell, true) : GameView.current?.select(null)),
  );
  addEventListener("keydown", (event) => {
    const view = GameView.current;
    if (event.key === "Escape") view?.select(null);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTyping = /** @type {Element} */ (event.target).matches("input, select, textarea");
    if (step && !isTyping && !event.defaultPrevented) view?.goTo(view.index + step);
  });
  setInterval(() => {
    const game = GameView.current?.game;
    const timedOut = game && ["bottom-seat", "top-seat"].map((bar) => drawClock(byId(bar), game));
    if (timedOut?.includes(true)) game?.readClocks();
  }, 250);
}
