// The buttons for everything except moves on the board.

import { diceOf, dieFace } from "../board/shapes.js";
import { button, download, make } from "../support/dom.js";
import { _ } from "../support/language.js";
import { matchPath, request } from "../support/service.js";
import { sideName, term } from "../support/words.js";
import { tokenOf } from "./hands.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game-view.js").GameView} GameView */

/** What the user can do now, such as answer an offer or pass. @param {GameView} view */
export function prompts(view) {
  const { game, entry, position } = view;
  const isEarlier = !game.isRecord && position !== game.latest;
  const begin = button(_("Begin the game"), () => game.begin());
  return [
    ...roll(view),
    ...answers(game),
    ...(isEarlier ? [button(_("Back to the game"), () => view.goToEnd())] : countButtons(game)),
    ...(position.is_chance_due ? [begin] : []),
    ...(entry ? claims(game) : []),
  ];
}

/** @param {GameView} view */
function roll({ game, position, board }) {
  const faces = position.outcome ? [] : [...diceOf(position), ...(position.roll ?? [])];
  return faces.map((face) => {
    const token = tokenOf(game.gameData.variant, String(face), position.turn);
    const ariaLabel = _("Rolled: {face}", { face: term(String(face)) });
    const die = make("span", { className: "die", role: "img", ariaLabel });
    die.append(
      token ? board.picture(token) : typeof face === "number" ? dieFace(face) : term(face),
    );
    return die;
  });
}

/** @param {Game} game @param {string} action @param {string[]} seats @param {object} [body] */
async function actForEach(game, action, seats, body) {
  for (const seat of seats) await game.act(action, body, seat);
}

/** @param {Game} game */
function answers(game) {
  return Object.entries(game.latest.agreed ?? {}).flatMap(([what, agreed]) => {
    const asked = game.activeSeats.filter((seat) => !agreed.includes(seat));
    if (!agreed.length || !asked.length) return [];
    const [accept, decline] =
      what === "draw"
        ? [_("Accept the draw"), _("Decline the draw")]
        : [_("Accept the takeback"), _("Decline the takeback")];
    return [
      button(accept, () => actForEach(game, `accept-${what}`, asked)),
      button(decline, () => game.act(`decline-${what}`, {}, asked[0])),
    ];
  });
}

/** @param {Game} game */
function countButtons(game) {
  const { count, status } = game.latest;
  if (!count) return [];
  const waiting = game.activeSeats.filter((seat) => !count.accepted.includes(seat));
  const accept = () => actForEach(game, "accept-count", waiting, { dead: count.dead });
  const buttons = waiting.length ? [button(_("Accept the count"), accept)] : [];
  const [seat] = game.activeSeats.toSorted((a, b) => count.resumes_left[b] - count.resumes_left[a]);
  if (!seat || status !== "counting") return buttons;
  const left = count.resumes_left[seat];
  const label = _("Resume play ({left} left)", { left });
  const resume = button(label, () => game.act("resume", {}, seat));
  resume.disabled = !left;
  return [...buttons, resume];
}

/** @param {Game} game */
function claims(game) {
  const { claims, turn } = game.latest;
  const own = claims.filter(({ winners }) => !winners.length || winners.includes(turn));
  const kinds = new Set(own.map(({ winners }) => (winners.length ? "win" : "draw")));
  return [...kinds].map((what) =>
    button(what === "win" ? _("Claim a win") : _("Claim a draw"), () => game.act(`claim-${what}`)),
  );
}

/** @param {Game} game */
export function actions(game) {
  if (!game.id) return [];
  const { latest, activeSeats } = game;
  const { policy } = latest;
  const { has_secrets, has_chance } = game.gameData.variant;
  const save = latest.is_partial ? [] : [button(_("Download the game"), () => saveGame(game))];
  if (!activeSeats.length) return save;
  const mover = activeSeats.find((seat) => seat === latest.last_move?.side);
  const takeBack = offer(game, _("Take back"), "takeback", mover ?? activeSeats[0]);
  takeBack.disabled ||= !latest.ply || Boolean(latest.count);
  const question = _("Resign this game for {side}?", { side: sideName(activeSeats[0]) });
  return [
    ...(has_secrets || has_chance || game.isLinked || policy?.takebacks === 0 ? [] : [takeBack]),
    ...(policy?.draw_offers === 0 ? [] : [offer(game, _("Offer a draw"), "draw", activeSeats[0])]),
    button(_("Resign"), () => confirm(question) && game.act("resign")),
    ...save,
  ];
}

/** The user's other seats agree at once.
 * @param {Game} game @param {string} label @param {string} what @param {string} asker */
function offer(game, label, what, asker) {
  const others = game.activeSeats.filter((seat) => seat !== asker);
  const control = button(label, async () => {
    await game.act(`offer-${what}`, {}, asker);
    await actForEach(game, `accept-${what}`, others);
  });
  control.disabled = Boolean(game.latest.agreed?.[what].length);
  return control;
}

/** If the usual format cannot hold the game, it is saved as JSON. @param {Game} game */
async function saveGame(game) {
  const path = `v1/${matchPath(game.id)}/export`;
  const answer = await request(path).catch(() => request(`${path}?format=json`));
  const name = answer.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  download(name ?? "game.json", await answer.text());
}
