// The bars above and below the board. Each shows a side's name, counters, hand and clock.

import { capitalise, make, replaceKeepingFocus, withSpaces } from "./dom.js";
import { piecesInHand } from "./targets.js";

/**
 * @param {HTMLElement} bar
 * @param {string} side
 * @param {import("./game-view.js").GameView} view
 */
export function drawSeatBar(bar, side, { game, position, board, selected }) {
  const hand = piecesInHand(game.gameData.variant, position, side).map(
    ({ name, count, token, source }) => {
      const ariaLabel = `${side} ${name} in hand, ${count}`;
      const piece = make("button", { type: "button", ariaLabel }, board.picture(token));
      if (count > 1) piece.append(make("b", {}, String(count)));
      piece.disabled = side !== position.turn;
      piece.dataset.source = source;
      piece.classList.toggle("selected", !piece.disabled && source === selected);
      return piece;
    },
  );
  // Whatever a rule counts for each side, such as prisoners or checks.
  const counters = Object.entries(position.info).flatMap(([name, value]) => {
    const own = Object(value)[side];
    return typeof own === "number" ? [`${withSpaces(name)} ${own}`] : [];
  });
  const isYou = game.seats.length === 1 && game.seats[0] === side;
  bar.classList.toggle("to-move", side === position.turn && !position.outcome && !position.count);
  bar.dataset.side = side;
  replaceKeepingFocus(bar, [
    make("strong", {}, capitalise(side) + (isYou ? " (you)" : "")),
    make("small", {}, counters.join(" · ")),
    make("div", { className: "hand" }, ...hand),
    make("time"),
  ]);
  drawClock(bar, game);
}

/**
 * @param {HTMLElement} bar
 * @param {import("./game.js").Game} game
 * @returns Whether the clock has reached zero, so that the service must be asked what happened.
 */
export function drawClock(bar, game) {
  const [clock, time] = [game.latest.clocks?.[bar.dataset.side ?? ""], bar.querySelector("time")];
  if (!clock || !time) return false;
  const elapsed = clock.running ? (performance.now() - game.clocksReadAt) / 1000 : 0;
  const left = Math.ceil(Math.max(0, clock.seconds - elapsed));
  const shown = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  time.textContent = clock.periods ? `${shown} (${clock.periods})` : shown;
  time.className = clock.running ? (left <= 10 ? "running low" : "running") : "";
  return clock.running && !left;
}
