// The state of a game, in words.

import { diceOf } from "../board/shapes.js";
import { _, ngettext } from "../support/language.js";
import {
  clockText,
  moveName,
  scoresText,
  sentences,
  series,
  sideName,
  sideNames,
  term,
} from "../support/words.js";
import { departures, losses } from "./move-news.js";

/** @typedef {import("./game.js").Game} Game */

/** @param {Game} game @param {PositionView} position The one on the board. */
export function statusText(game, position) {
  if (game.isRecord) return position.outcome?.text ?? turn(game, position);
  const { latest } = game;
  const reason = !latest.outcome && latest.action?.reason;
  return sentences(
    game.feed?.isOffline && !latest.outcome ? _("The connection is lost. Trying again…") : "",
    position === latest ? "" : _("This is an earlier position. In the game now:"),
    latest.outcome?.text ?? playing(game),
    reason ? _("The site says: {reason}", { reason }) : "",
    game.seats.length ? "" : _("You are only watching."),
  );
}

/** @param {Game} game */
function playing(game) {
  const { latest, seats } = game;
  const { action, status, seen_by, count } = latest;
  const ownOut = seats.length === 1 && latest.out.includes(seats[0]);
  return sentences(
    waiting(game),
    status === "paused" ? _("The game is paused.") : "",
    ...recentEvents(game),
    count ? counting(game, count) : turn(game, latest),
    seen_by && seats.length > 1 ? _("You see what {side} sees.", { side: sideName(seen_by) }) : "",
    ownOut ? _("You are out, and the others play on.") : "",
    ...["draw", "takeback"].map((what) => offer(what, latest.agreed?.[what] ?? [])),
    action && seats.length < 2 && !latest.agreed?.takeback.length ? news(action) : "",
  );
}

/** Bots answer at once, so a side that has gone out is named for a whole round.
 * @param {Game} game */
function recentEvents({ positions, gameData, latest }) {
  const indices = [...positions.keys()];
  const round = indices.slice(-gameData.variant.sides.length);
  const gone = round.flatMap((index) => departures(positions, index, gameData));
  // An umpire has said where the capture was.
  const lost = latest.info.announced ? [] : losses(positions, indices.length - 1, gameData.variant);
  return [
    ...gone.map((result) => _("{result}.", { result })),
    ...lost.map((loss) => _("A {piece} is captured on {cell}.", loss)),
  ];
}

/** @param {{type: string, seat?: string}} action */
function news({ type, seat }) {
  const side = sideName(seat ?? "");
  const texts = {
    decline_draw: _("{side} has declined the draw.", { side }),
    decline_takeback: _("{side} has declined the takeback.", { side }),
    accept_takeback: _("{side} has agreed to the takeback.", { side }),
    resume: _("{side} has left the count, so play goes on.", { side }),
  };
  return new Map(Object.entries(texts)).get(type) ?? "";
}

/** @param {Game} game */
function waiting({ latest: { clocks, policy }, seats, awaited }) {
  const absent = awaited.filter((seat) => !seats.includes(seat));
  if (!absent.length) return "";
  const areStopped = clocks && !Object.values(clocks).some(({ running }) => running);
  return sentences(
    _("Waiting for {sides} to arrive.", { sides: sideNames(absent) }),
    areStopped && policy?.wait_for_seats ? _("No clock runs until all are here.") : "",
  );
}

/** @param {Game} game @param {PositionView} position */
function turn(game, position) {
  const side = sideName(game.seatOf(position.turn));
  if (position.is_waiting) return _("{side} has no move, and waits for the other board.", { side });
  if (position.is_chance_due) return _("This game begins with a move by chance, such as a roll.");
  const roll = [...diceOf(position), ...(position.roll ?? [])].map((face) => term(String(face)));
  const left = position.info.moves_left;
  const tags = Object.values(position.move_details).map(({ tag }) => tag);
  return sentences(
    String(position.info.announced ?? ""),
    duty(side, position, game.gameData.variant),
    roll.length ? _("The roll: {faces}.", { faces: series(roll) }) : "",
    `${tags}` === "pass" ? _("The only move is to pass.") : "",
    left ? ngettext("{n} move left in this turn.", "{n} moves left in this turn.", left) : "",
  );
}

/** @param {string} side Its name. @param {PositionView} position @param {Variant} variant */
function duty(side, position, { tokens }) {
  const { due, checked, pieces, turn } = position;
  const isInCheck = checked.some((cell) => tokens[pieces[cell]]?.side === turn);
  if (isInCheck && !due) return _("{side} to move, in check.", { side });
  const action = due ? term(due) : onlyAction(position);
  // Translators: The action is a part of a turn, such as "roll or double".
  if (action) return _("{side} must now {action}.", { side, action });
  return _("{side} to move.", { side });
}

/** What all the legal moves do, if that is not the usual thing. @param {PositionView} position */
function onlyAction({ move_details, info, turn }) {
  const all = Object.values(move_details);
  if (!all.length) return "";
  const hasHand = Object.keys(info.hands?.[turn] ?? {}).length;
  if (hasHand && all.every(({ piece, from }) => piece && !from)) {
    return _("put a piece from the hand on the board");
  }
  if (all.every(({ from, captures }) => from && captures)) return _("capture");
  if (all.length < 2 || all.some((each) => each.from || each.to || each.aim || each.handle))
    return "";
  const words = Object.keys(move_details).map(moveName);
  // Translators: The moves are words, as in "keep or swap".
  return _("choose: {moves}", { moves: series(words, "disjunction") });
}

/** @param {Game} game @param {Count} count */
function counting({ activeSeats }, { outcome, accepted }) {
  const [sides, n] = [sideNames(accepted), accepted.length];
  return sentences(
    _("Play has stopped for a count."),
    activeSeats.length ? _("Click a group to mark it dead or alive.") : "",
    scoresText(outcome),
    n ? ngettext("{sides} has accepted.", "{sides} have accepted.", n, { sides }) : "",
  );
}

/** @param {string} what @param {string[]} agreed The seat that has asked comes first. */
function offer(what, [asker, ...others]) {
  if (!asker) return "";
  const [side, sides, n] = [sideName(asker), sideNames(others), others.length];
  return sentences(
    what === "draw"
      ? _("{side} offers a draw.", { side })
      : _("{side} asks to take back a move.", { side }),
    n ? ngettext("{sides} has agreed.", "{sides} have agreed.", n, { sides }) : "",
  );
}

/** How long is left to answer a count. @param {Game} game */
export function deadlineText({ latest: { status, deadline, policy, stake }, feed }) {
  if (status === "awaiting_ruling") {
    return _("The time to agree is over. The site will give a ruling.");
  }
  if (status !== "counting" || !feed) return "";
  if (!deadline) return _("This game has no clock, so the count has no time limit.");
  const time = clockText(deadline - (Date.now() + feed.clockError) / 1000);
  const left = _("{time} left to agree.", { time });
  if (policy?.unagreed_count === "ruling") {
    return sentences(left, _("After that, the site will decide."));
  }
  const canDispute = stake && policy?.unagreed_count === "ruling_if_disputed";
  return sentences(
    left,
    _("After that, the referee's own marks will decide."),
    canDispute ? _("If the winner is disputed, the site will decide.") : "",
  );
}
