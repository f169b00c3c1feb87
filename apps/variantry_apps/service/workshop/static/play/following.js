// What the rest of the page shows of the game on the board: its line in the list of the user's
// games, and a hint in the tab's title.

import { _, language, ngettext } from "../../../component/static/support/language.js";
import { sentences, sideName } from "../../../component/static/support/words.js";
import { showTurnInTitle } from "../screen.js";
import { loadGame, updateGame } from "../storage/games.js";
import { drawInvitations } from "./invitations.js";

/** @param {import("../../../component/static/play/game.js").Game} game */
export function follow(game) {
  drawInvitations(game);
  showTurnInTitle(game.seats.length === 1 && game.activeSeats[0] === game.turn);
  const view = game.feed?.boards[game.board];
  if (!view) return;
  const [kept, now] = [loadGame(game.id), summaryOf(view, game.seats)];
  if (kept.summary !== now.summary) updateGame(game.id, { ...now, changed: Date.now() });
}

/** @param {MatchView} view @param {string[]} seats */
export function summaryOf(view, seats) {
  const board = view.boards?.find((each) => Object.values(each.seats).includes(seats[0]));
  const { outcome, ply, count } = { ...view, ...board };
  const turn = board?.seats[board.turn] ?? view.turn;
  const role = seats.length === 1 ? _("You play {side}.", { side: sideName(seats[0]) }) : "";

  function state() {
    if (outcome) return outcome.text;
    if (count) return ngettext("Counting, after {n} ply.", "Counting, after {n} plies.", ply);
    if (role && turn === seats[0]) {
      return ngettext("Your move, after {n} ply.", "Your move, after {n} plies.", ply);
    }
    return ngettext("{side} to move, after {n} ply.", "{side} to move, after {n} plies.", ply, {
      side: sideName(turn),
    });
  }

  return { summary: sentences(role, state()), isOver: Boolean(outcome), language };
}
