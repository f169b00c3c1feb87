// The bars above and below the board. Each shows a side's name, counters, hand and clock.

import { byId, make, replaceKeepingFocus, setVariables } from "../support/dom.js";
import { asTitle, clockText, withSpaces } from "../support/words.js";
import { piecesInHand } from "./hands.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game-view.js").GameView} GameView */
/** @typedef {Pick<GameView, "game" | "position" | "board" | "entry">} Shown */

const LOW_SECONDS = 10;

/** The other sides stand above the board in their order of play. @param {GameView} view */
export function drawSeatBars(view) {
  const { sides } = view.game.gameData.variant;
  const at = sides.indexOf(view.bottom);
  const others = [...sides.slice(at + 1), ...sides.slice(0, at)];
  replaceKeepingFocus(byId("bottom-seat"), [seatBar(view.bottom, view)]);
  replaceKeepingFocus(
    byId("top-seat"),
    others.map((side) => seatBar(side, view)),
  );
  drawClocks(view.game);
}

/** @param {string} side @param {Shown} view */
export function seatBar(side, view, board = view.game.board) {
  const { game, position } = view;
  const seat = game.seatOf(side, board);
  const isYou = game.seats.length === 1 && game.seats[0] === seat;
  const who = isYou ? "you" : seat in game.bots ? "bot" : game.players[seat];
  // Whatever a rule counts for each side, such as prisoners or points.
  const counters = Object.entries(position.info).flatMap(([name, value]) => {
    const own = Object(value)[side];
    return typeof own === "number" ? [`${withSpaces(name)} ${own}`] : [];
  });
  const notes = [standing(seat, game, position), ...counters, partners(seat, game)];
  const name = make(
    "div",
    { className: "name" },
    make("strong", {}, asTitle(seat) + (who ? ` (${who})` : "")),
    make("small", {}, notes.filter(Boolean).join(" · ")),
  );
  const bar = make("div", { className: "seat-bar" }, name, hand(side, view), make("time"));
  bar.classList.toggle("to-move", side === position.turn && !position.outcome && !position.count);
  bar.classList.toggle("out", position.out.includes(side));
  bar.dataset.side = seat;
  setVariables(bar, { colour: game.gameData.variant.colours[side] });
  return bar;
}

/** @param {string} side @param {Game} game @param {PositionView} position */
function standing(side, { latest: { present, outcome }, seats, bots }, position) {
  if (position.out.includes(side)) return "out";
  if (!present || outcome || seats.includes(side) || side in bots) return "";
  return present.includes(side) ? "has arrived" : "not here yet";
}

/** @param {string} side @param {Game} game */
function partners(side, game) {
  const team = game.gameData.variant.seat_teams.find((each) => each.includes(side)) ?? [];
  const others = team.filter((each) => each !== side);
  return others.length ? `with ${others.map(asTitle).join(", ")}` : "";
}

/** @param {string} side @param {Shown} view */
function hand(side, { game, position, board, entry }) {
  const held = piecesInHand(game.gameData.variant, position, side);
  const pieces = held.map(({ name, count, token, source }) => {
    const ariaLabel = `${side} ${withSpaces(name)} in hand, ${count}`;
    const piece = make("button", { type: "button", ariaLabel }, board.picture(token));
    if (count > 1) piece.append(make("b", {}, String(count)));
    piece.disabled = side !== position.turn;
    piece.dataset.source = source;
    piece.classList.toggle("selected", !piece.disabled && source === entry?.clicks[0]);
    return piece;
  });
  return make("div", { className: "hand" }, ...pieces);
}

/** @param {Game} game */
export function drawClocks({ latest, feed }) {
  for (const time of byId("workspace").querySelectorAll("time")) {
    const clock = latest.clocks?.[time.parentElement?.dataset.side ?? ""];
    if (!clock || !feed) continue;
    const spent = clock.running ? (Date.now() - feed.receivedAt) / 1000 : 0;
    const left = clock.seconds - Math.max(0, spent - (clock.delay ?? 0));
    time.textContent = clockText(left) + (clock.periods ? ` (${clock.periods})` : "");
    time.className = clock.running ? (left <= LOW_SECONDS ? "running low" : "running") : "";
    // No event says that a period of byo-yomi has begun, so we ask, once a second.
    if (clock.running && left <= 0 && spent > 1 && !feed.isOffline) feed.read();
  }
}
