// The bars above and below the board. Each shows a side's name, counters, hand and clock.

import { make, replaceKeepingFocus, setVariables } from "../support/dom.js";
import { _ } from "../support/language.js";
import { pieceWithSide, sideName, sideNames, term } from "../support/words.js";
import { drawClocks } from "./clocks.js";
import { piecesInHand } from "./hands.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game-view.js").GameView} GameView */
/** @typedef {Pick<GameView, "game" | "position" | "board" | "entry">} Shown */

/** The other sides stand above the board in their order of play. @param {GameView} view */
export function drawSeatBars(view) {
  const { sides } = view.game.gameData.variant;
  const at = sides.indexOf(view.bottom);
  const others = [...sides.slice(at + 1), ...sides.slice(0, at)];
  replaceKeepingFocus(view.part("bottom-seat"), [seatBar(view.bottom, view)]);
  replaceKeepingFocus(
    view.part("top-seat"),
    others.map((side) => seatBar(side, view)),
  );
  drawClocks(view);
}

/** @param {string} side @param {Shown} view */
export function seatBar(side, view, board = view.game.board) {
  const { game, position } = view;
  const seat = game.seatOf(side, board);
  // Whatever a rule counts for each side, such as prisoners or points.
  const counters = Object.entries(position.info).flatMap(([name, value]) => {
    const own = Object(value)[side];
    return typeof own === "number" ? [`${term(name)} ${own}`] : [];
  });
  // A narrow bar cuts off the end of these.
  const notes = [...counters, standing(seat, game, position), partners(seat, game)];
  const name = make(
    "div",
    { className: "name" },
    make("strong", {}, seatTitle(seat, game)),
    make("small", {}, notes.filter(Boolean).join(" · ")),
  );
  const bar = make("div", { className: "seat-bar" }, name, hand(side, view), make("time"));
  bar.classList.toggle("to-move", side === position.turn && !position.outcome && !position.count);
  bar.classList.toggle("out", position.out.includes(side));
  bar.dataset.side = seat;
  setVariables(bar, { colour: game.gameData.variant.colours[side] });
  return bar;
}

/** @param {string} seat @param {Game} game */
function seatTitle(seat, { seats, bots, players }) {
  const [side, name] = [sideName(seat), players[seat]];
  if (seats.length === 1 && seats[0] === seat) {
    return name ? _("{side} ({name}, you)", { side, name }) : _("{side} (you)", { side });
  }
  if (name) return _("{side} ({name})", { side, name });
  return seat in bots ? _("{side} (bot)", { side }) : side;
}

/** @param {string} side @param {Game} game @param {PositionView} position */
function standing(side, { latest: { present, outcome }, seats, bots, hasPresence }, position) {
  // Translators: Said of a side that has left a game of three or more.
  if (position.out.includes(side)) return _("out");
  if (!present || outcome || seats.includes(side) || side in bots) return "";
  if (hasPresence) return present.includes(side) ? _("connected") : _("not connected");
  return present.includes(side) ? _("has arrived") : _("not here yet");
}

/** @param {string} side @param {Game} game */
function partners(side, game) {
  const team = game.gameData.variant.seat_teams.find((each) => each.includes(side)) ?? [];
  const others = team.filter((each) => each !== side);
  return others.length ? _("with {partners}", { partners: sideNames(others) }) : "";
}

/** @param {string} side @param {Shown} view */
function hand(side, { game, position, board, entry }) {
  const held = piecesInHand(game.gameData.variant, position, side);
  const pieces = held.map(({ count, token, source }) => {
    const name = pieceWithSide(game.gameData.variant.tokens[token]);
    const ariaLabel = _("{piece} in hand, {count}", { piece: name, count });
    const piece = make("button", { type: "button", ariaLabel }, board.picture(token));
    if (count > 1) piece.append(make("b", {}, String(count)));
    piece.disabled = side !== position.turn;
    piece.dataset.source = source;
    piece.classList.toggle("selected", !piece.disabled && source === entry?.clicks[0]);
    return piece;
  });
  return make("div", { className: "hand" }, ...pieces);
}
