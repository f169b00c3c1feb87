// One game: a match on the service, a preview whose match begins with the first move, or a record.

import { _ } from "../support/language.js";
import { matchPath, requestJson } from "../support/service.js";
import { Feed } from "./feed.js";

const LONGEST_PRESS = 3000; // in milliseconds
const MOST_TRIES = 4;

/** @param {string} id @returns {Promise<GameData>} */
export const gameDataOf = (id) => requestJson(`component/${matchPath(id)}/rules`);

/** @param {string} id @param {string} token @returns {Promise<string | null>} */
export async function seatHeldBy(id, token) {
  if (!/^[\w-]+$/.test(token)) return null; // it could not even be sent in a header
  return (await requestJson(`component/${matchPath(id)}`, undefined, token)).seat;
}

export class Game {
  id = "";
  /** The tokens of the user's seats, and those of the friends that the user has invited.
   * @type {BySide<string>} */
  tokens = {};
  /** @type {BySide<string>} */
  invited = {};
  /** @type {BySide<unknown>} */
  bots = {};
  /** The names that a record or the page gives. @type {BySide<string>} */
  players = {};
  /** Which of two linked boards is the large one. */
  board = 0;
  onchange = () => {};
  /** @type {Feed[]} */
  #feeds = [];
  /** @type {Promise<void> | null} */
  #beginning = null;
  /** It is fulfilled once the user's marks in a count have been sent. @type {Promise<unknown>} */
  #marking = Promise.resolve();
  #press = 0;
  #hasHeldBack = false;
  #isArriving = false;
  #hasLeft = false;

  /**
   * @param {GameData} gameData
   * @param {(() => Promise<Seating>) | null} createMatch Only a preview has this.
   */
  constructor(gameData, createMatch = null) {
    this.gameData = gameData;
    this.createMatch = createMatch;
  }

  /** If the user has several seats in a game with secrets, it is that of the side to move.
   * @returns {Feed | undefined} */
  get feed() {
    const version = Math.max(...this.#feeds.map((feed) => feed.latest.version));
    const newest = this.#feeds.filter((feed) => feed.latest.version === version);
    return newest.find((feed) => feed.seat === feed.latest.turn) ?? newest[0];
  }

  get positions() {
    return this.positionsOf(this.board);
  }

  /** @param {number} board */
  positionsOf(board) {
    const { positions, other_positions } = this.gameData;
    return this.feed?.positionsOf(board) ?? ((board && other_positions) || positions);
  }

  get isLinked() {
    const { seats, sides } = this.gameData.variant;
    return seats.length > sides.length;
  }

  /** Whether `present` lists the seats that are connected now, and not all that have come. */
  get hasPresence() {
    const { policy } = this.latest;
    return Boolean(policy?.presence || policy?.abandon_after);
  }

  /** The seats that have not come, or have gone again before their first move. */
  get awaited() {
    const { seats, sides } = this.gameData.variant;
    const { present, out } = this.latest;
    return seats.filter((seat, at) => {
      if (!present || [...present, ...out].includes(seat)) return false;
      const board = Math.floor(at / sides.length);
      const earlier = this.positionsOf(board).slice(0, -1);
      if (earlier.length < (this.feed?.boards[board].ply ?? 0)) return false; // more are to come
      return !earlier.some(({ turn }) => this.seatOf(turn, board) === seat);
    });
  }

  /** @param {string} side */
  seatOf(side, board = this.board) {
    const { seats, sides } = this.gameData.variant;
    return seats[board * sides.length + sides.indexOf(side)];
  }

  /** The seat to move on the large board. */
  get turn() {
    return this.seatOf(this.latest.turn);
  }

  /** @returns {PositionView & Partial<MatchView>} */
  get latest() {
    return this.feed?.boards[this.board] ?? this.positions[this.positions.length - 1];
  }

  get isRecord() {
    return !this.id && !this.createMatch;
  }

  /** Whether the user would lose sight of something if another game took the board. */
  get isInProgress() {
    if (!this.id) return this.isRecord || Boolean(this.#beginning);
    const hasOthers = this.seats.length < this.gameData.variant.seats.length;
    return (
      !this.latest.outcome && (hasOthers || Boolean(this.latest.ply || this.latest.boards?.[1].ply))
    );
  }

  /** The seats that the user plays. */
  get seats() {
    return this.createMatch && !this.id ? this.gameData.variant.seats : Object.keys(this.tokens);
  }

  /** Those of the user's seats that are still in the game, with the side to move first. */
  get activeSeats() {
    const [{ out, outcome }, turn] = [this.latest, this.turn];
    const left = this.seats.filter((seat) => !outcome && !out.includes(seat));
    return left.toSorted((one, other) => Number(other === turn) - Number(one === turn));
  }

  /** @param {Seating} seating */
  async join({ id, tokens, invited }) {
    const own = Object.values(tokens);
    const open = (/** @type {string} */ token) => Feed.open(id, token, () => this.#changed());
    const first = await open(own[0]);
    // Each seat has its own secrets, and is connected only by its own socket.
    const needsAll = this.gameData.variant.has_secrets || first.latest.policy?.presence;
    this.#feeds = [first, ...(await Promise.all(needsAll ? own.slice(1).map(open) : []))];
    Object.assign(this, { id, tokens, invited, bots: this.latest.bots });
    const isOwn = (/** @type {string} */ side) => this.seatOf(side) in tokens;
    if (this.isLinked && own.length && !this.gameData.variant.sides.some(isOwn)) this.board ^= 1;
    if (this.#hasLeft) this.leave();
    this.onchange();
  }

  #changed() {
    if (!this.holdBack() && this.id) this.onchange();
  }

  /** Whether drawing must wait. If so, `onchange` is called again when it need not. */
  holdBack() {
    this.#hasHeldBack = Boolean(this.#press);
    return this.#hasHeldBack;
  }

  /** A change is not drawn while a button is down, since a button that is replaced gets no click.
   * @param {boolean} isDown */
  setPressed(isDown) {
    clearTimeout(this.#press);
    this.#press = isDown ? setTimeout(() => this.setPressed(false), LONGEST_PRESS) : 0;
    if (this.#hasHeldBack) this.#changed();
  }

  visibilityChanged() {
    for (const feed of this.#feeds) feed.keepUp();
    return this.arrive();
  }

  leave() {
    this.#hasLeft = true;
    this.onchange = () => {};
    for (const feed of this.#feeds) feed.close();
  }

  /** Tells the service that the user sees the board. Whoever sent the invitations comes last, so
   * that the clocks do not start while that person is away waiting for an answer. */
  async arrive() {
    const { present, out } = this.latest;
    if (!present || this.hasPresence || document.hidden || this.#isArriving) return;
    const isAbsent = (/** @type {string} */ seat) => ![...present, ...out].includes(seat);
    if (Object.keys(this.invited).some(isAbsent) || this.feed?.isOffline) return;
    this.#isArriving = true;
    try {
      for (const seat of this.activeSeats.filter(isAbsent)) await this.act("arrive", {}, seat);
    } finally {
      this.#isArriving = false;
    }
  }

  /** Gives a preview its match. */
  async begin() {
    if (this.id || !this.createMatch) return;
    this.#beginning ??= this.createMatch().then((seating) => this.join(seating));
    await this.#beginning.finally(() => {
      this.#beginning = null;
    });
  }

  /** @param {string} action @param {object} body @param {string} [seat] */
  async act(action, body = {}, seat = this.activeSeats[0] ?? this.seats[0]) {
    await Promise.all([this.begin(), this.#marking]);
    await this.#send(action, body, seat);
  }

  /** @param {string} action @param {object} body @param {string} seat */
  async #send(action, body, seat) {
    if (!this.tokens[seat]) throw new Error(_("You are only watching this game."));
    const view = await requestJson(`v1/${matchPath(this.id)}/${action}`, body, this.tokens[seat]);
    const own = this.#feeds.find((feed) => feed.seat === seat) ?? this.#feeds[0];
    await Promise.all(this.#feeds.map((feed) => (feed === own ? null : feed.read())));
    own.take(view);
  }

  /** @param {string} move @param {number} ply @param {string} [notation] */
  play(move, ply = this.latest.ply ?? 0, notation = undefined) {
    const own = this.gameData.variant.sides.map((side) => this.seatOf(side));
    const seat = this.activeSeats.find((each) => own.includes(each));
    if (!seat && this.activeSeats.length) throw new Error(_("You play on the other board."));
    const thought = this.latest.policy?.lag_credit
      ? this.feed?.secondsInTurn(this.board)
      : undefined;
    return this.act("moves", { move, ply, notation, thought }, seat);
  }

  /** Any notation is read. The one on show decides only a text that has two readings.
   * @param {string} text @param {string} notation */
  async playTyped(text, notation) {
    const ply = this.latest.ply ?? 0;
    await this.play(text, ply).catch((error) => {
      const canDecide = this.gameData.variant.notations.includes(notation);
      if (error.cause !== "ambiguous_move" || !canDecide) throw error;
      return this.play(text, ply, notation);
    });
  }

  /** @param {string[]} moves @returns {Promise<MoveView[]>} */
  async describe(moves) {
    await this.begin();
    const path = `component/${matchPath(this.id)}/choices`;
    return requestJson(path, { moves }, this.tokens[this.turn]);
  }

  /** A request replaces all the marks, so each waits for the one before. @param {string} cell */
  toggleDead(cell) {
    const done = this.#marking.then(() => this.#toggleDead(cell));
    this.#marking = done.catch(() => {});
    return done;
  }

  /** @param {string} cell */
  async #toggleDead(cell) {
    const wasDead = this.latest.count?.dead.includes(cell);
    const query = new URLSearchParams({ cell });
    /** @type {string[]} */
    const group = await requestJson(`component/${matchPath(this.id)}/group?${query}`);
    for (let tries = 1; ; tries++) {
      const { version, count } = this.latest;
      const others = count?.dead.filter((each) => !group.includes(each)) ?? [];
      const dead = wasDead ? others : [...others, ...group];
      try {
        const seat = this.activeSeats[0] ?? this.seats[0];
        return await this.#send("mark-dead", { dead, version }, seat);
      } catch (error) {
        if (/** @type {Error} */ (error).cause !== "stale" || tries === MOST_TRIES) throw error;
        await this.feed?.read(); // another seat's marks came first, and they stay
      }
    }
  }
}
