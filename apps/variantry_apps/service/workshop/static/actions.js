// The status line, and the buttons for everything except moves on the board.

import { button, capitalise, download, withSpaces } from "./dom.js";
import { request } from "./service.js";
import { otherMoves } from "./targets.js";

/** @typedef {import("./game.js").Game} Game */

/** @param {Outcome} outcome */
function scores(outcome) {
  const each = Object.entries(outcome.scores ?? {}).map(([side, n]) => `${capitalise(side)} ${n}`);
  return each.length ? ` ${each.join(", ")}.` : "";
}

/** @param {PositionView} position */
export function status({ outcome, count, turn, checked }) {
  if (outcome?.reason === "aborted") return "The game was aborted.";
  if (outcome) {
    const result = outcome.winner ? `${capitalise(outcome.winner)} wins` : "Draw";
    return `${result}: ${withSpaces(outcome.reason)}.${scores(outcome)}`;
  }
  if (count) {
    const accepted = count.accepted.map((side) => ` ${capitalise(side)} has accepted.`).join("");
    return `Click a group to mark it dead or alive.${scores(count.outcome)}${accepted}`;
  }
  return `${capitalise(turn)} to move${checked.length ? ", in check" : ""}.`;
}

/** Buttons for what the user can do now, such as answer an offer or pass.
 * @param {Game} game */
export function prompts(game) {
  const { latest, seats } = game;
  if (latest.outcome || !seats.length) return [];
  const buttons = [];
  for (const [offer, side] of Object.entries(latest.offers ?? {})) {
    if (!side || seats.includes(side)) continue;
    buttons.push(
      button(`Accept the ${offer}`, () => game.act(`accept-${offer}`)),
      button(`Decline the ${offer}`, () => game.act(`decline-${offer}`)),
    );
  }
  if (latest.count) {
    const { dead, accepted } = latest.count;
    const waiting = seats.filter((seat) => !accepted.includes(seat));
    const accept = async () => {
      for (const seat of waiting) await game.act("accept-count", { dead }, seat);
    };
    if (waiting.length) buttons.push(button("Accept the count", accept));
    const resumer = seats.find((seat) => latest.count?.resumes_left[seat]);
    if (resumer) buttons.push(button("Resume play", () => game.act("resume", {}, resumer)));
  } else if (seats.includes(latest.turn)) {
    for (const move of otherMoves(latest)) {
      const stay = Object.entries(latest.targets).find(([cell, to]) => to[cell]?.includes(move));
      buttons.push(button(stay ? `Stay on ${stay[0]}` : capitalise(move), () => game.play(move)));
    }
    for (const winner of new Set(latest.claims.map((claim) => claim.winner))) {
      const what = winner ? "win" : "draw";
      if (winner && winner !== latest.turn) continue;
      buttons.push(button(`Claim a ${what}`, () => game.act(`claim-${what}`)));
    }
  }
  return buttons;
}

/** @param {Game} game */
export function actions(game) {
  if (!game.id) return [];
  const { latest, seats } = game;
  const save = button("Download the game", () => saveGame(game));
  if (latest.outcome || !seats.length) return [save];
  /** @param {string} label @param {string} what @param {string} [asker] */
  const offer = (label, what, asker = latest.turn) => {
    const made = button(label, async () => {
      await game.act(`offer-${what}`, {}, asker);
      const other = seats.find((seat) => seat !== asker);
      if (seats.length > 1) await game.act(`accept-${what}`, {}, other);
    });
    made.disabled = seats.length === 1 && latest.offers?.[what] === seats[0];
    return made;
  };
  return [
    offer("Take back", "takeback", latest.last_move?.side),
    offer("Offer a draw", "draw"),
    button("Resign", () => confirm("Resign this game?") && game.act("resign")),
    save,
  ];
}

/** @param {Game} game */
async function saveGame(game) {
  const answer = await request(`v1/${game.path}/export`);
  const name = answer.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  download(name ?? "game.txt", await answer.text());
}
