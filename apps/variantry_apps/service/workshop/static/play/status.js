// The state of a game, in words.

import { diceOf } from "../board/shapes.js";
import {
  asTitle,
  clockText,
  counted,
  outcomeText,
  scoresText,
  series,
  sideNames,
  withSpaces,
  withVerb,
} from "../support/words.js";

/** @typedef {import("./game.js").Game} Game */

const OFFERS = { draw: "offers a draw", takeback: "asks to take back a move" };
/** @type {Record<string, string>} */
const NEWS = {
  decline_draw: "has declined the draw",
  decline_takeback: "has declined the takeback",
  accept_takeback: "has agreed to the takeback",
  resume: "has left the count, so play goes on",
};

/** @param {Game} game @param {PositionView} position The one on the board. */
export function statusText(game, position) {
  if (game.isRecord) return position.outcome ? outcomeText(position.outcome) : turn(game, position);
  const { latest } = game;
  const now = latest.outcome ? [outcomeText(latest.outcome)] : playing(game);
  return [
    game.feed?.isOffline && !latest.outcome ? "The connection is lost. Trying again…" : "",
    position === latest ? "" : "This is an earlier position. In the game now:",
    ...now,
    game.seats.length ? "" : "You are only watching.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Game} game */
function playing(game) {
  const { latest, seats } = game;
  const { action, status, seen_by, count } = latest;
  const ownOut = seats.length === 1 && latest.out.includes(seats[0]);
  return [
    waiting(game),
    status === "paused" ? "The game is paused." : "",
    count ? counting(game, count) : turn(game, latest),
    seen_by && seats.length > 1 ? `You see what ${asTitle(seen_by)} sees.` : "",
    ownOut ? "You are out, and the others play on." : "",
    ...offers(latest),
    action && NEWS[action.type] && seats.length < 2 && !latest.agreed?.takeback.length
      ? `${asTitle(action.seat)} ${NEWS[action.type]}.`
      : "",
  ];
}

/** @param {Game} game */
function waiting({ latest: { present, out, clocks }, gameData, seats }) {
  const others = gameData.variant.seats.filter((side) => ![...seats, ...out].includes(side));
  const absent = present ? others.filter((side) => !present.includes(side)) : [];
  if (!absent.length) return "";
  const clock = clocks ? " The clocks start when all are here." : "";
  return `Waiting for ${sideNames(absent)} to arrive.${clock}`;
}

/** @param {Game} game @param {PositionView} position */
function turn(game, position) {
  const { gameData } = game;
  const { due, checked, pieces, info } = position;
  const roll = [...diceOf(position), ...(position.roll ?? [])];
  const side = asTitle(game.seatOf(position.turn));
  if (position.is_waiting) return `${side} has no move, and waits for the other board.`;
  if (position.is_chance_due) return "This game begins with a move by chance, such as a roll.";
  const sideOf = (/** @type {string} */ cell) => gameData.variant.tokens[pieces[cell]]?.side;
  const check = checked.some((cell) => sideOf(cell) === position.turn) ? ", in check" : "";
  return [
    info.announced ?? "",
    due ? `${side} must now ${due}.` : `${side} to move${check}.`,
    roll.length ? `The roll: ${series(roll.map((face) => withSpaces(String(face))))}.` : "",
    `${position.legal_moves}` === "pass" ? "The only move is to pass." : "",
    info.moves_left ? `${counted(info.moves_left, "move")} left in this turn.` : "",
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Game} game @param {Count} count */
function counting({ activeSeats }, { outcome, accepted }) {
  return [
    "Play has stopped for a count.",
    activeSeats.length ? "Click a group to mark it dead or alive." : "",
    scoresText(outcome),
    accepted.length ? `${withVerb(accepted, "has", "have")} accepted.` : "",
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Partial<MatchView>} view */
function offers({ agreed }) {
  return Object.entries(OFFERS).flatMap(([what, words]) => {
    const [asker, ...others] = agreed?.[what] ?? [];
    const also = others.length ? ` ${withVerb(others, "has", "have")} agreed.` : "";
    return asker ? `${asTitle(asker)} ${words}.${also}` : [];
  });
}

/** How long is left to answer a count. @param {Game} game */
export function deadlineText({ latest: { status, deadline, policy, stake }, feed }) {
  if (status === "awaiting_ruling")
    return "The time to agree is over. The site will give a ruling.";
  if (status !== "counting" || !feed) return "";
  if (!deadline) return "This game has no clock, so the count has no time limit.";
  const left = clockText(deadline - (Date.now() + feed.clockError) / 1000);
  const judge = policy?.unagreed_count === "ruling" ? "the site" : "the referee's own marks";
  const canDispute = stake && policy?.unagreed_count === "ruling_if_disputed";
  const unless = canDispute ? ", or the site if the winner is disputed" : "";
  return `${left} left to agree. After that, ${judge} will decide${unless}.`;
}

/** For the list of the user's games. @param {MatchView} view @param {string[]} seats */
export function summaryOf(view, seats) {
  const board = view.boards?.find((each) => Object.values(each.seats).includes(seats[0]));
  const { outcome, ply, count } = { ...view, ...board };
  const turn = board?.seats[board.turn] ?? view.turn;
  const role = seats.length === 1 ? `You play ${asTitle(seats[0])}. ` : "";
  const next = role && turn === seats[0] ? "Your move" : `${asTitle(turn)} to move`;
  const state = `${count ? "Counting" : next}, after ${counted(ply, "move")}.`;
  return { summary: role + (outcome ? outcomeText(outcome) : state), isOver: Boolean(outcome) };
}
