// What one seat sees of a match, kept up to date over a WebSocket. A browser has only about six
// HTTP connections for all its tabs, and a WebSocket takes none of them.

import { language } from "../support/language.js";
import { matchPath, request, requestJson, urlOf } from "../support/service.js";
import { eventReader } from "./patches.js";

const RETRY_MILLISECONDS = 2000;
const MOST_UNANSWERED = 2; // pings. A phone's network can drop a socket without closing it.
const LONGEST_ANSWER = 10_000; // in milliseconds
const GAME_IS_OVER = 1000; // the code with which the service then closes the socket

/** The match as seen from each of its boards. @param {MatchView} view @returns {MatchView[]} */
const boardsOf = (view) => view.boards?.map((board) => ({ ...view, ...board })) ?? [view];

/** A move declines the offers that it ends. A bot moves as soon as it has declined, so that stays
 * the news until the seat acts again.
 * @param {MatchView} event @param {MatchView | null} before @param {string | null} own The seat. */
function actionToTell({ action, agreed }, before, own) {
  const { type = "", seat = "" } = action ?? {};
  if (!own || !before || !["move", "connect", "disconnect"].includes(type)) return action;
  if (type === "move" && seat === own) return action;
  for (const [what, seats] of Object.entries(before.agreed)) {
    if (seats.includes(own) && !agreed[what].length) return { type: `decline_${what}`, seat };
  }
  return before.action?.type.startsWith("decline") ? before.action : action;
}

export class Feed {
  /** For each board, one position for each ply. They are behind `latest` while older events are
   * still arriving. @type {PositionView[][]} */
  #histories = [];
  #historyVersion = 0;
  /** The latest event, with the action that the user is told of. @type {MatchView | null} */
  #heard = null;
  #heardTime = 0;
  #hadSecrets = false;
  #isAsking = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #retry = 0;
  #unanswered = 0;
  #turnsBegan;
  #isClosed = false;
  /** @type {string | null} */
  seat = null;
  isOffline = false;
  /** When `latest` was received, and how far the service's clock is ahead, in milliseconds. */
  receivedAt = Date.now();
  clockError = 0;

  /** @param {string} id @param {string | undefined} token @param {() => void} onchange */
  static async open(id, token, onchange) {
    const latest = await requestJson(`v1/${matchPath(id)}`, undefined, token);
    const feed = new Feed(id, token, latest, onchange);
    await feed.#readFromStart();
    return feed;
  }

  /** @param {string} id @param {string | undefined} token
   * @param {MatchView} latest @param {() => void} onchange */
  constructor(id, token, latest, onchange) {
    this.path = matchPath(id);
    this.token = token;
    /** As the service has sent it. */
    this.match = latest;
    this.boards = boardsOf(latest);
    this.#turnsBegan = this.boards.map(() => Date.now());
    this.onchange = onchange;
  }

  /** Since this page has learned whose turn it is. @param {number} board */
  secondsInTurn(board) {
    return Math.max(0, Date.now() - this.#turnsBegan[board]) / 1000;
  }

  get latest() {
    return this.boards[0];
  }

  /** @param {number} board */
  positionsOf(board) {
    const latest = this.boards[board];
    return [...(this.#histories[board] ?? []).slice(0, latest.ply), latest];
  }

  async #readFromStart() {
    this.#hadSecrets = this.latest.is_partial;
    const { positions, seat, now } = await requestJson(
      `component/${this.path}`,
      undefined,
      this.token,
    );
    this.seat = seat;
    this.clockError = now * 1000 - Date.now();
    this.#histories = positions.map((/** @type {PositionView} */ start) => [start]);
    this.#historyVersion = 0;
    this.#heard = null;
    this.#heardTime = 0;
    this.#hangUp();
    this.keepUp();
  }

  /** Opens or closes the socket as needed, and asks for the events whenever it has none. */
  keepUp() {
    clearTimeout(this.#retry);
    if (this.#isOver) return;
    this.#retry = setTimeout(() => this.#ping(), RETRY_MILLISECONDS);
    if (this.#isAway) this.#hangUp();
    if (!this.#heard && !this.#socket && !this.#isAway) this.#listen();
    else if (this.#socket?.readyState !== WebSocket.OPEN) this.#reconnect();
  }

  #ping() {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      if (this.#unanswered++ < MOST_UNANSWERED) this.#socket.send("{}");
      else this.#hangUp();
    }
    this.keepUp();
  }

  /** Only asking can show that the service has lost what we have heard, so that comes first. */
  async #reconnect() {
    if (this.#isAsking) return;
    await this.#askForEvents();
    const isGone = !this.#socket || this.#socket.readyState === WebSocket.CLOSED;
    if (isGone && !this.#isOver && !this.isOffline && !this.#isAway) this.#listen();
  }

  get #heardVersion() {
    return this.#heard?.version ?? 0;
  }

  /** Whether there is nothing more to hear. */
  get #isOver() {
    return this.#isClosed || (this.latest.outcome && this.#heardVersion >= this.latest.version);
  }

  /** A socket counts as an arrival, so a tab that nobody looks at has none while the clocks wait. */
  get #isAway() {
    const { policy, clocks, status } = this.latest;
    const canWait = policy?.wait_for_seats && policy.presence && !policy.abandon_after;
    if (!document.hidden || !canWait || !clocks || status !== "playing") return false;
    return !Object.values(clocks).some(({ running }) => running);
  }

  #listen() {
    const url = urlOf(`v1/${this.path}/socket`);
    url.searchParams.set("language", language); // it can have no header
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#unanswered = 0;
    socket.onopen = () => {
      socket.send(JSON.stringify({ since: this.#heardVersion, token: this.token, patches: true }));
      this.#setOffline(false);
    };
    const wholeEvent = eventReader();
    socket.onmessage = ({ data }) => {
      this.#unanswered = 0;
      const message = JSON.parse(data);
      if ("version" in message) this.#hear(wholeEvent(message));
    };
    socket.onclose = ({ code }) =>
      code === GAME_IS_OVER ? clearTimeout(this.#retry) : this.#askForEvents();
  }

  /** Behind a proxy that lets no WebSocket through, this keeps the game going. */
  async #askForEvents() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    const histories = this.#histories;
    try {
      while (!this.#isClosed) {
        const last = `since=${this.#heardVersion}&time=${this.#heardTime}`;
        const path = `component/${this.path}/events?${last}&is_here=${!this.#isAway}`;
        const how = { token: this.token, signal: AbortSignal.timeout(LONGEST_ANSWER) };
        const events = await (await request(path, undefined, how)).json();
        this.#setOffline(false);
        if (!events) return await this.#startAgain();
        if (!events.length || histories !== this.#histories) break;
        for (const event of events) this.#hear(event);
      }
    } catch {
      this.#setOffline(true);
    } finally {
      this.#isAsking = false;
    }
  }

  /** The service has been restored from a backup, so the game on show is no longer the real one. */
  async #startAgain() {
    this.#hangUp();
    this.match = await requestJson(`v1/${this.path}`, undefined, this.token);
    this.boards = boardsOf(this.match);
    this.receivedAt = Date.now();
    this.#turnsBegan = this.boards.map(() => Date.now());
    await this.#readFromStart();
    this.onchange();
  }

  /** @param {MatchView} event It may come both over the socket and as an answer. */
  #hear(event) {
    if (event.version !== this.#heardVersion + 1) return;
    this.#heardTime = event.action?.time ?? 0;
    this.#heard = { ...event, action: actionToTell(event, this.#heard, this.seat) };
    this.take(event);
  }

  /** @param {boolean} isOffline */
  #setOffline(isOffline) {
    if (isOffline === this.isOffline) return;
    this.isOffline = isOffline;
    this.onchange();
  }

  #hangUp() {
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket.close();
    this.#socket = null;
  }

  close() {
    this.#isClosed = true;
    this.#hangUp();
  }

  /** A failure needs no message of its own, since the socket then closes too. */
  read() {
    return requestJson(`v1/${this.path}`, undefined, this.token).then(
      (view) => this.take(view),
      () => {},
    );
  }

  /** @param {MatchView} view An event, or the answer to a request. */
  take(view) {
    if (view.version === this.#historyVersion + 1) {
      for (const [board, each] of boardsOf(view).entries()) {
        this.#histories[board].splice(each.ply, Infinity, each);
      }
      this.#historyVersion = view.version;
    }
    if (view.version >= this.latest.version) {
      // Only an event tells which action it was.
      const action = view.version === this.#heardVersion ? this.#heard?.action : undefined;
      for (const [board, { turn }] of boardsOf(view).entries()) {
        if (turn !== this.boards[board].turn) this.#turnsBegan[board] = Date.now();
      }
      this.match = view;
      this.boards = boardsOf({ ...view, action });
      this.receivedAt = Date.now();
    }
    if (this.#hadSecrets && this.latest.outcome) this.#readFromStart(); // all may now be seen
    this.onchange();
  }
}
