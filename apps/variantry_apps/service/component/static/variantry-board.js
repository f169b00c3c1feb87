// The element <variantry-board>. Its attributes, events, slots and parts are for any page, and the
// manual lists them. Its members are only for the workshop, which also shows records and previews.

import { frameParts } from "./frame.js";
import { bindControls } from "./play/controls.js";
import { Game, gameDataOf, seatHeldBy } from "./play/game.js";
import { clearFrame, GameView, showEmptyBoard } from "./play/game-view.js";
import { chooseLanguage } from "./support/choose-language.js";
import { byId, make } from "./support/dom.js";
import { attempt, report } from "./support/errors.js";
import { _, language } from "./support/language.js";

const RETRY_MILLISECONDS = 3000;
const PASSING_TROUBLES = [undefined, "busy", "no_database", "stopping", "too_costly", "too_fast"];

export class VariantryBoard extends HTMLElement {
  static observedAttributes = ["match", "token", "players", "language", "notation"];
  root = this.attachShadow({ mode: "open" });
  /** @type {GameView | null} */
  view = null;
  /** It is fulfilled once the attributes have had their effect. */
  ready = Promise.resolve();
  ondraw = () => {};
  #frame = make("div", { id: "frame", hidden: true });
  #message = make("p", { id: "message", role: "alert" });
  #visit = new AbortController();
  #styles;

  constructor() {
    super();
    const href = new URL("styles/component.css", import.meta.url).href;
    const link = make("link", { rel: "stylesheet", href });
    this.#styles = new Promise((onload) => Object.assign(link, { onload, onerror: onload }));
    this.#frame.append(this.#message);
    this.root.append(link, this.#frame);
  }

  connectedCallback() {
    this.#startAgain();
  }

  disconnectedCallback() {
    this.#visit.abort();
    this.clear();
  }

  /** @param {string} _name @param {string | null} old @param {string | null} value */
  attributeChangedCallback(_name, old, value) {
    if (old !== value && this.isConnected) this.#startAgain();
  }

  #startAgain() {
    this.disconnectedCallback();
    this.#visit = new AbortController();
    const { signal } = this.#visit;
    this.ready = attempt(this.root, () =>
      this.#load(signal).catch((error) => {
        if (signal.aborted) return;
        // The player's clock may be running, so a short failure must not leave the page empty.
        if (PASSING_TROUBLES.includes(error.cause) && this.hasAttribute("match")) {
          setTimeout(() => signal.aborted || this.#startAgain(), RETRY_MILLISECONDS);
        }
        throw error;
      }),
    );
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    await this.#styles; // by when all the attributes that are set together have their values
    signal.throwIfAborted();
    this.#frame.hidden = false;
    await chooseLanguage(this.getAttribute("language")).finally(() => this.#build(signal));
    const id = this.getAttribute("match");
    if (id) await this.#join(id, signal);
  }

  /** @param {AbortSignal} signal */
  #build(signal) {
    signal.throwIfAborted();
    this.#frame.lang = language;
    this.#message.replaceChildren();
    this.#frame.replaceChildren(this.#message, ...frameParts());
    bindControls(this, signal);
  }

  /** @param {string} id @param {AbortSignal} signal */
  async #join(id, signal) {
    const given = this.getAttribute("token")?.match(/\S+/g) ?? [];
    const [gameData, seats] = await Promise.all([
      gameDataOf(id),
      Promise.all(given.map((token) => seatHeldBy(id, token))),
    ]);
    signal.throwIfAborted();
    const game = new Game(gameData);
    game.players = this.#players();
    signal.addEventListener("abort", () => game.leave());
    const tokens = Object.fromEntries(
      seats.flatMap((seat, at) => (seat ? [[seat, given[at]]] : [])),
    );
    await game.join({ id, tokens, invited: {} });
    signal.throwIfAborted();
    this.show(game);
    if (seats.includes(null)) report(this.root, _("This token holds no seat here."), "bad_token");
  }

  /** @returns {BySide<string>} */
  #players() {
    try {
      return Object(JSON.parse(this.getAttribute("players") || "{}"));
    } catch {
      const message = _("The attribute players should be JSON, with a name for each seat.");
      throw new Error(message, { cause: "bad_request" });
    }
  }

  /** @param {Game} game */
  show(game) {
    this.clear();
    this.reveal();
    if (!game.positions.length) return showEmptyBoard(game.gameData, this.root);
    this.view = new GameView(game, this.root, this.getAttribute("notation"), () => this.ondraw());
    this.view.drawAll();
  }

  reveal() {
    byId("layout", this.root).hidden = false;
  }

  clear() {
    this.view?.close();
    this.view = null;
    if (byId("layout", this.root)) clearFrame(this.root);
  }

  /** Fades the board, when it no longer shows the rules in the editor. @param {boolean} isStale */
  markAsStale(isStale) {
    byId("board-area", this.root).classList.toggle("stale", isStale);
    byId("board-area", this.root).inert = isStale;
  }
}

if (!customElements.get("variantry-board")) {
  customElements.define("variantry-board", VariantryBoard);
}
