// One game: its positions so far, kept up to date with its match on the service.

import { loadSeats } from "./seat-tokens.js";
import { requestJson } from "./service.js";

const RETRY_MILLISECONDS = 2000;

export class Game {
  id = "";
  version = 0;
  /** When the latest position's clocks were received. */
  clocksReadAt = 0;
  /** @type {SeatTokens} */
  tokens = {};
  invitation = "";
  /** @type {EventSource | null} */
  #events = null;
  #retry = 0;
  /** @type {Promise<void> | null} */
  #pendingMatch = null;
  onchange = () => {};

  /**
   * @param {GameData} gameData
   * @param {(() => Promise<string>) | null} createMatch For a preview, which has no match yet.
   */
  constructor(gameData, createMatch = null) {
    this.gameData = gameData;
    this.positions = [...gameData.positions];
    this.createMatch = createMatch;
  }

  get latest() {
    return this.positions[this.positions.length - 1];
  }

  /** The sides that this browser plays. */
  get seats() {
    return this.createMatch && !this.id ? this.gameData.variant.sides : Object.keys(this.tokens);
  }

  get path() {
    return `matches/${encodeURIComponent(this.id)}`;
  }

  /** @param {string} id */
  join(id) {
    const seats = loadSeats(id);
    this.id = id;
    this.tokens = seats.tokens;
    this.invitation = seats.invitation ?? "";
    this.#listen();
    return this.readClocks();
  }

  #listen() {
    const events = new EventSource(`v1/${this.path}/events?since=${this.version}`);
    this.#events = events;
    events.onmessage = (event) => this.#update(JSON.parse(event.data));
    // A browser connects again by itself, but not after an error such as the database being down.
    events.onerror = () => {
      if (events.readyState !== EventSource.CLOSED || this.latest.outcome) return;
      this.#retry = setTimeout(() => this.#listen(), RETRY_MILLISECONDS);
    };
  }

  leave() {
    this.onchange = () => {};
    clearTimeout(this.#retry);
    this.#events?.close();
  }

  async readClocks() {
    this.#update(await requestJson(`v1/${this.path}`));
  }

  /** @param {MatchView} view From the event stream, or from the answer to an action. */
  #update(view) {
    if (view.version < this.version || view.version > this.version + 1) return;
    this.version = view.version;
    this.clocksReadAt = performance.now();
    this.positions.splice(view.ply, Infinity, view);
    this.onchange();
  }

  async #ensureMatch() {
    if (this.id || !this.createMatch) return;
    this.#pendingMatch ??= this.createMatch().then((id) => this.join(id));
    await this.#pendingMatch.finally(() => {
      this.#pendingMatch = null;
    });
  }

  /** @param {string} action @param {object} body @param {string} [seat] */
  async act(action, body = {}, seat = this.latest.turn) {
    await this.#ensureMatch();
    const token = this.tokens[seat] ?? Object.values(this.tokens)[0];
    if (!token) throw new Error("you are only watching this game");
    this.#update(await requestJson(`v1/${this.path}/${action}`, body, token));
  }

  /** @param {string} move */
  play(move) {
    return this.act("moves", { move, ply: this.positions.length - 1 });
  }

  /** @param {string[]} moves @returns {Promise<MoveView[]>} */
  async describe(moves) {
    await this.#ensureMatch();
    return requestJson(`workshop/${this.path}/choices`, { moves });
  }

  /** @param {string} cell */
  async toggleDead(cell) {
    const { version, latest } = this;
    const marked = latest.count?.dead ?? [];
    /** @type {string[]} */
    const group = await requestJson(`workshop/${this.path}/group?${new URLSearchParams({ cell })}`);
    const others = marked.filter((each) => !group.includes(each));
    const dead = marked.includes(cell) ? others : [...others, ...group];
    await this.act("mark-dead", { dead, version });
  }
}
