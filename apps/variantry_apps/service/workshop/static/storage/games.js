// The user's games, with the secret tokens of their seats and of the seats of invited friends.

import { idsWith, load, save } from "./store.js";

const PREFIX = "seats:";

/** @param {string} id @returns {KeptGame} */
export function loadGame(id) {
  const { invitation, ...kept } = load(PREFIX + id) ?? {};
  // An earlier release kept one invitation, as a link.
  const link = new URLSearchParams(invitation?.split("#")[1]);
  const invited = invitation ? { [link.get("seat") ?? ""]: link.get("token") } : {};
  return { id, tokens: {}, invited, title: "", summary: "", source: {}, changed: 0, ...kept };
}

/** @param {string} id @param {Partial<KeptGame>} changes */
export const keepGame = (id, changes) => save(PREFIX + id, { ...loadGame(id), ...changes });

/** Like `keepGame`, but a game that was removed from the list does not come back.
 * @param {string} id @param {Partial<KeptGame>} changes */
export const updateGame = (id, changes) => load(PREFIX + id) && keepGame(id, changes);

/** @param {string} id */
export const forgetGame = (id) => localStorage.removeItem(PREFIX + id);

/** Unfinished games come first, and among them the latest. */
export const listGames = () =>
  idsWith(PREFIX)
    .map(loadGame)
    .sort((a, b) => Number(a.isOver ?? 0) - Number(b.isOver ?? 0) || b.changed - a.changed);
